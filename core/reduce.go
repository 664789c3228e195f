package core

import (
	"math"

	"clblas/core/cl"
	"clblas/kernels"
)

// The operations and phases of kernels/reduce.cl.
const (
	opDot, opAsum, opNrm2, opIamax = 0, 1, 2, 3
	phaseScan, phaseMerge          = 1, 2

	largestTotal = 24 // bytes that a chunk's total may take
	mostChunks   = 4096
)

// Dot computes x^T y.
func (c *Call) Dot(n uint64, Result, X, Y Operand) { c.dot(n, Result, X, Y, false) }

// Dotu computes x^T y for complex vectors.
func (c *Call) Dotu(n uint64, Result, X, Y Operand) { c.dot(n, Result, X, Y, false) }

// Dotc computes x^H y.
func (c *Call) Dotc(n uint64, Result, X, Y Operand) { c.dot(n, Result, X, Y, true) }

func (c *Call) dot(n uint64, Result, X, Y Operand, conjugate bool) {
	x, y := c.pair(n, &X, &Y)
	if result := c.values(roleMostlyY, &Result, 1, c.precision.scalarSize()); c.start() {
		c.reduce(opDot, conjugate, x, y, result)
	}
}

// Nrm2 computes the Euclidean norm.
func (c *Call) Nrm2(n uint64, Result, X Operand) {
	x := c.vector(roleX, &X, dim{"N", n})
	c.measure(opNrm2, x, c.values(roleY, &Result, 1, c.precision.realSize()))
}

// Asum sums the magnitudes of all real and imaginary parts.
func (c *Call) Asum(n uint64, Result, X Operand) {
	x := c.vector(roleX, &X, dim{"N", n})
	c.measure(opAsum, x, c.values(roleX, &Result, 1, c.precision.realSize()))
}

// Iamax finds the first element of the largest magnitude, counting from 1.
func (c *Call) Iamax(n uint64, Result, X Operand) {
	x, result := c.vector(roleX, &X, dim{"N", n}), c.values(roleX, &Result, 1, 4)
	if n > math.MaxUint32 {
		c.refuse(stageOperands, invalidDim, "N = %d, but the index must fit a cl_uint", n)
	}
	c.measure(opIamax, x, result)
}

// measure reduces one vector. With a negative increment it counts as empty, which gives 0.
func (c *Call) measure(op int32, x, result vector) {
	if c.start() {
		x.n = choose(x.inc < 0, 0, x.n)
		c.reduce(op, false, x, x, result)
	}
}

func (c *Call) reduce(op int32, conjugate bool, x, y, result vector) {
	p := c.fitted(kernels.Reduce, params{op})
	if p == nil {
		return
	}
	round := 4 * p.group * c.device.span(c.precision) // what a group takes at a time
	least := round * choose[int64](c.device.cpu, 512, 1)
	share := max(roundUp(ceilDiv(x.n, mostChunks), round), least)
	if alone := least * choose[int64](c.device.cpu, 4, 8); x.n <= alone { // too short to be worth workspace
		share = alone
	}
	run := func(p *program, phases int32, totals cl.Mem, groups int64) bool {
		return c.launch(p).long(x.n).long(share).int(phases).int(flag(conjugate)).vector(x).vector(y).mem(totals).
			vector(result).followedIf(phases == phaseScan && !p.kernel.Vendor).run(groups)
	}
	chunks := ceilDiv(x.n, share)
	var b *block
	if chunks > 1 {
		b = c.borrow((1 + chunks) * largestTotal)
	}
	if b == nil {
		run(p, phaseScan|phaseMerge, 0, 1)
		return
	}
	defer c.giveBack(b)
	if c.device.ptx {
		fused := c.exactly(variant{kernel: kernels.ReduceFused, group: p.group, params: params{op, 1}})
		if fused != nil && c.blankCounter(b) && run(fused, phaseScan, b.mem, chunks) {
			return
		}
	}
	run(p, phaseScan, b.mem, chunks)
	run(p, phaseMerge, b.mem, 1)
}
