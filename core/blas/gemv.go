package blas

import (
	"clblas/core/arith"
	"clblas/core/elementwise"
	"clblas/core/gemm"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// cpuGrain is about the fewest elements of level 2 that are worth a group of their own on a CPU.
const cpuGrain = 1 << 15

// Gemv computes y = alpha A x + beta y, for any A.
func Gemv(s *stream.Stream, alpha complex128, a view.Matrix, x view.Vector, beta complex128, y view.Vector) {
	switch {
	case alpha == 0:
		elementwise.Scale(s, beta, y.Column())
	case suitsGemv(&a):
		a.Batch = y.Batch
		runGemv(s, &kernels.GemvArgs{Alpha: alpha, A: a, X: x, Beta: beta, Y: y})
	default:
		gemm.Multiply(s, gemm.Product{Alpha: alpha, A: a, B: x.Column(), Beta: beta, C: y.Column()})
	}
}

// suitsGemv says whether the gemv kernels can read a matrix. They need contiguous lines, and a special
// diagonal only as the edge of a triangle.
func suitsGemv(a *view.Matrix) bool {
	plainDiagonal := !a.Is(view.UnitDiagonal|view.Hermitian) || a.Diagonal == 0 && min(a.Below, a.Above) <= 0
	return (a.HasContiguousColumns() || a.HasContiguousRows()) && !a.Is(view.Mirrored) && plainDiagonal
}

// runGemv fills in the grid, and launches.
func runGemv(s *stream.Stream, args *kernels.GemvArgs) {
	a := &args.A
	plan := planGemv(s, a, args.X)
	grid := kernels.GemvGrid{Rows: a.Rows, Cols: a.Cols, Height: plan.height, Width: a.Cols, Splits: 1}
	if plan.splits > 1 && a.Batch == 1 {
		if args.Partials = s.Borrow(plan.splits * a.Rows * a.Type.Scalar().Size()); args.Partials != 0 {
			grid.Width = arith.RoundUp(arith.CeilDiv(a.Cols, plan.splits), 32)
			grid.Splits = arith.CeilDiv(a.Cols, grid.Width)
		}
	}
	args.Grid, args.Lanes = grid, int32(plan.lanes)
	plan.kernel.FollowedIf(grid.Splits > 1).Run(arith.CeilDiv(a.Rows, plan.height)*grid.Splits*a.Batch, args)
	if grid.Splits > 1 {
		elementwise.Combine(s, args.Alpha, args.Partials, grid.Splits, args.Beta, args.Y.Column())
	}
	s.GiveBack(args.Partials)
}
