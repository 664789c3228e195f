package core

import "clblas/core/cl"

// layout says where a matrix's elements lie. It is the Matrix of kernels/view.cl, which explains it.
type layout struct {
	off, rs, cs        int64
	rowCurve, colCurve int64
	below, above       int64
	diagonal           int64
	stride             int64
	flags              structure
}

type structure int64

const (
	conjugated structure = 1 << iota
	unitDiagonal
	hermitian
	mirrored
)

// matrix is a view of a buffer. Order, transposition, offset, leading dimension and increment have
// all become strides.
type matrix struct {
	layout
	mem        cl.Mem
	rows, cols int64
}

// vector is a view of n elements. All but its size is the Vector of kernels/view.cl.
type vector struct {
	mem              cl.Mem
	off, inc, stride int64
	n                int64
}

// flipped puts the last element first.
func (v vector) flipped() vector { return vector{v.mem, v.off + (v.n-1)*v.inc, -v.inc, v.stride, v.n} }

func (v vector) column() matrix {
	return matrix{layout{off: v.off, rs: v.inc, below: v.n - 1, stride: v.stride}, v.mem, v.n, 1}
}

// vector views a matrix's first column.
func (m *matrix) vector() vector { return vector{m.mem, m.off, m.rs, m.stride, m.rows} }

// dense views contiguous columns, one after another.
func dense(mem cl.Mem, off, rows, cols int64) matrix {
	return matrix{layout{off: off, rs: 1, cs: rows, below: rows - 1, above: cols - 1}, mem, rows, cols}
}

func (m matrix) with(flags structure) matrix {
	m.flags |= flags
	return m
}

func (m *matrix) is(flags structure) bool { return m.flags&flags != 0 }

// triangle keeps one triangle of a square matrix.
func (m matrix) triangle(upper bool) matrix {
	if upper {
		m.below = 0
	} else {
		m.above = 0
	}
	return m
}

// t transposes.
func (m matrix) t() matrix {
	m.rows, m.cols, m.rs, m.cs = m.cols, m.rows, m.cs, m.rs
	m.rowCurve, m.colCurve = m.colCurve, m.rowCurve
	m.below, m.above, m.diagonal = m.above, m.below, -m.diagonal
	return m
}

func (m matrix) conjugateIf(wanted bool) matrix {
	m.flags ^= choose(wanted, conjugated, 0)
	return m
}

func (m matrix) op(trans Transpose) matrix {
	if trans == NoTrans {
		return m
	}
	return m.t().conjugateIf(trans == ConjTrans)
}

func triangleNumber(n int64) int64 { return n * (n + 1) / 2 }

// block is the part of the matrix that has the given size and begins at (i, j).
func (m matrix) block(i, j, rows, cols int64) matrix {
	m.off += i*m.rs + j*m.cs + m.rowCurve*triangleNumber(i) + m.colCurve*triangleNumber(j)
	m.rs, m.cs = m.rs+m.rowCurve*i, m.cs+m.colCurve*j
	m.below, m.above, m.diagonal = m.below-(i-j), m.above+(i-j), m.diagonal-(i-j)
	m.rows, m.cols = rows, cols
	if m.diagonal > -cols && m.diagonal < rows {
		return m
	}
	// Away from the diagonal, a structured matrix is an ordinary one.
	if m.is(mirrored) && (m.below < 0 || m.above < 0) {
		m.off, m.rs, m.cs = m.off+m.diagonal*(m.rs-m.cs), m.cs, m.rs
		m.below, m.above = rows-1, cols-1
		m = m.conjugateIf(m.is(hermitian))
	}
	m.flags &= conjugated
	return m
}

func (m matrix) splitRows(at int64) (top, bottom matrix) {
	return m.block(0, 0, at, m.cols), m.block(at, 0, m.rows-at, m.cols)
}

func (m matrix) splitCols(at int64) (left, right matrix) {
	return m.block(0, 0, m.rows, at), m.block(0, at, m.rows, m.cols-at)
}

// flipped puts the last row first. It leaves the band to the caller.
func (m matrix) flipped() matrix {
	last := m.rows - 1
	m.off += last*m.rs + m.rowCurve*triangleNumber(last)
	m.rs = -m.rs - m.rowCurve*m.rows
	return m
}

// reversed puts the last row and column of a square matrix first, which makes an upper triangle a lower one.
func (m matrix) reversed() matrix {
	m = m.flipped().t().flipped().t()
	m.below, m.above = m.above, m.below
	return m
}

func (m *matrix) hasContiguousColumns() bool { return m.rs == 1 && m.rowCurve == 0 }
func (m *matrix) hasContiguousRows() bool    { return m.cs == 1 && m.colCurve == 0 }

// isFull says whether every element is stored.
func (m *matrix) isFull() bool { return m.below >= m.rows-1 && m.above >= m.cols-1 }

// isEmpty says whether none is, as in a block outside a triangle.
func (m *matrix) isEmpty() bool { return m.below <= -m.cols || m.above <= -m.rows }

// width is the most stored elements that a row can have.
func (m *matrix) width() int64 { return clamp(m.below+m.above+1, 1, m.cols) }

// isVectors says whether the contiguous lines of every member of the batch are whole, aligned vectors.
// Those are its rows if byRows, and otherwise its columns.
func (c *Call) isVectors(m *matrix, byRows bool) bool {
	return c.isRuns(m, byRows, c.device.span(c.precision))
}

// isRuns is isVectors for vectors of any number of elements.
func (c *Call) isRuns(m *matrix, byRows bool, run int64) bool {
	step, length, lines, ld := m.rs, m.rows, m.cols, m.cs
	if byRows {
		step, length, lines, ld = m.cs, m.cols, m.rows, m.rs
	}
	counts := m.off | m.stride | length | choose(lines > 1, ld, 0)
	return step == 1 && m.rowCurve|m.colCurve == 0 && !m.is(mirrored) &&
		counts&(run-1) == 0 && c.hostAddresses%16 == 0
}
