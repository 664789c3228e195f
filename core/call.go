package core

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unsafe"

	"clblas/core/cl"
)

// Call owns one call of the library. It keeps the first failure, chains the commands and hands over
// the last event, so routines hold no clean-up: once a step has failed, the later ones do nothing.
type Call struct {
	callState
	demands [cl.MostSurveyed]demand
	survey  cl.Survey
	args    cl.Launch
	held    []*block // the workspace taken from the pool
	uses    uint32   // of this pooled value, which paces the search for abandoned contexts
}

type callState struct {
	routine   string
	precision Precision
	queues    Queues
	settings  *settings

	status  cl.Status
	message string
	refusal place // of the check that failed

	// Kept by the checks.
	turn          int // counts them, so that a buffer's keeps its place although it is made late
	demanded      int
	batch         uint64
	hostAddresses uintptr // of the buffers that have one, or-ed together

	// Set by start.
	device  *device
	queue   cl.Queue
	inOrder bool

	enqueued bool        // some command has taken the caller's wait list
	last     [1]cl.Event // of the latest command, if it was asked for one
	more     bool        // more commands are sure to follow those now being enqueued
}

var calls = sync.Pool{New: func() any { return new(Call) }}

// Begin opens a call of the named function. End must follow.
func Begin(routine string, p Precision, q Queues) *Call {
	c := calls.Get().(*Call)
	c.callState = callState{}
	c.routine, c.precision, c.queues, c.settings, c.batch = routine, p, q, currentSettings(), 1
	return c
}

// Verbose says whether calls are being logged.
func (c *Call) Verbose() bool { return c.settings.log == logEverything }

// Trace logs the call's arguments.
func (c *Call) Trace(namesAndValues ...any) {
	var pairs []string
	for i := 0; i+1 < len(namesAndValues); i += 2 {
		pairs = append(pairs, fmt.Sprintf("%v=%v", namesAndValues[i], namesAndValues[i+1]))
	}
	c.settings.logf(logEverything, "%s(%s)", c.routine, strings.Join(pairs, " "))
}

// End closes the call, given the value of recover. It returns the status and, for a failure, its message.
func (c *Call) End(panicked any) (cl.Status, string) {
	if panicked != nil {
		c.fail(cl.InvalidOperation, "internal error: %v", panicked)
	}
	if c.device != nil {
		c.returnWorkspace()
		c.deliverEvents()
		c.last[0].Release()
		c.device.release()
		if c.uses++; c.uses%sweepEvery == 0 {
			devices.sweepIfIdle()
		}
	}
	status, message := c.status, c.message
	if status != cl.Success {
		c.settings.logf(logErrors, "%s", message)
	}
	calls.Put(c)
	return status, message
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
	status := cl.InvalidOperation
	errors.As(err, &status)
	return status
}

// waitList returns what the next command must wait for.
func (c *Call) waitList() []cl.Event {
	switch {
	case !c.enqueued:
		return unsafe.Slice(c.queues.WaitList, c.queues.WaitCount)
	case c.inOrder:
		return nil
	}
	return c.last[:]
}

// needsEvent says whether the next command's event may be wanted. An event costs NVIDIA's driver a
// third as much as a launch.
func (c *Call) needsEvent(followed bool) bool {
	return !c.inOrder || (!followed && !c.more && (c.queues.Events != nil || len(c.held) > 0))
}

// follow makes a command that was enqueued after waitList the latest. Its event may be 0.
func (c *Call) follow(event cl.Event) {
	c.last[0].Release()
	c.last[0], c.enqueued = event, true
}

// deliverEvents gives the first queue the event that covers the call, and each other queue a marker
// that waits for it. After a failure it writes nothing.
func (c *Call) deliverEvents() {
	wanted := c.queues.Events != nil
	if !c.failed() && c.last[0] == 0 && (wanted || len(c.waitList()) > 0) {
		event, err := c.queue.Marker(c.waitList())
		if !c.ok("enqueueing a marker", err) {
			return
		}
		c.follow(event)
	}
	if c.failed() || !wanted {
		return
	}
	if c.queues.Count > 1 && !c.markOtherQueues() {
		return
	}
	*c.queues.Events, c.last[0] = c.last[0], 0
}

func (c *Call) markOtherQueues() bool {
	// One queue may wait for another's command only once that has been flushed.
	c.ok("flushing commandQueues[0]", c.queue.Flush())
	markers := make([]cl.Event, c.queues.Count)
	for i, queue := range unsafe.Slice(c.queues.List, c.queues.Count) {
		if i > 0 && queue != 0 && !c.failed() {
			if marker, err := queue.Marker(c.last[:]); c.ok("enqueueing a marker on another queue", err) {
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
