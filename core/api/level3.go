package api

import (
	"clblas/core/blas"
	"clblas/core/cl"
	"clblas/core/view"
)

// Gemm computes C = alpha op(A) op(B) + beta C. With K = 0 it ignores A and B.
func (c *Call) Gemm(order Order, transA, transB Transpose, m, n, k uint64, alpha complex128, A, B Operand, beta complex128, C Operand) {
	var a, b view.Matrix
	c.isRowMajor(order)
	c.transposes("transA", transA)
	c.transposes("transB", transB)
	if k > 0 {
		a = c.operated(roleA, A, order, transA, dim{"M", m}, dim{"K", k})
		b = c.operated(roleB, B, order, transB, dim{"K", k}, dim{"N", n})
	}
	if out := c.full(roleC, C, order, dim{"M", m}, dim{"N", n}); c.start() {
		blas.Gemm(&c.stream, alpha, a, b, beta, out)
	}
}

// GemmStridedBatched computes Gemm for each member of a batch.
func (c *Call) GemmStridedBatched(order Order, transA, transB Transpose, m, n, k uint64, alpha complex128, A, B Operand,
	beta complex128, C Operand, count uint64) {
	c.setBatch(count)
	c.Gemm(order, transA, transB, m, n, k, alpha, A, B, beta, C)
}

// Symm computes C = alpha A B + beta C, or with A on the right, for a symmetric A.
func (c *Call) Symm(order Order, side Side, uplo Uplo, m, n uint64, alpha complex128, A, B Operand, beta complex128, C Operand) {
	c.symm(view.Mirrored, order, side, uplo, dim{"M", m}, dim{"N", n}, alpha, A, B, beta, C)
}

// Hemm is Symm for a Hermitian matrix.
func (c *Call) Hemm(order Order, side Side, uplo Uplo, m, n uint64, alpha complex128, A, B Operand, beta complex128, C Operand) {
	c.symm(view.Mirrored|view.Hermitian, order, side, uplo, dim{"M", m}, dim{"N", n}, alpha, A, B, beta, C)
}

func (c *Call) symm(kind view.Structure, order Order, side Side, uplo Uplo, m, n dim, alpha complex128, A, B Operand, beta complex128, C Operand) {
	right := c.isRight(side)
	a := c.fullTriangle(roleA, A, order, uplo, choose(right, n, m)).With(kind)
	if b, out := c.full(roleB, B, order, m, n), c.full(roleC, C, order, m, n); c.start() {
		blas.Gemm(&c.stream, alpha, choose(right, b, a), choose(right, a, b), beta, out)
	}
}

// Syrk computes C = alpha op(A) op(A)^T + beta C, on one triangle.
func (c *Call) Syrk(order Order, uplo Uplo, trans Transpose, n, k uint64, alpha complex128, A Operand, beta complex128, C Operand) {
	c.rankK(Trans, order, uplo, trans, n, k, alpha, A, nil, beta, C)
}

// Herk computes C = alpha op(A) op(A)^H + beta C, on one triangle.
func (c *Call) Herk(order Order, uplo Uplo, trans Transpose, n, k uint64, alpha complex128, A Operand, beta complex128, C Operand) {
	c.rankK(ConjTrans, order, uplo, trans, n, k, alpha, A, nil, beta, C)
}

// Syr2k computes C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C, on one triangle.
func (c *Call) Syr2k(order Order, uplo Uplo, trans Transpose, n, k uint64, alpha complex128, A, B Operand, beta complex128, C Operand) {
	c.rankK(Trans, order, uplo, trans, n, k, alpha, A, &B, beta, C)
}

// Her2k computes C = alpha op(A) op(B)^H + conj(alpha) op(B) op(A)^H + beta C, on one triangle.
func (c *Call) Her2k(order Order, uplo Uplo, trans Transpose, n, k uint64, alpha complex128, A, B Operand, beta complex128, C Operand) {
	c.rankK(ConjTrans, order, uplo, trans, n, k, alpha, A, &B, beta, C)
}

// rankK makes one product into a triangle, or two if there is a B. mirror is Trans for a symmetric C,
// and ConjTrans for a Hermitian one.
func (c *Call) rankK(mirror Transpose, order Order, uplo Uplo, trans Transpose, n, k uint64, alpha complex128, A Operand, B *Operand,
	beta complex128, C Operand) {
	if c.transposes("trans", trans) && trans != mirror && c.element.IsComplex() {
		c.refuse(stageTranspose, cl.InvalidValue, "trans = %d, but must be clblasNoTrans or %s",
			trans, choose(mirror == Trans, "clblasTrans", "clblasConjTrans"))
	}
	a := c.operated(roleA, A, order, trans, dim{"N", n}, dim{"K", k})
	b := a
	if B != nil {
		b = c.operated(roleB, *B, order, trans, dim{"N", n}, dim{"K", k})
	}
	out := c.fullTriangle(roleC, C, order, uplo, dim{"N", n}).With(choose(mirror == ConjTrans, view.Hermitian, 0))
	switch {
	case !c.start():
	case B == nil:
		blas.Gemm(&c.stream, alpha, a, op(a, mirror), beta, out)
	case mirror == Trans:
		blas.Syr2k(&c.stream, alpha, a, b, beta, out)
	default:
		blas.Her2k(&c.stream, alpha, a, b, beta, out)
	}
}

// Trmm computes B = alpha op(A) B, or with A on the right, for a triangular A.
func (c *Call) Trmm(order Order, side Side, uplo Uplo, trans Transpose, diag Diag, m, n uint64, alpha complex128, A, B Operand) {
	c.triangularMM(multiplying, order, side, uplo, trans, diag, dim{"M", m}, dim{"N", n}, alpha, A, B)
}

// Trsm solves op(A) X = alpha B in place, or with A on the right, for a triangular A.
func (c *Call) Trsm(order Order, side Side, uplo Uplo, trans Transpose, diag Diag, m, n uint64, alpha complex128, A, B Operand) {
	c.triangularMM(solving, order, side, uplo, trans, diag, dim{"M", m}, dim{"N", n}, alpha, A, B)
}

func (c *Call) triangularMM(job triangularJob, order Order, side Side, uplo Uplo, trans Transpose, diag Diag, m, n dim,
	alpha complex128, A, B Operand) {
	right := c.isRight(side)
	a := c.triangularOp(c.fullTriangle(roleA, A, order, uplo, choose(right, n, m)), trans, diag)
	b := c.full(roleB, B, order, m, n)
	if right { // X A = B is A^T X^T = B^T
		a, b = a.T(), b.T()
	}
	if c.start() {
		c.triangular(job, alpha, a, b)
	}
}
