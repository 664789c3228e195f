package view

import "clblas/core/cl"

// VectorLayout says where a vector's elements lie, counted in elements. Kernels take it as it is.
type VectorLayout struct {
	Offset, Inc int64 // element i is at Offset + i*Inc
	BatchStride int64 // from one member of the batch to the next
}

// Vector is a batch of vectors of N elements in a buffer.
type Vector struct {
	VectorLayout
	Mem      cl.Mem
	Type     Type
	N, Batch int64
}

// Contiguous views the first n elements of a buffer.
func Contiguous(mem cl.Mem, t Type, n int64) Vector {
	return Vector{VectorLayout: VectorLayout{Inc: 1}, Mem: mem, Type: t, N: n, Batch: 1}
}

// Reversed puts the last element first.
func (v Vector) Reversed() Vector {
	v.Offset, v.Inc = v.Offset+(v.N-1)*v.Inc, -v.Inc
	return v
}

// Member returns one vector of the batch.
func (v Vector) Member(index int64) Vector {
	v.Offset, v.BatchStride, v.Batch = v.Offset+index*v.BatchStride, 0, 1
	return v
}

// Column views the vector as a matrix of one column.
func (v Vector) Column() Matrix {
	layout := Layout{Offset: v.Offset, RowStride: v.Inc, Below: v.N - 1, BatchStride: v.BatchStride}
	return Matrix{Layout: layout, Mem: v.Mem, Type: v.Type, Rows: v.N, Cols: 1, Batch: v.Batch}
}

// Vector views the first column of a matrix, which must be one that IsVector accepts.
func (m *Matrix) Vector() Vector {
	layout := VectorLayout{Offset: m.Offset, Inc: m.RowStride, BatchStride: m.BatchStride}
	return Vector{VectorLayout: layout, Mem: m.Mem, Type: m.Type, N: m.Rows, Batch: m.Batch}
}

// IsVector says whether the matrix is one column whose elements are evenly spaced and stand for themselves.
func (m *Matrix) IsVector() bool { return m.Cols == 1 && m.Flags == 0 && m.RowCurve == 0 && m.IsFull() }
