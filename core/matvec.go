package core

import (
	"clblas/core/cl"
	"clblas/kernels"
)

// matvecShape is the Shape of kernels/gemv.cl.
type matvecShape struct{ rows, cols, height, slice, slices int64 }

// matvecPlan is a kernel and a way to share the work out.
type matvecPlan struct {
	program               *program
	lanes, height, slices int64
}

// matvec computes y = alpha A x + beta y for a general, band or triangular A, over the call's batch.
func (c *Call) matvec(alpha complex128, a matrix, x vector, beta complex128, y vector) {
	if alpha == 0 {
		c.scale(beta, y.column())
		return
	}
	plan := c.planMatvec(&a, x)
	if plan.program == nil {
		return
	}
	shape, partial := matvecShape{a.rows, a.cols, plan.height, a.cols, 1}, cl.Mem(0)
	var sums *block
	if plan.slices > 1 && c.batch == 1 {
		if sums = c.borrow(plan.slices * a.rows * c.precision.scalarSize()); sums != nil {
			shape.slice, partial = roundUp(ceilDiv(a.cols, plan.slices), 32), sums.mem
			shape.slices = ceilDiv(a.cols, shape.slice)
		}
	}
	l := arg(c.launch(plan.program), shape).int(int32(plan.lanes)).scalar(alpha).matrix(a).vector(x).scalar(beta).vector(y).mem(partial)
	l.followedIf(shape.slices > 1).run(ceilDiv(a.rows, plan.height) * shape.slices * int64(c.batch))
	if shape.slices > 1 {
		c.combine(alpha, partial, shape.slices, beta, y.column())
	}
	c.giveBack(sums)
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

// slicesFor cuts the columns until there are the groups wanted, leaving each slice its least width.
func slicesFor(a *matrix, groups, wanted, least int64) int64 {
	return clamp(wanted/groups, 1, a.width()/least)
}

func (c *Call) planMatvecRows(a *matrix, x vector) matvecPlan {
	factors := x.column()
	aligned := a.isFull() && !a.is(unitDiagonal|hermitian) && c.isVectors(a, true) && c.isVectors(&factors, false)
	p := c.fitted(kernels.GemvRows, params{flag(aligned)})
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
	p := c.fitted(kernels.GemvColumns, params{int32(each), flag(aligned)})
	if p == nil {
		return matvecPlan{}
	}
	fitting := func(lanes int64) int64 { // an item needs a few columns, and the group enough rows
		return min(max(lanes, p.group/floorPowerOfTwo(a.width()/4)), ceilPowerOfTwo(ceilDiv(a.rows, each)), p.group)
	}
	// Long runs down a column suit the memory best. But they leave few groups, and slicing the columns
	// costs a second launch, so all but large or flat matrices are taken in short runs instead.
	rows, units := a.rows*int64(c.batch), c.device.units
	perUnit := a.rows * a.width() * c.precision.storedSize() / units
	lanes := fitting(clamp(floorPowerOfTwo(rows/(each*units)), choose[int64](aligned, 4, 32), 64))
	busy := min(ceilDiv(rows, lanes*each), units)
	if c.batch > 1 || perUnit*units/busy < choose[int64](2*busy < units || !aligned, 256<<10, 1<<20) {
		return matvecPlan{p, lanes, lanes * each, 1}
	}
	lanes = fitting(64)
	return matvecPlan{p, lanes, lanes * each, slicesFor(a, ceilDiv(a.rows, lanes*each), units*itemsPerUnit/p.group, 16*p.group/lanes)}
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

// hermitianMatvec computes y = alpha A x + beta y, where one triangle of A is given.
func (c *Call) hermitianMatvec(alpha complex128, a matrix, x vector, beta complex128, y vector) {
	if !a.hasContiguousColumns() { // A = conj(A^T)
		a = a.t().conjugateIf(true)
	}
	if alpha == 0 || a.below+a.above < a.rows/2 || !c.matvecBothWays(alpha, a.with(hermitian), x, beta, y) {
		// A is its stored triangle, plus the mirror image of that without the diagonal.
		c.matvec(alpha, a.with(choose(c.precision.isComplex(), hermitian, 0)), x, beta, y)
		if a.below+a.above > 0 {
			*choose(a.above == 0, &a.above, &a.below) = -1
			c.matvec(alpha, a.op(ConjTrans), x, 1, y)
		}
	}
}

// matvecBothWays reads the triangle once, if it can have the workspace.
func (c *Call) matvecBothWays(alpha complex128, a matrix, x vector, beta complex128, y vector) bool {
	var p *program
	var share, terms, groups int64
	if n := a.rows; c.device.cpu {
		p = c.fitted(kernels.SymvCPU, params{})
		share = clamp(n*n/cpuGrain, 1, c.device.units)
		terms, groups = share, share
	} else {
		each := min(16, 128/c.precision.scalarSize())
		if p = c.fitted(kernels.Symv, params{int32(each)}); p == nil {
			return false
		}
		strip := each * min(p.group, 4)
		share = clamp(floorPowerOfTwo(n*n/(strip*c.device.units*16)), 64, 2048)
		terms, groups = ceilDiv(n, strip)+ceilDiv(n, share), ceilDiv(n, strip)*ceilDiv(n, share)
	}
	sums := c.borrow(terms * a.rows * c.precision.scalarSize())
	if sums == nil {
		return false
	}
	c.launch(p).long(a.rows).long(share).matrix(a).vector(x).mem(sums.mem).followed().run(groups)
	c.combine(alpha, sums.mem, terms, beta, y.column())
	c.giveBack(sums)
	return true
}

// rankUpdate computes A += alpha x y^T, or x y^H, on the stored part of A. With two, it adds
// the mirror image too.
func (c *Call) rankUpdate(alpha complex128, x, y vector, conjugate bool, a matrix, two bool) {
	if alpha == 0 {
		return
	}
	conjugateX, conjugateY := false, conjugate
	if !a.hasContiguousColumns() { // A^T += alpha y x^T
		a, x, y, conjugateX, conjugateY = a.t(), y, x, conjugateY, conjugateX
	}
	p := c.fitted(kernels.Rank, params{flag(two)})
	if p == nil {
		return
	}
	height := min(a.rows, 4096)
	width := ceilDiv(cpuGrain, height)
	if !c.device.cpu { // an item takes 4 x 4 elements
		lanes := min(max(64, p.group/ceilPowerOfTwo(ceilDiv(a.cols, 4))), ceilPowerOfTwo(ceilDiv(a.rows, 4)), p.group)
		height, width = 4*lanes, 4*p.group/lanes
	}
	c.launch(p).long(a.rows).long(a.cols).int(int32(height)).int(int32(width)).
		int(flag(conjugateX)).int(flag(conjugateY)).scalar(alpha).vector(x).vector(y).matrix(a).
		run(ceilDiv(a.rows, height) * ceilDiv(a.cols, width))
}
