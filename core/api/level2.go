package api

import (
	"clblas/core/blas"
	"clblas/core/view"
)

// Gemv computes y = alpha op(A) x + beta y.
func (c *Call) Gemv(order Order, trans Transpose, m, n uint64, alpha complex128, A, X Operand, beta complex128, Y Operand) {
	c.generalMV(alpha, c.full(roleA, A, order, dim{"M", m}, dim{"N", n}), trans, dim{"M", m}, dim{"N", n}, X, beta, Y)
}

// GemvStridedBatched computes Gemv for each member of a batch.
func (c *Call) GemvStridedBatched(order Order, trans Transpose, m, n uint64, alpha complex128, A, X Operand,
	beta complex128, Y Operand, count uint64) {
	c.setBatch(count)
	c.Gemv(order, trans, m, n, alpha, A, X, beta, Y)
}

// Gbmv is Gemv for a band matrix.
func (c *Call) Gbmv(order Order, trans Transpose, m, n, kl, ku uint64, alpha complex128, A, X Operand, beta complex128, Y Operand) {
	c.generalMV(alpha, c.banded(A, order, dim{"M", m}, dim{"N", n}, kl, ku), trans, dim{"M", m}, dim{"N", n}, X, beta, Y)
}

func (c *Call) generalMV(alpha complex128, a view.Matrix, trans Transpose, rows, cols dim, X Operand, beta complex128, Y Operand) {
	if c.transposes("trans", trans) {
		rows, cols = cols, rows
	}
	if x, y := c.vector(roleX, &X, cols), c.vector(roleY, &Y, rows); c.start() {
		blas.Gemv(&c.stream, alpha, op(a, trans), x, beta, y)
	}
}

// On real numbers Hermitian means symmetric, so each pair of these routines is one.

// Symv computes y = alpha A x + beta y for a symmetric A.
func (c *Call) Symv(order Order, uplo Uplo, n uint64, alpha complex128, A, X Operand, beta complex128, Y Operand) {
	c.hermitianMV(alpha, c.fullTriangle(roleA, A, order, uplo, dim{"N", n}), n, X, beta, Y)
}

// Hemv is Symv for a Hermitian matrix.
func (c *Call) Hemv(order Order, uplo Uplo, n uint64, alpha complex128, A, X Operand, beta complex128, Y Operand) {
	c.Symv(order, uplo, n, alpha, A, X, beta, Y)
}

// Sbmv is Symv for a band matrix.
func (c *Call) Sbmv(order Order, uplo Uplo, n, k uint64, alpha complex128, A, X Operand, beta complex128, Y Operand) {
	c.hermitianMV(alpha, c.bandedTriangle(A, order, uplo, dim{"N", n}, k), n, X, beta, Y)
}

// Hbmv is Hemv for a band matrix.
func (c *Call) Hbmv(order Order, uplo Uplo, n, k uint64, alpha complex128, A, X Operand, beta complex128, Y Operand) {
	c.Sbmv(order, uplo, n, k, alpha, A, X, beta, Y)
}

// Spmv is Symv for a packed matrix.
func (c *Call) Spmv(order Order, uplo Uplo, n uint64, alpha complex128, A, X Operand, beta complex128, Y Operand) {
	c.hermitianMV(alpha, c.packedTriangle(A, order, uplo, dim{"N", n}), n, X, beta, Y)
}

// Hpmv is Hemv for a packed matrix.
func (c *Call) Hpmv(order Order, uplo Uplo, n uint64, alpha complex128, A, X Operand, beta complex128, Y Operand) {
	c.Spmv(order, uplo, n, alpha, A, X, beta, Y)
}

func (c *Call) hermitianMV(alpha complex128, a view.Matrix, n uint64, X Operand, beta complex128, Y Operand) {
	if x, y := c.pair(n, &X, &Y); c.start() {
		blas.Hemv(&c.stream, alpha, a, x, beta, y)
	}
}

// Trmv computes x = op(A) x for a triangular A.
func (c *Call) Trmv(order Order, uplo Uplo, trans Transpose, diag Diag, n uint64, A, X Operand) {
	c.triangularMV(multiplying, c.fullTriangle(roleA, A, order, uplo, dim{"N", n}), trans, diag, n, X)
}

// Tbmv is Trmv for a band matrix.
func (c *Call) Tbmv(order Order, uplo Uplo, trans Transpose, diag Diag, n, k uint64, A, X Operand) {
	c.triangularMV(multiplying, c.bandedTriangle(A, order, uplo, dim{"N", n}, k), trans, diag, n, X)
}

// Tpmv is Trmv for a packed matrix.
func (c *Call) Tpmv(order Order, uplo Uplo, trans Transpose, diag Diag, n uint64, A, X Operand) {
	c.triangularMV(multiplying, c.packedTriangle(A, order, uplo, dim{"N", n}), trans, diag, n, X)
}

// Trsv solves op(A) x = b in place, for a triangular A.
func (c *Call) Trsv(order Order, uplo Uplo, trans Transpose, diag Diag, n uint64, A, X Operand) {
	c.triangularMV(solving, c.fullTriangle(roleA, A, order, uplo, dim{"N", n}), trans, diag, n, X)
}

