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

// Product is C = Alpha A B + Beta C, on the stored part of C, for each member of C's batch. All three
// have one type, except that C may hold floats where A and B hold halves.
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

// dimension is M, N or K.
type dimension int

const (
	alongM dimension = iota
	alongN
	alongK
)

// longestOf returns the longest of the dimensions. It is K only if neither M nor N is as long.
func longestOf(m, n, k int64) dimension {
	switch max(m, n, k) {
	case n:
		return alongN
	case m:
		return alongM
	}
	return alongK
}

func (p *Product) longest() dimension { return longestOf(p.C.Rows, p.C.Cols, p.A.Cols) }

// middleOf returns where to cut a length in two, so that the first part is whole tiles.
func middleOf(length int64) int64 {
	return arith.RoundUp(length/2, min(256, arith.FloorPow2(length/2)))
}

// bisect cuts one dimension of the product in two. The second part must run after the first.
func (p *Product) bisect(cut dimension) (first, second Product) {
	first, second = *p, *p
	switch cut {
	case alongN:
		at := middleOf(p.C.Cols)
		first.B, second.B = p.B.SplitCols(at)
		first.C, second.C = p.C.SplitCols(at)
	case alongM:
		at := middleOf(p.C.Rows)
		first.A, second.A = p.A.SplitRows(at)
		first.C, second.C = p.C.SplitRows(at)
	case alongK:
		at := middleOf(p.A.Cols)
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
	p.orient()
	switch {
	case s.Failed() || p.C.IsEmpty():
	case p.suitsKernels():
		runBest(s, &p, RequestFor(s, &p), guard{})
	case !p.hasTerms():
		elementwise.Scale(s, p.Beta, p.C)
	case p.C.IsPacked():
		multiplyColumns(s, &p)
	default:
		multiplyBisected(s, &p, p.longest())
	}
}

// orient restates a product as the kernels store it: by columns, and not conjugated.
func (p *Product) orient() {
	p.C.Flags &^= view.Mirrored // Otherwise a block of C outside its triangle would stand for one inside.
	if p.C.Is(view.Conjugated) {
		*p = p.conjugated()
	}
	if liesByRows(&p.C) {
		*p = p.Transposed()
	}
}

func (p *Product) hasTerms() bool { return p.Alpha != 0 && p.A.Cols > 0 }

// suitsKernels says whether a product, once oriented, can be planned as it is.
func (p *Product) suitsKernels() bool {
	return p.hasTerms() && !p.C.IsEmpty() && !p.C.IsPacked() && p.A.Cols <= largestK
}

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

func multiplyBisected(s *stream.Stream, p *Product, cut dimension) {
	first, second := p.bisect(cut)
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
