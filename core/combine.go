package core

import (
	"clblas/core/cl"
	"clblas/kernels"
)

// scale computes M = beta M over the call's batch. A zero beta does not read M.
func (c *Call) scale(beta complex128, m matrix) {
	if beta != 1 {
		c.combine(0, 0, 0, beta, choose(m.hasContiguousRows() && m.cols > 1, m.t(), m))
	}
}

// combine computes M = alpha (the sum of the terms) + beta M, where the terms are dense matrices of
// M's size, one after another in a buffer.
func (c *Call) combine(alpha complex128, buffer cl.Mem, terms int64, beta complex128, m matrix) {
	p := c.fitted(kernels.Combine, params{})
	if p == nil {
		return
	}
	lanes, patch := int64(1), int64(4096)
	if !c.device.cpu { // items share a sum when there are too few sums to fill the device
		spare := c.device.units * itemsPerUnit / (m.rows * m.cols)
		lanes = min(floorPowerOfTwo(min(spare, terms/4)), max(p.group/8, 1))
		patch = p.group / lanes
	}
	height := min(ceilPowerOfTwo(m.rows), patch)
	width := choose(c.device.cpu, min(patch/height, ceilPowerOfTwo(m.cols)), patch/height)
	c.launch(p).long(m.rows).long(m.cols).int(log2(height)).int(log2(width)).int(int32(lanes)).long(terms).
		scalar(alpha).mem(buffer).scalar(beta).matrix(m).run(ceilDiv(m.rows, height) * ceilDiv(m.cols, width) * int64(c.batch))
}
