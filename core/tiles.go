package core

import "clblas/kernels"

// tile is one way to run a product on a GPU, with what the model needs to know of it.
type tile struct {
	Tiling
	kernel    *kernels.Kernel
	stages    int64
	registers int64   // the most that an item may use
	resident  int64   // groups that a compute unit holds at once
	rate      float64 // multiplications a nanosecond, of a unit that is full
	alone     float64 // and of a group that has the unit to itself
	overhead  float64 // nanoseconds for a group to start and to store
}

func (t *tile) group() int64 {
	return t.M * t.N / (t.ItemM * t.ItemN) * choose[int64](t.kernel == kernels.GemmMMA, 32, 1)
}

// variant is the tile's kernel for operands that lie in the given ways.
func (t *tile) variant(modeA, modeB int32, aligned, conjugatedOnce bool) variant {
	return variant{kernel: t.kernel, group: t.group(), registers: t.registers, params: params{
		int32(t.M), int32(t.N), int32(t.K), int32(t.ItemM), int32(t.ItemN), modeA, modeB, flag(aligned),
		int32(t.stages), flag(conjugatedOnce && t.kernel == kernels.GemmMMA),
	}}
}

// count is about the number of tiles that meet the stored part of C.
func (t *tile) count(c *matrix) int64 {
	down, across := ceilDiv(c.rows, t.M), ceilDiv(c.cols, t.N)
	return choose(c.isFull(), down*across, (down*across+max(down, across))/2)
}

// time models the busiest compute unit. Its groups run in waves, and a wave takes as long as the
// slowest of three things: the unit's full rate, one group alone, and the latency of each slab's loads.
func (t *tile) time(groups, depth, units int64, latency float64) float64 {
	slabs, mine := float64(ceilDiv(depth, t.K)), ceilDiv(groups, units)
	work := slabs * float64(t.M*t.N*t.K)
	least := max(work/t.alone, slabs*latency/float64(max(t.stages-1, 1)))
	wave := func(n int64) float64 { return max(float64(n)*work/t.rate, least) + t.overhead }
	time := float64(mine/t.resident) * wave(t.resident)
	if rest := mine % t.resident; rest > 0 {
		time += wave(rest)
	}
	return time
}

func portable(m, n, k, itemM, itemN, registers, resident int64, rate, alone, overhead float64) tile {
	return tile{Tiling{m, n, k, itemM, itemN}, kernels.Gemm, 0, registers, resident, rate, alone, overhead}
}

func mma(m, n, k, warpM, warpN, stages, resident int64, rate, alone, overhead float64) tile {
	return tile{Tiling{m, n, k, warpM, warpN}, kernels.GemmMMA, stages, 0, resident, rate, alone, overhead}
}

// Each row gives M, N, K, ItemM and ItemN; the register limit or the stages; then resident, rate, alone and overhead.

// portableTiles lists each precision's tiles, largest first. The last of each suits any device.
// The figures were fitted on an H100; elsewhere only their proportions matter.
var portableTiles = [precisions][]tile{
	Single: singleTiles,
	Half:   singleTiles,
	Double: {
		portable(128, 64, 8, 8, 8, 0, 2, 88, 65, 4000),
		portable(64, 64, 16, 4, 4, 0, 3, 60, 52, 2000),
		portable(32, 32, 16, 2, 2, 0, 6, 35, 25, 1000),
		portable(16, 16, 16, 2, 2, 0, 16, 30, 12, 800),
	},
	Complex: {
		portable(128, 64, 8, 8, 4, 128, 2, 46, 38, 2500),
		portable(64, 64, 16, 4, 4, 0, 3, 42, 37, 2000),
		portable(32, 32, 16, 2, 2, 0, 6, 30, 24, 1000),
		portable(16, 16, 16, 2, 2, 0, 16, 24, 13, 800),
	},
	DoubleComplex: {
		portable(64, 64, 8, 4, 4, 128, 2, 20, 17, 2000),
		portable(32, 32, 8, 2, 2, 0, 4, 15, 11, 1000),
		portable(16, 16, 8, 2, 2, 0, 12, 12, 5, 800),
	},
}

var singleTiles = []tile{
	portable(128, 128, 16, 8, 8, 128, 2, 196, 165, 3000),
	portable(128, 64, 16, 8, 8, 168, 3, 178, 161, 2500),
	portable(128, 32, 16, 8, 4, 128, 4, 135, 92, 2000),
	portable(64, 64, 16, 4, 4, 0, 4, 124, 120, 1200),
	portable(32, 32, 16, 4, 4, 0, 12, 95, 55, 1000),
}

// mmaTiles and packedTiles are for Hopper. In the first, ItemM and ItemN are a warp's.
var (
	mmaTiles = [precisions][]tile{
		Double: {
			mma(128, 128, 16, 64, 32, 4, 1, 235, 235, 5500),
			mma(128, 64, 16, 32, 32, 4, 1, 225, 225, 3500),
			mma(64, 64, 16, 32, 32, 4, 2, 215, 170, 2800),
			mma(64, 32, 16, 32, 16, 4, 4, 163, 153, 2500),
			mma(32, 32, 16, 16, 16, 4, 5, 121, 110, 1500),
		},
		Half: {
			mma(128, 256, 64, 64, 64, 3, 1, 1750, 1750, 11000),
			mma(128, 64, 64, 32, 32, 4, 1, 850, 850, 2500),
			mma(64, 64, 64, 32, 32, 4, 2, 660, 660, 2000),
			mma(32, 32, 32, 16, 16, 4, 8, 300, 200, 1200),
		},
		DoubleComplex: {
			mma(64, 128, 16, 32, 32, 3, 1, 59, 59, 5500),
			mma(32, 64, 8, 16, 32, 4, 3, 55, 49, 3500),
			mma(32, 32, 8, 16, 16, 4, 4, 49, 42, 2500),
		},
	}
	packedTiles = [precisions]tile{
		Single:  {Tiling{M: 128, N: 128, K: 32}, kernels.GemmWGMMA, 4, 0, 1, 530, 530, 4000},
		Complex: {Tiling{M: 64, N: 128, K: 32}, kernels.GemmWGMMA, 4, 0, 1, 132, 132, 4000},
		Half:    {Tiling{M: 128, N: 256, K: 64}, kernels.GemmWGMMA, 4, 0, 1, 2700, 2700, 9000},
	}
)
