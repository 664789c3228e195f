package arch

import (
	"slices"

	"clblas/core/cl"
	"clblas/core/view"
)

// The families that have no vendor kernels. No costs have been measured on them. They borrow those
// of an H100, of which only the proportions matter.

var amd = Family{
	Name:         "AMD",
	Matches:      func(d *cl.DeviceInfo) bool { return d.VendorID == 0x1002 },
	Group:        256,
	ItemsPerUnit: 2048,
	Costs:        hopperCosts,
	Tiles:        portableTiles,
}

// A processor needs these figures only when it is made to take the GPU shape, for a test.
var processor = Family{
	Name:         "CPU",
	Matches:      func(d *cl.DeviceInfo) bool { return d.Type&cl.CPU != 0 },
	Group:        256,
	ItemsPerUnit: 2048,
	Costs:        hopperCosts,
	Tiles:        portableTiles,
}

// The GPUs of Intel, Apple and Arm have fewer registers to a work-item than those of NVIDIA and AMD.
var unknownGPU = Family{
	Name:         "other GPU",
	Matches:      func(*cl.DeviceInfo) bool { return true },
	Group:        256,
	ItemsPerUnit: 2048,
	Costs:        hopperCosts,
	Tiles:        withFewSums(portableTiles),
}

// withFewSums keeps the tiles whose work-items have at most 16 sums, in at most 128 bytes.
func withFewSums(tiles [view.Types][]Tile) [view.Types][]Tile {
	for t := range view.Types {
		tiles[t] = slices.DeleteFunc(slices.Clone(tiles[t]), func(tile Tile) bool {
			sums := tile.ItemM * tile.ItemN
			return sums > 16 || sums*t.Scalar().Size() > 128
		})
	}
	return tiles
}

var portableTiles = [view.Types][]Tile{
	view.Single: singleTiles,
	view.Half:   singleTiles,
	view.Double: {
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 64, K: 8, ItemM: 8, ItemN: 8}, Resident: 2,
			Cost: TileCost{Rate: 88, Alone: 65, Overhead: 4000}},
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 3,
			Cost: TileCost{Rate: 60, Alone: 52, Overhead: 2000}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 2, ItemN: 2}, Resident: 6,
			Cost: TileCost{Rate: 35, Alone: 25, Overhead: 1000}},
		{Kernel: Portable, Tiling: Tiling{M: 16, N: 16, K: 16, ItemM: 2, ItemN: 2}, Resident: 16,
			Cost: TileCost{Rate: 30, Alone: 12, Overhead: 800}},
	},
	view.Complex: {
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 64, K: 8, ItemM: 8, ItemN: 4}, Registers: 128, Resident: 2,
			Cost: TileCost{Rate: 46, Alone: 38, Overhead: 2500}},
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 3,
			Cost: TileCost{Rate: 42, Alone: 37, Overhead: 2000}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 2, ItemN: 2}, Resident: 6,
			Cost: TileCost{Rate: 30, Alone: 24, Overhead: 1000}},
		{Kernel: Portable, Tiling: Tiling{M: 16, N: 16, K: 16, ItemM: 2, ItemN: 2}, Resident: 16,
			Cost: TileCost{Rate: 24, Alone: 13, Overhead: 800}},
	},
	view.DoubleComplex: {
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 8, ItemM: 4, ItemN: 4}, Registers: 128, Resident: 2,
			Cost: TileCost{Rate: 20, Alone: 17, Overhead: 2000}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 8, ItemM: 2, ItemN: 2}, Resident: 4,
			Cost: TileCost{Rate: 15, Alone: 11, Overhead: 1000}},
		{Kernel: Portable, Tiling: Tiling{M: 16, N: 16, K: 8, ItemM: 2, ItemN: 2}, Resident: 12,
			Cost: TileCost{Rate: 12, Alone: 5, Overhead: 800}},
	},
}

var singleTiles = []Tile{
	{Kernel: Portable, Tiling: Tiling{M: 128, N: 128, K: 16, ItemM: 8, ItemN: 8}, Registers: 128, Resident: 2,
		Cost: TileCost{Rate: 196, Alone: 165, Overhead: 3000}},
	{Kernel: Portable, Tiling: Tiling{M: 128, N: 64, K: 16, ItemM: 8, ItemN: 8}, Registers: 168, Resident: 3,
		Cost: TileCost{Rate: 178, Alone: 161, Overhead: 2500}},
	{Kernel: Portable, Tiling: Tiling{M: 128, N: 32, K: 16, ItemM: 8, ItemN: 4}, Registers: 128, Resident: 4,
		Cost: TileCost{Rate: 135, Alone: 92, Overhead: 2000}},
	{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 4,
		Cost: TileCost{Rate: 124, Alone: 120, Overhead: 1200}},
	{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 4, ItemN: 4}, Resident: 12,
		Cost: TileCost{Rate: 95, Alone: 55, Overhead: 1000}},
}
