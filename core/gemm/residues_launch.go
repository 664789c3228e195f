package gemm

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/kernels"
)

// residueKernels are the passes of the method residues.
type residueKernels struct {
	measure  stream.Kernel[kernels.LinesArgs]
	judge    stream.Kernel[kernels.JudgeTilesArgs]
	list     stream.Kernel[kernels.TilesArgs]
	pack     stream.Kernel[kernels.PackResiduesArgs]
	multiply stream.Kernel[kernels.GemmBytesArgs]
	join     stream.Kernel[kernels.JoinResiduesArgs]
}

func (k *residueKernels) work() bool {
	return k.measure.Works() && k.judge.Works() && k.list.Works() && k.pack.Works() && k.multiply.Works() && k.join.Works()
}

// runWhole enqueues a job in one piece. If it returns false it has not changed C.
func (k *residueKernels) runWhole(s *stream.Stream, j *job) (ran bool) {
	places, bytes := placesOf(&j.Shape)
	workspace := s.Borrow(bytes)
	if workspace == 0 {
		return false
	}
	defer s.GiveBack(workspace)

	j.guard = guard{flag: workspace, signal: kernels.Accepted, pitch: arith.CeilDiv(j.M, kernels.FlagM)}
	args := j.args()
	operands := []kernels.LinesArgs{
		{Rows: j.M, K: j.K, General: j.A.Access == kernels.General, A: args.A, Workspace: workspace, Packed: places.A},
		{Rows: j.N, K: j.K, General: j.B.Access == kernels.General, A: args.B, Workspace: workspace, Packed: places.B},
	}
	// In syrk and herk, the lines of A serve for B too.
	if conjugate := args.B == args.A.Conj(); conjugate || args.B == args.A {
		operands, places.B = operands[:1], places.A
		if conjugate && j.Type.IsComplex() {
			places.ConjugateB = 1
		}
	}
	tiles := kernels.TilesArgs{Problem: args.Problem, Workspace: workspace, Places: places}
	join := kernels.JoinResiduesArgs{EpilogueArgs: args.EpilogueArgs, Workspace: workspace, Places: places}

	s.Ahead(func() {
		ran = k.chooseTiles(j, operands, &tiles) && k.multiplyPlanes(j, operands, &tiles) &&
			k.join.Run(flagCount(&j.Shape)*kernels.ResidueSlabs, &join)
	})
	if ran {
		multiplyRefused(s, *j)
	}
	return ran
}

// multiplyRefused enqueues the kernels that stand by. Floats that are only inaccurate go as three terms, if they would have.
func multiplyRefused(s *stream.Stream, j job) {
	rest := j.guard.reversed()
	for choice := range j.tilesOf(arch.ByteKernels...) {
		j.Excluded |= choice
	}
	j.guard.signal = kernels.Inaccurate
	if j.plan, _ = Best(j.Request); j.plan.Method == (split{}) && (split{}).standBy(s, j) {
		rest = j.guard
		rest.signal = kernels.OutOfRange
	}
	runBest(s, &j.Product, standbyFor(j.Request), rest)
}

// chooseTiles enqueues the guard, which flags the tiles that it refuses and lists the others.
func (k *residueKernels) chooseTiles(j *job, operands []kernels.LinesArgs, tiles *kernels.TilesArgs) bool {
	for i := range operands {
		if !k.measure.Run(packedRows(operands[i].Rows)/kernels.MeasuredLines, &operands[i]) {
			return false
		}
	}
	count := flagCount(&j.Shape)
	judge := kernels.JudgeTilesArgs{Problem: tiles.Problem, C: j.Product.C, Workspace: tiles.Workspace, Places: tiles.Places, Unguarded: j.plan.Unguarded}
	return k.multiply.Run(byteGroups(j, count), &kernels.GemmBytesArgs{TilesArgs: *tiles, Bounding: true}) &&
		k.judge.Run(count, &judge) && k.list.Run(1, tiles)
}

// multiplyPlanes enqueues the packing of the operands, and the byte products of the listed tiles.
func (k *residueKernels) multiplyPlanes(j *job, operands []kernels.LinesArgs, tiles *kernels.TilesArgs) bool {
	for _, operand := range operands {
		groups := packedRows(operand.Rows) / kernels.PackedLines * arith.CeilDiv(j.K, kernels.ResidueStage)
		if !k.pack.Run(groups, &kernels.PackResiduesArgs{LinesArgs: operand, List: tiles.Places.List}) {
			return false
		}
	}
	return k.multiply.Run(byteGroups(j, flagCount(&j.Shape)*kernels.Planes(j.Type)), &kernels.GemmBytesArgs{TilesArgs: *tiles})
}

// byteGroups returns the groups that the byte product takes for at most some number of tasks.
func byteGroups(j *job, tasks int64) int64 {
	switch j.plan.Tile.Kernel {
	case arch.Bytes:
		return tasks * kernels.ResidueSlabs
	case arch.BytesWGMMA:
		return min(tasks, j.Device.Units)
	}
	return tasks
}
