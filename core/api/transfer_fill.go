package api

import (
	"math/bits"
	"unsafe"

	"clblas/core/cl"
	"clblas/core/elementwise"
)

// The longest patterns that clEnqueueFillBuffer and the fill kernel take.
const longestPattern, longestStridedPattern = 128, uint64(elementwise.LongestPattern)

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
		if longest := choose(lines > 1, longestStridedPattern, longestPattern); b.size > longest || bits.OnesCount64(b.size) != 1 {
			c.refuse(stageOperands, cl.InvalidValue, "element_size = %d, but here must be a power of two up to %d", b.size, longest)
		}
	}
	if c.startUtility() && !b.isEmpty() {
		if element := unsafe.Slice((*byte)(pattern.Host), b.size); lines > 1 {
			elementwise.FillLines(&c.stream, target, width, lines, element)
		} else {
			c.stream.Enqueue("enqueueing the fill", func(wait []cl.Event) (cl.Event, error) {
				return c.stream.Queue.Fill(target.Mem, element, target.Offset, width, wait)
			})
		}
	}
	c.settle(timing)
}
