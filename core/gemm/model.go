package gemm

import (
	"clblas/core/arch"
	"clblas/core/arith"
)

// tileTime models the busiest compute unit. Its groups run in waves, and a wave takes as long as the
// slowest of three things: the unit's full rate, one group alone, and the latency of each stage's loads.
func (r *Request) tileTime(t *arch.Tile, splits int64) float64 {
	costs := &r.Device.Family.Costs
	latency := costs.MemoryLatency
	if (r.M+r.N)*r.K*r.Type.Size() < costs.CachePerUnit*r.Device.Units {
		latency = costs.CacheLatency
	}
	stages := float64(arith.CeilDiv(arith.CeilDiv(r.K, splits), t.K))
	groups := arith.CeilDiv(r.tiles(t.M, t.N)*splits, r.Device.Units)
	work := stages * float64(t.M*t.N*t.K)
	least := max(work/t.Cost.Alone, stages*latency/float64(max(t.Stages-1, 1)))
	wave := func(n int64) float64 { return max(float64(n)*work/t.Cost.Rate, least) + t.Cost.Overhead }
	time := float64(groups/t.Resident) * wave(t.Resident)
	if rest := groups % t.Resident; rest > 0 {
		time += wave(rest)
	}
	return time
}

// passTime models a kernel of its own that moves some bytes to or from memory.
func (r *Request) passTime(bytes int64) float64 {
	costs := &r.Device.Family.Costs
	return costs.Launch + float64(bytes)/(costs.MemoryRate*float64(r.Device.Units))
}

// proposeSplits appends a plan with each number of splits that may pay.
func (r *Request) proposeSplits(plans []Plan, plan Plan) []Plan {
	t := plan.Tile
	for splits := int64(1); ; splits += max(1, splits/2) {
		plan.Splits, plan.Time = splits, r.tileTime(t, splits)
		if splits > 1 {
			plan.Time += r.passTime(2 * splits * r.M * r.N * r.Type.Scalar().Size())
		}
		plans = append(plans, plan)
		if !r.canSplit() || r.tiles(t.M, t.N)*splits >= 2*r.Device.Units*t.Resident || r.K < 128*splits {
			return plans
		}
	}
}
