package kernels

import (
	"clblas/core/cl"
	"clblas/core/view"
)

// The kernels of level 2.
var (
	GemvColumns = define[GemvColumnsOptions, GemvArgs](Definition{File: "level2/gemv_columns.cl"})
	GemvRows    = define[GemvRowsOptions, GemvArgs](Definition{File: "level2/gemv_rows.cl"})
	GemvCPU     = define[GemvCPUOptions, GemvArgs](Definition{File: "level2/gemv_cpu.cl"})
	Symv        = define[SymvOptions, SymvArgs](Definition{File: "level2/symv.cl"})
	SymvCPU     = define[NoOptions, SymvArgs](Definition{File: "level2/symv_cpu.cl"})
	Rank        = define[RankOptions, RankArgs](Definition{File: "level2/rank.cl"})
	Trsv        = define[TrsvOptions, TrsvArgs](Definition{File: "level2/trsv.cl"})
	TrsvCPU     = define[NoOptions, TrsvArgs](Definition{File: "level2/trsv_cpu.cl"})
)

// GemvColumnsOptions is for an A with contiguous columns.
type GemvColumnsOptions struct {
	Aligned  bool  // The columns are whole, aligned vectors.
	ItemRows int64 // that a work-item takes
}

// GemvRowsOptions is for an A with contiguous rows, or a narrow band.
type GemvRowsOptions struct {
	Aligned bool // The rows and x are whole, aligned vectors.
}

// GemvCPUOptions sizes the sums in local memory.
type GemvCPUOptions struct{ MostRows int64 }

// GemvGrid says how a matrix is cut into the blocks that groups take.
type GemvGrid struct {
	Rows, Cols    int64
	Height, Width int64 // of a block
	Splits        int64 // the blocks side by side
}

// GemvArgs describes y = alpha A x + beta y.
type GemvArgs struct {
	Grid     GemvGrid
	Lanes    int32 // the work-items that read side by side
	Alpha    Scalar
	A        view.Matrix
	X        view.Vector
	Beta     Scalar
	Y        view.Vector
	Partials cl.Mem // takes each split's sums in place of y, if there are several
}

// SymvOptions sizes a work-item's sums.
type SymvOptions struct{ ItemCols int64 }

// SymvArgs describes A x, as vectors of partial sums.
type SymvArgs struct {
	N        int64
	Share    int64 // on a GPU the rows of a group; on a CPU the number of groups
	A        view.Matrix
	X        view.Vector
	Partials cl.Mem
}

// RankOptions chooses between a rank-1 and a rank-2 update.
type RankOptions struct{ Two bool }

// RankArgs describes A += alpha x y^T.
type RankArgs struct {
	Rows, Cols             int64
	Height, Width          int32 // of a group's block
	ConjugateX, ConjugateY bool
	Alpha                  Scalar
	X, Y                   view.Vector
	A                      view.Matrix
}

// TrsvOptions sizes the diagonal blocks.
type TrsvOptions struct {
	LargestBlock int64
	Chained      bool // Each block has a group, which waits for the groups before it.
}

func (o TrsvOptions) needVendor() bool { return o.Chained }

// TrsvArgs describes the solution of L x = b in place.
type TrsvArgs struct {
	N        int64
	A        view.Matrix
	X        view.Vector
	Exchange cl.Mem // through which chained groups pass their unknowns
}
