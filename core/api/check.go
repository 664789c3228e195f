package api

import (
	"slices"
	"unsafe"

	"clblas/core/cl"
	"clblas/core/device"
	"clblas/core/stream"
)

// stage orders the checks. Of all that fail, the caller hears of the first in the earliest stage.
type stage uint8

const (
	stageEnums stage = iota
	stageImages
	stageTranspose
	stageOperands
	stageQueues
)

// place is where a check comes in the order.
type place struct {
	stage stage
	turn  int
}

// refuse records that a check failed.
func (c *Call) refuse(at stage, status cl.Status, format string, args ...any) {
	if !c.failed() || at < c.refusal.stage || (at == c.refusal.stage && c.turn < c.refusal.turn) {
		c.status, c.refusal = cl.Success, place{at, c.turn}
		c.fail(status, format, args...)
	}
}

// isValid checks that an enumeration is from 0 to last.
func isValid[E ~int32](c *Call, name string, value, last E) bool {
	if value < 0 || value > last {
		c.refuse(stageEnums, cl.InvalidValue, "%s = %d, but must be from 0 to %d", name, value, last)
	}
	return value >= 0 && value <= last
}

// Each of these checks an enumeration, and returns what the routines ask of it.

func (c *Call) isRowMajor(order Order) bool {
	return isValid(c, "order", order, ColumnMajor) && order == RowMajor
}
func (c *Call) isUpper(uplo Uplo) bool { return isValid(c, "uplo", uplo, Lower) && uplo == Upper }
func (c *Call) isUnit(diag Diag) bool  { return isValid(c, "diag", diag, NonUnit) && diag == Unit }
func (c *Call) isRight(side Side) bool { return isValid(c, "side", side, Right) && side == Right }
func (c *Call) transposes(name string, trans Transpose) bool {
	return isValid(c, name, trans, ConjTrans) && trans != NoTrans
}

// start makes the checks that need OpenCL, finds the device and opens the stream. It says whether to go on.
func (c *Call) start() bool {
	if c.host != nil {
		return c.startOnHost()
	}
	var queue cl.Queue
	if !c.failed() && c.queues.Count > 0 && c.queues.List != nil {
		queue = *c.queues.List
	}
	loaded := cl.Load() == nil
	if loaded {
		c.survey.Run(c.demanded, queue)
	}
	if c.checkDemands(loaded); c.failed() {
		return false
	}
	info, ok := c.checkQueues(loaded)
	if !ok || (c.queues.WaitCount > 0 && !c.checkWaitList()) {
		return false
	}
	d, err := device.Acquire(info.Context, info.Device, c.settings)
	if !c.ok("examining the device", err) {
		return false
	}
	c.device = d
	c.stream.Open(stream.Config{
		Device: d, Settings: c.settings, Queue: queue, InOrder: info.InOrder,
		WaitList: unsafe.Slice(c.queues.WaitList, c.queues.WaitCount), WantsEvent: c.queues.Events != nil,
		Strict: GetMathMode() == MathStrict, Unaligned: c.hostAddresses%16 != 0,
	})
	c.checkPrecision(d)
	return !c.failed()
}

func (c *Call) checkPrecision(d *device.Device) {
	if !d.Supports(c.element) {
		c.refuse(stageQueues, cl.InvalidDevice, "the device %q has no double precision", d.Info.Name)
	}
}

func (c *Call) checkQueues(loaded bool) (first cl.QueueInfo, ok bool) {
	first, err := c.survey.Queue()
	switch q := &c.queues; {
	case q.Count == 0:
		c.refuse(stageQueues, cl.InvalidValue, "numCommandQueues = 0, but must be at least 1")
	case q.List == nil:
		c.refuse(stageQueues, cl.InvalidValue, "commandQueues is NULL")
	case *q.List == 0 || !loaded:
		c.refuse(stageQueues, cl.InvalidCommandQueue, "commandQueues[0] = %#x, but must be a queue%s", *q.List, whatIsMissing())
	case err != nil:
		c.refuse(stageQueues, statusOf(err), "commandQueues[0] = %#x cannot be queried: %v", *q.List, err)
	case q.Count > 1 && q.Events != nil:
		c.checkOtherQueues(first.Context)
	}
	return first, !c.failed()
}

// checkOtherQueues checks the queues that are to get markers.
func (c *Call) checkOtherQueues(context cl.Context) {
	for i, queue := range unsafe.Slice(c.queues.List, c.queues.Count) {
		if i == 0 || queue == 0 {
			continue
		}
		if info, err := queue.Info(); err != nil {
			c.refuse(stageQueues, statusOf(err), "commandQueues[%d] = %#x cannot be queried: %v", i, queue, err)
		} else if info.Context != context {
			c.refuse(stageQueues, cl.InvalidContext, "commandQueues[%d] must be in the context of commandQueues[0]", i)
		}
	}
}

func (c *Call) checkWaitList() bool {
	if q := &c.queues; q.WaitList == nil {
		c.refuse(stageQueues, cl.InvalidEventWaitList, "eventWaitList is NULL, but numEventsInWaitList = %d", q.WaitCount)
	} else if i := slices.Index(unsafe.Slice(q.WaitList, q.WaitCount), 0); i >= 0 {
		c.refuse(stageQueues, cl.InvalidEventWaitList, "eventWaitList[%d] is NULL", i)
	}
	return !c.failed()
}

// whatIsMissing explains a NULL handle, if the machine has no OpenCL to make a real one with.
func whatIsMissing() string {
	if platforms, err := cl.Platforms(); err != nil {
		return " (" + err.Error() + ")"
	} else if len(platforms) == 0 {
		return " (no OpenCL platform is installed: install your GPU's driver, or PoCL)"
	}
	return ""
}
