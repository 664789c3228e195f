package api

import (
	"clblas/core/cl"
	"clblas/core/elementwise"
	"clblas/core/view"
)

// Axpby computes y = alpha x + beta y.
func (c *Call) Axpby(n uint64, alpha complex128, X Operand, beta complex128, Y Operand) {
	if x, y := c.pair(n, &X, &Y); c.start() {
		elementwise.Add(&c.stream, alpha, x.Column(), beta, y.Column(), y.Column())
	}
}

// AxpyQuotient computes y = alpha (numerator / denominator) x + y.
func (c *Call) AxpyQuotient(n uint64, alpha complex128, Numerator, Denominator, X, Y Operand) {
	x, y := c.pair(n, &X, &Y)
	if q := c.quotient(c.element.Scalar(), alpha, &Numerator, &Denominator); c.start() {
		elementwise.AddQuotient(&c.stream, &q, x.Column(), y.Column())
	}
}

// ScalQuotient computes x = alpha (numerator / denominator) x. A negative increment does nothing.
func (c *Call) ScalQuotient(n uint64, alpha complex128, Numerator, Denominator, X Operand) {
	c.scalQuotient(c.element.Scalar(), n, alpha, &Numerator, &Denominator, &X)
}

// ScalQuotientReal scales a complex vector by a quotient of reals.
func (c *Call) ScalQuotientReal(n uint64, alpha complex128, Numerator, Denominator, X Operand) {
	c.scalQuotient(c.element.Real(), n, alpha, &Numerator, &Denominator, &X)
}

func (c *Call) scalQuotient(scalars view.Type, n uint64, alpha complex128, Numerator, Denominator, X *Operand) {
	x := c.vector(roleX, X, dim{"N", n})
	if q := c.quotient(scalars, alpha, Numerator, Denominator); c.start() && X.Inc > 0 {
		elementwise.ScaleByQuotient(&c.stream, &q, x.Column())
	}
}

// quotient checks the two scalars of a quotient, either of which may be NULL.
func (c *Call) quotient(scalars view.Type, alpha complex128, Numerator, Denominator *Operand) elementwise.Quotient {
	q := elementwise.Quotient{Alpha: alpha}
	if Numerator.Mem != 0 {
		q.Numerator = c.values(roleX, Numerator, 1, scalars)
	}
	if Denominator.Mem != 0 {
		q.Denominator = c.values(roleY, Denominator, 1, scalars)
	}
	return q
}

// Geam computes C = alpha op(A) + beta op(B). It ignores a matrix whose scalar is 0.
func (c *Call) Geam(order Order, transA, transB Transpose, m, n uint64, alpha complex128, A Operand, beta complex128, B, C Operand) {
	var a, b view.Matrix
	c.isRowMajor(order)
	c.transposes("transA", transA)
	c.transposes("transB", transB)
	if alpha != 0 {
		a = c.operated(roleA, A, order, transA, dim{"M", m}, dim{"N", n})
	}
	if beta != 0 {
		b = c.operated(roleB, B, order, transB, dim{"M", m}, dim{"N", n})
	}
	out := c.full(roleC, C, order, dim{"M", m}, dim{"N", n})
	c.checkInPlace(&A, &a, &out)
	if c.checkInPlace(&B, &b, &out); c.start() {
		elementwise.Add(&c.stream, alpha, a, beta, b, out)
	}
}

// Hadamard computes C = alpha (A times B, element by element) + beta C.
func (c *Call) Hadamard(order Order, m, n uint64, alpha complex128, A, B Operand, beta complex128, C Operand) {
	rows, cols := dim{"M", m}, dim{"N", n}
	a, b, out := c.full(roleA, A, order, rows, cols), c.full(roleB, B, order, rows, cols), c.full(roleC, C, order, rows, cols)
	c.checkInPlace(&A, &a, &out)
	if c.checkInPlace(&B, &b, &out); c.start() {
		elementwise.Multiply(&c.stream, alpha, a, b, beta, out)
	}
}

// Dgmm computes C = diag(x) A, or with the diagonal on the right.
func (c *Call) Dgmm(order Order, side Side, m, n uint64, A, X, C Operand) {
	right, rows, cols := c.isRight(side), dim{"M", m}, dim{"N", n}
	a, out := c.full(roleA, A, order, rows, cols), c.full(roleC, C, order, rows, cols)
	x := c.vector(roleX, &X, choose(right, cols, rows))
	if c.checkInPlace(&A, &a, &out); !c.start() {
		return
	}
	if right { // C^T = diag(x) A^T
		a, out = a.T(), out.T()
	}
	repeated := x.Column() // Its column stride is 0.
	repeated.Cols, repeated.Above = out.Cols, out.Cols-1
	elementwise.Multiply(&c.stream, 1, a, repeated, 0, out)
}

// checkInPlace refuses an input that begins where the output does, unless each of its elements lies where
// the output's does. A transposition in place would race with itself.
func (c *Call) checkInPlace(o *Operand, in, out *view.Matrix) {
	same := (out.Rows == 1 || in.RowStride == out.RowStride) && (out.Cols == 1 || in.ColStride == out.ColStride)
	if in.Mem != 0 && in.Mem == out.Mem && in.Offset == out.Offset && !same {
		c.refuse(stageOperands, cl.InvalidValue, "C begins where %s does, so %[1]s must not be transposed, and %s must equal ldc",
			o.Names.Mem, o.Names.Step)
	}
}

// Each of these copies A to a B of another precision.

func (c *Call) ConvertToHalf(order Order, m, n uint64, A, B Operand) {
	c.convert(view.Half, order, m, n, &A, &B)
}
func (c *Call) ConvertToSingle(order Order, m, n uint64, A, B Operand) {
	c.convert(view.Single, order, m, n, &A, &B)
}
func (c *Call) ConvertToDouble(order Order, m, n uint64, A, B Operand) {
	c.convert(view.Double, order, m, n, &A, &B)
}
func (c *Call) ConvertToComplex(order Order, m, n uint64, A, B Operand) {
	c.convert(view.Complex, order, m, n, &A, &B)
}
func (c *Call) ConvertToDoubleComplex(order Order, m, n uint64, A, B Operand) {
	c.convert(view.DoubleComplex, order, m, n, &A, &B)
}

func (c *Call) convert(to view.Type, order Order, m, n uint64, A, B *Operand) {
	a := c.full(roleA, *A, order, dim{"M", m}, dim{"N", n})
	c.element = to
	b := c.full(roleB, *B, order, dim{"M", m}, dim{"N", n})
	if a.Mem != 0 && a.Mem == b.Mem && a.Offset*a.Type.Size() == b.Offset*b.Type.Size() {
		c.refuse(stageOperands, cl.InvalidValue, "B begins where A does, but a matrix cannot be converted in place")
	}
	c.element = choose(a.Type.IsDouble(), a.Type, to) // the one that the device may lack
	if c.start() {
		elementwise.Convert(&c.stream, a, b)
	}
}
