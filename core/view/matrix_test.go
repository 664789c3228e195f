package view

import (
	"testing"

	"pgregory.net/rapid"
)

// source is where an element's value comes from, as element() in kernels/common/view.cl decides it.
type source struct {
	index           int64
	zero, one       bool
	conjugate, real bool
}

func (m Matrix) source(i, j int64) source {
	outside, diagonal := i-j > m.Below || j-i > m.Above, i-j == m.Diagonal
	switch {
	case outside && !m.Is(Mirrored):
		return source{zero: true}
	case diagonal && m.Is(UnitDiagonal):
		return source{one: true}
	case outside:
		i, j = j+m.Diagonal, i-m.Diagonal
	}
	if diagonal && m.Is(Hermitian) {
		return source{index: m.Index(i, j), real: true}
	}
	return source{index: m.Index(i, j), conjugate: m.Is(Conjugated) != (outside && m.Is(Hermitian))}
}

// drawSquare draws a full, band or packed matrix in either order, with any structure.
func drawSquare(t *rapid.T) Matrix {
	n, upper := rapid.Int64Range(1, 12).Draw(t, "n"), rapid.Bool().Draw(t, "upper")
	m := Dense(0, Complex, n, n).Triangle(upper)
	m.Offset, m.ColStride = 3, 15
	switch rapid.SampledFrom([]string{"triangle", "band", "packed", "hermitian", "packed hermitian"}).Draw(t, "storage") {
	case "triangle":
		m = m.With(UnitDiagonal)
	case "band":
		width := rapid.Int64Range(0, 13).Draw(t, "k")
		m.Below, m.Above = min(m.Below, width), min(m.Above, width)
	case "packed":
		m = Packed(0, Complex, n, upper).Conj()
	case "hermitian":
		m = m.With(Mirrored | Hermitian)
	default:
		m = Packed(0, Complex, n, upper).With(Mirrored | Hermitian)
	}
	if rapid.Bool().Draw(t, "row-major") {
		return m.T()
	}
	return m
}

func requireSame(t *rapid.T, part, whole Matrix, place func(i, j int64) (int64, int64)) {
	for i := range part.Rows {
		for j := range part.Cols {
			if got, want := part.source(i, j), whole.source(place(i, j)); got != want {
				t.Fatalf("element (%d, %d) of %+v is %+v, want %+v", i, j, part, got, want)
			}
		}
	}
}

func TestBlocksTransposesAndReversalsKeepTheirElements(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := drawSquare(t)
		for range 3 {
			top, left := rapid.Int64Range(0, whole.Rows-1).Draw(t, "top"), rapid.Int64Range(0, whole.Cols-1).Draw(t, "left")
			part := whole.Block(top, left, rapid.Int64Range(1, whole.Rows-top).Draw(t, "rows"), rapid.Int64Range(1, whole.Cols-left).Draw(t, "cols"))
			requireSame(t, part, whole, func(i, j int64) (int64, int64) { return top + i, left + j })
			requireSame(t, part.T(), part, func(i, j int64) (int64, int64) { return j, i })
			requireSame(t, part.Reversed(), part, func(i, j int64) (int64, int64) { return part.Rows - 1 - i, part.Cols - 1 - j })
			whole = rapid.SampledFrom([]Matrix{part.T(), part.Reversed()}).Draw(t, "next")
		}
	})
}
