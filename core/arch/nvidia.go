package arch

import (
	"clblas/core/cl"
	"clblas/core/view"
)

const nvidiaID = 0x10DE

var (
	nvidiaRegisters = Registers{
		PerUnit: 64 << 10, Symv: 80, Triangle: 128, Cholesky: 255, CholeskyBatch: 128,
		Gemv: [view.Types]int64{view.Single: 80, view.Double: 80, view.Complex: 80, view.DoubleComplex: 128, view.Half: 80},
	}
	nvidiaCompiler = Compiler{
		RegisterOption: "-cl-nv-maxrregcount", RegisterExtension: "cl_nv_compiler_options",
		MisreportsGroups: true, TensorMapDriver: 555,
	}
)

func cooperativePaths() []string {
	return []string{"chained trsv", "fused sums in levels 1 and 2", "panels of Cholesky, LU and QR in one launch"}
}

func (c Compiler) targeting(target, special string) Compiler {
	c.Target, c.SpecialTarget = target, special
	return c
}

// Hopper is NVIDIA's compute capability 9.0. Its costs are those of an H100.
var Hopper = Family{
	Name:            "NVIDIA Hopper",
	Matches:         func(d *cl.DeviceInfo) bool { return d.Capability == 90 },
	HasRun:          true,
	Group:           256,
	ItemsPerUnit:    2048,
	CachePerUnit:    128 << 10,
	Registers:       nvidiaRegisters,
	Compiler:        nvidiaCompiler.targeting("sm_90", "sm_90a"),
	GroupsCooperate: true,
	TallDoubleMMA:   true,
	Costs:           hopperCosts,
	Tiles:           portableTiles,
	DirectTiles:     directTiles,
	VendorTiles:     hopperTiles,
	ByteTiles:       []Tile{hopperByteTile},
	VendorPaths:     append(cooperativePaths(), "S, D, C and Z level 3 on the double-precision mma", "H gemm on mma and wgmma"),
	SplitPath:       "S and C level 3 as three bf16 terms on wgmma, unless the math is strict",
}

// Volta is NVIDIA's compute capabilities 7.0 to 7.5.
var Volta = Family{
	Name:            "NVIDIA Volta or Turing",
	Matches:         func(d *cl.DeviceInfo) bool { return d.Capability >= 70 },
	Group:           256,
	ItemsPerUnit:    2048,
	CachePerUnit:    128 << 10,
	Registers:       nvidiaRegisters,
	Compiler:        nvidiaCompiler.targeting("sm_70", ""),
	GroupsCooperate: true,
	Costs:           hopperCosts,
	Tiles:           portableTiles,
	DirectTiles:     directTiles,
	VendorPaths:     cooperativePaths(),
}

var olderNVIDIA = Family{
	Name:         "NVIDIA before Volta",
	Matches:      func(d *cl.DeviceInfo) bool { return d.VendorID == nvidiaID },
	Group:        256,
	ItemsPerUnit: 2048,
	CachePerUnit: 128 << 10,
	Registers:    nvidiaRegisters,
	Compiler:     nvidiaCompiler,
	Costs:        hopperCosts,
	Tiles:        portableTiles,
	DirectTiles:  directTiles,
}
