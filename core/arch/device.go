package arch

import (
	"slices"
	"strconv"
	"strings"

	"clblas/core/arith"
	"clblas/core/cl"
	"clblas/core/settings"
	"clblas/core/view"
)

// Device is what the routines need to know of a device. It holds no OpenCL object, and does not change.
type Device struct {
	Info   cl.DeviceInfo
	Family *Family

	CPU    bool  // Kernels take the CPU shape: one work-item to a group, and explicit vectors.
	Vendor bool  // The family's vendor kernels may be used.
	Units  int64 // compute units, each with its own local memory
	Group  int64 // the usual work-items of a group

	TakesResidues bool // A product goes by residues wherever it can, whatever that costs.
	ShunsResidues bool // It never does.

	Workspace    int64 // the most bytes of workspace in all
	LargestBlock int64 // and in one buffer, which is at most half, so that one call cannot starve the rest

	Tuning, Defaults Tuning
	Costs            [view.Types]*Costs // the family's, which must not be changed, or the profile's
	Measured         [view.Types]bool   // The costs, with those of the tiles, are the profile's.
	Tiles            [view.Types][]Tile // that a GPU can run: the vendor's, the tuned one and the smaller ones

	ProfilePath string
	ProfileErr  error // why the profile is not in use: fs.ErrNotExist, or what is wrong with it
}

// LeastGPUGroup is the smallest group that the GPU shape works in. A device that allows less, or
// has too little local memory, gets the CPU shape.
const LeastGPUGroup = 64

const leastGPULocalMemory = 16 << 10

// mostWorkspace bounds the default cap. One buffer of half that holds the residues of a dgemm of order 8192.
const mostWorkspace = 8 << 30

// Describe works out how the library uses a device.
func Describe(info cl.DeviceInfo, s *settings.Settings) *Device {
	if s.Capability != 0 && info.Capability >= 80 { // From there on, a card has the instructions of the others.
		info.Capability = s.Capability
	}
	family := Families[slices.IndexFunc(Families, func(f *Family) bool { return f.Matches(&info) })]
	d := &Device{Info: info, Family: family, CPU: takesCPUShape(&info, s), Units: int64(info.Cores()), Group: 1}
	if !d.CPU {
		d.Group = min(family.Group, arith.FloorPow2(int64(info.MaxGroup)))
		d.Vendor = !s.Portable && d.Group == family.Group
		d.TakesResidues, d.ShunsResidues = s.Residues, s.NoResidues
	}
	if d.Workspace = s.WorkspaceBytes; d.Workspace < 0 {
		d.Workspace = min(mostWorkspace, arith.FloorPow2(int64(info.GlobalMemory/8)))
	}
	d.LargestBlock = arith.FloorPow2(min(d.Workspace/2, int64(info.MaxAllocation)))
	d.Defaults = d.defaultTuning()
	d.readProfile(s)
	return d
}

// ForTrial describes the device as the trial of a vendor program sees it, with or without vendor kernels.
// Its problems are cut up alike on any card, and gemm has only its smallest portable tile.
func (d *Device) ForTrial(vendor bool) *Device {
	trial := *d
	trial.Vendor, trial.Units, trial.Workspace, trial.LargestBlock = vendor, 64, 128<<20, 64<<20
	for t, listed := range d.Family.Tiles {
		trial.Tiles[t] = listed[len(listed)-1:]
	}
	return &trial
}

func takesCPUShape(info *cl.DeviceInfo, s *settings.Settings) bool {
	switch {
	case info.MaxGroup < LeastGPUGroup || info.LocalMemory < leastGPULocalMemory:
		return true
	case s.Shape != "":
		return s.Shape == "cpu"
	}
	return info.Type&cl.CPU != 0 && info.Type&cl.GPU == 0
}

// Shape returns "cpu" or "gpu".
func (d *Device) Shape() string {
	if d.CPU {
		return "cpu"
	}
	return "gpu"
}

// Supports says whether the device can compute in a type.
func (d *Device) Supports(t view.Type) bool { return d.Info.FP64 || !t.IsDouble() }

