package arch

import (
	"clblas/core/cl"
	"clblas/core/view"
)

// A thread of Intel's has 4 KiB of registers, which the compiler shares among 8, 16 or 32 work-items. The
// tiles here are the largest for which it reports no scratch memory. No speed has been measured.
//
// A unit is a subslice, or Xe-core: 8 or 16 engines of 7 or 8 threads, and 64 or 128 KiB of local memory.
var intel = Family{
	Name:         "Intel",
	Matches:      func(d *cl.DeviceInfo) bool { return d.VendorID == cl.IntelID && d.Type&cl.GPU != 0 },
	Group:        256,
	ItemsPerUnit: 1024,
	CachePerUnit: 128 << 10,
	Registers:    Registers{SymvPatch: [view.Types]int64{view.DoubleComplex: 64}},
	Costs:        hopperCosts,
	DirectTiles:  smallDirectTiles,
	Tiles: withBorrowedCosts([view.Types][]Tile{
		view.Single: intelFloatTiles,
		view.Half:   intelFloatTiles[1:],
		view.Double: {
			{Tiling: Tiling{M: 64, N: 64, K: 8, ItemM: 4, ItemN: 4}, Resident: 2},
			{Tiling: Tiling{M: 32, N: 32, K: 8, ItemM: 2, ItemN: 2}, Resident: 3},
			{Tiling: Tiling{M: 16, N: 16, K: 8, ItemM: 2, ItemN: 2}, Resident: 8},
		},
		view.Complex: {
			{Tiling: Tiling{M: 64, N: 64, K: 8, ItemM: 4, ItemN: 4}, Resident: 2},
			{Tiling: Tiling{M: 32, N: 32, K: 8, ItemM: 2, ItemN: 2}, Resident: 3},
			{Tiling: Tiling{M: 16, N: 16, K: 8, ItemM: 2, ItemN: 2}, Resident: 8},
		},
		view.DoubleComplex: {
			{Tiling: Tiling{M: 32, N: 32, K: 8, ItemM: 2, ItemN: 2}, Resident: 2},
			{Tiling: Tiling{M: 16, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 8},
		},
	}),
}

var intelFloatTiles = []Tile{
	{Tiling: Tiling{M: 128, N: 64, K: 8, ItemM: 8, ItemN: 4}, Resident: 2},
	{Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 3},
	{Tiling: Tiling{M: 32, N: 32, K: 8, ItemM: 4, ItemN: 4}, Resident: 8},
}
