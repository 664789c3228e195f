package lapack

import (
	"clblas/core/arch"
	"clblas/core/blas"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// Gels finds the X that minimizes the norm of each column of A X - B, for a single A that is not wide.
// A and tau get the results of Geqrf. B's first rows become X, and the others those of Q^H B, which have
// the residuals' norms. If R has a zero on its diagonal, info gets the place of the first, and B holds no
// solution. But as in LAPACK, an A that is all zeros makes B zero, and is no failure.
//
// An A or B that is near overflow or underflow is scaled by a power of two, and the results are scaled back.
// Until the end, info holds what is known of their sizes.
func Gels(s *stream.Stream, a view.Matrix, tau view.Vector, b view.Matrix, info view.Vector) {
	d, r := s.Device.Device, upperTriangle(a, a.Cols)
	x, rest := b.SplitRows(a.Cols)
	rescale := func(task kernels.RescaleTask, m view.Matrix, ofA, ofB int32) {
		if m.HasContiguousRows() && m.Cols > 1 {
			m = m.T()
		}
		args := kernels.RescaleArgs{M: m.Rows, N: m.Cols, Task: task, OfA: ofA, OfB: ofB, A: m, Info: info}
		stream.Fit(s, rescaleBuild(d, a.Type)).Run(patches(d, &m), &args)
	}
	findZero := func(task kernels.FindZeroTask) {
		stream.Fit(s, findZeroBuild(d, a.Type)).Run(1, &kernels.FindZeroArgs{N: int32(r.Rows), Task: task, R: r, Info: info})
	}

	s.Ahead(func() {
		findZero(kernels.ClearInfo)
		rescale(kernels.MeasureA, a, 0, 0)
		rescale(kernels.MeasureB, b, 0, 0)
		rescale(kernels.ScaleOperand, a, 1, 0)
		rescale(kernels.ScaleOperand, b, 0, 1)

		Geqrf(s, a, tau)
		Ormqr(s, false, ConjTrans, a, tau, b)
		findZero(kernels.HideZeros)
		blas.Trsm(s, 1, r, x)

		rescale(kernels.ScaleOperand, r, -1, 0)
		rescale(kernels.FinishResult, x, 1, -1)
		if rest.Rows > 0 {
			rescale(kernels.FinishResult, rest, 0, -1)
		}
	})
	findZero(kernels.RestoreZeros)
}

func rescaleBuild(d *arch.Device, t view.Type) kernels.Build[kernels.RescaleArgs] {
	return kernels.Rescale.Build(t, d.Group, patch(d))
}

func findZeroBuild(d *arch.Device, t view.Type) kernels.Build[kernels.FindZeroArgs] {
	return kernels.FindZero.Build(t, d.Group, kernels.NoOptions{})
}
