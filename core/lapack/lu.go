package lapack

import (
	"clblas/core/blas"
	"clblas/core/stream"
	"clblas/core/view"
)

// Getrf factors A = P L U in place, with partial pivoting. Row k was interchanged with the row that
// pivot k names, counting from 1. If U has a zero on its diagonal, info gets the place of the first.
func Getrf(s *stream.Stream, a view.Matrix, pivots, info view.Vector) {
	left, right := a.SplitCols(min(a.Rows, a.Cols))
	f := lu{stream: s, pivots: pivots, info: info, mail: mail{most: left.Cols}}
	s.Ahead(func() {
		f.factor(left, 0)
		f.mail.close(s)
		if right.Cols > 0 {
			f.solveRows(left, right, 0)
		}
	})
}

// Getrs computes B = op(A)^-1 B in place, given the results of Getrf. A pivot that names no row of B
// interchanges nothing.
func Getrs(s *stream.Stream, op Op, a view.Matrix, pivots view.Vector, b view.Matrix) {
	if op == ConjTrans {
		a = a.Conj()
	}
	l, u := unitTriangle(a, a.Rows), upperTriangle(a, a.Rows)
	s.Ahead(func() {
		if op == NoTrans {
			interchange(s, b, pivots, 0, a.Rows, forwards)
			blas.Trsm(s, 1, l, b)
			blas.Trsm(s, 1, u, b)
		} else {
			blas.Trsm(s, 1, u.T(), b)
			blas.Trsm(s, 1, l.T(), b)
			interchange(s, b, pivots, 0, a.Rows, backwards)
		}
	})
}

// lu is one factorization. Its methods take a block that begins on the diagonal, after `before` columns,
// and reaches the last row.
type lu struct {
	stream       *stream.Stream
	pivots, info view.Vector
	mail         mail
	portable     bool // A vendor kernel has given way.
}

func (f *lu) factor(a view.Matrix, before int64) {
	s := f.stream
	panel := f.choosePanel(&a)
	if s.Failed() {
		return
	}
	if a.Cols <= panel.cols {
		if !f.factorPanel(panel, a, before) {
			f.portable = true
			f.factor(a, before)
		}
		return
	}
	half := halve(a.Cols, panel.cols)
	left, right := a.SplitCols(half)
	f.factor(left, before)
	f.solveRows(left, right, before)
	subtractProduct(s, a, half)
	f.factor(corner(a, half, half), before+half)
	interchange(s, corner(left, half, 0), f.pivots, before+half, right.Cols, forwards)
}

// solveRows finds the rows of U that lie to the right of some factored columns.
func (f *lu) solveRows(left, right view.Matrix, before int64) {
	interchange(f.stream, right, f.pivots, before, left.Cols, forwards)
	top, _ := right.SplitRows(left.Cols)
	blas.Trsm(f.stream, 1, unitTriangle(left, left.Cols), top)
}

// subtractProduct updates the rest of A with its first n columns of L and rows of U.
func subtractProduct(s *stream.Stream, a view.Matrix, n int64) {
	blas.Gemm(s, -1, a.Block(n, 0, a.Rows-n, n), a.Block(0, n, n, a.Cols-n), 1, corner(a, n, n))
}
