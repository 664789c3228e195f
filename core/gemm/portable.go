package gemm

import (
	"clblas/core/arch"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// portable is the method that any GPU can run: tiles in local memory, and plain FMA.
type portable struct{}

func (portable) String() string { return "portable" }

func (m portable) propose(plans []Plan, r Request) []Plan {
	for choice, tile := range r.tilesOf(arch.Portable) {
		plans = r.proposeSplits(plans, Plan{Method: m, Tile: tile, Choice: choice})
	}
	return plans
}

func (m portable) run(s *stream.Stream, j job) bool {
	tile, args := j.plan.Tile, j.args()
	kernel := stream.Load(s, m.build(j.Type, tile, j.A.Access, j.B.Access, j.A.Vectors && j.B.Vectors && j.C.Vectors))
	if !kernel.Exists() {
		return false
	}
	partials := j.splitIntoPartials(s, &args)
	ran := kernel.FollowedIf(partials != 0).Run(groups(&args.Problem, tile.M, tile.N), &args)
	return j.combinePartials(s, partials, args.Problem.Parts, ran)
}

func (portable) build(t view.Type, tile *arch.Tile, a, b kernels.Access, aligned bool) kernels.Build[kernels.GemmArgs] {
	options := kernels.GemmOptions{
		TileOptions: tileOptions(tile.Tiling), ItemM: tile.ItemM, ItemN: tile.ItemN, AAccess: a, BAccess: b, Aligned: aligned,
	}
	return kernels.Gemm.Build(t, tile.Group(), options).WithRegisters(tile.Registers)
}

func (m portable) programs(d *arch.Device, t view.Type) (keys []kernels.Key) {
	r := Request{Device: d, Shape: Shape{Type: t}}
	for _, tile := range r.tilesOf(arch.Portable) {
		for _, access := range accessPairs {
			keys = append(keys, m.build(t, tile, access[0], access[1], false).Key)
			if access[0] != kernels.General && access[1] != kernels.General {
				keys = append(keys, m.build(t, tile, access[0], access[1], true).Key)
			}
		}
	}
	return keys
}

func tileOptions(t arch.Tiling) kernels.TileOptions {
	return kernels.TileOptions{TileM: t.M, TileN: t.N, TileK: t.K}
}
