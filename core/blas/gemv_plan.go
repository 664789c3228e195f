package blas

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// gemvPlan is a kernel and a way to share the work out.
type gemvPlan struct {
	kernel stream.Kernel[kernels.GemvArgs]
	lanes  int64 // the work-items that read side by side
	height int64 // the rows of a group
	splits int64 // of the columns
}

func planGemv(s *stream.Stream, a *view.Matrix, x view.Vector) gemvPlan {
	const narrowBand = 32
	switch {
	case s.Device.CPU:
		return planGemvCPU(s, a)
	case a.HasContiguousRows() || a.ColCurve == 0 && a.Bandwidth() < min(narrowBand, a.Cols):
		return planGemvRows(s, a, x)
	}
	return planGemvColumns(s, a)
}

// gemvGroup returns a small group for a batch of matrices that have too little work for a usual one.
func gemvGroup(d *arch.Device, a *view.Matrix, itemRows int64) int64 {
	if a.Batch > d.Units && a.Rows*a.Cols < 32*d.Group*itemRows {
		return arch.LeastGPUGroup
	}
	return d.Group
}

// splitsFor cuts the columns until there are the groups wanted, leaving each split its least width.
func splitsFor(a *view.Matrix, groups, wanted, leastWidth int64) int64 {
	return arith.Clamp(wanted/groups, 1, a.Bandwidth()/leastWidth)
}

func gemvRowsBuild(d *arch.Device, t view.Type, group int64, aligned bool) kernels.Build[kernels.GemvArgs] {
	build := kernels.GemvRows.Build(t, group, kernels.GemvRowsOptions{Aligned: aligned})
	if aligned {
		return build
	}
	return build.WithRegisters(d.Family.Registers.GemvRows)
}

func planGemvRows(s *stream.Stream, a *view.Matrix, x view.Vector) gemvPlan {
	d, transposed, factors := s.Device.Device, a.T(), x.Column()
	aligned := a.IsPlain() && s.HasVectorColumns(&transposed) && s.HasVectorColumns(&factors)
	kernel := stream.Fit(s, gemvRowsBuild(d, a.Type, gemvGroup(d, a, 1), aligned))
	run := int64(1)
	if aligned {
		run = d.Span(a.Type)
	}
	// A row gets enough work-items to read in runs, and more while the device has room for them.
	rows, loads := a.Rows*a.Batch, a.Bandwidth()/run
	lanes := max(min(arith.FloorPow2(loads/4), 32), min(arith.FloorPow2(loads/8), arith.FloorPow2(d.Items()/rows)))
	lanes = min(lanes, kernel.Group())
	plan := gemvPlan{kernel: kernel, lanes: lanes, height: kernel.Group() / lanes, splits: 1}
	if groups := arith.CeilDiv(rows, plan.height); groups < 2*d.Units {
		plan.splits = splitsFor(a, groups, d.Items()/kernel.Group(), 16*lanes*run)
	}
	return plan
}

func gemvItemRows(t view.Type) int64 { return arith.Clamp(16/t.Size(), 2, 8) }

func gemvColumnsBuild(d *arch.Device, t view.Type, group int64, aligned bool) kernels.Build[kernels.GemvArgs] {
	build := kernels.GemvColumns.Build(t, group, kernels.GemvColumnsOptions{Aligned: aligned, ItemRows: gemvItemRows(t)})
	if aligned {
		return build
	}
	return build.WithRegisters(d.Family.Registers.GemvColumns)
}

func planGemvColumns(s *stream.Stream, a *view.Matrix) gemvPlan {
	d, itemRows, aligned := s.Device.Device, gemvItemRows(a.Type), s.HasVectorColumns(a)
	kernel := stream.Fit(s, gemvColumnsBuild(d, a.Type, gemvGroup(d, a, itemRows), aligned))
	group := kernel.Group()
	fitting := func(lanes int64) int64 { // A work-item needs a few columns, and the group enough rows.
		return min(max(lanes, group/arith.FloorPow2(a.Bandwidth()/4)), arith.CeilPow2(arith.CeilDiv(a.Rows, itemRows)), group)
	}
	// Long runs down a column suit the memory best, but leave few groups, and splitting the columns costs a
	// second launch. So short runs are taken unless a busy unit would have too much to read that way.
	leastLanes, tooMuch := int64(32), int64(256<<10)
	if aligned {
		leastLanes = 4
	}
	lanes := fitting(arith.Clamp(arith.FloorPow2(a.Rows*a.Batch/(itemRows*d.Units)), leastLanes, 64))
	busy := min(arith.CeilDiv(a.Rows, lanes*itemRows), d.Units)
	if aligned && 2*busy >= d.Units {
		tooMuch = 1 << 20
	}
	if a.Batch > 1 || a.Rows*a.Bandwidth()*a.Type.Size()/busy < tooMuch {
		return gemvPlan{kernel: kernel, lanes: lanes, height: lanes * itemRows, splits: 1}
	}
	lanes = fitting(64)
	splits := splitsFor(a, arith.CeilDiv(a.Rows, lanes*itemRows), d.Items()/group, 16*group/lanes)
	return gemvPlan{kernel: kernel, lanes: lanes, height: lanes * itemRows, splits: splits}
}

// gemvCPURows returns the most rows whose sums fit a CPU's local memory.
func gemvCPURows(d *arch.Device, t view.Type) int64 {
	return min(64<<10, d.LocalMemory()/2) / t.Scalar().Size()
}

func gemvCPUBuild(d *arch.Device, t view.Type) kernels.Build[kernels.GemvArgs] {
	return kernels.GemvCPU.Build(t, d.Group, kernels.GemvCPUOptions{MostRows: gemvCPURows(d, t)})
}

// planGemvCPU reads columns in runs as long as may be, so it shares their work by splitting them.
// Rows are shared out whole, which needs no workspace.
func planGemvCPU(s *stream.Stream, a *view.Matrix) gemvPlan {
	d := s.Device.Device
	height, wanted := gemvCPURows(d, a.Type), 4*d.Units
	if a.HasContiguousRows() {
		height = min(max(arith.CeilDiv(a.Rows, wanted), arith.CeilDiv(cpuGrain, a.Bandwidth())), height)
	}
	splits := splitsFor(a, arith.CeilDiv(a.Rows, height), wanted, arith.CeilDiv(cpuGrain, min(height, a.Rows)))
	kernel := stream.Fit(s, gemvCPUBuild(d, a.Type)).Spaced(min(height, a.Rows) * a.Bandwidth() / splits)
	return gemvPlan{kernel: kernel, lanes: 1, height: height, splits: splits}
}
