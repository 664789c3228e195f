package fit

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/core/profile"
	"clblas/core/view"
	"clblas/internal/bench"
)

// Refitted is the costs of one type for a profile, and how good the planner's choices are without and with them.
type Refitted struct {
	Costs  profile.Costs `json:"-"`
	Before Quality       `json:"before"`
	After  Quality       `json:"after"`
}

// Refit times every tile of one type on a device, as it is described, and fits the costs. The products
// grow until they keep the device busy. If ctx ends before that, there are no costs.
func Refit(ctx context.Context, id cl.Device, described *arch.Device, t view.Type, progress func(doing string)) (*Refitted, error) {
	const largest, longEnough = 4096, 25e6 // rows, and nanoseconds
	l, err := openLab(id, described)
	if err != nil {
		return nil, err
	}
	defer l.close()
	l.timesEveryTile = true
	if err := l.fillInputs(t); err != nil {
		return nil, err
	}
	for n, slowest := 64, 0.0; n <= largest && slowest < longEnough; n *= 2 {
		progress(fmt.Sprintf("%vgemm: the planner's costs at order %d", t, n))
		cases, err := bench.Expand(productsOfOrder(n))
		if err != nil {
			return nil, err
		}
		for _, c := range cases {
			if p := (problem{&c.Call, t}); p.fits(l.bufferBytes) {
				if err := l.measure(ctx, p); err != nil {
					return nil, err
				}
			}
		}
		for _, product := range l.times.Products {
			slowest = max(slowest, slices.Max(slices.Collect(maps.Values(product.Times))))
		}
	}
	if len(l.times.Wrong) > 0 {
		return nil, fmt.Errorf("the plan %s gave a wrong result", l.times.Wrong[0])
	}
	return refitted(described, t, &l.times)
}

// productsOfOrder lists products of about n³ multiplications or fewer: square, unaligned, with a short K,
// thin, deep, and a batch of tiny ones. They lie in only two ways, since each way has programs of its own.
func productsOfOrder(n int) []string {
	var texts []string
	for _, size := range [][3]int{{n, n, n}, {n - 1, n - 1, n - 1}, {2 * n, n, n / 8}, {4 * n, max(n/64, 8), n}, {n / 8, n / 8, 8 * n}} {
		texts = append(texts, fmt.Sprintf("sgemm:%dx%dx%d", size[0], size[1], size[2]))
	}
	return append(texts, fmt.Sprintf("sgemm:16x16x16:batch=%d", 4*n))
}

// refitted fits the costs of one type, and keeps those of the tiles that were timed.
func refitted(described *arch.Device, t view.Type, times *Times) (*Refitted, error) {
	result := fitFor(described, times)
	costs := profile.Costs{Machine: profile.MachineCosts(result.Costs), Tiles: map[string]profile.TileCost{}}
	for _, tile := range result.Tiles[t.String()] {
		if result.WasTimed(t.String(), &tile) {
			costs.Tiles[tile.Name()] = profile.TileCost(tile.Cost)
		}
	}
	measured := *described
	if !measured.TakeCosts(t, costs) {
		return nil, errors.New("some kernels could not be timed, perhaps for want of workspace")
	}
	return &Refitted{Costs: costs, Before: result.Before, After: quality(&measured, times)}, nil
}
