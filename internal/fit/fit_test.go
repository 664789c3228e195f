package fit

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"clblas/core/arch"
	"clblas/core/gemm"
	"clblas/core/settings"
	"clblas/core/view"
	"clblas/kernels"
)

func describeH100() *arch.Device {
	return arch.Describe(arch.H100, &settings.Settings{WorkspaceBytes: -1, ProfilePath: settings.Off})
}

// A size is M, N, K and the batch.
var tinyBatch = [4]int64{16, 16, 16, 10000}

// modelled returns the times of some dgemms on a device that behaves just as its costs say.
func modelled(d *arch.Device, others ...[4]int64) *Times {
	times := &Times{Device: d.Info}
	sizes := [][4]int64{{256, 256, 256, 1}, {512, 2048, 128, 1}, {1024, 1024, 1024, 1}, {2048, 2048, 2048, 1}, {4096, 4096, 512, 1}, {4096, 4096, 4096, 1}}
	for _, size := range slices.Concat(others, sizes) {
		product := Product{Times: map[string]float64{}, Shape: gemm.Shape{
			Type: view.Double, M: size[0], N: size[1], K: size[2], Batch: size[3],
			A: gemm.Operand{Access: kernels.MNMajor, Aligned: true, Vectors: true},
			B: gemm.Operand{Access: kernels.KMajor, Aligned: true, Vectors: true},
			C: gemm.Result{Contiguous: true, Aligned: true, Vectors: true},
		}}
		for _, plan := range gemm.Plans(nil, gemm.Request{Shape: product.Shape, Device: d}) {
			product.Times[plan.String()] = plan.Time(d.Costs[view.Double])
		}
		times.Products = append(times.Products, product)
	}
	return times
}

func TestRightCostsAreLeftAlone(t *testing.T) {
	d := describeH100()
	result := Fit(modelled(d))
	if result.Costs != d.Family.Costs || !slices.Equal(result.Tiles["d"], d.ForTiming().Tiles[view.Double]) {
		t.Errorf("the costs became %+v and %+v", result.Costs, result.Tiles["d"])
	}
}

// On this device the matrix units are so slow that the portable kernel is the better choice.
func TestFitLearnsThatAKernelIsSlow(t *testing.T) {
	const slower = 4
	listed, costs, actual := describeH100().Tiles, arch.Hopper.Costs, describeH100()
	for i := range actual.Tiles[view.Double] {
		if tile := &actual.Tiles[view.Double][i]; tile.Kernel == arch.MMA {
			tile.Cost.Rate, tile.Cost.Alone = tile.Cost.Rate/slower, tile.Cost.Alone/slower
		}
	}
	times := modelled(actual)
	result := Fit(times)
	if result.Before.Worst < 1.3 || result.After.Worst > 1.1 || result.After.Mean >= result.Before.Mean {
		t.Errorf("the choices went from %+v to %+v", result.Before, result.After)
	}

	fitted := describeH100()
	fitted.Costs[view.Double], fitted.Tiles[view.Double] = &result.Costs, result.Tiles["d"][:len(listed[view.Double])]
	for _, product := range times.Products {
		r := gemm.Request{Shape: product.Shape, Device: fitted}
		plan := r.Fastest(gemm.Plans(nil, r))
		if expected, took := plan.Time(&result.Costs), product.Times[plan.String()]; math.Abs(expected/took-1) > 0.1 {
			t.Errorf("%v is expected to take %.0f ns, and takes %.0f", plan, expected, took)
		}
	}
	if arch.Hopper.Costs != costs || !reflect.DeepEqual(describeH100().Tiles, listed) {
		t.Error("the family's own costs have changed")
	}
}

func TestFiguresThatWereNotTimedAreNamed(t *testing.T) {
	d := describeH100()
	result, timed, other := Fit(modelled(d)), &d.Tiles[view.Double][0], &d.Tiles[view.Single][0]
	if got := result.Untimed["d "+timed.Name()]; !slices.Equal(got, []string{"Unaligned", "UnalignedStore"}) || !result.WasTimed("d", timed) {
		t.Errorf("of a tile that was timed on aligned products, %v are said to be untimed", got)
	}
	if got := result.Untimed[Machine]; !slices.Equal(got, []string{"Straddle", "General"}) || result.WasTimed("s", other) {
		t.Errorf("of the machine, %v are said to be untimed, and of a tile of sgemm, %v", got, result.Untimed["s "+other.Name()])
	}
}

// methodAfterRefit fits the times of a device that has its own costs, and then plans a large dgemm by the result.
func methodAfterRefit(t *testing.T, described *arch.Device, change func(*arch.Tile)) string {
	actual := described.ForTiming()
	for i := range actual.Tiles[view.Double] {
		change(&actual.Tiles[view.Double][i])
	}
	times := modelled(actual, tinyBatch)
	result, err := refitted(described, view.Double, times)
	if err != nil {
		t.Fatal(err)
	}
	tuned := *described
	if !tuned.TakeCosts(view.Double, result.Costs) || result.After.Worst > 1.1 {
		t.Errorf("the choices went from %+v to %+v", result.Before, result.After)
	}
	plan, _ := gemm.Best(gemm.Request{Shape: times.Products[len(times.Products)-1].Shape, Device: &tuned})
	return plan.Method.String()
}

func TestMeasurementsChooseTheMethod(t *testing.T) {
	slowed := func(scale float64, kernels ...arch.Kernel) func(*arch.Tile) {
		return func(tile *arch.Tile) {
			if slices.Contains(kernels, tile.Kernel) {
				slowTile(&tile.Cost, scale)
			}
		}
	}
	geForce := arch.Describe(arch.NVIDIA(86), &settings.Settings{WorkspaceBytes: -1, ProfilePath: settings.Off})
	for name, c := range map[string]struct {
		described *arch.Device
		change    func(*arch.Tile)
		want      string
	}{
		"an H100 whose doubles are slow":     {describeH100(), slowed(3, arch.MMA, arch.Portable), "residues"},
		"an H100 whose byte product is slow": {describeH100(), slowed(3, arch.BytesWGMMA), "mma"},
		"a GeForce whose doubles are fast":   {geForce, slowed(1.0/50, arch.Portable), "portable"},
	} {
		if got := methodAfterRefit(t, c.described, c.change); got != c.want {
			t.Errorf("%s takes the method %s", name, got)
		}
	}
}

func TestThereAreNoCostsForAProfileUnlessEveryTileWasTimed(t *testing.T) {
	if _, err := refitted(describeH100(), view.Double, modelled(describeH100())); err == nil {
		t.Error("there are, though no product was a batch for the direct tiles")
	}
}
