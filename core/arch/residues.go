package arch

import (
	"clblas/core/view"
	"clblas/kernels"
)

// The byte products' costs are estimates, which `clblas fit` has yet to replace. So the planner is offered
// these tiles only if the settings ask for residues.
var (
	plainByteTile = Tile{
		Kernel: Bytes, Tiling: Tiling{M: kernels.FlagM, N: kernels.FlagN, K: kernels.ResidueStage, ItemM: 2, ItemN: 2},
		Cost: TileCost{Rate: 30, Store: 1000},
	}
	hopperByteTile = Tile{
		Kernel: BytesWGMMA, Tiling: Tiling{M: kernels.FlagM, N: kernels.FlagN, K: kernels.ResidueStage, ItemM: 16, ItemN: kernels.FlagN},
		Stages: 4, Cost: TileCost{Rate: 6000, Store: 1500},
	}
)

// byteTiles lists the tiles of the product by residues, the fastest first.
func (d *Device) byteTiles(t view.Type) (tiles []Tile) {
	if !d.TakesResidues || !t.IsDouble() {
		return nil
	}
	if d.Vendor {
		tiles = append(tiles, d.Family.ByteTiles...)
	}
	return append(tiles, plainByteTile)
}
