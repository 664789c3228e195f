package kernels

import (
	"clblas/core/cl"
	"clblas/core/view"
)

// The kernels of the product by residues, which residues/layout.cl explains. Only the last two are vendor kernels.
var (
	MeasureLines   = define[NoOptions, LinesArgs](Definition{File: "residues/measure_lines.cl"})
	JudgeTiles     = define[NoOptions, JudgeTilesArgs](Definition{File: "residues/judge_tiles.cl"})
	ListTiles      = define[NoOptions, TilesArgs](Definition{File: "residues/list_tiles.cl"})
	PackResidues   = define[NoOptions, PackResiduesArgs](Definition{File: "residues/pack_residues.cl"})
	JoinResidues   = define[NoOptions, JoinResiduesArgs](Definition{File: "residues/join_residues.cl"})
	GemmBytes      = define[NoOptions, GemmBytesArgs](Definition{File: "residues/gemm_bytes.cl"})
	GemmBytesMMA   = define[WarpOptions, GemmBytesArgs](Definition{File: "nvidia/gemm_bytes_mma.cl"})
	GemmBytesWGMMA = define[GemmBytesWGMMAOptions, GemmBytesArgs](Definition{File: "nvidia/gemm_bytes_wgmma.cl", Retarget: true})
)

// The sizes that those kernels assume. Their tile is FlagM by FlagN.
const (
	ResidueGroup  = 256
	ResidueStage  = 128       // the elements of K that are packed together
	ResidueSlabs  = FlagN / 8 // the groups that share a tile, in a portable kernel
	MeasuredLines = 16        // that a group of measure_lines takes
	PackedLines   = 32        // that a group of pack_residues takes
	LineBytes     = 24        // that describe a measured line
)

// Moduli lists pairwise coprime numbers whose residues fit a byte. Their product is above 2^117 in double
// precision, and 2^63 in single. Modulo each of the complex ones, -1 has a square root r, so that x + iy can stand for
// the two real residues x + ry and x - ry. internal/generate derives residues/planes.cl from these.
var Moduli = map[view.Type][]int64{
	view.Single:        {256, 255, 253, 251, 247, 241, 239, 233},
	view.Complex:       {241, 233, 229, 221, 205, 197, 193, 181, 173},
	view.Double:        {256, 255, 253, 251, 247, 241, 239, 233, 229, 227, 223, 217, 211, 199, 197},
	view.DoubleComplex: {241, 233, 229, 221, 205, 197, 193, 181, 173, 157, 149, 137, 113, 109, 101, 97},
}

// Planes returns the number of byte products that make up one product.
func Planes(t view.Type) int64 { return int64(len(Moduli[t])) * t.Parts() }

// The guard's verdicts on a tile of C, which it writes to the tile's flag.
const (
	Accepted   = 1 + iota
	Inaccurate // Rounding its lines to integers might lose too much.
	OutOfRange // One of its lines has a value that only a plain kernel can be trusted with.
)

// Packed says where in the workspace an operand's measures and planes lie.
type Packed struct {
	Stages        int64 // of a line, through all the planes
	Lines, Planes int64 // where they begin, in bytes
}

// Places says where everything lies in the workspace, after the flags.
type Places struct {
	A, B       Packed
	List, Sums int64 // where they begin, in bytes
	ConjugateB int64 // 1 if B's planes are those of its conjugate
}

// LinesArgs describes one operand, whose rows are its lines.
type LinesArgs struct {
	Rows, K   int64
	General   bool // A must be read element by element.
	A         view.Matrix
	Workspace cl.Mem
	Packed    Packed
}

// PackResiduesArgs adds where the list of tiles is. If that is empty, nothing is packed.
type PackResiduesArgs struct {
	LinesArgs
	List int64
}

// TilesArgs describes the tiles of C.
type TilesArgs struct {
	Problem   GemmProblem
	Workspace cl.Mem
	Places    Places
}

// JudgeTilesArgs describes the guard. It takes C only to learn which elements are stored.
type JudgeTilesArgs struct {
	Problem   GemmProblem
	C         view.Matrix
	Workspace cl.Mem
	Places    Places
	Unguarded bool // Every tile is let through.
}

// GemmBytesWGMMAOptions is the depth of the ring.
type GemmBytesWGMMAOptions struct{ Stages int64 }

// GemmBytesArgs describes the product of all the planes, or, if it is Bounding, that of the samples.
type GemmBytesArgs struct {
	TilesArgs
	Bounding bool
}

// JoinResiduesArgs describes the update of C from the planes of sums.
type JoinResiduesArgs struct {
	EpilogueArgs
	Workspace cl.Mem
	Places    Places
}