// GroupsCooperate says whether kernels may rely on Family.GroupsCooperate.
func (d *Device) GroupsCooperate() bool { return d.Vendor && d.Family.GroupsCooperate }

// Items returns the work-items that it takes to fill a GPU.
func (d *Device) Items() int64 { return d.Units * d.Family.ItemsPerUnit }

// ResidentGroups returns the usual groups that a GPU runs at once, given their limit on registers, which may be 0.
func (d *Device) ResidentGroups(registers int64) int64 {
	items := d.Family.ItemsPerUnit
	if registers > 0 {
		items = min(items, d.Family.Registers.PerUnit/registers)
	}
	return d.Units * (items / d.Group)
}

// Cache returns the bytes of a GPU's last-level cache that a routine can count on.
func (d *Device) Cache() int64 { return d.Units * d.Family.CachePerUnit }

// LocalMemory returns the bytes that a group can have.
func (d *Device) LocalMemory() int64 { return int64(d.Info.LocalMemory) }

// Span returns the scalars in a kernel's vector, which is a CPU's native one, or 16 bytes.
func (d *Device) Span(t view.Type) int64 {
	bytes := int64(16)
	if d.CPU {
		bytes = arith.Clamp(4*arith.FloorPow2(int64(d.Info.FloatLanes)), 16, 64)
	}
	return bytes >> arith.Log2(t.Scalar().Size())
}

// VendorPaths says in words which vendor kernels are in use, and whether residues are.
func (d *Device) VendorPaths(strict bool) (paths []string) {
	if d.Vendor {
		paths = slices.Clone(d.Family.VendorPaths)
	}
	if d.Vendor && !strict && d.Family.SplitPath != "" {
		paths = append(paths, d.Family.SplitPath)
	}
	var letters []string
	for t := range view.Types {
		if d.HasResidues(t) {
			letters = append(letters, strings.ToUpper(t.String()))
		}
	}
	if !strict && letters != nil {
		paths = append(paths, strings.Join(letters, ", ")+" level 3 by residues, unless the math is strict")
	}
	return paths
}

func (d *Device) listTiles(t view.Type) (tiles []Tile) {
	if d.CPU {
		return nil
	}
	listed, tuned := d.Family.Tiles[t], d.tileLike(t, d.Tuning[t])
	tiles = append(tiles, tuned)
	for _, other := range listed {
		if other.M*other.N < tuned.M*tuned.N && d.Check(t, other.Tiling) == nil {
			tiles = append(tiles, other)
		}
	}
	// A driver may refuse a kernel its group, so there must be a tile with a small one.
	if smallest := listed[len(listed)-1]; len(tiles) == 1 && tuned.Group() > smallest.Group() {
		tiles = append(tiles, smallest)
	}
	if d.Group >= d.Family.DirectTiles[t][0].Group() {
		tiles = slices.Concat(d.Family.DirectTiles[t], tiles)
	}
	if d.Vendor {
		tiles = slices.Concat(d.Family.VendorTiles[t], tiles)
	}
	major, _, _ := strings.Cut(d.Info.Driver, ".")
	if version, _ := strconv.Atoi(major); version < d.Family.Compiler.TensorMapDriver {
		tiles = slices.DeleteFunc(tiles, func(tile Tile) bool { return tile.Kernel == TMA })
	}
	return append(tiles, d.byteTiles(t)...)
}

// tileLike gives a tiling the costs of the listed tile that is nearest in size. They serve until
// `clblas tune` has measured its own.
func (d *Device) tileLike(t view.Type, tiling Tiling) Tile {
	like := nearestInSize(d.Family.Tiles[t], tiling)
	if like.ItemM*like.ItemN != tiling.ItemM*tiling.ItemN {
		like.Registers = 0
	}
	like.Tiling = tiling
	return like
}

// nearestInSize returns the first of some tiles that is no larger than a tiling, or else the last.
func nearestInSize(tiles []Tile, tiling Tiling) Tile {
	if i := slices.IndexFunc(tiles, func(other Tile) bool { return other.M*other.N <= tiling.M*tiling.N }); i >= 0 {
		return tiles[i]
	}
	return tiles[len(tiles)-1]
}
