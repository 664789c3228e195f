package api

import (
	"math"

	"clblas/core/cl"
)

const copyOverlap cl.Status = -8

// area is the shape of the block that a utility moves or fills. size is an element's bytes.
type area struct {
	rowMajor            bool
	size, length, lines uint64
}

func (c *Call) areaOf(order Order, size, rows, cols uint64) area {
	b := shapeOf(c.isRowMajor(order), size, rows, cols)
	if size == 0 {
		c.refuse(stageOperands, cl.InvalidValue, "the element size is 0, but must be at least 1")
	}
	return b
}

func shapeOf(rowMajor bool, size, rows, cols uint64) area {
	length, lines := swappedIf(rowMajor, rows, cols)
	return area{rowMajor, size, length, lines}
}

// swappedIf turns a row and a column index into an index along a line and that of the line, or back.
func swappedIf(rowMajor bool, a, b uint64) (uint64, uint64) {
	return choose(rowMajor, b, a), choose(rowMajor, a, b)
}

func (b area) isEmpty() bool { return b.length == 0 || b.lines == 0 }
func (b area) width() uint64 { return b.length * b.size }

// inBytes returns the block's width and lines, as one line if it has no gaps at either end.
func (b area) inBytes(from, to cl.Block) (width, lines uint64) {
	if from.Pitch == b.width() && to.Pitch == b.width() {
		return b.width() * b.lines, 1
	}
	return b.width(), b.lines
}

// checkInside checks that the block, at the region's corner, lies within the region's matrix.
func (c *Call) checkInside(b area, r Region) {
	nx, ny := swappedIf(b.rowMajor, b.length, b.lines)
	switch name := r.Names.Mem; {
	case b.isEmpty():
	case max(r.Rows, r.Cols) >= math.MaxInt32:
		c.refuse(stageOperands, cl.InvalidValue, "%s is %d x %d, but nr%[1]s and nc%[1]s must be below INT_MAX", name, r.Rows, r.Cols)
	case mulAdd(1, r.X, nx) > r.Rows:
		c.refuse(stageOperands, cl.InvalidValue, "x%s = %d and nx = %d, but %[1]s has %[4]d rows", name, int64(r.X), nx, r.Rows)
	case mulAdd(1, r.Y, ny) > r.Cols:
		c.refuse(stageOperands, cl.InvalidValue, "y%s = %d and ny = %d, but %[1]s has %[4]d columns", name, int64(r.Y), ny, r.Cols)
	}
}

// locate checks that the region's memory holds the block, and says where in it the block lies.
// An empty block may lie anywhere.
func (c *Call) locate(b area, r Region) cl.Block {
	if b.isEmpty() || c.failed() {
		return cl.Block{}
	}
	along, line := swappedIf(b.rowMajor, r.X, r.Y)
	if r.Ld < along+b.length {
		c.refuse(stageOperands, cl.InvalidValue, "%s = %d, but must be at least %d", r.Names.Step, r.Ld, along+b.length)
	}
	first, f := mulAdd(line, r.Ld, mulAdd(1, r.Off, along)), footprint{b.lines, b.length, r.Ld}
	end := mulAdd(mulAdd(1, first, f.extent()), b.size, 0)
	if held := c.capacity(r); end > held {
		c.refuse(stageOperands, cl.InvalidValue, "%s can hold %d bytes, but with %s = %d it needs %d", r.Names.Mem, held, r.Names.Off, r.Off, end)
	}
	return cl.Block{Mem: r.Mem, Host: r.Host, Offset: first * b.size, Pitch: choose(b.lines > 1, r.Ld, b.length) * b.size}
}

// capacity checks the region's memory, and returns the most bytes that it can hold.
func (c *Call) capacity(r Region) uint64 {
	switch name := r.Names.Mem; {
	case r.OnHost && r.Host == nil:
		c.refuse(stageOperands, cl.InvalidValue, "%s is NULL", name)
	case r.OnHost:
		return uint64(min(^uintptr(r.Host), math.MaxInt))
	case r.Mem == 0 || cl.Load() != nil:
		c.refuse(stageOperands, cl.InvalidMemObject, "%s = %#x, but must be a buffer%s", name, r.Mem, whatIsMissing())
	default:
		size, isBuffer, err := r.Mem.Info()
		if err != nil {
			c.refuse(stageOperands, statusOf(err), "%s = %#x cannot be queried as a buffer: %v", name, r.Mem, err)
		} else if !isBuffer {
			c.refuse(stageOperands, cl.InvalidMemObject, "%s is an image, but must be a buffer", name)
		}
		return size
	}
	return 0
}

// overlaps says whether the block, at two places in one buffer, has a byte in common with itself.
func (b area) overlaps(one, other cl.Block) bool {
	for i, j := uint64(0), uint64(0); i < b.lines && j < b.lines; {
		switch p, q := one.Offset+i*one.Pitch, other.Offset+j*other.Pitch; {
		case p+b.width() <= q:
			i += (q-p-b.width())/one.Pitch + 1
		case q+b.width() <= p:
			j += (p-q-b.width())/other.Pitch + 1
		default:
			return true
		}
	}
	return false
}
