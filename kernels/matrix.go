package kernels

import (
	"clblas/core/cl"
	"clblas/core/view"
)

// The kernels that take each element of a matrix on its own.
var (
	Blend      = define[NoOptions, BlendArgs](Definition{File: "matrix/blend.cl"})
	Convert    = define[ConvertOptions, ConvertArgs](Definition{File: "matrix/convert.cl"})
	Transpose  = define[TransposeOptions, TransposeArgs](Definition{File: "matrix/transpose.cl"})
	Combine    = define[NoOptions, CombineArgs](Definition{File: "matrix/combine.cl"})
	CopyMatrix = define[NoOptions, CopyArgs](Definition{File: "matrix/copy_matrix.cl"})
	Fill       = define[FillOptions, FillArgs](Definition{File: "matrix/fill.cl"})
)

// Stripes says how the groups share a matrix, and how their work-items walk a patch of it.
type Stripes struct {
	Rows, Cols    int64
	Height, Width int64 // of a group's patch
	LaneBits      int32 // 2^LaneBits work-items share a column.
	SpacingBits   int32 // A work-item's rows lie 2^SpacingBits apart. It is 0, or LaneBits.
}

// BlendArgs describes C = alpha (numerator / denominator) (A .* F) + beta B. The buffer of a part that
// is left out is not read, yet must be a buffer.
type BlendArgs struct {
	Stripes                Stripes
	Has                    BlendTerms
	Alpha                  Scalar
	Numerator, Denominator cl.Mem
	A, F                   view.Matrix
	Beta                   Scalar
	B, C                   view.Matrix
}

// BlendTerms says which parts a blend has, and where its scalars lie.
type BlendTerms struct{ Terms, NumeratorOffset, DenominatorOffset int64 }

// The bits of Terms.
const (
	HasA = 1 << iota
	HasF
	HasB
	HasNumerator
	HasDenominator
	RealQuotient // The numerator and the denominator are real, whatever the matrices are.
)

// ConvertOptions gives the narrower of the two types. The variant's own type is the wider.
type ConvertOptions struct{ NarrowBits int64 }

// ConvertArgs describes a copy between real matrices of two types.
type ConvertArgs struct {
	Stripes         Stripes
	Narrows         bool // The copy goes from the wider to the narrower.
	Wider, Narrower view.Matrix
}

// TransposeOptions sizes the square tile that a group takes.
type TransposeOptions struct{ Side int64 }

// TransposeArgs describes C = alpha A + beta B, where A has contiguous rows and C contiguous columns.
type TransposeArgs struct {
	Rows, Cols int64
	BTurns     bool // B lies as A does, and not as C.
	Alpha      Scalar
	A          view.Matrix
	Beta       Scalar
	B, C       view.Matrix
}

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
