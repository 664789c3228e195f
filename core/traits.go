package core

import (
	"slices"

	"clblas/core/cl"
)

// traits is what the routines need to know of a device. All of it follows from what the device
// reports, from the environment and from the user's profile.
type traits struct {
	cl.DeviceInfo
	cpu     bool  // kernels take the CPU shape: one item to a group, and explicit vectors
	ptx     bool  // vendor kernels for NVIDIA may be used
	units   int64 // compute units
	group   int64 // the usual size of a group
	spacing int64 // of a coarse kernel's groups; see kernels/scalar.cl

	tuning      Tuning
	tiles       [precisions][]tile
	packedTiles [precisions]tile
}

// itemsPerUnit is how many work-items it takes to fill a GPU's compute unit.
const itemsPerUnit = 2048

// The least that the GPU shape needs. A device with less gets the CPU shape.
const leastGPUGroup, leastGPULocalMemory = 64, 16 << 10

func traitsOf(info cl.DeviceInfo, s *settings) traits {
	t := traits{DeviceInfo: info, units: int64(info.Units), group: 1, spacing: 1}
	t.cpu = choose(s.shape == "", info.Type&cl.CPU != 0 && info.Type&cl.GPU == 0, s.shape == "cpu") ||
		info.MaxGroup < leastGPUGroup || info.LocalMemory < leastGPULocalMemory
	if !t.cpu {
		t.group = min(256, floorPowerOfTwo(int64(info.MaxGroup)))
		t.ptx = !s.portable && info.Capability >= 70 && t.group == 256
	} else if t.units > 1 {
		t.spacing = min(256, ceilPowerOfTwo(32*t.units))
	}
	t.setTuning(t.withProfile(t.defaultTuning(), s))
	return t
}

// span is the scalars in a kernel's vector: a CPU's native one, or 16 bytes.
func (t *traits) span(p Precision) int64 {
	bytes := int64(16)
	if t.cpu {
		bytes = clamp(4*floorPowerOfTwo(int64(t.FloatLanes)), 16, 64)
	}
	return bytes >> log2(p.scalarSize())
}

// setTuning lists the tiles: the vendor's, the tuned one, and the smaller portable ones that fit.
func (t *traits) setTuning(tuning Tuning) {
	t.tuning = tuning
	for p := range precisions {
		if t.cpu {
			continue
		}
		main := t.tileLike(p, tuning[p])
		t.tiles[p] = []tile{main}
		for _, other := range portableTiles[p] {
			if other.M*other.N < main.M*main.N && t.checkTiling(p, other.Tiling) == nil {
				t.tiles[p] = append(t.tiles[p], other)
			}
		}
		if smallest := portableTiles[p][len(portableTiles[p])-1]; main.group() > smallest.group() && len(t.tiles[p]) == 1 {
			t.tiles[p] = append(t.tiles[p], smallest)
		}
		if t.ptx && t.Capability == 90 {
			t.tiles[p], t.packedTiles[p] = slices.Concat(mmaTiles[p], t.tiles[p]), packedTiles[p]
		}
	}
}

// tileLike gives a tiling the figures of the listed tile that is nearest in size.
func (t *traits) tileLike(p Precision, b Tiling) tile {
	list := portableTiles[p]
	nearest := slices.IndexFunc(list, func(other tile) bool { return other.M*other.N <= b.M*b.N })
	like := list[choose(nearest < 0, len(list)-1, nearest)]
	if like.ItemM*like.ItemN != b.ItemM*b.ItemN {
		like.registers = 0
	}
	like.Tiling = b
	return like
}
