package core

import (
	"testing"

	"pgregory.net/rapid"
)

// source is where an element's value comes from, as element() in kernels/view.cl decides it.
type source struct {
	index           int64
	zero, one       bool
	conjugate, real bool
}

func (m matrix) source(i, j int64) source {
	outside, diagonal := i-j > m.below || j-i > m.above, i-j == m.diagonal
	switch {
	case outside && !m.is(mirrored):
		return source{zero: true}
	case diagonal && m.is(unitDiagonal):
		return source{one: true}
	case outside:
		i, j = j+m.diagonal, i-m.diagonal
	}
	index := m.off + i*m.rs + j*m.cs + m.rowCurve*triangleNumber(i) + m.colCurve*triangleNumber(j)
	if diagonal && m.is(hermitian) {
		return source{index: index, real: true}
	}
	return source{index: index, conjugate: m.is(conjugated) != (outside && m.is(hermitian))}
}

// drawSquare draws a view as the checks make them: full, band or packed, in either order.
func drawSquare(t *rapid.T) matrix {
	c := &Call{callState: callState{batch: 1}}
	n := dim{"N", rapid.Uint64Range(1, 12).Draw(t, "n")}
	o := Operand{Names: &Names{}, Off: 3, Ld: 15}
	order, uplo := Order(rapid.Int32Range(0, 1).Draw(t, "order")), Uplo(rapid.Int32Range(0, 1).Draw(t, "uplo"))
	switch rapid.SampledFrom([]string{"triangle", "band", "packed", "hermitian"}).Draw(t, "storage") {
	case "triangle":
		return c.fullTriangle(roleA, o, order, uplo, n).with(unitDiagonal)
	case "band":
		return c.bandedTriangle(o, order, uplo, n, rapid.Uint64Range(0, 13).Draw(t, "k"))
	case "packed":
		return c.packedTriangle(o, order, uplo, n).conjugateIf(true)
	}
	return c.fullTriangle(roleA, o, order, uplo, n).with(mirrored | hermitian)
}

func requireSame(t *rapid.T, view, whole matrix, place func(i, j int64) (int64, int64)) {
	for i := range view.rows {
		for j := range view.cols {
			if got, want := view.source(i, j), whole.source(place(i, j)); got != want {
				t.Fatalf("element (%d, %d) of %+v is %+v, want %+v", i, j, view, got, want)
			}
		}
	}
}

func TestBlocksOfBlocksKeepTheirElements(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := drawSquare(t)
		for range 2 {
			top, left := rapid.Int64Range(0, whole.rows-1).Draw(t, "top"), rapid.Int64Range(0, whole.cols-1).Draw(t, "left")
			part := whole.block(top, left, rapid.Int64Range(1, whole.rows-top).Draw(t, "rows"), rapid.Int64Range(1, whole.cols-left).Draw(t, "cols"))
			requireSame(t, part, whole, func(i, j int64) (int64, int64) { return top + i, left + j })
			requireSame(t, part.t(), part, func(i, j int64) (int64, int64) { return j, i })
			whole = part.t()
		}
	})
}

func TestReversedReadsBackwards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawSquare(t)
		requireSame(t, m.reversed(), m, func(i, j int64) (int64, int64) { return m.rows - 1 - i, m.cols - 1 - j })
	})
}
