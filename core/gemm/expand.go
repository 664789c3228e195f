package gemm

import (
	"clblas/core/arch"
	"clblas/core/elementwise"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// expand is the method that writes out a mirrored operand in full, so that the fast kernels can read it.
type expand struct{}

func (expand) String() string { return "expand" }

func (m expand) propose(plans []Plan, r Request) []Plan {
	if r.Device.CPU || r.OneKernel || r.Excluded&expandChoice != 0 || r.Batch > 1 || !r.A.Mirrored && !r.B.Mirrored || r.K <= 64 {
		return plans
	}
	return append(plans, Plan{Method: m, Splits: 1, Choice: expandChoice, Time: 0})
}

func (expand) run(s *stream.Stream, j job) bool {
	p := j.Product
	operand := &p.B
	if j.A.Mirrored {
		operand = &p.A
	}
	bytes, most := operand.Rows*operand.Cols*j.Type.Size(), j.Device.LargestBlock/2
	if bytes > most && most >= 1<<20 {
		multiplyBisected(s, &p, p.longest())
		return true
	}
	workspace := s.Borrow(bytes)
	if workspace == 0 {
		return false
	}
	full := view.Dense(workspace, j.Type, operand.Rows, operand.Cols)
	s.Ahead(func() { elementwise.Copy(s, *operand, full) })
	*operand = full
	Multiply(s, p)
	s.GiveBack(workspace)
	return true
}

func (expand) programs(*arch.Device, view.Type) []kernels.Key { return nil }
