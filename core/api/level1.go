package api

import (
	"math"

	"clblas/core/blas"
	"clblas/core/view"
)

// pair checks the two vectors of a level-1 routine.
func (c *Call) pair(n uint64, X, Y *Operand) (x, y view.Vector) {
	x = c.vector(roleX, X, dim{"N", n})
	y = c.vector(roleY, Y, dim{"N", n})
	return x, y
}

// Swap exchanges x and y.
func (c *Call) Swap(n uint64, X, Y Operand) {
	if x, y := c.pair(n, &X, &Y); c.start() {
		blas.Swap(&c.stream, x, y)
	}
}

// Scal computes x = alpha x. A negative increment does nothing.
func (c *Call) Scal(n uint64, alpha complex128, X Operand) {
	if x := c.vector(roleX, &X, dim{"N", n}); c.start() && X.Inc > 0 {
		blas.Scal(&c.stream, alpha, x)
	}
}

// ScalReal scales a complex vector by a real.
func (c *Call) ScalReal(n uint64, alpha complex128, X Operand) {
	if x := c.vector(roleX, &X, dim{"N", n}); c.start() && X.Inc > 0 {
		blas.RealScal(&c.stream, real(alpha), x)
	}
}

// Copy computes y = x.
func (c *Call) Copy(n uint64, X, Y Operand) {
	if x, y := c.pair(n, &X, &Y); c.start() {
		blas.Copy(&c.stream, x, y)
	}
}

// Axpy computes y = alpha x + y.
func (c *Call) Axpy(n uint64, alpha complex128, X, Y Operand) {
	if x, y := c.pair(n, &X, &Y); c.start() {
		blas.Axpy(&c.stream, alpha, x, y)
	}
}

// Rot applies a plane rotation.
func (c *Call) Rot(n uint64, X, Y Operand, cosine, sine complex128) {
	if x, y := c.pair(n, &X, &Y); c.start() {
		blas.Rot(&c.stream, x, y, real(cosine), real(sine))
	}
}

// Rotm applies a modified Givens transformation.
func (c *Call) Rotm(n uint64, X, Y, Param Operand) {
	x, y := c.pair(n, &X, &Y)
	if param := c.values(roleMostlyY, &Param, 5, c.element); c.start() {
		blas.Rotm(&c.stream, x, y, param)
	}
}

// Rotg constructs a plane rotation.
func (c *Call) Rotg(A, B, Cosine, Sine Operand) {
	a, b := c.values(roleX, &A, 1, c.element), c.values(roleY, &B, 1, c.element)
	cosine, sine := c.values(roleX, &Cosine, 1, c.element.Real()), c.values(roleY, &Sine, 1, c.element)
	if c.start() {
		blas.Rotg(&c.stream, a, b, cosine, sine)
	}
}

// Rotmg constructs a modified Givens transformation.
func (c *Call) Rotmg(D1, D2, X1, Y1, Param Operand) {
	d1, d2 := c.values(roleX, &D1, 1, c.element), c.values(roleY, &D2, 1, c.element)
	x1, y1 := c.values(roleX, &X1, 1, c.element), c.values(roleMostlyY, &Y1, 1, c.element)
	if param := c.values(roleY, &Param, 5, c.element); c.start() {
		blas.Rotmg(&c.stream, d1, d2, x1, y1, param)
	}
}

// Dot computes x^T y.
func (c *Call) Dot(n uint64, Result, X, Y Operand) { c.dot(n, Result, X, Y, false) }

// Dotu computes x^T y for complex vectors.
func (c *Call) Dotu(n uint64, Result, X, Y Operand) { c.dot(n, Result, X, Y, false) }

// Dotc computes x^H y.
func (c *Call) Dotc(n uint64, Result, X, Y Operand) { c.dot(n, Result, X, Y, true) }

func (c *Call) dot(n uint64, Result, X, Y Operand, conjugate bool) {
	x, y := c.pair(n, &X, &Y)
	if result := c.values(roleMostlyY, &Result, 1, c.element.Scalar()); c.start() {
		blas.Dot(&c.stream, conjugate, x, y, result)
	}
}

// Nrm2 computes the Euclidean norm.
func (c *Call) Nrm2(n uint64, Result, X Operand) {
	if x, result := c.vector(roleX, &X, dim{"N", n}), c.values(roleY, &Result, 1, c.element.Real()); c.start() {
		blas.Nrm2(&c.stream, x, result)
	}
}

// Asum sums the magnitudes of all real and imaginary parts.
func (c *Call) Asum(n uint64, Result, X Operand) {
	if x, result := c.vector(roleX, &X, dim{"N", n}), c.values(roleX, &Result, 1, c.element.Real()); c.start() {
		blas.Asum(&c.stream, emptyIfBackwards(x), result)
	}
}

// Sum adds up the elements.
func (c *Call) Sum(n uint64, Result, X Operand) {
	if x, result := c.vector(roleX, &X, dim{"N", n}), c.values(roleX, &Result, 1, c.element.Scalar()); c.start() {
		blas.Sum(&c.stream, x, result)
	}
}

// Iamax finds the first element of the largest magnitude, counting from 1.
func (c *Call) Iamax(n uint64, Result, X Operand) {
	if x, result := c.search(n, &Result, &X); c.start() {
		blas.Iamax(&c.stream, x, result)
	}
}

// Iamin is Iamax for the least magnitude.
func (c *Call) Iamin(n uint64, Result, X Operand) {
	if x, result := c.search(n, &Result, &X); c.start() {
		blas.Iamin(&c.stream, x, result)
	}
}

// index stands for the type of an index, whose size it has.
const index = view.Single

// search checks the operands of a routine that finds an element.
func (c *Call) search(n uint64, Result, X *Operand) (x, result view.Vector) {
	x, result = c.vector(roleX, X, dim{"N", n}), c.values(roleX, Result, 1, index)
	if n > math.MaxUint32 {
		c.refuse(stageOperands, invalidDim, "N = %d, but the index must fit a cl_uint", n)
	}
	return emptyIfBackwards(x), result
}

// emptyIfBackwards gives a vector with a negative increment no elements, so that the result is 0.
func emptyIfBackwards(x view.Vector) view.Vector {
	x.N = choose(x.Inc < 0, 0, x.N)
	return x
}
