package lapack

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

type direction bool

const (
	forwards  direction = false
	backwards direction = true
)

// interchange applies `count` pivots, from the one at `before`, to a block that begins at that row.
func interchange(s *stream.Stream, a view.Matrix, pivots view.Vector, before, count int64, order direction) {
	d := s.Device.Device
	if moveRows(s, a, pivots, before, count, order) {
		return
	}
	cols := interchangeCols(d)
	stream.Fit(s, interchangeBuild(d, a.Type)).Spaced(8*count*min(cols, a.Cols)).Run(arith.CeilDiv(a.Cols, cols)*a.Batch, &kernels.InterchangeArgs{
		M: int32(a.Rows), Cols: a.Cols, Before: int32(before), Count: int32(count), Backwards: order == backwards, A: a, Pivots: pivots,
	})
}

func interchangeCols(d *arch.Device) int64 {
	if d.CPU {
		return 64
	}
	return 8
}

func interchangeBuild(d *arch.Device, t view.Type) kernels.Build[kernels.InterchangeArgs] {
	kernel := kernels.Interchange
	if d.CPU {
		kernel = kernels.InterchangeCPU
	}
	return kernel.Build(t, d.Group, kernels.ColsOptions{Cols: interchangeCols(d)})
}

// moveRows takes many interchanges in contiguous columns on a GPU, and says whether it did. It composes them
// once for all the columns.
func moveRows(s *stream.Stream, a view.Matrix, pivots view.Vector, before, count int64, order direction) bool {
	const leastCount, groupsPerUnit = 512, 2 // Fewer interchanges do not repay the launch that composes them.
	d := s.Device.Device
	if d.CPU || count < leastCount || a.Batch > 1 || !a.HasContiguousColumns() {
		return false
	}
	moves := 2 * arith.RoundUp(count, tablePairs(d))
	tables := s.Borrow(8 * moves)
	if tables == 0 {
		return false
	}
	defer s.GiveBack(tables)
	plan := stream.Fit(s, planMovesBuild(d))
	plan.Run(moves/plan.Group(), &kernels.PlanMovesArgs{
		M: int32(a.Rows), Before: int32(before), Count: int32(count), Backwards: order == backwards, Pivots: pivots, Tables: tables,
	})
	groups := min(a.Cols, d.Units*groupsPerUnit)
	stream.Fit(s, moveRowsBuild(d, a.Type)).Run(groups, &kernels.MoveRowsArgs{Cols: a.Cols, Groups: int32(groups), Count: int32(count), A: a, Tables: tables})
	return true
}

// tablePairs returns how many interchanges are composed into one table.
func tablePairs(d *arch.Device) int64 { return 2 * d.Group }

func planMovesBuild(d *arch.Device) kernels.Build[kernels.PlanMovesArgs] {
	return kernels.PlanMoves.Build(view.Single, d.Group, kernels.MovesOptions{Pairs: tablePairs(d)})
}

func moveRowsBuild(d *arch.Device, t view.Type) kernels.Build[kernels.MoveRowsArgs] {
	return kernels.MoveRows.Build(t, d.Group, kernels.MovesOptions{Pairs: tablePairs(d)})
}
