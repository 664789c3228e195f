// Package arch holds all that the library knows of hardware. A Family is one kind of hardware, and a
// Device is a family with the limits of one device, the user's settings and the user's profile.
package arch

import (
	"fmt"

	"clblas/core/cl"
	"clblas/core/view"
)

// Family describes one kind of hardware.
type Family struct {
	Name    string
	Matches func(*cl.DeviceInfo) bool

	Group        int64 // the usual work-items of a group, in the GPU shape
	ItemsPerUnit int64 // the work-items that it takes to fill a compute unit
	CachePerUnit int64 // the bytes of the last-level cache that repeated calls can count on, for each compute unit
	Registers    Registers
	Compiler     Compiler

	// HasRun says that the library's tests have passed on the family. If not, each vendor program is
	// compared with the portable kernels on the device, before its first use.
	HasRun bool

	// GroupsCooperate says that the groups of a launch can fence memory and wait for one another.
	// OpenCL 1.2 does not promise that, so kernels that rely on it are vendor kernels.
	GroupsCooperate bool
	// TallDoubleMMA says that the matrix units multiply 16 rows of doubles in one instruction, and quickly.
	TallDoubleMMA bool

	// `clblas fit` measures the Costs, and the Cost of each tile.
	Costs Costs
	// Tiles lists the portable gemm's tiles for each type, largest first. The last suits any device.
	Tiles [view.Types][]Tile
	// DirectTiles lists those for batches of tiny products. There M and N only give the size of a group.
	DirectTiles [view.Types][]Tile
	// VendorTiles lists the tiles of the vendor kernels.
	VendorTiles [view.Types][]Tile
	// ByteTiles lists those of the vendor's byte product, for products by residues.
	ByteTiles []Tile
	// SlowDoubles says that residues are so much the faster that estimated costs are enough to choose them.
	SlowDoubles bool
	// VendorPaths says in words what the vendor kernels do, and SplitPath what strict math turns off.
	VendorPaths []string
	SplitPath   string
}

// Registers has the limits for a work-item of the kernels that a compiler judges badly by itself.
type Registers struct {
	PerUnit int64 // those that the work-items of a compute unit share
	// With fewer, the loads of gemv wait for one another.
	Gemv [view.Types]int64
	// With more, fewer groups of symv fit a compute unit.
	Symv int64
	// SymvPatch is the bytes of A that a work-item of symv can hold at a time, or 0 for the usual number.
	SymvPatch [view.Types]int64
	// With more, only one group of the triangular leaf fits a compute unit.
	Triangle int64
	// A wide panel of Cholesky is quickest with all that there are, and a batch with two groups on a compute unit.
	Cholesky, CholeskyBatch int64
}

// Compiler says how programs are built.
type Compiler struct {
	// RegisterOption limits a work-item's registers, if the device has the RegisterExtension.
	RegisterOption, RegisterExtension string
	// MisreportsGroups says that the driver gives every kernel the same largest group, whatever is true.
	MisreportsGroups bool
	// Target is the target of the PTX that the driver makes, and SpecialTarget the one that has the
	// family's own instructions.
	Target, SpecialTarget string
	// TensorMapDriver is the first version of the driver that writes tensor maps as PTX now defines them.
	TensorMapDriver int
}

// Costs is the machine that the planner's model assumes. Times are in nanoseconds, and rates in bytes
// a nanosecond for one compute unit.
type Costs struct {
	Launch float64 // for the host to enqueue a kernel
	Start  float64 // for the device to begin and end one

	CacheLatency, MemoryLatency float64
	CacheRate, MemoryRate       float64 // of a product, when all units are at work
	Straddle                    float64 // the bytes that are wasted by a run which does not begin with a line of the cache
	PassRate                    float64 // the same of a kernel that only moves data

	Merge     float64 // for one level of the tree that adds up the splits of K
	MergeRate float64 // at which one group reads their sums
	General   float64 // how many times slower an operand is that must be read element by element
}

// Kernel names the gemm kernel that a tile is for.
type Kernel string

// The kernels that have tiles.
const (
	Portable Kernel = "gemm"
	Direct   Kernel = "gemm_direct"
	TMA      Kernel = "gemm_tma"
	MMA      Kernel = "gemm_mma"
	Split    Kernel = "gemm_split"
	SplitMMA Kernel = "gemm_split_mma"

	Bytes      Kernel = "gemm_bytes"
	BytesMMA   Kernel = "gemm_bytes_mma"
	BytesWGMMA Kernel = "gemm_bytes_wgmma"
)

// The kernels that multiply bf16 terms, and those that multiply residues.
var (
	SplitKernels = []Kernel{Split, SplitMMA}
	ByteKernels  = []Kernel{BytesWGMMA, BytesMMA, Bytes}
)

// Tile is one way for a GPU to cut up a product.
type Tile struct {
	Kernel    Kernel
	Tiling          // In a vendor kernel, ItemM by ItemN is the part that a warp takes.
	Stages    int64 // of the pipeline, in a vendor kernel
	StoredM   int64 // the rows that gemm_mma stores at a time, if local memory cannot hold them all
	Registers int64 // the most that a work-item may use; 0 leaves that to the compiler
	Resident  int64 // the groups that a compute unit holds at once
	StandsIn  bool  // for the kernel's other tiles, until those are worth compiling
	Cost      TileCost
}

// TileCost is what the planner's model knows of a tile.
type TileCost struct {
	Rate      float64 // the multiplications in a nanosecond, of a compute unit that is full
	Alone     float64 // the same of a group that has the unit to itself
	Unaligned float64 // how many times slower both are with unaligned operands

	Store, UnalignedStore float64 // the nanoseconds for which a group's start and its store keep the unit busy
	Latency               float64 // and those for which they only wait
}

// String names the tile, as in "64x64x16/32x32/3".
func (t *Tile) String() string {
	return fmt.Sprintf("%dx%dx%d/%dx%d/%d", t.M, t.N, t.K, t.ItemM, t.ItemN, t.Stages)
}

// Name tells the tile from all others of its type, as in "gemm_mma 64x64x16/32x32/3".
func (t *Tile) Name() string { return fmt.Sprint(t.Kernel, " ", t) }

// Group returns the work-items that hold a tile's sums.
func (t *Tile) Group() int64 {
	holders := t.M * t.N / (t.ItemM * t.ItemN)
	if t.Kernel == Portable || t.Kernel == Direct {
		return holders
	}
	return 32 * holders
}

// Families lists the families. A device belongs to the first that matches it.
var Families = []*Family{&Hopper, a100, ampere, ada, b200, blackwell, &Volta, &olderNVIDIA, &rdna, &gcn, &intel, &processor, &unknownGPU}
