package gemm

import (
	"clblas/core/arch"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// mma is the method for NVIDIA's matrix units that reads the operands as they lie.
type mma struct{}

func (mma) String() string { return "mma" }

func (m mma) propose(plans []Plan, r Request) []Plan {
	if !r.isPlain() || !r.C.Contiguous || r.Type == view.Half && !m.isAligned(&r.Shape) {
		return plans
	}
	for choice, tile := range r.tilesOf(arch.MMA) {
		plans = r.proposeSplits(plans, Plan{Method: m, Tile: tile, Choice: choice})
	}
	return plans
}

func (mma) isAligned(s *Shape) bool {
	whole := func(o *Operand, rows int64) bool {
		if o.Access == kernels.KMajor {
			rows = s.K
		}
		return o.Aligned && rows*s.Type.Size()%16 == 0
	}
	return whole(&s.A, s.M) && whole(&s.B, s.N)
}

func (m mma) run(s *stream.Stream, j job) bool {
	tile, args := j.plan.Tile, j.args()
	kernel := stream.Load(s, m.build(j.Type, tile, j.A.Access, j.B.Access, m.isAligned(&j.Shape), j.A.Conjugated != j.B.Conjugated))
	if !kernel.Exists() {
		return false
	}
	partials := j.splitIntoPartials(s, &args)
	ran := kernel.FollowedIf(partials != 0).Run(groups(&args.Problem, tile.M, tile.N), &args)
	return j.combinePartials(s, partials, args.Problem.Parts, ran)
}

func (mma) build(t view.Type, tile *arch.Tile, a, b kernels.Access, aligned, conjugateB bool) kernels.Build[kernels.GemmArgs] {
	return kernels.GemmMMA.Build(t, tile.Group(), kernels.GemmMMAOptions{
		TileOptions: tileOptions(tile.Tiling), WarpM: tile.ItemM, WarpN: tile.ItemN, Stages: tile.Stages,
		AAccess: a, BAccess: b, Aligned: aligned, ConjugateB: conjugateB,
	})
}

func (m mma) programs(d *arch.Device, t view.Type) (keys []kernels.Key) {
	r := Request{Device: d, Shape: Shape{Type: t}}
	for _, tile := range r.tilesOf(arch.MMA) {
		for _, access := range accessPairs[:4] {
			keys = append(keys, m.build(t, tile, access[0], access[1], true, false).Key)
		}
	}
	return keys
}
