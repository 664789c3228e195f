// Package blas has levels 1 to 3 of the BLAS, on views. A routine only enqueues its work on a stream, and
// knows nothing of clBLAS's checks and statuses. It works on each member of its output's batch.
//
// An operand may be any view, unless its routine says otherwise. An output has at least one row and one
// column, has no unit diagonal, and overlaps no input. Only its stored part is written.
package blas

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// Swap exchanges x and y.
func Swap(s *stream.Stream, x, y view.Vector) {
	mapPairs(s, kernels.Swap, &kernels.ElementwiseArgs{X: x, Y: y})
}

// Scal computes x = alpha x. It multiplies even by 0, which keeps a NaN.
func Scal(s *stream.Stream, alpha complex128, x view.Vector) { scal(s, kernels.Scal, alpha, x) }

// RealScal is Scal for a complex x and a real alpha, which scales each part alone.
func RealScal(s *stream.Stream, alpha float64, x view.Vector) {
	scal(s, kernels.RealScal, complex(alpha, 0), x)
}

func scal(s *stream.Stream, op kernels.Map, alpha complex128, x view.Vector) {
	if alpha != 1 {
		mapPairs(s, op, &kernels.ElementwiseArgs{Alpha: alpha, X: x, Y: x})
	}
}

// Copy computes y = x.
func Copy(s *stream.Stream, x, y view.Vector) {
	mapPairs(s, kernels.Copy, &kernels.ElementwiseArgs{X: x, Y: y})
}

// Axpy computes y = alpha x + y.
func Axpy(s *stream.Stream, alpha complex128, x, y view.Vector) {
	if alpha != 0 {
		mapPairs(s, kernels.Axpy, &kernels.ElementwiseArgs{Alpha: alpha, X: x, Y: y})
	}
}

// Rot applies a plane rotation.
func Rot(s *stream.Stream, x, y view.Vector, cosine, sine float64) {
	mapPairs(s, kernels.Rot, &kernels.ElementwiseArgs{X: x, Y: y, Alpha: complex(cosine, 0), Sine: sine})
}

// Rotm applies a modified Givens transformation, whose five parameters are contiguous.
func Rotm(s *stream.Stream, x, y, param view.Vector) {
	kernel := stream.Fit(s, rotmBuild(s.Device.Device, y.Type))
	extent := arrangePairs(s, &x, &y, kernel.Group())
	for i := range y.Batch {
		kernel.Run(arith.CeilDiv(extent.N, extent.Chunk), &kernels.RotmArgs{Extent: extent, X: x.Member(i), Y: y.Member(i), Param: param.Member(i)})
	}
}

func rotmBuild(d *arch.Device, t view.Type) kernels.Build[kernels.RotmArgs] {
	return kernels.Rotm.Build(t, d.Group, kernels.NoOptions{})
}

// Rotg constructs a plane rotation.
func Rotg(s *stream.Stream, a, b, cosine, sine view.Vector) {
	kernel := stream.Fit(s, kernels.Rotg.Build(a.Type, 1, kernels.NoOptions{}))
	for i := range a.Batch {
		kernel.Run(1, &kernels.RotgArgs{A: a.Member(i), B: b.Member(i), Cosine: cosine.Member(i), Sine: sine.Member(i)})
	}
}

// Rotmg constructs a modified Givens transformation, whose five parameters are contiguous.
func Rotmg(s *stream.Stream, d1, d2, x1, y1, param view.Vector) {
	kernel := stream.Fit(s, kernels.Rotmg.Build(x1.Type, 1, kernels.NoOptions{}))
	for i := range param.Batch {
		kernel.Run(1, &kernels.RotmgArgs{D1: d1.Member(i), D2: d2.Member(i), X1: x1.Member(i), Y1: y1.Member(i), Param: param.Member(i)})
	}
}

// MapBuild names the program of a routine that maps pairs of elements.
func MapBuild(d *arch.Device, t view.Type, op kernels.Map) kernels.Build[kernels.ElementwiseArgs] {
	return kernels.Elementwise.Build(t, d.Group, kernels.ElementwiseOptions{Op: op})
}

// mapPairs fills in the sizes, and runs a routine that maps each pair (x[i], y[i]) to a new pair.
func mapPairs(s *stream.Stream, op kernels.Map, args *kernels.ElementwiseArgs) {
	x, y := &args.X, &args.Y
	kernel := stream.Fit(s, MapBuild(s.Device.Device, y.Type, op))
	args.Extent = arrangePairs(s, x, y, kernel.Group())
	for range y.Batch {
		kernel.Run(arith.CeilDiv(args.Extent.N, args.Extent.Chunk), args)
		x.Offset += x.BatchStride
		y.Offset += y.BatchStride
	}
}

// arrangePairs turns two vectors forwards if it can, and shares their pairs among groups of some size.
func arrangePairs(s *stream.Stream, x, y *view.Vector, group int64) kernels.ElementwiseExtent {
	if x.Inc < 0 && y.Inc < 0 { // These are the same pairs, met in the other order.
		*x, *y = x.Reversed(), y.Reversed()
	}
	extent := kernels.ElementwiseExtent{N: y.N, Chunk: group * s.Device.Span(y.Type)}
	if s.Device.CPU {
		extent.Chunk *= 2048
	}
	return extent
}
