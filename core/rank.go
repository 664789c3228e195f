package core

import "clblas/kernels"

// rankUpdate computes A += alpha x y^T, or x y^H, on the stored part of A. With two, it adds
// the mirror image too.
func (c *Call) rankUpdate(alpha complex128, x, y vector, conjugate bool, a matrix, two bool) {
	if alpha == 0 {
		return
	}
	conjugateX, conjugateY := false, conjugate
	if !a.hasContiguousColumns() { // A^T += alpha y x^T
		a, x, y, conjugateX, conjugateY = a.t(), y, x, conjugateY, conjugateX
	}
	p := c.fitted(kernels.Rank, params{flag(two)})
	if p == nil {
		return
	}
	height := min(a.rows, 4096)
	width := ceilDiv(cpuGrain, height)
	if !c.device.cpu { // an item takes 4 x 4 elements
		lanes := min(max(64, p.group/ceilPowerOfTwo(ceilDiv(a.cols, 4))), ceilPowerOfTwo(ceilDiv(a.rows, 4)), p.group)
		height, width = 4*lanes, 4*p.group/lanes
	}
	c.launch(p).long(a.rows).long(a.cols).int(int32(height)).int(int32(width)).
		int(flag(conjugateX)).int(flag(conjugateY)).scalar(alpha).vector(x).vector(y).matrix(a).
		run(ceilDiv(a.rows, height) * ceilDiv(a.cols, width))
}
