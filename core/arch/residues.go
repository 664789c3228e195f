package arch

import (
	"slices"

	"clblas/core/view"
	"clblas/kernels"
)

// Only the H100's costs agree with measured times. On another card the planner is offered these tiles if its doubles are slow,
// if `clblas tune` has measured them, or if the settings ask for residues.
var (
	plainByteTile = Tile{
		Kernel: Bytes, Tiling: Tiling{M: kernels.FlagM, N: kernels.FlagN, K: kernels.ResidueStage, ItemM: 2, ItemN: 2},
		Cost: byteCost(30, 1000),
	}
	hopperByteTile = Tile{
		Kernel: BytesWGMMA, Tiling: Tiling{M: kernels.FlagM, N: kernels.FlagN, K: kernels.ResidueStage, ItemM: 16, ItemN: kernels.FlagN},
		Stages: 4, Cost: byteCost(6000, 1500),
	}
	mmaByteTile = Tile{
		Kernel: BytesMMA, Tiling: Tiling{M: kernels.FlagM, N: kernels.FlagN, K: kernels.ResidueStage, ItemM: 64, ItemN: 64},
		Stages: 3, Cost: byteCost(3200, 2500),
	}
)

// byteCost fills in the figures that the model of residues has no use for.
func byteCost(rate, store float64) TileCost {
	return TileCost{Rate: rate, Alone: rate, Unaligned: 1, Store: store, UnalignedStore: store, Latency: 1}
}

// byteTiles lists the tiles of the product by residues, the fastest first.
func (d *Device) byteTiles(t view.Type) (tiles []Tile) {
	if d.TakesResidues || d.Family.HasRun || d.Family.SlowDoubles {
		tiles = append(tiles, d.vendorByteTiles(t)...)
	}
	if d.TakesResidues && d.suitsResidues(t) {
		tiles = append(tiles, plainByteTile)
	}
	return tiles
}

func (d *Device) vendorByteTiles(t view.Type) []Tile {
	if !d.Vendor || d.ShunsResidues || !d.suitsResidues(t) {
		return nil
	}
	return d.Family.ByteTiles
}

// suitsResidues allows for the passes, which compute in double whatever the type.
func (d *Device) suitsResidues(t view.Type) bool {
	return t.IsDouble() || t != view.Half && d.Info.FP64 && !d.Family.SlowDoubles
}

// HasResidues says whether the planner may compute a type's products by residues.
func (d *Device) HasResidues(t view.Type) bool {
	return slices.ContainsFunc(d.Tiles[t], func(tile Tile) bool { return slices.Contains(ByteKernels, tile.Kernel) })
}
