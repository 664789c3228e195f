package view

import "clblas/core/arith"

// HasContiguousColumns says whether each element lies just after the one above it.
func (m *Matrix) HasContiguousColumns() bool { return m.RowStride == 1 && m.RowCurve == 0 }

// HasContiguousRows says whether each element lies just after the one to its left.
func (m *Matrix) HasContiguousRows() bool { return m.ColStride == 1 && m.ColCurve == 0 }

// IsPacked says whether one of the strides varies.
func (m *Matrix) IsPacked() bool { return m.RowCurve|m.ColCurve != 0 }

// IsFull says whether every element is stored.
func (m *Matrix) IsFull() bool { return m.Below >= m.Rows-1 && m.Above >= m.Cols-1 }

// IsEmpty says whether no element is stored, as in a block outside a triangle.
func (m *Matrix) IsEmpty() bool { return m.Below <= -m.Cols || m.Above <= -m.Rows }

// IsPlain says whether two strides, and perhaps a conjugation, give the value of every element.
func (m *Matrix) IsPlain() bool { return m.Flags&^Conjugated == 0 && m.IsFull() && !m.IsPacked() }

// Bandwidth returns the most stored elements that a row can have.
func (m *Matrix) Bandwidth() int64 { return arith.Clamp(m.Below+m.Above+1, 1, m.Cols) }

// ColumnsAlign says whether the columns are contiguous, and each begins at a multiple of the given
// number of elements, which is a power of two.
func (m *Matrix) ColumnsAlign(elements int64) bool {
	starts := m.Offset | m.BatchStride
	if m.Cols > 1 {
		starts |= m.ColStride
	}
	return m.RowStride == 1 && !m.IsPacked() && starts&(elements-1) == 0
}

// ColumnsAreVectors says whether the columns consist of whole, aligned vectors of that many elements.
func (m *Matrix) ColumnsAreVectors(elements int64) bool {
	return m.ColumnsAlign(elements) && m.Rows&(elements-1) == 0
}
