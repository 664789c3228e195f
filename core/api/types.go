// Package api is clBLAS's contract: which arguments are refused, in what order and with what status,
// and who gets events. Arguments that pass become views, and the engine does the work on those.
package api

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

// Operand is a buffer and the parameters that come with it, as the caller gave them. In a call on host
// memory, Mem is the array's address.
type Operand struct {
	Names           *Names
	Mem             cl.Mem
	Off, Ld, Stride uint64
	Inc             int32
	Offsets         *uintptr // of each member of a batch, in place of Off and Stride
}

// Queues is the five parameters that end every BLAS function.
type Queues struct {
	Count     uint32
	List      *cl.Queue
	WaitCount uint32
	WaitList  *cl.Event
	Events    *cl.Event
}
