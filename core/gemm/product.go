// Package gemm computes matrix products on views. All of level 3 comes down to it.
//
// A product is reduced to its Shape. Each Method proposes Plans for that shape, with the time that its
// model expects, and the fastest plan runs. Planning is pure, so the same call always gets the same plan.
package gemm

import (
	"math/cmplx"

	"clblas/core/arith"
	"clblas/core/cl"
	"clblas/core/elementwise"
	"clblas/core/stream"
	"clblas/core/view"
)

// Product is C = Alpha A B + Beta C, on the stored part of C, for each member of C's batch.
type Product struct {
	Alpha complex128
	A, B  view.Matrix
	Beta  complex128
	C     view.Matrix
}

// Transposed is the same work: C^T = Alpha B^T A^T + Beta C^T.
func (p *Product) Transposed() Product {
	return Product{Alpha: p.Alpha, A: p.B.T(), B: p.A.T(), Beta: p.Beta, C: p.C.T()}
}

// conjugated is the same work, on the conjugates of all its parts.
func (p *Product) conjugated() Product {
	return Product{Alpha: cmplx.Conj(p.Alpha), A: p.A.Conj(), B: p.B.Conj(), Beta: cmplx.Conj(p.Beta), C: p.C.Conj()}
}

// longest returns the largest of M, N and K.
func (p *Product) longest() int64 { return max(p.C.Rows, p.C.Cols, p.A.Cols) }

// bisect cuts the product in two across a dimension of the given length, which is K only if neither M
// nor N has it. The second part must run after the first.
func (p *Product) bisect(length int64) (first, second Product) {
	first, second = *p, *p
	at := arith.RoundUp(length/2, min(256, arith.FloorPow2(length/2)))
	switch length {
	case p.C.Cols:
		first.B, second.B = p.B.SplitCols(at)
		first.C, second.C = p.C.SplitCols(at)
	case p.C.Rows:
		first.A, second.A = p.A.SplitRows(at)
		first.C, second.C = p.C.SplitRows(at)
	default:
		first.A, second.A = p.A.SplitCols(at)
		first.B, second.B = p.B.SplitRows(at)
		second.Beta = 1
	}
	return first, second
}

// largestK is the most that a kernel counts.
const largestK = 1 << 30

// Multiply enqueues a product of any views. A zero Alpha reads neither A nor B, and a zero Beta does not read C.
func Multiply(s *stream.Stream, p Product) {
	p.C.Flags &^= view.Mirrored // Otherwise a block of C outside its triangle would stand for one inside.
	switch {
	case s.Failed() || p.C.IsEmpty():
	case p.Alpha == 0 || p.A.Cols == 0:
		elementwise.Scale(s, p.Beta, p.C)
	case p.C.Is(view.Conjugated):
		Multiply(s, p.conjugated())
	case liesByRows(&p.C):
		Multiply(s, p.Transposed())
	case p.C.IsPacked():
		multiplyColumns(s, &p)
	case p.A.Cols > largestK:
		multiplyBisected(s, &p, p.longest())
	default:
		runBest(s, &p, RequestFor(s, &p), guard{})
	}
}

// liesByRows says whether the kernels, which store C by columns, are better given its transpose.
func liesByRows(c *view.Matrix) bool {
	if c.IsPacked() {
		return c.RowCurve != 0
	}
	return c.RowStride != 1 && c.ColStride == 1
}

// multiplyColumns takes a packed C, which has no leading dimension, a column at a time.
func multiplyColumns(s *stream.Stream, p *Product) {
	for j := range p.C.Cols {
		column := *p
		column.B, column.C = p.B.Block(0, j, p.B.Rows, 1), p.C.Block(0, j, p.C.Rows, 1)
		column.C.ColStride, column.C.ColCurve = 0, 0
		Multiply(s, column)
	}
}

func multiplyBisected(s *stream.Stream, p *Product, length int64) {
	first, second := p.bisect(length)
	s.Ahead(func() { Multiply(s, first) })
	Multiply(s, second)
}

// runBest runs the fastest plan, or the next if that one cannot run.
func runBest(s *stream.Stream, p *Product, r Request, g guard) {
	for !s.Failed() {
		plan, found := Best(r)
		if !found {
			s.Fail("the device can run the kernel gemm in no group size: %w", cl.InvalidWorkGroupSize)
		} else if plan.Method.run(s, job{Product: *p, Request: r, plan: plan, guard: g}) {
			return
		}
		r.Excluded |= plan.Choice
	}
}
