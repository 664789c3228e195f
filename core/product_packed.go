package core

import (
	"sync/atomic"

	"clblas/kernels"
)

// Hopper's matrix units take 16-bit operands in a layout of their own. So single and half precision
// reach them in two steps: pack_terms.cl rewrites A and B, and gemm_wgmma.cl multiplies them.

// packing is how a product's operands lie in the workspace, after the verdict. Sizes are in bytes.
type packing struct {
	tile           *tile
	slabs          int64 // along the depth
	tilesA, tilesB int64
	sizeA, sizeB   int64 // of one member of the batch
	partsA, partsB int64 // members, or 1 if they share the operand
}

const verdictSize = 256

func (c *Call) packingOf(p *product) packing {
	t, parts := &c.device.packedTiles[c.precision], c.precision.parts()
	k := packing{tile: t, slabs: ceilDiv(p.a.cols*parts, t.K), tilesA: ceilDiv(p.c.rows, t.M), tilesB: ceilDiv(p.c.cols, t.N)}
	line := k.slabs * t.K * choose[int64](c.precision == Half, 2, 6)
	k.sizeA, k.sizeB = k.tilesA*t.M*parts*line, k.tilesB*t.N*line
	k.partsA, k.partsB = choose(p.a.stride == 0, 1, int64(c.batch)), choose(p.b.stride == 0, 1, int64(c.batch))
	return k
}

func (k packing) bytes() int64 { return verdictSize + k.sizeA*k.partsA + k.sizeB*k.partsB }

// stamps gives each verdict a 64-bit value of its own, so that a block needs no clearing between uses.
var stamps atomic.Uint64

// multiplyPacked takes this path if the device has it, the math mode allows it and it is faster.
func (c *Call) multiplyPacked(p *product) bool {
	// Three terms are as accurate as plain sums only once those have been rounded many times.
	const leastDepth = 256
	half := c.precision == Half
	if c.device.packedTiles[c.precision].kernel == nil || c.device.workspace.largest < 1<<20 ||
		(!half && (p.a.cols < leastDepth || GetMathMode() == MathStrict)) {
		return false
	}
	k, units := c.packingOf(p), c.device.units
	moved := float64(k.bytes()) * choose(half, 2, 10.0/6) // the operands are read, too
	packTime := moved / (bytesPerUnitTime * float64(units))
	time := 2*launchTime + packTime + k.tile.time(k.tile.count(&p.c)*int64(c.batch), p.a.cols, units, 0)
	if _, _, plain := c.bestTile(p, 0, c.canSlice(p)); plain <= time {
		return false
	}
	if c.batch > 1 { // its launches must not grow with it
		return c.runPacked(p, k)
	}
	if k.bytes() > c.device.workspace.largest && p.a.cols > max(p.c.rows, p.c.cols) {
		if !half { // halves would be rounded between one stretch of the depth and the next
			c.multiplyHalves(p)
		}
		return !half
	}
	c.multiplyPanels(p)
	return true
}

// multiplyPanels cuts C into panels until there is workspace for one. That changes no element's sum.
func (c *Call) multiplyPanels(p *product) {
	const smallest = 512
	switch longest := max(p.c.rows, p.c.cols); {
	case c.failed() || p.c.isEmpty() || c.runPacked(p, c.packingOf(p)):
	case longest > smallest && c.packedKernels(p).exist():
		first, second := p.halvesOf(longest)
		c.ahead(func() { c.multiplyPanels(&first) })
		c.multiplyPanels(&second)
	default:
		c.multiplyTiled(p, gate{})
	}
}

type packedKernels struct{ packA, packB, multiplier *program }

func (k packedKernels) exist() bool { return k.packA != nil && k.packB != nil && k.multiplier != nil }

func packedVariants(t *tile, p Precision) (packA, packB, multiplier variant) {
	packer := func(lines int64) variant {
		return variant{kernel: kernels.PackTerms, group: 256, params: params{int32(lines), int32(t.K)}}
	}
	lines := t.M * p.parts()
	return packer(lines), packer(t.N),
		variant{kernel: t.kernel, group: 2*lines + 32, params: params{int32(lines), int32(t.N), int32(t.K), int32(t.stages)}}
}

func (c *Call) packedKernels(p *product) packedKernels {
	packA, packB, multiplier := packedVariants(&c.device.packedTiles[c.precision], c.precision)
	if index, _, _ := c.bestTile(p, 0, false); c.precision != Half { // the plain kernel is launched too
		j := c.sliced(p, 1)
		c.buildTogether(packA, multiplier, c.tiledVariant(&c.device.tiles[c.precision][index], &j))
	}
	return packedKernels{c.exactly(packA), c.exactly(packB), c.exactly(multiplier)}
}

func (c *Call) runPacked(p *product, k packing) bool {
	programs := c.packedKernels(p)
	if !programs.exist() {
		return false
	}
	b := c.borrow(k.bytes())
	if b == nil {
		return false
	}
	defer c.giveBack(b)

	// Packing stamps the verdict if it meets a value that three terms cannot be trusted with. Then the
	// plain kernel runs instead, with no word to the host.
	g := gate{b.mem, stamps.Add(0x9E3779B97F4A7C15) | 1}
	j := c.sliced(p, 1)
	j.stamp = g.stamp
	pack := func(packer *program, m *matrix, doubled bool, start, size, tiles, members int64) bool {
		l := arg(c.launch(packer), j.problem).long(m.rows).int(flag(doubled)).matrix(*m).mem(b.mem).long(start / 16)
		*m = matrix{mem: b.mem, layout: layout{off: start, stride: choose(members > 1, size, 0)}}
		return l.followed().run(tiles * k.slabs * members)
	}
	if !pack(programs.packA, &j.a, c.precision.isComplex(), verdictSize, k.sizeA, k.tilesA, k.partsA) ||
		!pack(programs.packB, &j.b, false, verdictSize+k.sizeA*k.partsA, k.sizeB, k.tilesB, k.partsB) {
		return false
	}
	if !c.launch(programs.multiplier).job(&j, g).followedIf(c.precision != Half).run(j.tiles(k.tile.M, k.tile.N)) {
		return false
	}
	if c.precision != Half {
		c.multiplyTiled(p, g)
	}
	return true
}
