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
	if r.Device.CPU || r.OneKernel || r.Excluded&expandChoice != 0 || r.Batch > 1 || !r.A.Mirrored && !r.B.Mirrored {
		return plans
	}
	operand, rows, length := &r.A, r.M, r.M
	if !r.A.Mirrored {
		operand, rows, length = &r.B, r.N, r.K
	}
	whole := length*r.Type.Size()%16 == 0
	if *operand = (Operand{Access: kernels.MNMajor, Aligned: whole, Vectors: whole, Straddles: length*r.Type.Size()%cacheLine != 0, Shared: true}); operand == &r.B {
		operand.Access = kernels.KMajor
	}
	first := len(plans)
	if plans = Plans(plans, r); len(plans) == first {
		return plans
	}
	rest := r.Fastest(plans[first:])
	plan := Plan{Method: m, Splits: 1, Choice: expandChoice, Launches: rest.Launches, DeviceTime: rest.DeviceTime}
	return append(plans[:first], plan.after(r.passTime(float64(2*rows*r.K*r.Type.Size()))))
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
