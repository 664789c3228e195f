package blas

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// Dot computes x^T y, or with conjugate, x^H y.
func Dot(s *stream.Stream, conjugate bool, x, y, result view.Vector) {
	reduce(s, kernels.Dot, conjugate, x, y, result)
}

// Nrm2 computes the Euclidean norm.
func Nrm2(s *stream.Stream, x, result view.Vector) { reduce(s, kernels.Nrm2, false, x, x, result) }

// Asum sums the magnitudes of all real and imaginary parts.
func Asum(s *stream.Stream, x, result view.Vector) { reduce(s, kernels.Asum, false, x, x, result) }

// Iamax finds the first element of the largest magnitude, as a 32-bit index that counts from 1.
func Iamax(s *stream.Stream, x, result view.Vector) { reduce(s, kernels.Iamax, false, x, x, result) }

// Iamin is Iamax for the least magnitude.
func Iamin(s *stream.Stream, x, result view.Vector) { reduce(s, kernels.Iamin, false, x, x, result) }

// Sum adds up the elements.
func Sum(s *stream.Stream, x, result view.Vector) { reduce(s, kernels.Sum, false, x, x, result) }

const (
	largestTotal = 24 // the bytes that a chunk's total may take
	mostChunks   = 4096
)

func reduceBuild(d *arch.Device, t view.Type, op kernels.Reduction, fused bool) kernels.Build[kernels.ReduceArgs] {
	return kernels.Reduce.Build(t, d.Group, kernels.ReduceOptions{Op: op, Fused: fused})
}

func reduce(s *stream.Stream, op kernels.Reduction, conjugate bool, x, y, result view.Vector) {
	for member := range result.Batch {
		args := kernels.ReduceArgs{N: x.N, Conjugate: conjugate, X: x.Member(member), Y: y.Member(member), Result: result.Member(member)}
		reduceOne(s, op, &args)
	}
}

// chunkLength returns the elements that one group sums.
func chunkLength(d *arch.Device, t view.Type, group, n int64) int64 {
	const groupsPerUnit = 3        // These keep a GPU's memory busy, and each more has a total to merge.
	round := 4 * group * d.Span(t) // the elements that a group takes at a time
	unshared := 8 * round          // One group takes a vector of up to unshared elements, with no workspace.
	least := min(arith.RoundUp(arith.CeilDiv(n, groupsPerUnit*d.Units), round), unshared)
	if d.CPU {
		least, unshared = 512*round, 2048*round
	}
	if n <= unshared {
		return unshared
	}
	return max(arith.RoundUp(arith.CeilDiv(n, mostChunks), round), least)
}

func reduceOne(s *stream.Stream, op kernels.Reduction, args *kernels.ReduceArgs) {
	d, t := s.Device.Device, args.X.Type
	kernel := stream.Fit(s, reduceBuild(d, t, op, false))
	args.Chunk, args.Scans = chunkLength(d, t, kernel.Group(), args.N), true
	chunks := arith.CeilDiv(args.N, args.Chunk)
	if chunks > 1 {
		args.Totals = s.Borrow(chunks * largestTotal)
		defer s.GiveBack(args.Totals)
	}
	switch {
	case args.Totals == 0:
		args.Merges = true
		kernel.Run(1, args)
	case d.GroupsCooperate() && kernel.Group() == d.Group && reduceFused(s, op, chunks, args):
	default:
		kernel.FollowedIf(true).Run(chunks, args)
		args.Scans, args.Merges = false, true
		kernel.Run(1, args)
	}
}

// reduceFused scans and merges in one launch, if it can.
func reduceFused(s *stream.Stream, op kernels.Reduction, chunks int64, args *kernels.ReduceArgs) bool {
	kernel := stream.Load(s, reduceBuild(s.Device.Device, args.X.Type, op, true))
	args.Counters = s.BorrowCounters()
	defer s.GiveBack(args.Counters)
	return args.Counters != 0 && kernel.Run(chunks, args)
}
