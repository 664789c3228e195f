// Package elementwise has the operations that take each element of a matrix on its own.
package elementwise

import (
	"math"
	"math/cmplx"

	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/cl"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// Programs lists the programs that the package may need for a type.
func Programs(d *arch.Device, t view.Type) []kernels.Key {
	keys := append(convertPrograms(d, t), kernels.Combine.Build(t, d.Group, kernels.NoOptions{}).Key, blendBuild(d, t).Key, transposeBuild(d, t).Key)
	if !d.CPU {
		keys = append(keys, kernels.CopyMatrix.Build(t, d.Group, kernels.NoOptions{}).Key)
	}
	if t == view.Single {
		keys = append(keys, fillBuild(d, 1).Key, fillBuild(d, 4).Key, stream.EmptyBuild().Key)
	}
	return keys
}

// Scale computes M = beta M. A zero beta does not read M.
func Scale(s *stream.Stream, beta complex128, m view.Matrix) {
	if beta == 1 {
		return
	}
	if m.Is(view.Conjugated) {
		beta, m = cmplx.Conj(beta), m.Conj()
	}
	if m.HasContiguousRows() && m.Cols > 1 {
		m = m.T()
	}
	// The empty sum is +0. Scaled by -0 it is the one number whose addition keeps the sign of a zero.
	alpha := complex(math.Copysign(0, -1), 0)
	if beta == 0 {
		alpha = 0
	}
	Combine(s, alpha, 0, 0, beta, m)
}

// Combine computes M = alpha (the sum of the terms) + beta M. The terms are dense matrices of scalars,
// of M's size, one after another in a buffer for each member of the batch. They are added in a fixed order.
// M must not be conjugated.
func Combine(s *stream.Stream, alpha complex128, partials cl.Mem, terms int64, beta complex128, m view.Matrix) {
	d := s.Device
	kernel := stream.Fit(s, kernels.Combine.Build(m.Type, d.Group, kernels.NoOptions{}))
	lanes, patch := int64(1), int64(4096)
	if !d.CPU { // Work-items share a sum when there are too few sums to fill the device.
		lanes = min(arith.FloorPow2(min(d.Items()/(m.Rows*m.Cols), terms/4)), max(kernel.Group()/8, 1))
		patch = kernel.Group() / lanes
	}
	height := min(arith.CeilPow2(m.Rows), patch)
	width := patch / height
	if d.CPU {
		width = min(width, arith.CeilPow2(m.Cols))
	}
	kernel.Run(arith.CeilDiv(m.Rows, height)*arith.CeilDiv(m.Cols, width)*m.Batch, &kernels.CombineArgs{
		Rows: m.Rows, Cols: m.Cols, RowBits: arith.Log2(height), ColBits: arith.Log2(width), Lanes: int32(lanes),
		Terms: terms, Alpha: alpha, Partials: partials, Beta: beta, C: m,
	})
}

// Copy gives the stored part of one matrix the values of another, which it must not overlap.
func Copy(s *stream.Stream, from, to view.Matrix) {
	const side = 32
	if to.Is(view.Conjugated) {
		from, to = from.Conj(), to.Conj()
	}
	kernel := stream.Fit(s, kernels.CopyMatrix.Build(to.Type, s.Device.Group, kernels.NoOptions{}))
	groups := arith.CeilDiv(to.Rows, side) * arith.CeilDiv(to.Cols, side) * to.Batch
	kernel.Run(groups, &kernels.CopyArgs{Rows: to.Rows, Cols: to.Cols, From: from, To: to})
}
