package core

import (
	"clblas/core/cl"
	"clblas/kernels"
)

// matvecShape is the Shape of kernels/gemv.cl.
type matvecShape struct{ rows, cols, height, slice, slices int64 }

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

// hermitianMatvec computes y = alpha A x + beta y, where one triangle of A is given.
func (c *Call) hermitianMatvec(alpha complex128, a matrix, x vector, beta complex128, y vector) {
	if !a.hasContiguousColumns() { // A = conj(A^T)
		a = a.t().conjugateIf(true)
	}
	wide := a.below+a.above >= a.rows/2 // the one-pass kernels cost as much for a band as for a triangle
	if alpha == 0 || !wide || !c.matvecBothWays(alpha, a.with(hermitian), x, beta, y) {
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
	var share, terms, groups int64 // the kernel's second argument, and the vectors of sums that it leaves
	if n := a.rows; c.device.cpu {
		p = c.fitted(kernels.SymvCPU, params{})
		share = clamp(n*n/cpuGrain, 1, c.device.units)
		terms, groups = share, share
	} else {
		each := 16 / c.precision.parts() // columns, whose sums an item keeps in registers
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
