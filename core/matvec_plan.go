package core

import "clblas/kernels"

// matvecPlan is a kernel and a way to share the work out.
type matvecPlan struct {
	program               *program
	lanes, height, slices int64
}

func (c *Call) planMatvec(a *matrix, x vector) matvecPlan {
	const narrowBand = 32
	switch {
	case c.device.cpu:
		return c.planMatvecCPU(a)
	case a.hasContiguousRows() || (a.colCurve == 0 && a.width() < min(narrowBand, a.cols)):
		return c.planMatvecRows(a, x)
	}
	return c.planMatvecColumns(a)
}

// matvecProgram gives a kernel of scalar loads a budget of registers. Left to itself, NVIDIA's
// compiler uses so few that the loads wait for one another.
func (c *Call) matvecProgram(k *kernels.Kernel, a *matrix, aligned bool, registers, rows int64) *program {
	group := c.device.group
	if int64(c.batch) > c.device.units && a.rows*a.cols < 32*group*max(rows, 1) { // too little for so many items
		group = leastGPUGroup
	}
	return c.fit(variant{kernel: k, group: group, registers: choose(aligned, 0, registers), params: params{flag(aligned), int32(rows)}})
}

// slicesFor cuts the columns until there are the groups wanted, leaving each slice its least width.
func slicesFor(a *matrix, groups, wanted, least int64) int64 {
	return clamp(wanted/groups, 1, a.width()/least)
}

func (c *Call) planMatvecRows(a *matrix, x vector) matvecPlan {
	factors := x.column()
	aligned := a.isFull() && !a.is(unitDiagonal|hermitian) && c.isVectors(a, true) && c.isVectors(&factors, false)
	p := c.matvecProgram(kernels.GemvRows, a, aligned, 64, 0)
	if p == nil {
		return matvecPlan{}
	}
	// A row gets enough items to read in runs, and more while the device has room for them.
	run := choose(aligned, c.device.span(c.precision), 1)
	rows, items, loads := a.rows*int64(c.batch), c.device.units*itemsPerUnit, a.width()/run
	lanes := max(min(floorPowerOfTwo(loads/4), 32), min(floorPowerOfTwo(loads/8), floorPowerOfTwo(items/rows)))
	lanes = min(lanes, p.group)
	height := p.group / lanes
	groups := ceilDiv(rows, height)
	if groups >= 2*c.device.units {
		return matvecPlan{p, lanes, height, 1}
	}
	return matvecPlan{p, lanes, height, slicesFor(a, groups, items/p.group, 16*lanes*run)}
}

func (c *Call) planMatvecColumns(a *matrix) matvecPlan {
	each, aligned := clamp(16/c.precision.storedSize(), 2, 8), c.isVectors(a, false)
	p := c.matvecProgram(kernels.GemvColumns, a, aligned, 80, each)
	if p == nil {
		return matvecPlan{}
	}
	fitting := func(lanes int64) int64 { // an item needs a few columns, and the group enough rows
		return min(max(lanes, p.group/floorPowerOfTwo(a.width()/4)), ceilPowerOfTwo(ceilDiv(a.rows, each)), p.group)
	}
	// Long runs down a column suit the memory best, but leave few groups, and slicing the columns costs a
	// second launch. So short runs are taken unless a busy unit would have too much to read that way.
	units := c.device.units
	lanes := fitting(clamp(floorPowerOfTwo(a.rows*int64(c.batch)/(each*units)), choose[int64](aligned, 4, 32), 64))
	busy := min(ceilDiv(a.rows, lanes*each), units)
	tooMuch := choose[int64](aligned && 2*busy >= units, 1<<20, 256<<10)
	if c.batch > 1 || a.rows*a.width()*c.precision.storedSize()/busy < tooMuch {
		return matvecPlan{p, lanes, lanes * each, 1}
	}
	lanes = fitting(64)
	slices := slicesFor(a, ceilDiv(a.rows, lanes*each), units*itemsPerUnit/p.group, 16*p.group/lanes)
	return matvecPlan{p, lanes, lanes * each, slices}
}

func (c *Call) planMatvecCPU(a *matrix) matvecPlan {
	tallest := min(64<<10, int64(c.device.LocalMemory)/2) / c.precision.scalarSize()
	p := c.fitted(kernels.GemvCPU, params{1, int32(tallest)})
	// Columns are read in runs as long as may be, so their work is shared by slicing; rows need no workspace.
	height, wanted := tallest, 4*c.device.units
	if a.hasContiguousRows() {
		height = min(max(ceilDiv(a.rows, wanted), ceilDiv(cpuGrain, a.width())), tallest)
	}
	return matvecPlan{p, 1, height, slicesFor(a, ceilDiv(a.rows, height), wanted, ceilDiv(cpuGrain, min(height, a.rows)))}
}
