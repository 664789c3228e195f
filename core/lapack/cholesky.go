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
	c := cholesky{stream: s, info: info}
	s.Ahead(func() {
		c.chain = openChain(s, &a)
		defer s.GiveBack(c.chain.counters)
		c.factor(a, 0)
	})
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
	info   view.Vector
	chain  chain
	leaf   stream.Kernel[kernels.PotrfArgs] // for a diagonal block, where there is no chain
}

// panelCols returns the most columns that panel takes.
func (c *cholesky) panelCols(a *view.Matrix) int64 {
	if c.chain.kernel.Exists() {
		return chainCols
	}
	d, group := c.stream.Device.Device, c.stream.Device.Group
	if isSmallBatch(d, a) {
		group = arch.LeastGPUGroup
	}
	if !c.leaf.Exists() {
		c.leaf = stream.Fit(c.stream, potrfBuild(d, a.Type, group))
	}
	return potrfOrder(d, a.Type, c.leaf.Group())
}

// isSmallBatch says whether the members would leave most of a usual group idle.
func isSmallBatch(d *arch.Device, a *view.Matrix) bool {
	return !d.CPU && a.Batch > 1 && a.Rows <= potrfOrder(d, a.Type, arch.LeastGPUGroup)
}

// panel factors a diagonal block, and solves the rows below. It returns false if the chain has given way.
func (c *cholesky) panel(a view.Matrix, before int64) bool {
	if c.chain.kernel.Exists() {
		return c.chain.run(a, before, c.info)
	}
	diagonal, below := a.SplitRows(a.Cols)
	c.leaf.Run(a.Batch, &kernels.PotrfArgs{N: int32(a.Cols), Before: int32(before), A: diagonal, Info: c.info})
	if below.Rows > 0 { // X L^H = B is conj(L) X^T = B^T.
		blas.Trsm(c.stream, 1, diagonal.Conj(), below.T())
	}
	return true
}

// factor takes the columns after the first `before`, or some of them, from the diagonal to the last row.
func (c *cholesky) factor(a view.Matrix, before int64) {
	s, width := c.stream, c.panelCols(&a)
	if s.Failed() {
		return
	}
	if a.Cols <= width {
		if !c.panel(a, before) {
			c.chain = chain{}
			c.factor(a, before)
		}
		return
	}
	half := halve(a.Cols, width)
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
