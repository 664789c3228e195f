package core

import (
	"clblas/core/cl"
	"clblas/kernels"
)

// product is C = alpha A B + beta C, on the stored part of C, over the call's batch. All of level 3
// comes down to it.
type product struct {
	alpha complex128
	a, b  matrix
	beta  complex128
	c     matrix
}

// transposed is the same work: C^T = alpha B^T A^T + beta C^T.
func (p *product) transposed() product { return product{p.alpha, p.b.t(), p.a.t(), p.beta, p.c.t()} }

// halves cuts a product in two across its longest dimension. The second must run after the first.
func (p *product) halves() (first, second product) {
	return p.halvesOf(max(p.c.rows, p.c.cols, p.a.cols))
}

// halvesOf cuts across a dimension of the given length, the depth only if no other has it.
func (p *product) halvesOf(length int64) (first, second product) {
	first, second = *p, *p
	at := roundUp(length/2, min(256, floorPowerOfTwo(length/2)))
	switch length {
	case p.c.cols:
		first.b, second.b = p.b.splitCols(at)
		first.c, second.c = p.c.splitCols(at)
	case p.c.rows:
		first.a, second.a = p.a.splitRows(at)
		first.c, second.c = p.c.splitRows(at)
	default:
		first.a, second.a = p.a.splitCols(at)
		first.b, second.b = p.b.splitRows(at)
		second.beta = 1
	}
	return first, second
}

// isMatvec says whether the matrix-vector kernels can do the work.
func (p *product) isMatvec() bool {
	return p.c.cols == 1 && p.c.isFull() && !p.c.is(hermitian) && !p.a.is(mirrored) && !p.b.is(mirrored|conjugated)
}

// isVecmat says the same of the transposed product.
func (p *product) isVecmat() bool {
	return p.c.rows == 1 && p.c.isFull() && !p.c.is(hermitian) && !p.b.is(mirrored) && !p.a.is(mirrored|conjugated)
}

// deepest is the most depth that a kernel counts.
const deepest = 1 << 30

func (c *Call) multiply(p product) {
	if !c.precision.isComplex() {
		p.a.flags, p.b.flags = p.a.flags&^conjugated, p.b.flags&^conjugated
	}
	switch {
	case c.failed() || p.c.isEmpty():
	case p.alpha == 0:
		c.scale(p.beta, p.c)
	case p.isMatvec():
		c.matvec(p.alpha, p.a, p.b.vector(), p.beta, p.c.vector())
	case p.isVecmat() || !p.c.hasContiguousColumns():
		c.multiply(p.transposed())
	case p.a.cols > deepest:
		c.multiplyHalves(&p)
	case c.device.cpu:
		c.multiplyOnCPU(&p)
	case c.multiplyPacked(&p) || c.multiplyExpanded(&p):
	default:
		c.multiplyTiled(&p, gate{})
	}
}

func (c *Call) multiplyHalves(p *product) {
	first, second := p.halves()
	c.ahead(func() { c.multiply(first) })
	c.multiply(second)
}

// multiplyExpanded writes out a mirrored operand in full, so that the fast kernels can read it.
func (c *Call) multiplyExpanded(p *product) bool {
	const worthwhile = 64 // the least order that repays a second launch
	operand := choose(p.a.is(mirrored), &p.a, &p.b)
	if !operand.is(mirrored) || p.a.cols <= worthwhile {
		return false
	}
	bytes, most := operand.rows*operand.cols*c.precision.storedSize(), c.device.workspace.largest/2
	if bytes > most && most >= 1<<20 {
		c.multiplyHalves(p)
		return true
	}
	b := c.borrow(bytes)
	if b == nil {
		return false
	}
	full := dense(b.mem, 0, operand.rows, operand.cols)
	c.launch(c.fitted(kernels.Expand, params{})).long(full.rows).long(full.cols).matrix(*operand).matrix(full).followed().
		run(ceilDiv(full.rows, 32) * ceilDiv(full.cols, 32))
	*operand = full
	c.multiply(*p)
	c.giveBack(b)
	return true
}

// problem is the Problem of kernels/product.cl.
type problem struct {
	rows, cols, parts int64
	depth, lastDepth  int64
	partial           int64
	stamp             uint64
}

// gate makes a kernel's running depend on what an earlier one found. The zero gate is always open.
type gate struct {
	verdict cl.Mem
	stamp   uint64
}

// job is a product as the kernels see it: B transposed, and the depth perhaps cut into slices.
type job struct {
	problem
	product
	sums *block // where the slices' sums go, if there are several
}

// sliced cuts the depth into about the given number of slices, if there is workspace for their sums.
// finish must follow.
func (c *Call) sliced(p *product, slices int64) job {
	depth := p.a.cols
	j := job{problem: problem{rows: p.c.rows, cols: p.c.cols, parts: int64(c.batch), depth: depth, lastDepth: depth}, product: *p}
	j.b = p.b.t()
	slice := roundUp(ceilDiv(depth, slices), 32)
	if slice >= depth {
		return j
	}
	slices = ceilDiv(depth, slice)
	if j.sums = c.borrow(slices * j.rows * j.cols * c.precision.scalarSize()); j.sums == nil {
		return j
	}
	j.parts, j.depth, j.lastDepth, j.partial = slices, slice, depth-(slices-1)*slice, 1
	j.a.stride, j.b.stride = slice*j.a.cs, slice*j.b.cs
	j.alpha, j.beta, j.c = 1, 0, dense(j.sums.mem, 0, j.rows, j.cols)
	j.c.below, j.c.above, j.c.stride = p.c.below, p.c.above, j.rows*j.cols
	return j
}

// canSlice says whether the depth may be cut by a stride alone.
func (c *Call) canSlice(p *product) bool {
	return c.batch == 1 && !p.a.is(mirrored) && !p.b.is(mirrored)
}

// finish adds up the slices of a job that ran.
func (c *Call) finish(j *job, p *product, ran bool) bool {
	if ran && j.sums != nil {
		c.combine(p.alpha, j.sums.mem, j.parts, p.beta, p.c)
	}
	c.giveBack(j.sums)
	return ran
}

// job adds the PRODUCT_PARAMETERS.
func (l launch) job(j *job, g gate) launch {
	j.stamp = g.stamp
	return arg(l, j.problem).scalar(j.alpha).matrix(j.a).matrix(j.b).scalar(j.beta).matrix(j.c).mem(g.verdict)
}

func (j *job) tiles(height, width int64) int64 {
	return ceilDiv(j.rows, height) * ceilDiv(j.cols, width) * j.parts
}
