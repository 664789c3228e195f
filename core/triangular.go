package core

import "clblas/kernels"

// triangularJob is what is done with a triangular matrix.
type triangularJob int32

const (
	multiplying triangularJob = iota
	solving
)

// leaf is a kernel that takes a whole triangle of up to some order.
type leaf struct {
	program *program
	order   int64
	cols    int64 // of B, that a group takes at a time
}

// triangular computes B = alpha A B, or alpha A^-1 B, in place.
func (c *Call) triangular(job triangularJob, alpha complex128, a, b matrix) {
	switch {
	case alpha == 0:
		c.scale(0, b)
	case b.cols == 1 && job == solving:
		c.scale(alpha, b)
		c.solveVector(a, b)
	case b.cols == 1 && c.multiplyCopy(alpha, a, b.vector()):
	default:
		c.halving(job, c.matrixLeaf(job, a), alpha, a, b)
	}
}

// halving cuts the triangle in two until it fits the leaf, which gives nearly all the work to products.
// The first half is the one that does not depend on the other: the top one of a lower triangle.
func (c *Call) halving(job triangularJob, l leaf, alpha complex128, a, b matrix) {
	if c.failed() {
		return
	}
	if a.rows <= l.order {
		c.runLeaf(l, alpha, a, b)
		return
	}
	n, half := a.rows, roundUp(a.rows/2, l.order)
	first, second, link := a.block(0, 0, half, half), a.block(half, half, n-half, n-half), a.block(half, 0, n-half, half)
	b1, b2 := b.splitRows(half)
	if a.above > 0 {
		first, second, link, b1, b2 = second, first, a.block(0, half, half, n-half), b2, b1
	}
	if job == solving {
		c.ahead(func() {
			c.halving(job, l, alpha, first, b1)
			c.multiply(product{-1, link, b1, alpha, b2})
		})
		c.halving(job, l, 1, second, b2)
	} else {
		c.ahead(func() {
			c.halving(job, l, alpha, second, b2)
			c.multiply(product{alpha, link, b1, 1, b2})
		})
		c.halving(job, l, alpha, first, b1)
	}
}

// asLower reads an upper triangle backwards, which makes it a lower one.
func asLower(a, b matrix) (matrix, matrix) {
	if a.above > 0 {
		return a.reversed(), b.flipped()
	}
	return a, b
}

func (c *Call) matrixLeaf(job triangularJob, a matrix) leaf {
	local, size := int64(c.device.LocalMemory), c.precision.scalarSize()
	if c.device.cpu {
		order := int64(64)
		for order*(order/2+2+4*c.device.span(c.precision))*size > local {
			order /= 2
		}
		return leaf{c.fitted(kernels.TriangleCPU, params{int32(job), int32(order)}), order, 4 * c.device.span(c.precision)}
	}
	rows := choose[int64](size <= 8, 8, 4)
	for rows*(c.device.group*5/4+48)*size > local {
		rows /= 2
	}
	banded := a.width() < a.cols || a.rowCurve|a.colCurve != 0
	p := c.fit(variant{kernel: kernels.Triangle, group: c.device.group, registers: 128, params: params{int32(job), int32(rows), flag(banded)}})
	if p == nil {
		return leaf{}
	}
	across := min(p.group, 16)
	return leaf{p, rows * p.group / across, across}
}

func (c *Call) runLeaf(l leaf, alpha complex128, a, b matrix) {
	a, b = asLower(a, b)
	if k := l.program.kernel; k == kernels.Trsv || k == kernels.TrsvCPU {
		c.launch(l.program).long(a.rows).matrix(a).vector(b.vector()).mem(0).run(1)
		return
	}
	run := c.launch(l.program).int(int32(a.rows)).long(b.cols).scalar(alpha).matrix(a).matrix(b)
	share := l.cols
	if c.device.cpu {
		share = roundUp(ceilDiv(b.cols, 2*c.device.units), 4*l.cols)
		run.long(share)
	}
	run.run(ceilDiv(b.cols, share))
}

// multiplyCopy computes x = alpha A x from a copy of x, if x is long and there is workspace.
func (c *Call) multiplyCopy(alpha complex128, a matrix, x vector) bool {
	if x.n <= 32 {
		return false
	}
	b := c.borrow(x.n * c.precision.storedSize())
	if b == nil {
		return false
	}
	copied := vector{mem: b.mem, inc: 1, n: x.n}
	c.ahead(func() { c.mapPairs(opCopy, 0, x, copied) })
	c.matvec(alpha, a, copied, 0, x)
	c.giveBack(b)
	return true
}

// solveVector solves A x = b in place. One group walks down a small triangle or a narrow band.
func (c *Call) solveVector(a, x matrix) {
	const reach = 256
	l := leaf{order: choose(a.width() <= reach, a.rows, reach)}
	if c.device.cpu {
		l.program = c.fitted(kernels.TrsvCPU, params{})
	} else {
		size := int64(64)
		for (size*(size+5)+c.device.group)*c.precision.scalarSize() > int64(c.device.LocalMemory) {
			size /= 2
		}
		if c.device.ptx && a.width() > 2*size && c.solveChained(size, a, x) {
			return
		}
		l.program = c.fitted(kernels.Trsv, params{int32(size), 0})
	}
	c.halving(solving, l, 1, a, x)
}

// solveChained solves in one launch, with a group for each block of rows.
func (c *Call) solveChained(size int64, a, x matrix) bool {
	p := c.exactly(variant{kernel: kernels.TrsvChained, group: c.device.group, params: params{int32(size), 1}})
	if p == nil {
		return false
	}
	bytes := (a.rows + 1) * c.precision.scalarSize()
	mail := c.borrow(bytes)
	if mail == nil {
		return false
	}
	defer c.giveBack(mail)
	a, x = asLower(a, x)
	return c.ok("clearing the workspace", c.blank(mail.mem, bytes)) &&
		c.launch(p).long(a.rows).matrix(a).vector(x.vector()).mem(mail.mem).run(ceilDiv(a.rows, size))
}
