package blas

import (
	"math/cmplx"

	"clblas/core/gemm"
	"clblas/core/stream"
	"clblas/core/view"
)

// Gemm computes C = alpha A B + beta C, on the stored part of C. With a mirrored operand it is symm or
// hemm, and with a triangle for C it is syrk or herk. C may hold floats where A and B hold halves.
func Gemm(s *stream.Stream, alpha complex128, a, b view.Matrix, beta complex128, c view.Matrix) {
	p := gemm.Product{Alpha: alpha, A: a, B: b, Beta: beta, C: c}
	if c.Rows == 1 && !isGemv(&p) {
		if transposed := p.Transposed(); isGemv(&transposed) {
			p = transposed
		}
	}
	if isGemv(&p) {
		Gemv(s, alpha, p.A, p.B.Vector(), beta, p.C.Vector())
	} else {
		gemm.Multiply(s, p)
	}
}

func isGemv(p *gemm.Product) bool {
	return p.C.IsVector() && p.B.IsVector() && p.A.Cols > 0 && p.A.Type == p.C.Type
}

// Syr2k computes C = alpha A B^T + alpha B A^T + beta C, where C is one triangle of a symmetric matrix.
func Syr2k(s *stream.Stream, alpha complex128, a, b view.Matrix, beta complex128, c view.Matrix) {
	gemm.MultiplyTwo(s, gemm.Product{Alpha: alpha, A: a, B: b.T(), Beta: beta, C: c}, alpha, b, a.T())
}

// Her2k computes C = alpha A B^H + conj(alpha) B A^H + beta C, where C is one triangle of a Hermitian matrix.
func Her2k(s *stream.Stream, alpha complex128, a, b view.Matrix, beta complex128, c view.Matrix) {
	c = c.With(view.Hermitian)
	gemm.MultiplyTwo(s, gemm.Product{Alpha: alpha, A: a, B: b.H(), Beta: beta, C: c}, cmplx.Conj(alpha), b, a.H())
}
