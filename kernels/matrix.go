package kernels

import (
	"clblas/core/cl"
	"clblas/core/view"
)

// The kernels that take each element of a matrix on its own.
var (
	Combine    = define[NoOptions, CombineArgs](Definition{File: "matrix/combine.cl"})
	CopyMatrix = define[NoOptions, CopyArgs](Definition{File: "matrix/copy_matrix.cl"})
	Fill       = define[FillOptions, FillArgs](Definition{File: "matrix/fill.cl"})
)

// CombineArgs describes C = alpha (the sum of the terms) + beta C.
type CombineArgs struct {
	Rows, Cols       int64
	RowBits, ColBits int32 // A group takes 2^RowBits by 2^ColBits elements.
	Lanes            int32 // the work-items that share a sum
	Terms            int64
	Alpha            Scalar
	Partials         cl.Mem
	Beta             Scalar
	C                view.Matrix
}

// CopyArgs describes a copy between two views.
type CopyArgs struct {
	Rows, Cols int64
	From, To   view.Matrix
}

// FillOptions sizes the work of a fill.
type FillOptions struct {
	Unit  int64 // the bytes that are moved at once
	Patch int64 // the units that a group takes
}

// FillArgs describes a block of a buffer, in units.
type FillArgs struct {
	Length, Lines                int64
	LengthBits                   int32 // A group takes 2^LengthBits units of each of its lines.
	Buffer                       cl.Mem
	To, ToPitch, From, FromPitch int64
	Pattern                      [16]byte
}
