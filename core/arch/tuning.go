package arch

import (
	"errors"
	"fmt"

	"clblas/core/arith"
	"clblas/core/view"
)

// Tiling says how a gemm kernel cuts up its work. That of the portable kernel can be tuned.
//
// In the GPU shape a group takes M x N of C, with K of the inner dimension at a time, and a work-item
// takes ItemM x ItemN. The tuned tile is the largest; smaller problems get smaller ones.
//
// In the CPU shape M x K reals of A are packed at a time, a micro-tile is ItemM vectors by ItemN
// columns, and N bounds the columns of B that are in hand at once.
type Tiling struct{ M, N, K, ItemM, ItemN int64 }

// Tuning holds a Tiling for each type.
type Tuning [view.Types]Tiling

// Candidates lists the tilings that are worth trying on the device.
func (d *Device) Candidates(t view.Type) (list []Tiling) {
	add := func(tiling Tiling) {
		if d.Check(t, tiling) == nil {
			list = append(list, tiling)
		}
	}
	if d.CPU {
		for _, item := range [][2]int64{{2, 6}, {3, 4}, {2, 4}, {2, 8}, {2, 12}, {3, 8}, {4, 6}} {
			for _, k := range []int64{256, 128, 384, 512} {
				add(d.cpuTiling(t, k, item[0], item[1], 1))
				add(d.cpuTiling(t, k, item[0], item[1], 2))
			}
		}
		return list
	}
	for _, size := range [][2]int64{{128, 128}, {128, 64}, {64, 64}, {256, 128}, {64, 128}, {64, 32}, {32, 32}} {
		for _, item := range [][2]int64{{8, 8}, {8, 4}, {4, 4}, {16, 8}, {4, 8}, {4, 2}} {
			for _, k := range []int64{16, 8, 32} {
				add(Tiling{M: size[0], N: size[1], K: k, ItemM: item[0], ItemN: item[1]})
			}
		}
	}
	return list
}

// defaultTuning follows from the family and the device's limits alone.
func (d *Device) defaultTuning() (tuning Tuning) {
	for t := range view.Types {
		switch {
		case d.CPU && d.Info.FloatLanes >= 16: // 64-byte vectors come with 32 registers, which hold 24 sums.
			tuning[t] = d.cpuTiling(t, 256, 3, 8, 1)
		case d.CPU: // 16 registers hold 12.
			tuning[t] = d.cpuTiling(t, 256, 2, 6, 1)
		default:
			for _, tile := range d.Family.Tiles[t] {
				if tuning[t] = tile.Tiling; d.Check(t, tile.Tiling) == nil {
					break
				}
			}
		}
	}
	return tuning
}

// cpuTiling sizes the block of A to a fraction of local memory, which CPU drivers size by the L2 cache.
func (d *Device) cpuTiling(t view.Type, k, vectors, columns, divisor int64) Tiling {
	budget, size := min(d.LocalMemory()/2, 512<<10)/divisor, t.Scalar().Size()
	if t == view.Half { // Its sums need room too.
		budget /= 2
	}
	microRows := vectors * d.Span(t)
	for k > 16 && 4*microRows*size*k > budget {
		k /= 2
	}
	tiling := Tiling{M: max(1, budget/(k*size)/microRows) * microRows, N: 16 * columns, K: k, ItemM: vectors, ItemN: columns}
	for tiling.N > columns && d.Check(t, tiling) != nil {
		tiling.N /= 2
	}
	return tiling
}

// Check says why the device cannot run the portable gemm with a tiling, if it cannot.
func (d *Device) Check(t view.Type, b Tiling) error {
	if min(b.M, b.N, b.K, b.ItemM, b.ItemN) < 1 || max(b.M, b.N, b.K) > 4096 || b.ItemM > 16 || b.ItemN > 16 {
		return errors.New("a tile's sizes must be from 1 to 4096, and an item's from 1 to 16")
	}
	needs := d.gpuNeeds
	if d.CPU {
		needs = d.cpuNeeds
	}
	local, err := needs(t, b)
	if err == nil && local > d.LocalMemory() {
		err = fmt.Errorf("it needs %d bytes of local memory, and the device has %d", local, d.LocalMemory())
	}
	return err
}

// cpuNeeds and gpuNeeds check what each kernel assumes, and return the local memory that it takes.

func (d *Device) cpuNeeds(t view.Type, b Tiling) (int64, error) {
	if b.M%(b.ItemM*d.Span(t)) != 0 || b.N%b.ItemN != 0 || b.K%16 != 0 || b.ItemM*b.ItemN > 32 {
		return 0, errors.New("the sizes M and N must be whole micro-tiles of at most 32 vectors, and K a multiple of 16")
	}
	size := t.Scalar().Size()
	blockA, blockB, sums := b.M*b.K*size, min(8*b.ItemN, b.N)*(b.K+16)*t.Real().Size(), b.M*size
	if t == view.Half {
		sums *= b.N
	}
	return blockA + blockB + sums + 256, nil
}

func (d *Device) gpuNeeds(t view.Type, b Tiling) (int64, error) {
	for _, size := range [...]int64{b.M, b.N, b.K, b.ItemM, b.ItemN} {
		if size != arith.FloorPow2(size) {
			return 0, errors.New("every size must be a power of two")
		}
	}
	span, group, size := d.Span(t), b.M*b.N/(b.ItemM*b.ItemN), t.Scalar().Size()
	switch {
	case min(b.ItemM, b.ItemN) < span || b.K < 2*span || b.K > 64 || b.M < b.ItemM || b.N < b.ItemN:
		return 0, fmt.Errorf("an item must take at least %d x %d, within the tile, and K be from %d to 64", span, span, 2*span)
	case group < 32 || group > d.Group:
		return 0, fmt.Errorf("its group of %d items must be from 32 to %d", group, d.Group)
	case b.ItemM*b.ItemN*size > 512:
		return 0, errors.New("an item's sums must fit 512 bytes")
	}
	return 2 * b.K * (b.M + b.N + 2*span) * size, nil
}
