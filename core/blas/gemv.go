package blas

import (
	"clblas/core/arith"
	"clblas/core/elementwise"
	"clblas/core/gemm"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// cpuGrain is about the fewest elements of level 2 that are worth a group of their own on a CPU.
const cpuGrain = 1 << 15

// Gemv computes y = alpha A x + beta y, for any A.
func Gemv(s *stream.Stream, alpha complex128, a view.Matrix, x view.Vector, beta complex128, y view.Vector) {
	p := kernels.MatrixVector{Alpha: alpha, A: a, X: x, Beta: beta, Y: y}
	switch {
	case alpha == 0:
		elementwise.Scale(s, beta, y.Column())
	case !suitsGemv(&a):
		gemm.Multiply(s, gemm.Product{Alpha: alpha, A: a, B: x.Column(), Beta: beta, C: y.Column()})
	case s.Device.CPU:
		gemvOnCPU(s, &p)
	case !gemvOnGPU(s, &p, fused):
		gemvOnGPU(s, &p, unfused)
	}
}

// suitsGemv says whether the gemv kernels can read a matrix. They need contiguous lines, and a special
// diagonal only as the edge of a triangle.
func suitsGemv(a *view.Matrix) bool {
	plainDiagonal := !a.Is(view.UnitDiagonal|view.Hermitian) || a.Diagonal == 0 && min(a.Below, a.Above) <= 0
	return (a.HasContiguousColumns() || a.HasContiguousRows()) && !a.Is(view.Mirrored) && plainDiagonal
}

// splitColumns cuts the columns into at most that many blocks, whose width keeps vectors aligned.
func splitColumns(cols, most int64) (width, splits int64) {
	width = arith.RoundUp(arith.CeilDiv(cols, most), 32)
	return width, arith.CeilDiv(cols, width)
}
