package blas

import (
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// trmvByGemv computes x = alpha A x, if x is long and there is workspace.
func trmvByGemv(s *stream.Stream, alpha complex128, a view.Matrix, x view.Vector) bool {
	const leastOrder = 33 // The triangular leaf takes a smaller one in one launch.
	if x.N < leastOrder {
		return false
	}
	if trmvInOneLaunch(s, &kernels.MatrixVector{Alpha: alpha, A: a, X: x, Y: x}) {
		return true
	}
	workspace := s.Borrow(x.N * x.Type.Size())
	if workspace == 0 {
		return false
	}
	copied := view.Contiguous(workspace, x.Type, x.N)
	s.Ahead(func() { Copy(s, x, copied) })
	Gemv(s, alpha, a, copied, 0, x)
	s.GiveBack(workspace)
	return true
}

// trmvInOneLaunch has a fused gemv leave the product in workspace, and its last group copy that to x.
// It is for a triangle that takes less time than two launches, and an x that one group copies quickly.
func trmvInOneLaunch(s *stream.Stream, p *kernels.MatrixVector) bool {
	const mostVectorsPerItem = 8
	d, a := s.Device.Device, &p.A
	storedBytes := a.Rows * min(a.Bandwidth(), a.Cols/2) * a.Type.Size()
	if !d.GroupsCooperate() || !suitsGemv(a) || storedBytes > 2*d.Cache() || a.Rows > mostVectorsPerItem*d.Group*d.Span(a.Type) {
		return false
	}
	kernel, planner := loadGemv(s, p, fused)
	if !kernel.Exists() {
		return false
	}
	plan, sums := planner.unsplit(), partialSums{stream: s, fused: fused}
	defer sums.giveBack()
	return sums.borrow(&p.Y, 1, 1) && runGemv(kernel, &plan, &sums, p)
}
