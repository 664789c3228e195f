package arch

import (
	"slices"

	"clblas/core/cl"
	"clblas/core/view"
)

// The families that have no vendor kernels. No costs have been measured on them. They borrow those
// of an H100, of which only the proportions matter.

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

// The GPUs of Apple and Arm have fewer registers to a work-item than those of NVIDIA and AMD.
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

// withBorrowedCosts makes tiles the portable kernel's, with the costs of the H100's that are nearest in size.
func withBorrowedCosts(tiles [view.Types][]Tile) [view.Types][]Tile {
	for t := range view.Types {
		tiles[t] = slices.Clone(tiles[t])
		for i := range tiles[t] {
			tile := &tiles[t][i]
			tile.Kernel, tile.Cost = Portable, nearestInSize(portableTiles[t], tile.Tiling).Cost
		}
	}
	return tiles
}

// smallDirectTiles keeps the first direct tile of each type, whose work-items have four sums.
var smallDirectTiles = func() (tiles [view.Types][]Tile) {
	for t := range view.Types {
		tiles[t] = directTiles[t][:1]
	}
	return tiles
}()
