package kernels

import (
	"clblas/core/cl"
	"clblas/core/view"
)

// The kernels for NVIDIA's matrix units.
var (
	GemmMMA   = define[GemmMMAOptions, GemmArgs](Definition{File: "nvidia/gemm_mma.cl"})
	PackSplit = define[PackSplitOptions, PackSplitArgs](Definition{File: "nvidia/pack_split.cl"})
	GemmSplit = define[GemmSplitOptions, GemmSplitArgs](Definition{File: "nvidia/gemm_split.cl", Retarget: true})
)

// GemmMMAOptions is for the product by the instruction mma.
type GemmMMAOptions struct {
	TileOptions
	WarpM, WarpN     int64
	Stages           int64
	AAccess, BAccess Access
	Aligned          bool // A and B can be copied 16 bytes at a time.
	ConjugateB       bool // Just one of A and B is conjugated.
}

// PackSplitOptions is the size of a packed tile.
type PackSplitOptions struct{ TileRows, TileK int64 }

// PackSplitArgs describes the packing of one operand.
type PackSplitArgs struct {
	Rows, K   int64
	Doubled   bool // Each complex row becomes two real ones.
	General   bool // A must be read element by element.
	A         view.Matrix
	Workspace cl.Mem // Its first word is the flag.
	Start     int64  // of the packed operand, in bytes
	Signal    uint64 // is written to the flag if a value cannot be split safely
}

// GemmSplitOptions is for the product of packed bf16 terms.
type GemmSplitOptions struct {
	TileOptions
	Stages int64
}

// GemmSplitArgs says where in the workspace the packed operands lie, in bytes.
type GemmSplitArgs struct {
	EpilogueArgs
	Workspace                        cl.Mem
	StartA, StrideA, StartB, StrideB int64
}
