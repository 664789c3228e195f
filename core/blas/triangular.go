package blas

import (
	"math/cmplx"

	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/elementwise"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// Trmm computes B = alpha A B in place. A is a triangle, which may be a band or packed, but not mirrored.
// B must be plain, as Matrix.IsPlain says.
func Trmm(s *stream.Stream, alpha complex128, a, b view.Matrix) { triangular(s, false, alpha, a, b) }

// Trsm computes B = alpha A^-1 B in place, for the same operands as Trmm.
func Trsm(s *stream.Stream, alpha complex128, a, b view.Matrix) { triangular(s, true, alpha, a, b) }

func triangular(s *stream.Stream, solve bool, alpha complex128, a, b view.Matrix) {
	if b.Is(view.Conjugated) {
		alpha, a, b = cmplx.Conj(alpha), a.Conj(), b.Conj()
	}
	single := b.Cols == 1 && b.Batch == 1
	switch {
	case alpha == 0:
		elementwise.Scale(s, 0, b)
	case single && solve:
		elementwise.Scale(s, alpha, b)
		trsv(s, a, b)
	case single && trmvByGemv(s, alpha, a, b.Vector()):
	default:
		r := matrixRecursion(s, solve, &a)
		r.run(alpha, a, b)
	}
}

// recursion cuts a triangle in two until it fits a leaf kernel, which gives nearly all the work to gemm.
type recursion struct {
	stream *stream.Stream
	solve  bool
	order  int64 // of the largest triangle that the leaf takes

	// The leaf is one of these.
	matrixLeaf stream.Kernel[kernels.TriangleArgs]
	vectorLeaf stream.Kernel[kernels.TrsvArgs]
	leafCols   int64 // of B, that a group of matrixLeaf takes at a time
}

func (r *recursion) run(alpha complex128, a, b view.Matrix) {
	s := r.stream
	if s.Failed() {
		return
	}
	if a.Rows <= r.order {
		r.runLeaf(alpha, a, b)
		return
	}
	// Of the two diagonal blocks, first is the one whose rows involve no other block: the top one if A is
	// lower. link is the block off the diagonal.
	n, half := a.Rows, arith.RoundUp(a.Rows/2, r.order)
	first, second, link := a.Block(0, 0, half, half), a.Block(half, half, n-half, n-half), a.Block(half, 0, n-half, half)
	b1, b2 := b.SplitRows(half)
	if a.Above > 0 {
		first, second, link, b1, b2 = second, first, a.Block(0, half, half, n-half), b2, b1
	}
	if r.solve {
		s.Ahead(func() {
			r.run(alpha, first, b1)
			Gemm(s, -1, link, b1, alpha, b2)
		})
		r.run(1, second, b2)
	} else {
		s.Ahead(func() {
			r.run(alpha, second, b2)
			Gemm(s, alpha, link, b1, 1, b2)
		})
		r.run(alpha, first, b1)
	}
}

// asLower reads an upper triangle backwards, which makes it a lower one.
func asLower(a, b view.Matrix) (view.Matrix, view.Matrix) {
	if a.Above > 0 {
		return a.Reversed(), b.RowsReversed()
	}
	return a, b
}

func (r *recursion) runLeaf(alpha complex128, a, b view.Matrix) {
	a, b = asLower(a, b)
	if r.vectorLeaf.Exists() {
		r.vectorLeaf.Run(1, &kernels.TrsvArgs{N: a.Rows, A: a, X: b.Vector()})
		return
	}
	share := r.leafCols
	if d := r.stream.Device; d.CPU {
		share = arith.RoundUp(arith.CeilDiv(b.Cols, 2*d.Units), 4*r.leafCols)
	}
	args := kernels.TriangleArgs{N: int32(a.Rows), Cols: b.Cols, Share: share, Alpha: alpha, A: a, B: b}
	r.matrixLeaf.Spaced(a.Rows*a.Rows*min(share, b.Cols)).Run(arith.CeilDiv(b.Cols, share)*b.Batch, &args)
}

// leafRows returns the order of the leaf on a CPU, and the rows that a work-item holds on a GPU.
// Both are as many as local memory allows.
func leafRows(d *arch.Device, t view.Type) int64 {
	elements := d.LocalMemory() / t.Scalar().Size()
	if d.CPU {
		order := int64(64)
		for order*(order/2+2+4*d.Span(t)) > elements {
			order /= 2
		}
		return order
	}
	rows := min(8, 64/t.Scalar().Size())
	for rows*(d.Group*5/4+48) > elements {
		rows /= 2
	}
	return rows
}

func triangleBuild(d *arch.Device, t view.Type, solve, banded bool) kernels.Build[kernels.TriangleArgs] {
	if d.CPU {
		return kernels.TriangleCPU.Build(t, d.Group, kernels.TriangleCPUOptions{Solve: solve, Order: leafRows(d, t)})
	}
	options := kernels.TriangleOptions{Solve: solve, ItemRows: leafRows(d, t), Banded: banded}
	return kernels.Triangle.Build(t, d.Group, options).WithRegisters(d.Family.Registers.Triangle)
}

// gpuLeafCols is the columns of B that a group takes on a GPU.
const gpuLeafCols = 16

// smallSolveBuild is for a batch of small triangles, which would leave most of a usual group idle.
func smallSolveBuild(d *arch.Device, t view.Type) kernels.Build[kernels.TriangleArgs] {
	build := triangleBuild(d, t, true, false)
	build.Group = min(build.Group, arch.LeastGPUGroup)
	return build
}

func matrixRecursion(s *stream.Stream, solve bool, a *view.Matrix) recursion {
	d := s.Device.Device
	banded := a.Bandwidth() < a.Cols || a.IsPacked()
	build := triangleBuild(d, a.Type, solve, banded)
	if !d.CPU && solve && !banded && a.Batch > 1 && a.Rows <= leafRows(d, a.Type)*arch.LeastGPUGroup/gpuLeafCols {
		build = smallSolveBuild(d, a.Type)
	}
	kernel := stream.Fit(s, build)
	r := recursion{stream: s, solve: solve, matrixLeaf: kernel, order: leafRows(d, a.Type), leafCols: 4 * d.Span(a.Type)}
	if !d.CPU {
		r.leafCols = min(kernel.Group(), gpuLeafCols)
		r.order *= kernel.Group() / r.leafCols
	}
	return r
}
