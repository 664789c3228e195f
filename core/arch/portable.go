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
	CachePerUnit: 128 << 10,
	Costs:        hopperCosts,
	Tiles:        portableTiles,
	DirectTiles:  directTiles,
}

// A processor needs these figures only when it is made to take the GPU shape, for a test.
var processor = Family{
	Name:         "CPU",
	Matches:      func(d *cl.DeviceInfo) bool { return d.Type&cl.CPU != 0 },
	Group:        256,
	ItemsPerUnit: 2048,
	CachePerUnit: 128 << 10,
	Costs:        hopperCosts,
	Tiles:        portableTiles,
	DirectTiles:  directTiles,
}

// The GPUs of Intel, Apple and Arm have fewer registers to a work-item than those of NVIDIA and AMD.
var unknownGPU = Family{
	Name:         "other GPU",
	Matches:      func(*cl.DeviceInfo) bool { return true },
	Group:        256,
	ItemsPerUnit: 2048,
	CachePerUnit: 128 << 10,
	Costs:        hopperCosts,
	Tiles:        withFewSums(portableTiles),
	DirectTiles:  directTiles,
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
