package blas

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/cl"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// trsvBlock returns the order of the largest diagonal block that fits a GPU's local memory.
func trsvBlock(d *arch.Device, t view.Type) int64 {
	order := int64(64)
	for (order*(order+5)+d.Group)*t.Scalar().Size() > d.LocalMemory() {
		order /= 2
	}
	return order
}

func trsvBuild(d *arch.Device, t view.Type, chained bool) kernels.Build[kernels.TrsvArgs] {
	if d.CPU {
		return kernels.TrsvCPU.Build(t, d.Group, kernels.NoOptions{})
	}
	return kernels.Trsv.Build(t, d.Group, kernels.TrsvOptions{LargestBlock: trsvBlock(d, t), Chained: chained})
}

// trsv solves A x = b in place. One group walks down a small triangle or a narrow band.
func trsv(s *stream.Stream, a, x view.Matrix) {
	const widestLeaf = 256
	d := s.Device.Device
	if d.GroupsCooperate() && a.Bandwidth() > 2*trsvBlock(d, a.Type) && trsvChained(s, a, x) {
		return
	}
	r := recursion{stream: s, solve: true, order: widestLeaf, vectorLeaf: stream.Fit(s, trsvBuild(d, a.Type, false))}
	if a.Bandwidth() <= widestLeaf {
		r.order = a.Rows
	}
	r.run(1, a, x)
}

// unsolved fills the workspace through which groups pass on their unknowns. A group that needs one waits
// until this pattern has been overwritten.
var unsolved = []byte{0xFF, 0xFF, 0xFF, 0xFF}

// trsvChained solves in one launch, with a group for each block of rows.
func trsvChained(s *stream.Stream, a, x view.Matrix) bool {
	d := s.Device.Device
	kernel := stream.Load(s, trsvBuild(d, a.Type, true))
	if !kernel.Exists() {
		return false
	}
	bytes := (a.Rows + 1) * a.Type.Scalar().Size()
	exchange := s.Borrow(bytes)
	if exchange == 0 {
		return false
	}
	defer s.GiveBack(exchange)
	s.Enqueue("clearing the workspace", func(wait []cl.Event) (cl.Event, error) {
		return s.Queue.Fill(exchange, unsolved, 0, uint64(bytes), wait)
	})
	a, x = asLower(a, x)
	return kernel.Run(arith.CeilDiv(a.Rows, trsvBlock(d, a.Type)), &kernels.TrsvArgs{N: a.Rows, A: a, X: x.Vector(), Exchange: exchange})
}
