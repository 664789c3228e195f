package api

import (
	"unsafe"

	"clblas/core/cl"
	"clblas/core/elementwise"
	"clblas/core/staging"
)

// Region is a matrix in a buffer or on the host, and a block's corner in it, as the caller gave
// them. In both orders Rows and X are about rows, and Cols and Y about columns.
type Region struct {
	Names                     *Names
	Mem                       cl.Mem
	Host                      unsafe.Pointer
	OnHost                    bool
	Off, Ld, Rows, Cols, X, Y uint64
}

// Timing says whether a utility waits for its work.
type Timing bool

// The timings.
const Blocking, Async Timing = true, false

// TransferSubMatrix copies a block of nx by ny from one matrix to another.
func (c *Call) TransferSubMatrix(order Order, size uint64, from, to Region, nx, ny uint64, timing Timing) {
	b := c.areaOf(order, size, nx, ny)
	c.checkInside(b, from)
	c.checkInside(b, to)
	c.transfer(b, from, to, timing)
}

// TransferMatrix copies a whole matrix.
func (c *Call) TransferMatrix(order Order, rows, cols, size uint64, from, to Region, timing Timing) {
	c.transfer(c.areaOf(order, size, rows, cols), from, to, timing)
}

// TransferVector copies n adjacent elements.
func (c *Call) TransferVector(n, size uint64, from, to Region, timing Timing) {
	from.Ld, to.Ld = n, n
	c.TransferMatrix(ColumnMajor, n, 1, size, from, to, timing)
}

func (c *Call) transfer(b area, from, to Region, timing Timing) {
	source, target := c.locate(b, from), c.locate(b, to)
	oneBuffer := !c.failed() && !b.isEmpty() && source.Mem == target.Mem
	if oneBuffer && b.overlaps(source, target) {
		c.refuse(stageOperands, copyOverlap, "%s and %s are one buffer, and their blocks overlap", from.Names.Mem, to.Names.Mem)
	}
	if c.startUtility() && !b.isEmpty() {
		switch width, lines := b.inBytes(source, target); {
		case oneBuffer && lines > 1:
			elementwise.CopyLines(&c.stream, source, target, width, lines) // Drivers refuse many such copies that do not overlap.
		case timing == Blocking && staging.Repays(c.device, source, target, width*lines):
			if c.stream.Wait(); !c.stream.Failed() { // An earlier command may be using either end.
				c.ok("moving the block", staging.Move(c.device, source, target, width, lines))
			}
		default:
			c.stream.Enqueue("enqueueing the transfer", func(wait []cl.Event) (cl.Event, error) {
				return c.stream.Queue.Transfer(source, target, width, lines, wait)
			})
		}
	}
	c.settle(timing)
}

func (c *Call) startUtility() bool {
	if *c.queues.List == 0 && !c.failed() {
		c.refuse(stageQueues, cl.InvalidCommandQueue, "command_queue is NULL%s", whatIsMissing())
	}
	return c.start()
}

// settle waits for the work of a blocking utility.
func (c *Call) settle(timing Timing) {
	if timing == Blocking && !c.failed() {
		c.stream.Wait()
	}
}
