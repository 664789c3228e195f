package blas

import (
	"clblas/core/stream"
	"clblas/core/view"
)

// trmvFromCopy computes x = alpha A x from a copy of x, if x is long and there is workspace.
func trmvFromCopy(s *stream.Stream, alpha complex128, a view.Matrix, x view.Vector) bool {
	if x.N <= 32 {
		return false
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
