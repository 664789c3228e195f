package core

import "clblas/kernels"

// The operations of kernels/elementwise.cl.
const (
	opSwap = iota
	opScal
	opCopy
	opAxpy
	opRot
	opRotm
)

// pair checks the two vectors of a level-1 routine.
func (c *Call) pair(n uint64, x, y *Operand) (vector, vector) {
	return c.vector(roleX, x, dim{"N", n}), c.vector(roleY, y, dim{"N", n})
}

// Swap exchanges x and y.
func (c *Call) Swap(n uint64, X, Y Operand) {
	if x, y := c.pair(n, &X, &Y); c.start() {
		c.mapPairs(opSwap, 0, x, y)
	}
}

// Scal computes x = alpha x. A zero alpha does not read x, and a negative increment does nothing.
func (c *Call) Scal(n uint64, alpha complex128, X Operand) {
	switch x := c.vector(roleX, &X, dim{"N", n}); {
	case !c.start() || X.Inc < 0 || alpha == 1:
	case alpha == 0:
		c.scale(0, x.column())
	default:
		c.mapPairs(opScal, alpha, x, x)
	}
}

// ScalReal scales a complex vector by a real.
func (c *Call) ScalReal(n uint64, alpha complex128, X Operand) { c.Scal(n, alpha, X) }

// Copy computes y = x.
func (c *Call) Copy(n uint64, X, Y Operand) {
	if x, y := c.pair(n, &X, &Y); c.start() {
		c.mapPairs(opCopy, 0, x, y)
	}
}

// Axpy computes y = alpha x + y.
func (c *Call) Axpy(n uint64, alpha complex128, X, Y Operand) {
	if x, y := c.pair(n, &X, &Y); c.start() && alpha != 0 {
		c.mapPairs(opAxpy, alpha, x, y)
	}
}

// Rot applies a plane rotation.
func (c *Call) Rot(n uint64, X, Y Operand, cosine, sine complex128) {
	if x, y := c.pair(n, &X, &Y); c.start() {
		l, groups := c.elementwise(opRot, x, y)
		l.real(real(cosine)).real(real(sine)).run(groups)
	}
}

// Rotm applies a modified Givens transformation.
func (c *Call) Rotm(n uint64, X, Y, Param Operand) {
	x, y := c.pair(n, &X, &Y)
	if param := c.values(roleMostlyY, &Param, 5, c.precision.realSize()); c.start() {
		l, groups := c.elementwise(opRotm, x, y)
		l.vector(param).run(groups)
	}
}

// Rotg constructs a plane rotation.
func (c *Call) Rotg(A, B, Cosine, Sine Operand) {
	size := c.precision.storedSize()
	a, b := c.values(roleX, &A, 1, size), c.values(roleY, &B, 1, size)
	cosine, sine := c.values(roleX, &Cosine, 1, c.precision.realSize()), c.values(roleY, &Sine, 1, size)
	if c.start() {
		c.launch(c.fit(variant{kernel: kernels.Rotg, group: 1})).vector(a).vector(b).vector(cosine).vector(sine).run(1)
	}
}

// Rotmg constructs a modified Givens transformation.
func (c *Call) Rotmg(D1, D2, X1, Y1, Param Operand) {
	size := c.precision.realSize()
	d1, d2 := c.values(roleX, &D1, 1, size), c.values(roleY, &D2, 1, size)
	x1, y1 := c.values(roleX, &X1, 1, size), c.values(roleMostlyY, &Y1, 1, size)
	if param := c.values(roleY, &Param, 5, size); c.start() {
		c.launch(c.fit(variant{kernel: kernels.Rotmg, group: 1})).vector(d1).vector(d2).vector(x1).vector(y1).vector(param).run(1)
	}
}

func (c *Call) mapPairs(op int32, alpha complex128, x, y vector) {
	l, groups := c.elementwise(op, x, y)
	l.scalar(alpha).run(groups)
}

// elementwise begins a launch, to which the caller adds the operation's own arguments.
func (c *Call) elementwise(op int32, x, y vector) (l launch, groups int64) {
	p := c.fitted(kernels.Elementwise, params{op})
	if p == nil {
		return c.launch(nil), 0
	}
	if x.inc < 0 && y.inc < 0 { // the same pairs, met in the other order
		x, y = x.flipped(), y.flipped()
	}
	share := p.group * c.device.span(c.precision) * choose[int64](c.device.cpu, 2048, 1)
	return c.launch(p).long(x.n).long(share).vector(x).vector(y), ceilDiv(x.n, share)
}
