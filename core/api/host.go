package api

import (
	"math"
	"unsafe"

	"clblas/core/cl"
	"clblas/core/device"
	"clblas/core/staging"
	"clblas/core/stream"
	"clblas/core/view"
)

// Finished is the caller's room for the corners of staging.Finished: the rows, then the columns, of each.
type Finished [2 * len(staging.Finished{})]uintptr

// hostCall is what a Call has besides, if its operands are arrays in host memory.
type hostCall struct {
	devices  []stream.Config
	finished *Finished
}

// BeginOnHost is Begin for a routine on host memory.
func BeginOnHost(routine string, element view.Type, q Queues, finished *Finished) *Call {
	if finished == nil {
		finished = new(Finished)
	}
	*finished = Finished{}
	c := Begin(routine, element, q)
	c.host = &hostCall{finished: finished}
	return c
}

func (h *hostCall) release() {
	for _, config := range h.devices {
		config.Device.Release()
	}
}

// startOnHost checks the arrays and finds the devices. It says whether to go on.
func (c *Call) startOnHost() bool {
	for i, d := range c.demands[:c.demanded] {
		switch c.turn = 2*i + 1; {
		case d.mem == 0:
			c.refuse(stageOperands, d.role.invalid, "%s is NULL", d.names.Mem)
		case mulAdd(d.elements, d.size, 0) > uint64(min(^uintptr(d.mem), math.MaxInt)):
			c.refuse(stageOperands, d.role.tooSmall, "%s needs %d elements, which no array can have", d.names.Mem, d.elements)
		}
	}
	if c.failed() {
		return false
	}
	for i, queue := range c.hostQueues() {
		if !c.failed() {
			c.addHostDevice(i, queue)
		}
	}
	return !c.failed()
}

func (c *Call) hostQueues() []cl.Queue {
	switch q := &c.queues; {
	case q.Count == 0:
		queues, err := staging.OwnQueues(c.settings)
		c.ok("choosing the devices", err)
		return queues
	case q.List == nil:
		c.refuse(stageQueues, cl.InvalidValue, "commandQueues is NULL, but numCommandQueues = %d", q.Count)
		return nil
	default:
		return unsafe.Slice(q.List, q.Count)
	}
}

func (c *Call) addHostDevice(index int, queue cl.Queue) {
	if queue == 0 || cl.Load() != nil {
		c.refuse(stageQueues, cl.InvalidCommandQueue, "commandQueues[%d] = %#x, but must be a queue%s", index, queue, whatIsMissing())
		return
	}
	info, err := queue.Info()
	if err != nil {
		c.refuse(stageQueues, statusOf(err), "commandQueues[%d] = %#x cannot be queried: %v", index, queue, err)
		return
	}
	d, err := device.Acquire(info.Context, info.Device, c.settings)
	if !c.ok("examining the device", err) {
		return
	}
	c.host.devices = append(c.host.devices, stream.Config{
		Device: d, Settings: c.settings, Queue: queue, InOrder: info.InOrder, Strict: GetMathMode() == MathStrict,
	})
	c.checkPrecision(d)
}

func (c *Call) multiplyOnHost(beta complex128, out view.Matrix, terms ...staging.Term) {
	c.endOnHost(staging.Multiply(c.host.devices, terms, beta, out))
}

// endOnHost records a failure, and tells the caller how far the work had got.
func (c *Call) endOnHost(finished staging.Finished, err error) {
	if err == nil {
		return
	}
	c.fail(statusOf(err), "%v", err)
	for i, corner := range finished {
		c.host.finished[2*i], c.host.finished[2*i+1] = uintptr(corner.Rows), uintptr(corner.Cols)
	}
}
