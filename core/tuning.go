package core

import (
	"errors"
	"fmt"

	"clblas/core/cl"
)

// Tiling is the tunable part of a product: how the portable gemm kernel cuts up its work.
//
// In the GPU shape a group takes M x N of C, K of the depth at a time, and an item ItemM x ItemN.
// It is the largest tile; smaller problems get smaller ones. In the CPU shape M x K reals of A are
// packed at a time, a micro-tile is ItemM vectors by ItemN columns, and N bounds the columns of B
// that are in hand at once.
type Tiling struct{ M, N, K, ItemM, ItemN int64 }

// Tuning holds a Tiling for each Precision.
type Tuning [precisions]Tiling

// Choice describes what the library would do on a device, with the present environment and profile.
type Choice struct {
	Shape     string   // "gpu" or "cpu"
	Vendor    []string // the vendor paths in use
	Tuning    Tuning
	Defaults  Tuning
	Workspace int64 // the cap, in bytes

	traits traits
}

// Describe returns the choice for a device.
func Describe(info cl.DeviceInfo) Choice {
	s := currentSettings()
	t := traitsOf(info, s)
	choice := Choice{Shape: t.shape(), Tuning: t.tuning, Defaults: t.defaultTuning(), traits: t}
	choice.Workspace, _ = t.workspaceLimits(s)
	if t.ptx {
		choice.Vendor = append(choice.Vendor, "chained trsv", "fused reductions")
	}
	if t.packedTiles[Half].kernel != nil {
		choice.Vendor = append(choice.Vendor, "D and Z level 3 on mma", "H gemm on mma and wgmma")
		if GetMathMode() != MathStrict {
			choice.Vendor = append(choice.Vendor, "S and C level 3 as three bf16 terms on wgmma")
		}
	}
	return choice
}

func (t *traits) shape() string { return choose(t.cpu, "cpu", "gpu") }

// Check says why the device cannot use a tiling, if it cannot.
func (c *Choice) Check(p Precision, b Tiling) error { return c.traits.checkTiling(p, b) }

// Candidates lists the tilings worth trying on the device.
func (c *Choice) Candidates(p Precision) []Tiling {
	var list []Tiling
	add := func(b Tiling) {
		if c.Check(p, b) == nil {
			list = append(list, b)
		}
	}
	if t := &c.traits; t.cpu {
		for _, item := range [][2]int64{{2, 6}, {3, 4}, {2, 4}, {2, 8}, {2, 12}, {3, 8}, {4, 6}} {
			for _, k := range []int64{256, 128, 384, 512} {
				add(t.cpuTiling(p, k, item[0], item[1], 1))
				add(t.cpuTiling(p, k, item[0], item[1], 2))
			}
		}
		return list
	}
	for _, size := range [][2]int64{{128, 128}, {128, 64}, {64, 64}, {256, 128}, {64, 128}, {64, 32}, {32, 32}} {
		for _, item := range [][2]int64{{8, 8}, {8, 4}, {4, 4}, {16, 8}, {4, 8}, {4, 2}} {
			for _, k := range []int64{16, 8, 32} {
				add(Tiling{size[0], size[1], k, item[0], item[1]})
			}
		}
	}
	return list
}

// defaultTuning follows from the device's limits alone.
func (t *traits) defaultTuning() (tuning Tuning) {
	for p := range precisions {
		if t.cpu { // 12 sums suit 16 vector registers, and 24 the 32 that come with 64-byte vectors
			wide := t.FloatLanes >= 16
			tuning[p] = t.cpuTiling(p, 256, choose[int64](wide, 3, 2), choose[int64](wide, 8, 6), 1)
			continue
		}
		for _, candidate := range portableTiles[p] {
			tuning[p] = candidate.Tiling
			if t.checkTiling(p, candidate.Tiling) == nil && (t.hasManyRegisters() || candidate.registers == 0) {
				break
			}
		}
	}
	return tuning
}

// hasManyRegisters says whether an item can keep 64 sums. That holds for NVIDIA and AMD; other GPUs
// have fewer registers to an item, and start from tiles of 16 sums.
func (t *traits) hasManyRegisters() bool {
	const nvidia, amd = 0x10DE, 0x1002
	return t.VendorID == nvidia || t.VendorID == amd || t.Type&cl.CPU != 0
}

// cpuTiling sizes the block of A to a fraction of local memory, which CPU drivers size by the L2 cache.
func (t *traits) cpuTiling(p Precision, k, vectors, columns, divisor int64) Tiling {
	budget := min(int64(t.LocalMemory)/2, 512<<10) / divisor / choose[int64](p == Half, 2, 1)
	sliver := vectors * t.span(p)
	for k > 16 && (4*sliver*p.scalarSize()*k > budget) {
		k /= 2
	}
	b := Tiling{max(1, budget/(k*p.scalarSize())/sliver) * sliver, 16 * columns, k, vectors, columns}
	for b.N > columns && t.checkTiling(p, b) != nil {
		b.N /= 2
	}
	return b
}

func (t *traits) checkTiling(p Precision, b Tiling) error {
	if min(b.M, b.N, b.K, b.ItemM, b.ItemN) < 1 || max(b.M, b.N, b.K) > 4096 || b.ItemM > 16 || b.ItemN > 16 {
		return errors.New("a tile's sizes must be from 1 to 4096, and an item's from 1 to 16")
	}
	local, err := choose(t.cpu, cpuNeeds, gpuNeeds)(t, p, b)
	if err == nil && local > int64(t.LocalMemory) {
		err = fmt.Errorf("it needs %d bytes of local memory, and the device has %d", local, t.LocalMemory)
	}
	return err
}

// cpuNeeds and gpuNeeds check what each kernel assumes, and return the local memory that it takes.

func cpuNeeds(t *traits, p Precision, b Tiling) (int64, error) {
	if b.M%(b.ItemM*t.span(p)) != 0 || b.N%b.ItemN != 0 || b.K%16 != 0 || b.ItemM*b.ItemN > 32 {
		return 0, errors.New("the sizes M and N must be whole micro-tiles of at most 32 vectors, and K a multiple of 16")
	}
	blockA, blockB := b.M*b.K*p.scalarSize(), min(8*b.ItemN, b.N)*(b.K+16)*p.realSize()
	return blockA + blockB + b.M*choose(p == Half, b.N, 1)*p.scalarSize() + 256, nil
}

func gpuNeeds(t *traits, p Precision, b Tiling) (int64, error) {
	for _, size := range [...]int64{b.M, b.N, b.K, b.ItemM, b.ItemN} {
		if size != floorPowerOfTwo(size) {
			return 0, errors.New("every size must be a power of two")
		}
	}
	span, group := t.span(p), b.M*b.N/(b.ItemM*b.ItemN)
	switch {
	case min(b.ItemM, b.ItemN) < span || b.K < 2*span || b.K > 64 || b.M < b.ItemM || b.N < b.ItemN:
		return 0, fmt.Errorf("an item must take at least %d x %d, within the tile, and K be from %d to 64", span, span, 2*span)
	case group < 32 || group > t.group:
		return 0, fmt.Errorf("its group of %d items must be from 32 to %d", group, t.group)
	case b.ItemM*b.ItemN*p.scalarSize() > 512:
		return 0, errors.New("an item's sums must fit 512 bytes")
	}
	return 2 * b.K * (b.M + b.N + 2*span) * p.scalarSize(), nil
}
