package blas

import (
	"clblas/core/arith"
	"clblas/core/elementwise"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// When several groups add to the same elements of y, each leaves partial sums in workspace. A fused kernel
// then adds them up itself. It is a vendor kernel, so a routine tries it first, and then the unfused one,
// which needs a second launch.
const fused, unfused = true, false

// loadSumming returns the kernel, or none if it is a fused one that the device cannot run.
func loadSumming[A any](s *stream.Stream, build kernels.Build[A]) stream.Kernel[A] {
	switch {
	case !build.Vendor:
		return stream.Fit(s, build)
	case s.Device.GroupsCooperate():
		return stream.Load(s, build)
	}
	return stream.Kernel[A]{}
}

// partialSums is the workspace of one launch, which has none until it borrows some. giveBack must follow.
type partialSums struct {
	kernels.PartialSums
	stream *stream.Stream
	fused  bool
	terms  int64 // the vectors of partial sums
}

// borrow says whether there is room for that many vectors like y, and for the counters of a fused kernel.
func (w *partialSums) borrow(y *view.Vector, terms, counters int64) bool {
	s, paddedRows := w.stream, arith.RoundUp(y.N, w.stream.Device.Span(y.Type))
	w.terms, w.Partials = terms, s.Borrow(terms*paddedRows*y.Type.Scalar().Size())
	if w.Partials != 0 && w.fused && counters <= stream.MostCounters {
		w.Counters = s.BorrowCounters()
	}
	return w.Partials != 0 && (!w.fused || w.Counters != 0)
}

func (w *partialSums) giveBack() {
	w.stream.GiveBack(w.Partials)
	w.stream.GiveBack(w.Counters)
}

// runSumming launches a kernel that was given the workspace, and adds up its partial sums unless it does so itself.
// It says whether it could.
func runSumming[A any](kernel stream.Kernel[A], groups int64, args *A, sums *partialSums, p *kernels.MatrixVector) bool {
	combines := sums.Partials != 0 && !sums.fused
	if !kernel.FollowedIf(combines).Run(groups, args) {
		return false
	}
	if combines {
		elementwise.Combine(sums.stream, p.Alpha, sums.Partials, sums.terms, p.Beta, p.Y.Column())
	}
	return true
}
