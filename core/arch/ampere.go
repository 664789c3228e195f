package arch

import (
	"slices"

	"clblas/core/cl"
	"clblas/core/view"
)

// NVIDIA's GPUs from Ampere on, but for Hopper, use their matrix units through the instruction mma. None has
// been measured: their costs are the H100's, scaled by the published rates of a typical card.

// card is the published figures of a GPU.
type card struct {
	clock float64 // GHz
	// The multiplications of a compute unit in one cycle.
	floats, doubles            float64
	mmaDoubles, halves, octets float64 // on the matrix units, with halves summed as floats

	memoryRate   float64 // bytes in a nanosecond, for each compute unit
	items        int64   // that a compute unit holds
	localMemory  int64   // of a compute unit
	cachePerUnit int64   // as in Family
}

var h100Card = card{clock: 1.98, floats: 128, doubles: 64, mmaDoubles: 128, halves: 2048, octets: 4096, memoryRate: 25.4}

var (
	a100 = mmaFamily("NVIDIA Ampere 8.0", func(capability int) bool { return capability == 80 }, card{
		clock: 1.41, floats: 64, doubles: 32, mmaDoubles: 64, halves: 1024, octets: 2048,
		memoryRate: 17.9, items: 2048, localMemory: 164 << 10, cachePerUnit: 128 << 10,
	})
	// The figures are a GeForce RTX 3090's.
	ampere = mmaFamily("NVIDIA Ampere 8.6", func(capability int) bool { return capability > 80 && capability < 89 }, card{
		clock: 1.7, floats: 128, doubles: 2, halves: 256, octets: 1024,
		memoryRate: 11.4, items: 1536, localMemory: 100 << 10, cachePerUnit: 64 << 10,
	})
	// These are an RTX 4090's.
	ada = mmaFamily("NVIDIA Ada", func(capability int) bool { return capability == 89 }, card{
		clock: 2.52, floats: 128, doubles: 2, halves: 256, octets: 1024,
		memoryRate: 7.9, items: 1536, localMemory: 100 << 10, cachePerUnit: 256 << 10,
	})
	// A B200's published rates for halves and bytes need newer instructions, so those here are an A100's.
	b200 = mmaFamily("NVIDIA Blackwell 10.0", func(capability int) bool { return capability == 100 }, card{
		clock: 1.96, floats: 128, doubles: 64, mmaDoubles: 64, halves: 1024, octets: 2048,
		memoryRate: 52, items: 2048, localMemory: 228 << 10, cachePerUnit: 256 << 10,
	})
	// These are an RTX 5090's. The family also takes 10.3 and 11.0, whose doubles are as slow, and all that is newer.
	blackwell = mmaFamily("NVIDIA Blackwell 12", func(capability int) bool { return capability > 90 }, card{
		clock: 2.41, floats: 128, doubles: 2, halves: 256, octets: 1024,
		memoryRate: 10.5, items: 1536, localMemory: 100 << 10, cachePerUnit: 256 << 10,
	})
)

// mmaFamily gives a card each use of the matrix units that its rates make a gain.
func mmaFamily(name string, has func(capability int) bool, c card) *Family {
	const termProducts, slowDoubles = 6, 32
	f := Volta
	f.Name, f.Matches = name, func(d *cl.DeviceInfo) bool { return has(d.Capability) }
	f.ItemsPerUnit, f.CachePerUnit, f.Compiler = c.items, c.cachePerUnit, nvidiaCompiler
	f.Costs.MemoryRate *= c.memoryRate / h100Card.memoryRate
	f.Costs.PassRate *= c.memoryRate / h100Card.memoryRate
	for t := range view.Types {
		plain := func(c card) float64 { return c.floats }
		if t.IsDouble() {
			plain = func(c card) float64 { return c.doubles }
		}
		f.Tiles[t], f.DirectTiles[t] = c.scaled(portableTiles[t], t, plain), c.scaled(directTiles[t], t, plain)
	}
	use := func(path string, rate func(card) float64, types ...view.Type) string {
		for _, t := range types {
			f.VendorTiles[t] = c.scaled(mmaTiles[t], t, rate)
		}
		return path
	}
	f.VendorPaths = append(cooperativePaths(), use("H gemm on mma", func(c card) float64 { return c.halves }, view.Half))
	if c.mmaDoubles >= c.doubles { // At the same rate, they need far fewer reads.
		f.VendorPaths = append(f.VendorPaths,
			use("D and Z level 3 on the double-precision mma", func(c card) float64 { return c.mmaDoubles }, view.Double, view.DoubleComplex))
	}
	if c.halves/termProducts > c.floats {
		f.SplitPath = use("S and C level 3 as three bf16 terms on mma, unless the math is strict",
			func(c card) float64 { return c.halves / termProducts }, view.Single, view.Complex)
	}
	f.ByteTiles = c.scaled([]Tile{mmaByteTile}, view.Double, func(c card) float64 { return c.octets })
	f.SlowDoubles = c.floats >= slowDoubles*c.doubles
	return &f
}

// scaled turns tiles with an H100's costs into the card's. A multiplication takes its time at the card's peak
// rate, and as many cycles more as it does on the H100.
func (c card) scaled(tiles []Tile, t view.Type, peak func(card) float64) []Tile {
	products := float64(t.Parts() * t.Parts()) // real ones, in one multiplication
	rate := func(known float64) float64 {
		lost := max(h100Card.clock/known-products/peak(h100Card), 0)
		return c.clock / (products/peak(c) + lost)
	}
	tiles = slices.Clone(tiles)
	for i := range tiles {
		tile := &tiles[i]
		tile.Cost.Rate, tile.Cost.Alone = rate(tile.Cost.Rate), rate(tile.Cost.Alone)
		tile.Resident = min(tile.Resident, c.items/tile.Group())
		if tile.Stages > 0 {
			tile.Resident = min(tile.Resident, c.localMemory/mmaLocalMemory)
		}
	}
	return tiles
}
