package arch

import (
	"clblas/core/cl"
	"clblas/core/view"
)

const nvidiaID = 0x10DE

var (
	nvidiaRegisters = Registers{
		PerUnit: 64 << 10, Symv: 80, Triangle: 128,
		Gemv: [view.Types]int64{view.Single: 80, view.Double: 80, view.Complex: 80, view.DoubleComplex: 128, view.Half: 80},
	}
	nvidiaCompiler = Compiler{RegisterOption: "-cl-nv-maxrregcount", RegisterExtension: "cl_nv_compiler_options", MisreportsGroups: true}
	hopperCosts    = Costs{Launch: 5000, CacheLatency: 350, MemoryLatency: 750, MemoryRate: 20, CachePerUnit: 128 << 10}
)

func (c Compiler) targeting(target, special string) Compiler {
	c.Target, c.SpecialTarget = target, special
	return c
}

// Hopper is NVIDIA's compute capability 9.0. Its costs are those of an H100.
var Hopper = Family{
	Name:            "NVIDIA Hopper",
	Matches:         func(d *cl.DeviceInfo) bool { return d.Capability == 90 },
	Group:           256,
	ItemsPerUnit:    2048,
	Registers:       nvidiaRegisters,
	Compiler:        nvidiaCompiler.targeting("sm_90", "sm_90a"),
	GroupsCooperate: true,
	Costs:           hopperCosts,
	Tiles:           portableTiles,
	VendorTiles:     hopperTiles,
	VendorPaths:     []string{"chained trsv", "fused sums in levels 1 and 2", "D and Z level 3 on mma", "H gemm on mma and wgmma"},
	SplitPath:       "S and C level 3 as three bf16 terms on wgmma",
}

// Volta is NVIDIA's other GPUs from compute capability 7.0 on.
var Volta = Family{
	Name:            "NVIDIA Volta or later",
	Matches:         func(d *cl.DeviceInfo) bool { return d.Capability >= 70 },
	Group:           256,
	ItemsPerUnit:    2048,
	Registers:       nvidiaRegisters,
	Compiler:        nvidiaCompiler.targeting("sm_70", ""),
	GroupsCooperate: true,
	Costs:           hopperCosts,
	Tiles:           portableTiles,
	VendorPaths:     []string{"chained trsv", "fused sums in levels 1 and 2"},
}

var olderNVIDIA = Family{
	Name:         "NVIDIA before Volta",
	Matches:      func(d *cl.DeviceInfo) bool { return d.VendorID == nvidiaID },
	Group:        256,
	ItemsPerUnit: 2048,
	Registers:    nvidiaRegisters,
	Compiler:     nvidiaCompiler,
	Costs:        hopperCosts,
	Tiles:        portableTiles,
}

var hopperTiles = [view.Types][]Tile{
	view.Double: {
		{Kernel: MMA, Tiling: Tiling{M: 128, N: 128, K: 16, ItemM: 64, ItemN: 32}, Stages: 4, Resident: 1,
			Cost: TileCost{Rate: 235, Alone: 235, Overhead: 5500}},
		{Kernel: MMA, Tiling: Tiling{M: 128, N: 64, K: 16, ItemM: 32, ItemN: 32}, Stages: 4, Resident: 1,
			Cost: TileCost{Rate: 225, Alone: 225, Overhead: 3500}},
		{Kernel: MMA, Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 32, ItemN: 32}, Stages: 4, Resident: 2,
			Cost: TileCost{Rate: 215, Alone: 170, Overhead: 2800}},
		{Kernel: MMA, Tiling: Tiling{M: 64, N: 32, K: 16, ItemM: 32, ItemN: 16}, Stages: 4, Resident: 4,
			Cost: TileCost{Rate: 163, Alone: 153, Overhead: 2500}},
		{Kernel: MMA, Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 16, ItemN: 16}, Stages: 4, Resident: 5,
			Cost: TileCost{Rate: 121, Alone: 110, Overhead: 1500}},
	},
	view.Half: {
		{Kernel: Split, Tiling: Tiling{M: 128, N: 256, K: 64}, Stages: 4, Resident: 1,
			Cost: TileCost{Rate: 2700, Alone: 2700, Overhead: 9000}},
		{Kernel: MMA, Tiling: Tiling{M: 128, N: 256, K: 64, ItemM: 64, ItemN: 64}, Stages: 3, Resident: 1,
			Cost: TileCost{Rate: 1750, Alone: 1750, Overhead: 11000}},
		{Kernel: MMA, Tiling: Tiling{M: 128, N: 64, K: 64, ItemM: 32, ItemN: 32}, Stages: 4, Resident: 1,
			Cost: TileCost{Rate: 850, Alone: 850, Overhead: 2500}},
		{Kernel: MMA, Tiling: Tiling{M: 64, N: 64, K: 64, ItemM: 32, ItemN: 32}, Stages: 4, Resident: 2,
			Cost: TileCost{Rate: 660, Alone: 660, Overhead: 2000}},
		{Kernel: MMA, Tiling: Tiling{M: 32, N: 32, K: 32, ItemM: 16, ItemN: 16}, Stages: 4, Resident: 8,
			Cost: TileCost{Rate: 300, Alone: 200, Overhead: 1200}},
	},
	view.DoubleComplex: {
		{Kernel: MMA, Tiling: Tiling{M: 64, N: 128, K: 16, ItemM: 32, ItemN: 32}, Stages: 3, Resident: 1,
			Cost: TileCost{Rate: 59, Alone: 59, Overhead: 5500}},
		{Kernel: MMA, Tiling: Tiling{M: 32, N: 64, K: 8, ItemM: 16, ItemN: 32}, Stages: 4, Resident: 3,
			Cost: TileCost{Rate: 55, Alone: 49, Overhead: 3500}},
		{Kernel: MMA, Tiling: Tiling{M: 32, N: 32, K: 8, ItemM: 16, ItemN: 16}, Stages: 4, Resident: 4,
			Cost: TileCost{Rate: 49, Alone: 42, Overhead: 2500}},
	},
	view.Single: {
		{Kernel: Split, Tiling: Tiling{M: 128, N: 128, K: 32}, Stages: 4, Resident: 1,
			Cost: TileCost{Rate: 530, Alone: 530, Overhead: 4000}},
	},
	view.Complex: {
		{Kernel: Split, Tiling: Tiling{M: 64, N: 128, K: 32}, Stages: 4, Resident: 1,
			Cost: TileCost{Rate: 132, Alone: 132, Overhead: 4000}},
	},
}
