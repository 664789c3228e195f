// Package core is the library's logic. A routine checks its arguments, turns them into views,
// reduces its variants by algebra, and enqueues kernels through the Call that owns the work.
package core

import "clblas/core/cl"

// The enumerations of clBLAS.h and clBLAS-ext.h.
type (
	Order     int32
	Transpose int32
	Uplo      int32
	Diag      int32
	Side      int32
	MathMode  int32
)

// Their values.
const (
	RowMajor, ColumnMajor     Order     = 0, 1
	NoTrans, Trans, ConjTrans Transpose = 0, 1, 2
	Upper, Lower              Uplo      = 0, 1
	Unit, NonUnit             Diag      = 0, 1
	Left, Right               Side      = 0, 1
	MathDefault, MathStrict   MathMode  = 0, 1
)

// Names holds the header's names for an operand's parameters. Step is its ld or its inc.
type Names struct{ Mem, Off, Step, Stride string }

// Operand is a buffer and the parameters that come with it, as the caller gave them.
type Operand struct {
	Names           *Names
	Mem             cl.Mem
	Off, Ld, Stride uint64
	Inc             int32
}

// Queues is the five parameters that end every BLAS function.
type Queues struct {
	Count     uint32
	List      *cl.Queue
	WaitCount uint32
	WaitList  *cl.Event
	Events    *cl.Event
}

// Precision is the type of a routine's elements.
type Precision int64

// The precisions. Half is stored in 16 bits and computed as Single.
const (
	Single Precision = iota
	Double
	Complex
	DoubleComplex
	Half
	precisions
)

// String returns the letter that BLAS gives the precision.
func (p Precision) String() string { return "sdczh"[p : p+1] }

func (p Precision) isComplex() bool { return p == Complex || p == DoubleComplex }
func (p Precision) isDouble() bool  { return p == Double || p == DoubleComplex }

var sizes = [precisions]struct{ stored, scalar, real int64 }{
	Single: {4, 4, 4}, Double: {8, 8, 8}, Complex: {8, 8, 4}, DoubleComplex: {16, 16, 8}, Half: {2, 4, 4},
}

// storedSize is the bytes of an element in a buffer; scalarSize and realSize are those of what is
// computed with, and of one part of that.
func (p Precision) storedSize() int64 { return sizes[p].stored }
func (p Precision) scalarSize() int64 { return sizes[p].scalar }
func (p Precision) realSize() int64   { return sizes[p].real }

// parts is the reals in a scalar.
func (p Precision) parts() int64 { return choose[int64](p.isComplex(), 2, 1) }
