package gemm

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// direct is the method for a batch of tiny products, in which a group takes several members.
type direct struct{}

func (direct) String() string { return "direct" }

// items returns the work-items that the batch takes.
func (direct) items(s *Shape, t *arch.Tile) int64 {
	return arith.CeilDiv(s.M, t.ItemM) * arith.CeilDiv(s.N, t.ItemN) * s.Batch
}

func (m direct) propose(plans []Plan, r Request) []Plan {
	const largest, mostMembers = 48, 1 << 20
	if r.Batch == 1 || r.Batch > mostMembers || max(r.M, r.N, r.K) > largest || !r.isPlain() {
		return plans
	}
	r.C.Aligned = true // The kernel stores one element at a time in any case.
	_, moved := r.footprint()
	for choice, tile := range r.tilesOf(arch.Direct) {
		groups := arith.CeilDiv(m.items(&r.Shape, tile), tile.Group())
		l := load{groups: groups, multiplications: float64(tile.M * tile.N * r.K), stages: float64(r.K) / float64(tile.K), bytes: moved / float64(groups)}
		plans = append(plans, Plan{Method: m, Tile: tile, Splits: 1, Choice: choice, Launches: 1, DeviceTime: r.kernelTime(tile, l, 0)})
	}
	return plans
}

func (m direct) run(s *stream.Stream, j job) bool {
	tile, args := j.plan.Tile, j.args()
	return stream.Load(s, m.build(j.Type, j.Form, tile)).Run(arith.CeilDiv(m.items(&j.Shape, tile), tile.Group()), &args)
}

func (direct) build(t view.Type, form kernels.Form, tile *arch.Tile) kernels.Build[kernels.GemmArgs] {
	return kernels.GemmDirect.Build(t, tile.Group(), kernels.GemmDirectOptions{ItemM: tile.ItemM, ItemN: tile.ItemN, Form: form})
}

func (m direct) programs(d *arch.Device, t view.Type) (keys []kernels.Key) {
	for _, tile := range tilesOf(d, t, arch.Direct) {
		for _, form := range formsOf(t) {
			keys = append(keys, m.build(t, form, tile).Key)
		}
	}
	return keys
}
