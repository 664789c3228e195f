package engine

import (
	"math/cmplx"

	"clblas/core/view"
)

// dense is the values of a batch of matrices, on the host. A batch of one stands for any number of members.
type dense struct {
	batch, rows, cols int64
	values            []complex128 // row after row
}

func tabulate(batch, rows, cols int64, value func(member, i, j int64) complex128) dense {
	d := dense{batch: batch, rows: rows, cols: cols, values: make([]complex128, 0, batch*rows*cols)}
	for member := range batch {
		for i := range rows {
			for j := range cols {
				d.values = append(d.values, value(member, i, j))
			}
		}
	}
	return d
}

func (d dense) row(member, i int64) []complex128 {
	return d.values[(member%d.batch*d.rows+i)*d.cols:][:d.cols]
}

func (d dense) at(member, i, j int64) complex128 { return d.row(member, i)[j] }

func (d dense) transposed() dense {
	return tabulate(d.batch, d.cols, d.rows, func(member, i, j int64) complex128 { return d.at(member, j, i) })
}

func (d dense) mapped(f func(complex128) complex128) dense {
	return tabulate(d.batch, d.rows, d.cols, func(member, i, j int64) complex128 { return f(d.at(member, i, j)) })
}

func (d dense) scaled(alpha complex128) dense { return combination(alpha, d, 0, d) }

// product returns A B.
func product(a, b dense) dense {
	columns := b.transposed()
	return tabulate(max(a.batch, b.batch), a.rows, b.cols, func(member, i, j int64) (sum complex128) {
		column := columns.row(member, j)
		for k, factor := range a.row(member, i) {
			sum += factor * column[k]
		}
		return sum
	})
}

// combination returns alpha X + beta Y. A term with a zero factor is left out, even if it holds NaN.
func combination(alpha complex128, x dense, beta complex128, y dense) dense {
	return tabulate(max(x.batch, y.batch), x.rows, x.cols, func(member, i, j int64) (sum complex128) {
		if alpha != 0 {
			sum += alpha * x.at(member, i, j)
		}
		if beta != 0 {
			sum += beta * y.at(member, i, j)
		}
		return sum
	})
}

func isStored(m *view.Matrix, i, j int64) bool { return -m.Above <= i-j && i-j <= m.Below }

// seen converts between an element in the buffer and its value in the view, in either direction.
func seen(m *view.Matrix, i, j int64, value complex128) complex128 {
	switch {
	case m.Is(view.Hermitian) && i-j == m.Diagonal:
		return complex(real(value), 0)
	case m.Is(view.Conjugated):
		return cmplx.Conj(value)
	}
	return value
}

// load evaluates a view element by element, given the contents of its buffer.
func load(contents []complex128, m view.Matrix) dense {
	var value func(member, i, j int64) complex128
	value = func(member, i, j int64) complex128 {
		switch {
		case m.Is(view.UnitDiagonal) && i-j == m.Diagonal:
			return 1
		case isStored(&m, i, j):
			return seen(&m, i, j, contents[member*m.BatchStride+m.Index(i, j)])
		case !m.Is(view.Mirrored):
			return 0
		case m.Is(view.Hermitian):
			return cmplx.Conj(value(member, j+m.Diagonal, i-m.Diagonal))
		}
		return value(member, j+m.Diagonal, i-m.Diagonal)
	}
	return tabulate(m.Batch, m.Rows, m.Cols, value)
}

// store writes values to the stored part of a view. It leaves a unit diagonal alone.
func store(contents []complex128, m view.Matrix, values dense) {
	for member := range m.Batch {
		for i := range m.Rows {
			for j := range m.Cols {
				if isStored(&m, i, j) && (!m.Is(view.UnitDiagonal) || i-j != m.Diagonal) {
					contents[member*m.BatchStride+m.Index(i, j)] = seen(&m, i, j, values.at(member, i, j))
				}
			}
		}
	}
}
