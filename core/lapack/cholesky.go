package lapack

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/blas"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// Potrf factors a Hermitian positive definite matrix in place. A views one triangle: a lower one becomes
// the L of L L^H, and an upper one the U of U^H U. If a leading minor is not positive definite, info gets
// its order, and only the block before it holds its factor.
func Potrf(s *stream.Stream, a view.Matrix, info view.Vector) {
	if a.Above > 0 { // A^T = U^T conj(U), so U^T is the L of the transpose.
		a = a.T()
	}
	d, group := s.Device.Device, s.Device.Group
	if small := int64(arch.LeastGPUGroup); !d.CPU && a.Batch > 1 && a.Rows <= potrfOrder(d, a.Type, small) {
		group = small
	}
	c := cholesky{stream: s, leaf: stream.Fit(s, potrfBuild(d, a.Type, group)), info: info}
	c.order = potrfOrder(d, a.Type, c.leaf.Group())
	s.Ahead(func() { c.factor(a, 0) })
}

// Potrs computes B = A^-1 B in place, given the triangle that Potrf has factored.
func Potrs(s *stream.Stream, a, b view.Matrix) {
	if a.Above > 0 {
		a = a.H()
	}
	s.Ahead(func() { blas.Trsm(s, 1, a, b) })
	blas.Trsm(s, 1, a.H(), b)
}

type cholesky struct {
	stream *stream.Stream
	leaf   stream.Kernel[kernels.PotrfArgs]
	order  int64 // of the largest block that the leaf takes
	info   view.Vector
}

// factor takes the columns after the first `before`, or some of them, from the diagonal to the last row.
// So each panel takes three launches: its diagonal block, the solve below that, and one product.
func (c *cholesky) factor(a view.Matrix, before int64) {
	s, n := c.stream, a.Cols
	if s.Failed() {
		return
	}
	if n <= c.order {
		diagonal, below := a.SplitRows(n)
		c.leaf.Run(a.Batch, &kernels.PotrfArgs{N: int32(n), Before: int32(before), A: diagonal, Info: c.info})
		if below.Rows > 0 { // X L^H = B is conj(L) X^T = B^T.
			blas.Trsm(s, 1, diagonal.Conj(), below.T())
		}
		return
	}
	half := halve(n, c.order)
	left, _ := a.SplitCols(half)
	below, rest := corner(left, half, 0), corner(a, half, half)
	c.factor(left, before)
	blas.Gemm(s, -1, below, below.Block(0, 0, rest.Cols, half).H(), 1, rest)
	c.factor(rest, before+half)
}

// potrfTiles returns the tiles along a block's side on a GPU. A work-item holds an element of each tile
// in the triangle.
func potrfTiles(t view.Type) int64 { return min(8, 64/t.Size()) }

func potrfOrder(d *arch.Device, t view.Type, group int64) int64 {
	if !d.CPU {
		return potrfTiles(t) << (arith.Log2(min(group, 256)) / 2)
	}
	order := int64(64)
	for order*order*t.Size() > d.LocalMemory() {
		order /= 2
	}
	return order
}

func potrfBuild(d *arch.Device, t view.Type, group int64) kernels.Build[kernels.PotrfArgs] {
	if d.CPU {
		return kernels.PotrfCPU.Build(t, group, kernels.PotrfCPUOptions{Order: potrfOrder(d, t, group)})
	}
	return kernels.Potrf.Build(t, group, kernels.PotrfOptions{Tiles: potrfTiles(t)})
}
