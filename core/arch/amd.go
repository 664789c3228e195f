package arch

import (
	"regexp"

	"clblas/core/cl"
	"clblas/core/view"
)

// The tiles here are the largest for which AMD's compiler reports no scratch memory, and room for two
// waves on each SIMD. Resident follows from the same reports. No speed has been measured.

const amdID = 0x1002

// AMD's drivers name a GPU by its instruction set, as in "gfx1030", and Mesa's name its chip.
var rdnaName = regexp.MustCompile(`(?i)gfx1\d{3}|navi|vangogh|rembrandt|raphael|mendocino|phoenix`)

func isAMD(d *cl.DeviceInfo) bool { return d.VendorID == amdID && d.Type&cl.GPU != 0 }

// A unit of RDNA is a work-group processor: four SIMDs of 32 lanes, and 128 KiB of local memory.
var rdna = Family{
	Name:         "AMD RDNA",
	Matches:      func(d *cl.DeviceInfo) bool { return isAMD(d) && rdnaName.MatchString(d.Name) },
	Group:        256,
	ItemsPerUnit: 2048,
	CachePerUnit: 128 << 10,
	Costs:        hopperCosts,
	DirectTiles:  smallDirectTiles,
	Tiles: withBorrowedCosts([view.Types][]Tile{
		view.Single: rdnaFloatTiles,
		view.Half:   rdnaFloatTiles,
		view.Double: {
			{Tiling: Tiling{M: 128, N: 64, K: 8, ItemM: 8, ItemN: 4}, Resident: 4},
			{Tiling: Tiling{M: 64, N: 64, K: 8, ItemM: 4, ItemN: 4}, Resident: 4},
			{Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 2, ItemN: 2}, Resident: 7},
			{Tiling: Tiling{M: 16, N: 16, K: 8, ItemM: 2, ItemN: 2}, Resident: 24},
		},
		view.Complex: {
			{Tiling: Tiling{M: 128, N: 64, K: 8, ItemM: 8, ItemN: 4}, Resident: 4},
			{Tiling: Tiling{M: 64, N: 64, K: 8, ItemM: 4, ItemN: 4}, Resident: 4},
			{Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 2, ItemN: 2}, Resident: 7},
			{Tiling: Tiling{M: 16, N: 16, K: 8, ItemM: 2, ItemN: 2}, Resident: 24},
		},
		view.DoubleComplex: {
			{Tiling: Tiling{M: 64, N: 64, K: 8, ItemM: 4, ItemN: 4}, Resident: 3},
			{Tiling: Tiling{M: 32, N: 32, K: 8, ItemM: 2, ItemN: 2}, Resident: 6},
			{Tiling: Tiling{M: 16, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 24},
		},
	}),
}

var rdnaFloatTiles = []Tile{
	{Tiling: Tiling{M: 128, N: 128, K: 16, ItemM: 8, ItemN: 8}, Resident: 3},
	{Tiling: Tiling{M: 128, N: 64, K: 16, ItemM: 8, ItemN: 4}, Resident: 4},
	{Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 6},
	{Tiling: Tiling{M: 32, N: 32, K: 8, ItemM: 4, ItemN: 4}, Resident: 24},
}

// A unit of GCN or CDNA has four SIMDs, waves of 64 work-items, and 64 KiB of local memory. So two waves
// to a SIMD leave a group of 256 at most 32 KiB and, on GCN, 128 registers for each work-item.
var gcn = Family{
	Name:         "AMD GCN or CDNA",
	Matches:      isAMD,
	Group:        256,
	ItemsPerUnit: 1024,
	CachePerUnit: 64 << 10,
	Costs:        hopperCosts,
	DirectTiles:  smallDirectTiles,
	Tiles: withBorrowedCosts([view.Types][]Tile{
		view.Single: gcnFloatTiles,
		view.Half:   gcnFloatTiles,
		view.Double: {
			{Tiling: Tiling{M: 64, N: 64, K: 8, ItemM: 4, ItemN: 4}, Resident: 2},
			{Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 2, ItemN: 2}, Resident: 3},
			{Tiling: Tiling{M: 16, N: 16, K: 8, ItemM: 2, ItemN: 2}, Resident: 14},
		},
		view.Complex: {
			{Tiling: Tiling{M: 64, N: 64, K: 8, ItemM: 4, ItemN: 4}, Resident: 2},
			{Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 2, ItemN: 2}, Resident: 3},
			{Tiling: Tiling{M: 16, N: 16, K: 8, ItemM: 2, ItemN: 2}, Resident: 14},
		},
		view.DoubleComplex: {
			{Tiling: Tiling{M: 64, N: 32, K: 8, ItemM: 4, ItemN: 2}, Resident: 2},
			{Tiling: Tiling{M: 32, N: 32, K: 8, ItemM: 2, ItemN: 2}, Resident: 3},
			{Tiling: Tiling{M: 16, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 14},
		},
	}),
}

var gcnFloatTiles = []Tile{
	{Tiling: Tiling{M: 128, N: 128, K: 8, ItemM: 8, ItemN: 8}, Resident: 2},
	{Tiling: Tiling{M: 128, N: 64, K: 16, ItemM: 8, ItemN: 4}, Resident: 2},
	{Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 3},
	{Tiling: Tiling{M: 32, N: 32, K: 8, ItemM: 4, ItemN: 4}, Resident: 12},
}
