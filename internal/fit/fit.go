package fit

import (
	"iter"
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
	Costs arch.Costs             `json:"costs"`
	Tiles map[string][]arch.Tile `json:"tiles"` // by the type's letter
	// Untimed names the figures that no measurement bears on, which are as they were. Its keys are Machine, and
	// each type's letter with a tile's name.
	Untimed map[string][]string `json:"untimed"`
	Before  Quality             `json:"before"`
	After   Quality             `json:"after"`
}

// Machine stands for the costs that belong to no tile.
const Machine = "costs"

// WasTimed says whether any plan of a tile was timed.
func (r *Result) WasTimed(letter string, tile *arch.Tile) bool {
	return len(r.Untimed[letter+" "+tile.Name()]) < reflect.TypeOf(tile.Cost).NumField()
}

// Quality compares the time of the plan that is chosen with that of the fastest, over the products.
type Quality struct {
	Mean  float64 `json:"mean"` // geometric
	Worst float64 `json:"worst"`
}

// sample is the measured plans of one product that use one tile.
type sample struct {
	request gemm.Request // It excludes the other tiles.
	plans   []measuredPlan
}

type measuredPlan struct {
	index        int // among the request's plans
	time, weight float64
}

// Fit starts from the costs of the device's family, and does not change those.
func Fit(times *Times) Result {
	return fitFor(arch.Describe(times.Device, &settings.Settings{Shape: "gpu", WorkspaceBytes: -1, ProfilePath: settings.Off}), times)
}

func fitFor(described *arch.Device, times *Times) Result {
	d := described.ForTiming()
	costs, samples := d.Costs[view.Single], samplesOf(d, times)
	var everything []sample
	for _, tile := range allTiles(d) {
		everything = append(everything, samples[tile]...)
	}
	for step := 2.0; step > 1.01; step = math.Pow(step, 0.7) {
		for tile, own := range samples {
			descend(&tile.Cost, own, step, slowTile)
			descendEach(&tile.Cost, own, step)
		}
		descendEach(costs, everything, step)
	}

	result := Result{
		Costs: *costs, Tiles: map[string][]arch.Tile{}, Untimed: map[string][]string{Machine: untimed(costs, everything)},
		Before: quality(described, times), After: quality(d, times),
	}
	for t, tile := range allTiles(d) {
		result.Tiles[t.String()] = d.Tiles[t]
		result.Untimed[t.String()+" "+tile.Name()] = untimed(&tile.Cost, samples[tile])
	}
	return result
}

func allTiles(d *arch.Device) iter.Seq2[view.Type, *arch.Tile] {
	return func(yield func(view.Type, *arch.Tile) bool) {
		for t := range view.Types {
			for i := range d.Tiles[t] {
				if !yield(t, &d.Tiles[t][i]) {
					return
				}
			}
		}
	}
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
		// Residues need a kernel to stand by, and their model takes the rate of doubles from this one.
		standby := gemm.Choices(1) << slices.IndexFunc(d.Tiles[r.Type], func(tile arch.Tile) bool { return tile.Kernel == arch.Portable })
		for i := range d.Tiles[r.Type] {
			s, tile := sample{request: r}, &d.Tiles[r.Type][i]
			if s.request.Excluded = ^(gemm.Choices(1) << i); slices.Contains(arch.ByteKernels, tile.Kernel) {
				s.request.Excluded &^= standby
			}
			for index, plan := range gemm.Plans(nil, s.request) {
				if time, found := product.Times[plan.String()]; found && plan.Tile == tile {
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

// descend changes some figures by a factor, one way or the other, for as long as that helps.
func descend[T any](figures *T, samples []sample, factor float64, change func(*T, float64)) {
	const mostSteps, leastGain = 4, 1e-4
	least := misfit(samples)
	for _, scale := range []float64{factor, 1 / factor} {
		for range mostSteps {
			before := *figures
			change(figures, scale)
			if now := misfit(samples); now < least*(1-leastGain) {
				least = now
				continue
			}
			*figures = before
			break
		}
	}
}

// slowTile scales all of a tile's times. On a device that is far from its estimates, one figure alone would
// otherwise take the blame.
func slowTile(c *arch.TileCost, scale float64) {
	c.Rate, c.Alone, c.Store, c.UnalignedStore = c.Rate/scale, c.Alone/scale, c.Store*scale, c.UnalignedStore*scale
}

// descendEach takes the figures of a struct in turn.
func descendEach[T any](figures *T, samples []sample, factor float64) {
	for _, field := range reflect.ValueOf(figures).Elem().Fields() {
		descend(figures, samples, factor, func(_ *T, scale float64) { field.SetFloat(field.Float() * scale) })
	}
}

// untimed names the figures of a struct on which the model of no sample depends.
func untimed[T any](figures *T, samples []sample) (names []string) {
	const far = 1000
	fitted, usual := *figures, misfit(samples)
	for field, value := range reflect.ValueOf(figures).Elem().Fields() {
		matters := func(scale float64) bool {
			defer func() { *figures = fitted }()
			value.SetFloat(value.Float() * scale)
			return misfit(samples) != usual
		}
		if !matters(far) && !matters(1.0/far) {
			names = append(names, field.Name)
		}
	}
	return names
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
