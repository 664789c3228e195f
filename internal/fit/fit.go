package fit

import (
	"maps"
	"math"
	"reflect"
	"slices"

	"clblas/core/arch"
	"clblas/core/gemm"
	"clblas/core/settings"
	"clblas/core/view"
)

// Result is the fitted costs, and how good the planner's choices were and now are.
type Result struct {
	Costs  arch.Costs             `json:"costs"`
	Tiles  map[string][]arch.Tile `json:"tiles"` // by the type's letter
	Before Quality                `json:"before"`
	After  Quality                `json:"after"`
}

// Quality compares the time of the plan that is chosen with that of the fastest, over the products.
type Quality struct {
	Mean  float64 `json:"mean"` // geometric
	Worst float64 `json:"worst"`
}

// sample is the measured plans of one product that use one tile.
type sample struct {
	request gemm.Request // It excludes every other tile.
	plans   []measuredPlan
}

type measuredPlan struct {
	index        int // among the request's plans
	time, weight float64
}

// Fit starts from the costs of the device's family, and does not change those.
func Fit(times *Times) Result {
	d := arch.Describe(times.Device, &settings.Settings{Shape: "gpu", WorkspaceBytes: -1, ProfilePath: settings.Off})
	costs := d.Family.Costs
	for t := range d.Costs {
		d.Costs[t] = &costs
	}
	result := Result{Before: quality(d, times), Tiles: map[string][]arch.Tile{}}
	samples := samplesOf(d, times)
	everything := slices.Concat(slices.Collect(maps.Values(samples))...)
	for step := 1.4; step > 1.01; step = math.Pow(step, 0.7) {
		for tile, own := range samples {
			descend(&tile.Cost, own, step)
		}
		descend(&costs, everything, step)
	}
	for t := range view.Types {
		result.Tiles[t.String()] = d.Tiles[t]
	}
	result.Costs, result.After = costs, quality(d, times)
	return result
}

// samplesOf sorts the measurements by tile. A plan counts for less the slower it is than its method's
// best, and than the best of all, since the planner need only know that it is slow.
func samplesOf(d *arch.Device, times *Times) map[*arch.Tile][]sample {
	samples := map[*arch.Tile][]sample{}
	for _, product := range times.Products {
		r := gemm.Request{Shape: product.Shape, Device: d}
		best, bestOf := slices.Min(slices.Collect(maps.Values(product.Times))), map[gemm.Method]float64{}
		for _, plan := range gemm.Plans(nil, r) {
			if time, found := product.Times[plan.String()]; found && (bestOf[plan.Method] == 0 || time < bestOf[plan.Method]) {
				bestOf[plan.Method] = time
			}
		}
		for i := range d.Tiles[r.Type] {
			s, tile := sample{request: r}, &d.Tiles[r.Type][i]
			s.request.Excluded = ^(gemm.Choices(1) << i)
			for index, plan := range gemm.Plans(nil, s.request) {
				if time, found := product.Times[plan.String()]; found {
					speed := bestOf[plan.Method] / time
					s.plans = append(s.plans, measuredPlan{index, time, speed * speed * speed * best / time})
				}
			}
			if len(s.plans) > 0 {
				samples[tile] = append(samples[tile], s)
			}
		}
	}
	return samples
}

// misfit sums the errors of the model, as ratios. Large ones count in proportion, and not squared, since
// a few times are always spoilt by the host.
func misfit(samples []sample) (sum float64) {
	const noise = 0.05
	var plans []gemm.Plan
	for _, s := range samples {
		plans = gemm.Plans(plans[:0], s.request)
		for _, measured := range s.plans {
			wrong := math.Log(plans[measured.index].Time(s.request.Costs()) / measured.time)
			sum += measured.weight * math.Hypot(wrong, noise)
		}
	}
	return sum
}

// descend scales each figure of a struct in turn, up or down by a factor, for as long as that helps.
func descend(figures any, samples []sample, factor float64) {
	const mostSteps, leastGain = 4, 1e-4
	least := misfit(samples)
	for _, field := range reflect.ValueOf(figures).Elem().Fields() {
		for _, scale := range []float64{factor, 1 / factor} {
			for range mostSteps {
				before := field.Float()
				field.SetFloat(before * scale)
				if now := misfit(samples); now < least*(1-leastGain) {
					least = now
					continue
				}
				field.SetFloat(before)
				break
			}
		}
	}
}

// quality leaves out a product whose chosen plan was not measured.
func quality(d *arch.Device, times *Times) Quality {
	var logs []float64
	for _, product := range times.Products {
		r := gemm.Request{Shape: product.Shape, Device: d}
		if time, found := product.Times[r.Fastest(gemm.Plans(nil, r)).String()]; found {
			logs = append(logs, math.Log(time/slices.Min(slices.Collect(maps.Values(product.Times)))))
		}
	}
	q := Quality{Mean: 1, Worst: 1}
	for _, log := range logs {
		q.Mean, q.Worst = q.Mean*math.Exp(log/float64(len(logs))), max(q.Worst, math.Exp(log))
	}
	return q
}
