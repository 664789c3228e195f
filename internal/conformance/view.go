package conformance

import (
	"math/cmplx"

	"clblas/internal/spec"
)

// A view is a logical matrix, whatever its storage; a vector is one column. Elements more than kl
// below or ku above the diagonal are structural zeros: they take part in no product, and at is
// never asked for them.
type view struct {
	rows, cols, kl, ku int
	at                 func(i, j int) complex128
}

func (v view) has(i, j int) bool { return i-j <= v.kl && j-i <= v.ku }

// span returns the columns that hold the elements of some rows.
func (v view) span(rows interval) interval {
	return interval{max(0, rows.from-v.kl), min(v.cols, rows.to+v.ku)}
}

// width is the most elements in one row.
func (v view) width() int { return min(v.cols, v.kl+v.ku+1) }

func (v view) transposed() view {
	return view{v.cols, v.rows, v.ku, v.kl, func(i, j int) complex128 { return v.at(j, i) }}
}

func (v view) mapped(f func(complex128) complex128) view {
	return view{v.rows, v.cols, v.kl, v.ku, func(i, j int) complex128 { return f(v.at(i, j)) }}
}

// op applies a transposition flag.
func (v view) op(t spec.Transpose) view {
	switch t {
	case spec.Trans:
		return v.transposed()
	case spec.ConjTrans:
		return v.transposed().mapped(cmplx.Conj)
	default:
		return v
	}
}

// each visits the elements in tiles, which suits the cache in either storage order.
func (v view) each(visit func(i, j int, value complex128)) {
	const tile = 32
	for rows := range (interval{0, v.rows}).pieces(tile) {
		for cols := range v.span(rows).pieces(tile) {
			v.eachIn(rows, cols, visit)
		}
	}
}

func (v view) eachIn(rows, cols interval, visit func(i, j int, value complex128)) {
	for i := rows.from; i < rows.to; i++ {
		row := v.span(interval{i, i + 1}).meet(cols)
		for j := row.from; j < row.to; j++ {
			visit(i, j, v.at(i, j))
		}
	}
}

// An interval is the integers from from up to, but without, to.
type interval struct{ from, to int }

func (r interval) len() int { return max(0, r.to-r.from) }

func (r interval) meet(s interval) interval { return interval{max(r.from, s.from), min(r.to, s.to)} }

func (r interval) pieces(size int) func(yield func(interval) bool) {
	return func(yield func(interval) bool) {
		for from := r.from; from < r.to; from += size {
			if !yield(interval{from, min(r.to, from+size)}) {
				return
			}
		}
	}
}
