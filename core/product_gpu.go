package core

import (
	"math"

	"clblas/core/cl"
	"clblas/kernels"
)

// How a kernel reads an operand, as in kernels/product.cl.
const acrossLines, alongLines, structured = 0, 1, 2

func modeOf(lines *matrix) int32 {
	switch {
	case lines.is(mirrored):
		return structured
	case lines.rs == 1:
		return acrossLines
	}
	return alongLines
}

// multiplyTiled runs the tile that the model expects to be fastest, or the next if that one cannot run.
func (c *Call) multiplyTiled(p *product, g gate) {
	var tried uint32
	for !c.failed() {
		index, slices, _ := c.bestTile(p, tried, g.stamp == 0 && c.canSlice(p))
		if index < 0 {
			c.fail(cl.InvalidWorkGroupSize, "the device can run the kernel gemm in no group size")
			return
		}
		t := &c.device.tiles[c.precision][index]
		j := c.sliced(p, slices)
		program := c.exactly(c.tiledVariant(t, &j))
		if c.finish(&j, p, c.launch(program).job(&j, g).followedIf(j.sums != nil).run(j.tiles(t.M, t.N))) {
			return
		}
		tried |= 1 << index
	}
}

func (c *Call) tiledVariant(t *tile, j *job) variant {
	return t.variant(modeOf(&j.a), modeOf(&j.b), c.isAligned(t, j), j.a.is(conjugated) != j.b.is(conjugated))
}

// isAligned says whether the tile's kernel may use vector accesses.
func (c *Call) isAligned(t *tile, j *job) bool {
	if t.kernel == kernels.GemmMMA { // it stores scalars
		return c.allowsCopies(&j.a) && c.allowsCopies(&j.b)
	}
	return c.isVectors(&j.a, j.a.rs != 1) && c.isVectors(&j.b, j.b.rs != 1) && c.isVectors(&j.c, false)
}

// allowsCopies says whether an operand can be copied 16 bytes at a time.
func (c *Call) allowsCopies(m *matrix) bool {
	return c.isRuns(m, m.rs != 1, 16/c.precision.storedSize())
}

// suitsMMA says whether gemm_mma can read the operands.
func (c *Call) suitsMMA(p *product) bool {
	if c.precision == Half {
		b := p.b.t()
		return c.allowsCopies(&p.a) && c.allowsCopies(&b)
	}
	return !p.a.is(mirrored) && !p.b.is(mirrored)
}

// The model's costs, in nanoseconds, and the memory system that it assumes.
const (
	launchTime                  = 5000.0 // for one more kernel
	cacheLatency, memoryLatency = 350.0, 750.0
	bytesPerUnitTime            = 20.0 // that a compute unit moves to or from memory in a nanosecond
	cacheBytesPerUnit           = 128 << 10
)

// bestTile returns the fastest tile that has not been tried, the slices to cut the depth into, and
// the time expected.
func (c *Call) bestTile(p *product, tried uint32, canSlice bool) (index int, slices int64, best float64) {
	index, best = -1, math.Inf(1)
	units, depth := c.device.units, p.a.cols
	sumTime := 2 * float64(p.c.rows*p.c.cols*c.precision.scalarSize()) / (bytesPerUnitTime * float64(units))
	cached := (p.c.rows+p.c.cols)*depth*c.precision.storedSize() < cacheBytesPerUnit*units
	latency, mma := choose(cached, cacheLatency, memoryLatency), c.suitsMMA(p)
	for i := range c.device.tiles[c.precision] {
		t := &c.device.tiles[c.precision][i]
		if tried&(1<<i) != 0 || (t.kernel == kernels.GemmMMA && !mma) {
			continue
		}
		groups := t.count(&p.c) * int64(c.batch)
		for s := int64(1); ; s += max(1, s/2) {
			time := t.time(groups*s, ceilDiv(depth, s), units, latency)
			if s > 1 {
				time += launchTime + float64(s)*sumTime
			}
			if time < best {
				index, slices, best = i, s, time
			}
			if !canSlice || groups*s >= 2*units*t.resident || depth < 128*s {
				break
			}
		}
	}
	return index, slices, best
}
