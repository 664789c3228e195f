package lapack

import (
	"clblas/core/arith"
	"clblas/core/cl"
	"clblas/core/elementwise"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// cpuPanelCols is the width of a panel of LU or QR on a CPU.
const cpuPanelCols = 16

// byColumns lets a CPU factor a copy of a tall panel whose columns are not contiguous, since its kernels
// pass over each column many times. The result is the same without workspace for the copy.
func byColumns(s *stream.Stream, a view.Matrix, factor func(view.Matrix)) {
	const fewRows = 128 // These stay in the cache however they lie.
	var workspace cl.Mem
	if !a.HasContiguousColumns() && a.Rows > fewRows && a.Batch == 1 {
		workspace = s.Borrow(a.Rows * a.Cols * a.Type.Size())
	}
	if workspace == 0 {
		factor(a)
		return
	}
	defer s.GiveBack(workspace)
	columns := view.Dense(workspace, a.Type, a.Rows, a.Cols)
	elementwise.Copy(s, a, columns)
	factor(columns)
	elementwise.Copy(s, columns, a)
}

// sharing says how many groups of a GPU share the rows of each member's panel, and where they leave
// their results for one another.
type sharing struct {
	groups   int64
	exchange cl.Mem
}

// share deals out the rows of a panel, `height` at a time, if it gets that many bytes of workspace for each
// group. Every group reads the results of all, so there are no more groups than one has work-items.
// close must follow.
func share(s *stream.Stream, a *view.Matrix, height, group, bytes int64) sharing {
	if groups := min(arith.CeilDiv(a.Rows, height), group, s.Device.Units/a.Batch); groups > 1 {
		if workspace := s.Borrow(groups * a.Batch * bytes); workspace != 0 {
			return sharing{groups: groups, exchange: workspace}
		}
	}
	return alone(a)
}

// alone gives a panel to one group. That exchanges nothing, but some drivers load through a NULL argument
// even where the kernel does not, so it gets a buffer all the same.
func alone(a *view.Matrix) sharing { return sharing{groups: 1, exchange: a.Mem} }

func (p sharing) close(s *stream.Stream) {
	if p.groups > 1 {
		s.GiveBack(p.exchange)
	}
}

// runSteps takes the steps of a panel. One group takes them all in one launch. Several need a launch for
// each, since OpenCL lets groups meet only between launches.
func (p sharing) runSteps(a *view.Matrix, launch func(groups int64, steps kernels.Steps)) {
	n, each := int32(a.Cols), int32(1)
	if p.groups == 1 {
		each = n + 1
	}
	for first := int32(-1); first < n; first += each {
		launch(p.groups*a.Batch, kernels.Steps{First: first, End: first + each, Groups: int32(p.groups), Exchange: p.exchange})
	}
}
