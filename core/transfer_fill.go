package core

import (
	"bytes"
	"math/bits"
	"unsafe"

	"clblas/core/cl"
	"clblas/kernels"
)

// The longest patterns that clEnqueueFillBuffer and the fill kernel take.
const longestPattern, longestStridedPattern = 128, 16

var fillKernel = &kernels.Kernel{Name: "fill", Params: []string{"UNIT", "PATCH"}}

// FillSubMatrix sets a block of nx by ny to the pattern.
func (c *Call) FillSubMatrix(order Order, size uint64, a Region, nx, ny uint64, pattern Region, timing Timing) {
	b := c.areaOf(order, size, nx, ny)
	c.checkInside(b, a)
	c.fill(b, a, pattern, timing)
}

// FillMatrix sets a whole matrix to the pattern.
func (c *Call) FillMatrix(order Order, size uint64, a, pattern Region, timing Timing) {
	c.fill(c.areaOf(order, size, a.Rows, a.Cols), a, pattern, timing)
}

// FillVector sets n adjacent elements to the pattern.
func (c *Call) FillVector(n, size uint64, a, pattern Region, timing Timing) {
	a.Rows, a.Cols, a.Ld = n, 1, n
	c.FillMatrix(ColumnMajor, size, a, pattern, timing)
}

func (c *Call) fill(b area, a, pattern Region, timing Timing) {
	target := c.locate(b, a)
	width, lines := b.inBytes(target, target)
	if !b.isEmpty() {
		c.capacity(pattern)
		if longest := choose[uint64](lines > 1, longestStridedPattern, longestPattern); b.size > longest || bits.OnesCount64(b.size) != 1 {
			c.refuse(stageOperands, cl.InvalidValue, "element_size = %d, but here must be a power of two up to %d", b.size, longest)
		}
	}
	if c.startUtility() && !b.isEmpty() {
		if element := unsafe.Slice((*byte)(pattern.Host), b.size); lines > 1 {
			c.fillByKernel(b, target, element, cl.Block{})
		} else {
			c.command("enqueueing the fill")(c.queue.Fill(target.Mem, element, target.Offset, width, c.waitList()))
		}
	}
	c.settle(timing)
}

// fillByKernel sets a block to one element or, if that is nil, to another block of its buffer.
func (c *Call) fillByKernel(b area, target cl.Block, element []byte, source cl.Block) {
	const patch = 4096
	var pattern [longestStridedPattern]byte
	copy(pattern[:], bytes.Repeat(element, len(pattern)))
	addresses := uint64(target.Mem.HostAddress()) | b.width() | target.Offset | target.Pitch | source.Offset | source.Pitch
	unit := choose[uint64](addresses%4 == 0, 4, 1)
	inUnits := func(bytes uint64) int64 { return int64(bytes / unit) }

	length, lines := inUnits(b.width()), int64(b.lines)
	height := min(ceilPowerOfTwo(length), patch)
	l := c.launch(c.fitted(fillKernel, params{int32(unit), patch})).long(length).long(lines).int(log2(height)).
		mem(target.Mem).long(inUnits(target.Offset)).long(inUnits(target.Pitch)).long(inUnits(source.Offset)).long(inUnits(source.Pitch))
	arg(l, pattern).run(ceilDiv(length, height) * ceilDiv(lines, patch/height))
}
