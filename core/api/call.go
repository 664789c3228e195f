package api

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unsafe"

	"clblas/core/cl"
	"clblas/core/device"
	"clblas/core/gemm"
	"clblas/core/settings"
	"clblas/core/stream"
	"clblas/core/view"
)

// Call owns one call of the library: its checks, its status and its events. The work goes to its stream.
type Call struct {
	callState
	stream  stream.Stream // It is open if device is set.
	demands [cl.MostSurveyed]demand
	survey  cl.Survey
	members []gemm.Member // of a listed batch
	uses    uint32        // counts the calls that have used this pooled value, for sweepEvery
}

type callState struct {
	routine  string
	element  view.Type
	queues   Queues
	settings *settings.Settings
	device   *device.Device

	status  cl.Status
	message string
	refusal place // of the check that failed

	// OpenCL is asked about all the buffers at once, after the other checks. Yet the status must be that
	// of the first faulty argument, so turn numbers the checks in the order of the arguments.
	turn          int
	demanded      int // the entries of demands that are in use
	batch         uint64
	hostAddresses uintptr // of the buffers that have one, or-ed together

	host *hostCall // if the operands are arrays in host memory
}

var calls = sync.Pool{New: func() any { return new(Call) }}

// sweepEvery is how many calls pass between searches for contexts that the host has released.
const sweepEvery = 1024

// Begin opens a call of the named function. End must follow.
func Begin(routine string, element view.Type, q Queues) *Call {
	c := calls.Get().(*Call)
	c.callState = callState{}
	c.routine, c.element, c.queues, c.settings, c.batch = routine, element, q, settings.Current(), 1
	return c
}

// Verbose says whether calls are being logged.
func (c *Call) Verbose() bool { return c.settings.Log == settings.LogEverything }

// Trace logs the call's arguments.
func (c *Call) Trace(namesAndValues ...any) {
	var pairs []string
	for i := 0; i+1 < len(namesAndValues); i += 2 {
		pairs = append(pairs, fmt.Sprintf("%v=%v", namesAndValues[i], namesAndValues[i+1]))
	}
	c.settings.Logf(settings.LogEverything, "%s(%s)", c.routine, strings.Join(pairs, " "))
}

// End closes the call, given the value of recover. It returns the status and, for a failure, its message.
func (c *Call) End(panicked any) (cl.Status, string) {
	if panicked != nil {
		c.fail(cl.InvalidOperation, "internal error: %v", panicked)
	}
	if c.device != nil {
		c.closeStream()
	}
	if c.host != nil {
		c.host.release()
	}
	status, message := c.status, c.message
	if status != cl.Success {
		c.settings.Logf(settings.LogErrors, "%s", message)
	}
	calls.Put(c)
	return status, message
}

func (c *Call) closeStream() {
	if c.status != cl.Success {
		c.stream.Fail("%w", c.status)
	}
	done, err := c.stream.Close()
	if err != nil {
		c.fail(statusOf(err), "%v", err)
	} else if done != 0 {
		c.deliverEvents(done)
	}
	c.device.Release()
	if c.uses++; c.uses%sweepEvery == 0 {
		device.Sweep()
	}
}

func (c *Call) failed() bool { return c.status != cl.Success }

// fail records a failure, unless there already is one.
func (c *Call) fail(status cl.Status, format string, args ...any) {
	if !c.failed() {
		c.status, c.message = status, c.routine+": "+fmt.Sprintf(format, args...)
	}
}

// ok records an error, if there is one, from the step described.
func (c *Call) ok(step string, err error) bool {
	if err != nil {
		c.fail(statusOf(err), "%s: %v", step, err)
	}
	return err == nil
}

func statusOf(err error) cl.Status {
	if status, found := errors.AsType[cl.Status](err); found {
		return status
	}
	return cl.InvalidOperation
}

// deliverEvents gives the first queue the event that covers the call, and each other queue a marker
// that waits for it. After a failure it writes nothing.
func (c *Call) deliverEvents(done cl.Event) {
	if c.queues.Count > 1 && !c.markOtherQueues(done) {
		done.Release()
		return
	}
	*c.queues.Events = done
}

func (c *Call) markOtherQueues(done cl.Event) bool {
	// One queue may wait for another's command only once that has been flushed.
	c.ok("flushing commandQueues[0]", c.stream.Queue.Flush())
	markers := make([]cl.Event, c.queues.Count)
	for i, queue := range unsafe.Slice(c.queues.List, c.queues.Count) {
		if i > 0 && queue != 0 && !c.failed() {
			if marker, err := c.follow(queue, done); c.ok("making an event on another queue", err) {
				markers[i] = marker
			}
		}
	}
	for i, marker := range markers {
		if c.failed() {
			marker.Release()
		} else if marker != 0 {
			unsafe.Slice(c.queues.Events, c.queues.Count)[i] = marker
		}
	}
	return !c.failed()
}

// follow returns an event of another queue, which completes with done. It opens the stream anew.
func (c *Call) follow(queue cl.Queue, done cl.Event) (cl.Event, error) {
	info, err := queue.Info()
	if err != nil {
		return 0, err
	}
	d, err := device.Acquire(info.Context, info.Device, c.settings)
	if err != nil {
		return 0, err
	}
	defer d.Release()
	c.stream.Open(stream.Config{
		Device: d, Settings: c.settings, Queue: queue, InOrder: info.InOrder, WaitList: []cl.Event{done}, WantsEvent: true,
	})
	return c.stream.Close()
}
