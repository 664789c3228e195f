package core

import "clblas/kernels"

// cpuGrain is about the fewest elements of level 2 that are worth a group of their own on a CPU.
const cpuGrain = 1 << 15

// multiplyOnCPU cuts C into tiles that are as large as may be, since each packs its own operands,
// yet many enough to keep every core busy to the end.
func (c *Call) multiplyOnCPU(p *product) {
	const grain = 1 << 19 // the fewest multiplications that are worth a tile
	t := c.device.tuning[c.precision]
	program := c.fitted(kernels.GemmCPU, params{int32(t.M), int32(t.N), int32(t.K), int32(t.ItemM), int32(t.ItemN)})
	rows, cols, depth := p.c.rows, p.c.cols, p.a.cols
	work := float64(rows) * float64(cols) * float64(depth) / grain
	wanted := max(1, int64(min(work, float64(ceilDiv(4*c.device.units, int64(c.batch))))))

	down := ceilDiv(rows, t.M)
	across := clamp(ceilDiv(wanted, down), 1, cols/(16*t.ItemN))
	if c.precision == Half {
		across = max(across, ceilDiv(cols, t.N))
	}
	slices := int64(1)
	if c.canSlice(p) {
		slices = clamp(min(wanted, c.device.units)/(down*across), 1, depth/(2*t.K))
	}
	down = max(down, min(min(wanted, c.device.units)/(across*slices), rows/32))
	height, width := roundUp(ceilDiv(rows, down), t.ItemM*c.device.span(c.precision)), roundUp(ceilDiv(min(cols, deepest), across), t.ItemN)

	j := c.sliced(p, slices)
	c.finish(&j, p, c.launch(program).job(&j, gate{}).int(int32(height)).int(int32(width)).followedIf(j.sums != nil).run(j.tiles(height, width)))
}
