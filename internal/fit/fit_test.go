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

// modelled returns the times of some dgemms on a device that behaves just as its costs say.
func modelled(d *arch.Device) *Times {
	times := &Times{Device: d.Info}
	for _, size := range [][3]int64{{256, 256, 256}, {512, 2048, 128}, {1024, 1024, 1024}, {2048, 2048, 2048}, {4096, 4096, 512}, {4096, 4096, 4096}} {
		product := Product{Times: map[string]float64{}, Shape: gemm.Shape{
			Type: view.Double, M: size[0], N: size[1], K: size[2], Batch: 1,
			A: gemm.Operand{Access: kernels.MNMajor, Aligned: true, Vectors: true},
			B: gemm.Operand{Access: kernels.KMajor, Aligned: true, Vectors: true},
			C: gemm.Result{Contiguous: true, Aligned: true, Vectors: true},
		}}
		for _, plan := range gemm.Plans(nil, gemm.Request{Shape: product.Shape, Device: d}) {
			product.Times[plan.String()] = plan.Time(&d.Family.Costs)
		}
		times.Products = append(times.Products, product)
	}
	return times
}

func TestRightCostsAreLeftAlone(t *testing.T) {
	d := describeH100()
	result := Fit(modelled(d))
	if result.Costs != d.Family.Costs || !slices.Equal(result.Tiles["d"], d.Tiles[view.Double]) {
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
	fitted.Costs[view.Double], fitted.Tiles[view.Double] = &result.Costs, result.Tiles["d"]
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
