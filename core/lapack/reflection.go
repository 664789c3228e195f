package lapack

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/blas"
	"clblas/core/cl"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// form says whether a product of reflectors is applied as it is, or as its adjoint.
type form bool

const (
	itself  form = false
	adjoint form = true
)

// reflection applies reflectors in blocks, as wide as its workspace allows.
//
// Let V hold the vectors of a block, and U the same, each times its tau. One after another, the reflectors
// take from C the columns of U times the rows of some Z. Row j of Z is v_j^H times what the reflectors
// before have left, which makes a triangular system:
//
//	Q C = C - U Z,  where  (I + the strict upper triangle of V^H U) Z = V^H C
//
// For Q^H, tau is conjugated and the triangle is the lower one. Nothing is divided by tau, which may be 0.
type reflection struct {
	stream    *stream.Stream
	workspace cl.Mem
	width     int64 // of a block. Without workspace it is 1.
}

// pitch rounds up the rows of a matrix in the workspace, so that its columns are aligned.
func pitch(rows int64) int64 { return arith.RoundUp(rows, 32) }

// blockWidth returns how many reflectors are best applied together to a matrix of m rows and n columns.
func blockWidth(d *arch.Device, m, n int64) int64 {
	switch {
	case d.CPU:
		return 64
	case min(m, n) > 4096: // Products with a longer K run faster, and here the wider triangles cost little.
		return 256
	}
	return 128
}

// newReflection prepares for k reflectors of m rows, and matrices of up to n columns. close must follow.
func newReflection(s *stream.Stream, t view.Type, m, k, n int64) reflection {
	const narrowest = 4
	for width := min(blockWidth(s.Device.Device, m, n), arith.CeilPow2(k)); width >= narrowest; width /= 2 {
		if workspace := s.Borrow((2*pitch(m)*width + pitch(width)*(width+n)) * t.Size()); workspace != 0 {
			return reflection{stream: s, workspace: workspace, width: width}
		}
	}
	return reflection{stream: s, width: 1}
}

func (r *reflection) close() { r.stream.GiveBack(r.workspace) }

// applyQ computes C = Q C or Q^H C, for any number of reflectors.
func applyQ(s *stream.Stream, which form, a view.Matrix, tau view.Vector, c view.Matrix) {
	const fewCols = 4 // For these, a CPU spends more on preparing a block than the block saves.
	var r reflection
	if !s.Device.CPU || c.Cols > fewCols {
		r = newReflection(s, a.Type, a.Rows, a.Cols, c.Cols)
		defer r.close()
	}
	if r.workspace == 0 {
		reflect(s, which, a, tau, c)
		return
	}
	blocks := arith.CeilDiv(a.Cols, r.width)
	for done := int64(0); done < blocks && !s.Failed(); done++ {
		j := done * r.width
		if which == itself {
			j = (blocks - 1 - done) * r.width
		}
		expanded := r.expand(which, a.Block(j, j, a.Rows-j, min(r.width, a.Cols-j)), from(tau, j))
		r.multiply(which, &expanded, corner(c, j, 0))
	}
}

// block is some reflectors, written out at the start of the workspace.
type block struct{ v, u view.Matrix }

// after views the part of the workspace that follows another.
func after(other view.Matrix, rows, cols int64) view.Matrix {
	m := view.Dense(other.Mem, other.Type, rows, cols)
	m.Offset, m.ColStride = other.Offset+other.Cols*other.ColStride, pitch(rows)
	return m
}

func (r *reflection) expand(which form, a view.Matrix, tau view.Vector) (b block) {
	b.v = after(view.Dense(r.workspace, a.Type, 0, 0), a.Rows, a.Cols)
	b.u = after(b.v, a.Rows, a.Cols)
	d := r.stream.Device.Device
	stream.Fit(r.stream, reflectorsBuild(d, a.Type)).Run(patches(d, &a), &kernels.ReflectorsArgs{
		M: a.Rows, N: a.Cols, Task: kernels.ExpandReflectors, Conjugate: which == adjoint, A: a, Tau: tau, V: b.v, U: b.u,
	})
	return b
}

func (r *reflection) multiply(which form, b *block, c view.Matrix) {
	s, k := r.stream, b.v.Cols
	triangle := after(b.u, k, k).Triangle(which == itself)
	z := after(triangle, k, c.Cols)
	blas.Gemm(s, 1, b.v.H(), b.u, 0, triangle)
	blas.Gemm(s, 1, b.v.H(), c, 0, z)
	blas.Trsm(s, 1, triangle.With(view.UnitDiagonal), z)
	blas.Gemm(s, -1, b.u, z, 1, c)
}

// reflect is applyQ, one reflector at a time, in one launch with no workspace.
func reflect(s *stream.Stream, which form, a view.Matrix, tau view.Vector, c view.Matrix) {
	args := kernels.ReflectArgs{M: a.Rows, K: a.Cols, Adjoint: which == adjoint, A: a, Tau: tau, C: c}
	stream.Fit(s, reflectBuild(s.Device.Device, a.Type)).Run(c.Cols, &args)
}

func reflectBuild(d *arch.Device, t view.Type) kernels.Build[kernels.ReflectArgs] {
	return kernels.Reflect.Build(t, d.Group, kernels.NoOptions{})
}

func reflectorsBuild(d *arch.Device, t view.Type) kernels.Build[kernels.ReflectorsArgs] {
	return kernels.Reflectors.Build(t, d.Group, patch(d))
}