// Tbsv is Trsv for a band matrix.
func (c *Call) Tbsv(order Order, uplo Uplo, trans Transpose, diag Diag, n, k uint64, A, X Operand) {
	c.triangularMV(solving, c.bandedTriangle(A, order, uplo, dim{"N", n}, k), trans, diag, n, X)
}

// Tpsv is Trsv for a packed matrix.
func (c *Call) Tpsv(order Order, uplo Uplo, trans Transpose, diag Diag, n uint64, A, X Operand) {
	c.triangularMV(solving, c.packedTriangle(A, order, uplo, dim{"N", n}), trans, diag, n, X)
}

// triangularJob is what is done with a triangular matrix.
type triangularJob bool

const multiplying, solving triangularJob = false, true

func (c *Call) triangular(job triangularJob, alpha complex128, a, b view.Matrix) {
	if job == solving {
		blas.Trsm(&c.stream, alpha, a, b)
	} else {
		blas.Trmm(&c.stream, alpha, a, b)
	}
}

func (c *Call) triangularMV(job triangularJob, a view.Matrix, trans Transpose, diag Diag, n uint64, X Operand) {
	a = c.triangularOp(a, trans, diag)
	if x := c.vector(roleX, &X, dim{"N", n}); c.start() {
		c.triangular(job, 1, a, x.Column())
	}
}

// triangularOp checks trans and diag, and applies them.
func (c *Call) triangularOp(a view.Matrix, trans Transpose, diag Diag) view.Matrix {
	c.transposes("trans", trans)
	return op(a, trans).With(choose(c.isUnit(diag), view.UnitDiagonal, 0))
}

// Ger computes A = alpha x y^T + A.
func (c *Call) Ger(order Order, m, n uint64, alpha complex128, X, Y, A Operand) {
	c.ger(order, m, n, alpha, X, Y, A, false)
}

// Geru is Ger for complex numbers.
func (c *Call) Geru(order Order, m, n uint64, alpha complex128, X, Y, A Operand) {
	c.ger(order, m, n, alpha, X, Y, A, false)
}

// Gerc computes A = alpha x y^H + A.
func (c *Call) Gerc(order Order, m, n uint64, alpha complex128, X, Y, A Operand) {
	c.ger(order, m, n, alpha, X, Y, A, true)
}

func (c *Call) ger(order Order, m, n uint64, alpha complex128, X, Y, A Operand, conjugate bool) {
	a := c.full(roleA, A, order, dim{"M", m}, dim{"N", n})
	if x, y := c.vector(roleX, &X, dim{"M", m}), c.vector(roleY, &Y, dim{"N", n}); c.start() {
		blas.Ger(&c.stream, alpha, x, y, conjugate, a)
	}
}

// Syr computes A = alpha x x^T + A for a symmetric A.
func (c *Call) Syr(order Order, uplo Uplo, n uint64, alpha complex128, X, A Operand) {
	c.hermitianRank1(alpha, n, X, c.fullTriangle(roleA, A, order, uplo, dim{"N", n}))
}

// Her computes A = alpha x x^H + A for a Hermitian A.
func (c *Call) Her(order Order, uplo Uplo, n uint64, alpha complex128, X, A Operand) {
	c.Syr(order, uplo, n, alpha, X, A)
}

// Spr is Syr for a packed matrix.
func (c *Call) Spr(order Order, uplo Uplo, n uint64, alpha complex128, X, A Operand) {
	c.hermitianRank1(alpha, n, X, c.packedTriangle(A, order, uplo, dim{"N", n}))
}

// Hpr is Her for a packed matrix.
func (c *Call) Hpr(order Order, uplo Uplo, n uint64, alpha complex128, X, A Operand) {
	c.Spr(order, uplo, n, alpha, X, A)
}

func (c *Call) hermitianRank1(alpha complex128, n uint64, X Operand, a view.Matrix) {
	if x := c.vector(roleX, &X, dim{"N", n}); c.start() {
		blas.Ger(&c.stream, alpha, x, x, true, a.With(view.Hermitian))
	}
}

// Syr2 computes A = alpha x y^T + alpha y x^T + A for a symmetric A.
func (c *Call) Syr2(order Order, uplo Uplo, n uint64, alpha complex128, X, Y, A Operand) {
	c.hermitianRank2(alpha, n, X, Y, c.fullTriangle(roleA, A, order, uplo, dim{"N", n}))
}

// Her2 computes A = alpha x y^H + conj(alpha) y x^H + A for a Hermitian A.
func (c *Call) Her2(order Order, uplo Uplo, n uint64, alpha complex128, X, Y, A Operand) {
	c.Syr2(order, uplo, n, alpha, X, Y, A)
}

// Spr2 is Syr2 for a packed matrix.
func (c *Call) Spr2(order Order, uplo Uplo, n uint64, alpha complex128, X, Y, A Operand) {
	c.hermitianRank2(alpha, n, X, Y, c.packedTriangle(A, order, uplo, dim{"N", n}))
}

// Hpr2 is Her2 for a packed matrix.
func (c *Call) Hpr2(order Order, uplo Uplo, n uint64, alpha complex128, X, Y, A Operand) {
	c.Spr2(order, uplo, n, alpha, X, Y, A)
}

func (c *Call) hermitianRank2(alpha complex128, n uint64, X, Y Operand, a view.Matrix) {
	if x, y := c.pair(n, &X, &Y); c.start() {
		blas.Her2(&c.stream, alpha, x, y, a)
	}
}
