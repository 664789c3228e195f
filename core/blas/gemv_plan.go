package blas

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/view"
	"clblas/kernels"
)

// gemvPlan is a way for a GPU to share out a product. kernels.GemvShare explains the fields.
type gemvPlan struct {
	down                      bool
	phases                    int64
	blocksDown, splits, width int64
}

// gemvPlanner measures a product in pieces, which are what one load brings. It aims at groups that fill
// the device once, because all of those end together, and each costs some time to start and to add up.
type gemvPlanner struct {
	device *arch.Device
	a      *view.Matrix
	batch  int64
	group  int64
	wanted int64 // the groups that fill the device

	down        bool  // Neighbouring work-items take neighbouring rows.
	pieceBytes  int64 // in the buffer
	piecesDown  int64 // in all the members
	piecesAlong int64 // of a row's stored part
}

const (
	leastLoads      = 4   // that are worth a work-item
	leastSplitLoads = 16  // that are worth partial sums in workspace
	ampleLoads      = 24  // beside which a work-item's start costs little
	mostUnsplit     = 128 // the loads of a work-item that take about as long as a launch
)

func newGemvPlanner(d *arch.Device, p *kernels.MatrixVector, loads kernels.Loads, group int64) gemvPlanner {
	const narrowBand = 32 // whose rows lie close enough together to be read along
	a := &p.A
	g := gemvPlanner{
		device: d, a: a, batch: p.Y.Batch, group: group, wanted: d.ResidentGroups(d.Family.Registers.Gemv[a.Type]),
		pieceBytes: a.Type.Size(), piecesDown: a.Rows * p.Y.Batch, piecesAlong: a.Bandwidth(),
	}
	switch span := d.Span(a.Type); loads {
	case kernels.ColumnVectors:
		g.down, g.pieceBytes, g.piecesDown = true, g.pieceBytes*span, g.piecesDown/span
	case kernels.RowVectors:
		g.pieceBytes, g.piecesAlong = g.pieceBytes*span, g.piecesAlong/span
	case kernels.Scalars:
		g.down = !a.HasContiguousRows() && (a.ColCurve != 0 || a.Bandwidth() >= min(narrowBand, a.Cols))
	}
	return g
}

// isTriangle says whether the rows range from the whole width to next to nothing.
func (g *gemvPlanner) isTriangle() bool { return !g.a.IsFull() && g.a.Bandwidth() == g.a.Cols }

func (g *gemvPlanner) withPhases(phases int64) gemvPlan {
	phases = min(phases, g.group)
	return gemvPlan{down: g.down, phases: phases, blocksDown: arith.CeilDiv(g.piecesDown, g.group/phases), splits: 1, width: g.a.Cols}
}

// unsplit gives each group whole rows.
func (g *gemvPlanner) unsplit() gemvPlan {
	const leastLanes, usualPhases, trianglePhases = 4, 4, 32
	busying := g.device.Units * g.group / g.piecesDown // the phases that give each unit a group,
	filling := g.wanted * g.group / g.piecesDown       // those that fill the device,
	paying := g.piecesAlong / ampleLoads               // and those that leave each work-item ample loads
	var phases int64
	switch {
	case !g.down && g.isTriangle(): // More would have little to do in its short rows.
		phases = max(busying, trianglePhases)
	case !g.down: // The more phases, the longer the runs that are read along a row.
		phases = max(busying, paying, usualPhases)
	case filling > 0: // Down a column it is the other way round.
		phases = min(filling, g.group/leastLanes)
	default: // The groups overfill the device in any case, and the smaller they are, the more evenly they end.
		phases = min(paying, usualPhases)
	}
	return g.withPhases(arith.FloorPow2(min(phases, g.piecesAlong/leastLoads)))
}

// plan splits the columns if whole rows would leave the device idle, or have it read short runs.
func (g *gemvPlanner) plan() gemvPlan {
	whole := g.unsplit()
	if g.batch > 1 || g.isQuick(&whole) || g.fillsDevice(&whole) {
		return whole
	}
	// A fused kernel needs blocks that are at least a vector high.
	phases := min(whole.phases, g.group/g.device.Span(g.a.Type))
	if g.down {
		const mostLanes = 64
		phases = min(phases, g.group/min(mostLanes, arith.CeilPow2(g.piecesDown)))
	}
	split := g.withPhases(max(phases, 1))
	wanted := g.wanted
	if g.isTriangle() { // Half of the blocks are empty.
		wanted *= 2
	}
	splits := min(wanted/split.blocksDown, g.piecesAlong/(split.phases*leastSplitLoads))
	if splits <= 1 {
		return whole
	}
	split.width, split.splits = splitColumns(g.a.Cols, splits)
	return split
}

// isQuick says whether the plan is likely to take less time than its launch, even if it reads A badly.
func (g *gemvPlanner) isQuick(plan *gemvPlan) bool {
	return g.piecesAlong/plan.phases <= mostUnsplit && g.piecesDown*g.piecesAlong*g.pieceBytes <= g.device.Cache()
}

func (g *gemvPlanner) fillsDevice(plan *gemvPlan) bool {
	const cacheLine = 128
	if g.down {
		return g.a.IsFull() && g.group/plan.phases*g.pieceBytes >= cacheLine && plan.blocksDown >= g.device.Units
	}
	return plan.blocksDown >= g.device.Units
}
