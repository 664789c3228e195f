package arch

import (
	"slices"

	"clblas/core/view"
	"clblas/kernels"
)

// The byte products' costs are estimates. So the planner is offered these tiles only where doubles are slow,
// or if the settings ask for residues.
var (
	plainByteTile = Tile{
		Kernel: Bytes, Tiling: Tiling{M: kernels.FlagM, N: kernels.FlagN, K: kernels.ResidueStage, ItemM: 2, ItemN: 2},
		Cost: TileCost{Rate: 30, Store: 1000},
	}
	hopperByteTile = Tile{
		Kernel: BytesWGMMA, Tiling: Tiling{M: kernels.FlagM, N: kernels.FlagN, K: kernels.ResidueStage, ItemM: 16, ItemN: kernels.FlagN},
		Stages: 4, Cost: TileCost{Rate: 6000, Store: 1500},
	}
	mmaByteTile = Tile{
		Kernel: BytesMMA, Tiling: Tiling{M: kernels.FlagM, N: kernels.FlagN, K: kernels.ResidueStage, ItemM: 64, ItemN: 64},
		Stages: 3, Cost: TileCost{Rate: 3200, Store: 2500},
	}
)

// byteTiles lists the tiles of the product by residues, the fastest first.
func (d *Device) byteTiles(t view.Type) (tiles []Tile) {
	if !t.IsDouble() || d.ShunsResidues {
		return nil
	}
	if d.Vendor && (d.TakesResidues || d.Family.SlowDoubles) {
		tiles = append(tiles, d.Family.ByteTiles...)
	}
	if d.TakesResidues {
		tiles = append(tiles, plainByteTile)
	}
	return tiles
}

// HasResidues says whether the planner may compute a type's products by residues.
func (d *Device) HasResidues(t view.Type) bool {
	return slices.ContainsFunc(d.Tiles[t], func(tile Tile) bool { return slices.Contains(ByteKernels, tile.Kernel) })
}
