package api

import (
	"math"

	"clblas/core/lapack"
	"clblas/core/view"
)

// Pivots and tau are blamed as the vector X, and info as Y.

// Potrf factors a Hermitian positive definite matrix as L L^H or U^H U.
func (c *Call) Potrf(order Order, uplo Uplo, n uint64, A, Info Operand) {
	if a, info := c.fullTriangle(outputA, A, order, uplo, c.indexed("N", n)), c.info(&Info); c.start() {
		lapack.Potrf(&c.stream, a, info)
	}
}

// Potrs solves A X = B in place, given the factor from Potrf.
func (c *Call) Potrs(order Order, uplo Uplo, n, nrhs uint64, A, B Operand) {
	size := c.indexed("N", n)
	if a, b := c.fullTriangle(roleA, A, order, uplo, size), c.full(outputB, B, order, size, dim{"nrhs", nrhs}); c.start() {
		lapack.Potrs(&c.stream, a, b)
	}
}

// Getrf factors a matrix as P L U, with partial pivoting.
func (c *Call) Getrf(order Order, m, n uint64, A, Pivots, Info Operand) {
	a := c.full(outputA, A, order, c.indexed("M", m), c.indexed("N", n))
	if pivots, info := c.values(outputX, &Pivots, min(m, n), index), c.info(&Info); c.start() {
		lapack.Getrf(&c.stream, a, pivots, info)
	}
}

// Getrs solves op(A) X = B in place, given the factors from Getrf.
func (c *Call) Getrs(order Order, trans Transpose, n, nrhs uint64, A, Pivots, B Operand) {
	c.transposes("transA", trans)
	size := c.indexed("N", n)
	a, b := c.full(roleA, A, order, size, size), c.full(outputB, B, order, size, dim{"nrhs", nrhs})
	if pivots := c.values(roleX, &Pivots, n, index); c.start() {
		lapack.Getrs(&c.stream, lapack.Op(trans), a, pivots, b)
	}
}

// Geqrf factors a matrix as Q R, with Q as a product of reflectors.
func (c *Call) Geqrf(order Order, m, n uint64, A, Tau Operand) {
	a := c.full(outputA, A, order, c.indexed("M", m), c.indexed("N", n))
	if tau := c.values(outputX, &Tau, min(m, n), c.element); c.start() {
		lapack.Geqrf(&c.stream, a, tau)
	}
}

// Ormqr multiplies C by op(Q), from either side, given the reflectors from Geqrf.
func (c *Call) Ormqr(order Order, side Side, trans Transpose, m, n, k uint64, A, Tau, C Operand) {
	c.transposes("trans", trans)
	right, rows, cols := c.isRight(side), c.indexed("M", m), c.indexed("N", n)
	size, count := choose(right, cols, rows), dim{"K", k}
	c.checkAtMost(count, size)
	a, out := c.full(roleA, A, order, size, count), c.full(roleC, C, order, rows, cols)
	if tau := c.values(roleX, &Tau, k, c.element); c.start() {
		lapack.Ormqr(&c.stream, right, lapack.Op(trans), a, tau, out)
	}
}

// Orgqr replaces the reflectors from Geqrf by the first columns of Q.
func (c *Call) Orgqr(order Order, m, n, k uint64, A, Tau Operand) {
	rows, cols, count := c.indexed("M", m), c.indexed("N", n), dim{"K", k}
	c.checkDim(count)
	c.checkAtMost(cols, rows)
	c.checkAtMost(count, cols)
	if a, tau := c.full(outputA, A, order, rows, cols), c.values(roleX, &Tau, k, c.element); c.start() {
		lapack.Orgqr(&c.stream, int64(k), a, tau)
	}
}

// Gels solves a tall system in the sense of least squares, by Geqrf.
func (c *Call) Gels(order Order, m, n, nrhs uint64, A, Tau, B, Info Operand) {
	rows, cols := c.indexed("M", m), c.indexed("N", n)
	c.checkAtMost(cols, rows)
	a, b := c.full(outputA, A, order, rows, cols), c.full(outputB, B, order, rows, dim{"nrhs", nrhs})
	if tau, info := c.values(outputX, &Tau, n, c.element), c.info(&Info); c.start() {
		lapack.Gels(&c.stream, a, tau, b, info)
	}
}

// PotrfStridedBatched computes Potrf for each member of a batch.
func (c *Call) PotrfStridedBatched(order Order, uplo Uplo, n uint64, A, Info Operand, count uint64) {
	c.setBatch(count)
	c.Potrf(order, uplo, n, A, Info)
}

// PotrsStridedBatched computes Potrs for each member of a batch.
func (c *Call) PotrsStridedBatched(order Order, uplo Uplo, n, nrhs uint64, A, B Operand, count uint64) {
	c.setBatch(count)
	c.Potrs(order, uplo, n, nrhs, A, B)
}

// GetrfStridedBatched computes Getrf for each member of a batch.
func (c *Call) GetrfStridedBatched(order Order, m, n uint64, A, Pivots, Info Operand, count uint64) {
	c.setBatch(count)
	c.Getrf(order, m, n, A, Pivots, Info)
}

// GetrsStridedBatched computes Getrs for each member of a batch.
func (c *Call) GetrsStridedBatched(order Order, trans Transpose, n, nrhs uint64, A, Pivots, B Operand, count uint64) {
	c.setBatch(count)
	c.Getrs(order, trans, n, nrhs, A, Pivots, B)
}

// indexed checks a size whose rows or columns are named by pivots and info.
func (c *Call) indexed(name string, n uint64) dim {
	if n > math.MaxInt32 {
		c.refuse(stageOperands, invalidDim, "%s = %d, but must fit a cl_int", name, n)
	}
	return dim{name, n}
}

func (c *Call) checkAtMost(d, limit dim) {
	if d.n > limit.n {
		c.refuse(stageOperands, invalidDim, "%s = %d, but must be at most %s = %d", d.name, d.n, limit.name, limit.n)
	}
}

// info checks the buffer that has one cl_int for each member, side by side.
func (c *Call) info(o *Operand) view.Vector {
	o.Stride = 1
	return c.values(roleY, o, 1, index)
}
