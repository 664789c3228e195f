package api

import "clblas/core/cl"

// MatrixSizeInfo gives the leading dimension and the bytes of a matrix whose lines are padded.
func (c *Call) MatrixSizeInfo(order Order, rows, cols, size, padding uint64, ldOut, bytesOut *uintptr) {
	b := shapeOf(c.isRowMajor(order), size, rows, cols)
	ld := mulAdd(1, b.length, padding)
	c.report(bytesOut, c.storage(b, ld))
	c.report(ldOut, ld)
}

// CreateMatrix makes a buffer with the sizes of MatrixSizeInfo.
func (c *Call) CreateMatrix(context cl.Context, order Order, rows, cols, size, padding uint64, ldOut, bytesOut *uintptr) cl.Mem {
	ld := mulAdd(1, choose(order == RowMajor, cols, rows), padding)
	mem := c.CreateMatrixWithLd(context, order, rows, cols, size, ld, bytesOut)
	c.report(ldOut, ld)
	return mem
}

// CreateMatrixWithLd makes a buffer for a matrix with the given leading dimension.
func (c *Call) CreateMatrixWithLd(context cl.Context, order Order, rows, cols, size, ld uint64, bytesOut *uintptr) cl.Mem {
	bytes := c.storage(shapeOf(c.isRowMajor(order), size, rows, cols), ld)
	if !c.failed() && (context == 0 || cl.Load() != nil) {
		c.fail(cl.InvalidContext, "context = %#x, but must be a context%s", context, whatIsMissing())
	}
	if c.failed() {
		return 0
	}
	mem, err := context.NewBuffer(cl.ReadWrite, bytes, nil)
	if err != nil {
		c.fail(statusOf(err), "making a buffer of %d bytes: %v", bytes, err)
		return 0
	}
	c.report(bytesOut, bytes)
	return mem
}

var newMatrixNames = Names{Mem: "the new buffer", Off: "its offset", Step: "ld"}

// CreateMatrixFromHost makes a buffer, and copies a matrix from the host into it.
func (c *Call) CreateMatrixFromHost(context cl.Context, order Order, rows, cols, size, ld uint64, host Region) cl.Mem {
	mem := c.CreateMatrixWithLd(context, order, rows, cols, size, ld, nil)
	if mem == 0 {
		return 0
	}
	c.TransferMatrix(order, rows, cols, size, host, Region{Names: &newMatrixNames, Mem: mem, Ld: ld}, Blocking)
	if c.failed() || c.stream.Failed() {
		mem.Release()
		return 0
	}
	return mem
}

// storage checks a leading dimension, and returns the bytes of all the lines.
func (c *Call) storage(b area, ld uint64) uint64 {
	bytes := mulAdd(mulAdd(ld, b.lines, 0), b.size, 0)
	if ld < b.length {
		c.refuse(stageOperands, cl.InvalidValue, "ld = %d, but must be at least %d", ld, b.length)
	} else if max(ld, bytes) >= uint64(^uintptr(0)) {
		c.refuse(stageOperands, cl.InvalidValue, "%d lines with ld = %d and elemsize = %d are too large for a size_t", b.lines, ld, b.size)
	}
	return bytes
}

// report stores a result, if the caller wants it and the call has not failed.
func (c *Call) report(to *uintptr, value uint64) {
	if to != nil && !c.failed() {
		*to = uintptr(value)
	}
}
