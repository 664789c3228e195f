// Package stream owns the commands of one call. It chains them, keeps the first error, lends them
// workspace and hands over the last event. Once a step has failed the later ones do nothing, so
// routines hold no clean-up, and none of them waits for the device.
package stream

import (
	"fmt"

	"clblas/core/cl"
	"clblas/core/device"
	"clblas/core/settings"
	"clblas/core/view"
	"clblas/kernels"
)

// Config says where and how a stream runs. It holds for the whole call.
type Config struct {
	Device   *device.Device
	Settings *settings.Settings
	Queue    cl.Queue
	InOrder  bool
	WaitList []cl.Event // that the first command waits for

	WantsEvent bool // Close must return an event.
	Strict     bool // Level 3 must keep to plain FMA.
	Unaligned  bool // Some buffer is the caller's own memory, and does not begin at a multiple of 16 bytes.

	trial *Trial // that the stream serves, or nil
}

// Stream is the commands of one call. It can be opened again and again, and then allocates nothing.
type Stream struct {
	Config
	progress

	launch cl.Launch
	loans  []loan
}

type progress struct {
	err      error
	enqueued bool        // Some command has taken the wait list.
	last     [1]cl.Event // of the latest command, if it was asked for one
	ahead    bool        // More commands are sure to follow those that are now being enqueued.
	tracked  bool        // The pool needs an event, to learn when the workspace is free.
	refused  int64       // the smallest block that the driver would not make, or 0
}

// Open begins a call. Close must follow.
func (s *Stream) Open(c Config) { s.Config, s.progress = c, progress{} }

// Close ends the call. If the Config asks for it, it returns an event that covers all the work, which
// the caller must release. After a failure there is no event.
func (s *Stream) Close() (done cl.Event, err error) {
	if s.err == nil && s.last[0] == 0 && (s.WantsEvent || s.tracked && s.enqueued || len(s.waitList()) > 0) {
		s.mark()
	}
	s.returnWorkspace()
	if s.err == nil && s.WantsEvent {
		return s.last[0], nil
	}
	s.last[0].Release()
	return 0, s.err
}

// HasVectorColumns says whether kernels can read and write a matrix's columns as whole vectors.
func (s *Stream) HasVectorColumns(m *view.Matrix) bool {
	return !s.Unaligned && m.ColumnsAreVectors(s.Device.Span(m.Type))
}

// Failed says whether a step has failed.
func (s *Stream) Failed() bool { return s.err != nil }

// Fail records a failure, unless there already is one. The error should wrap a cl.Status.
func (s *Stream) Fail(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
}

// Enqueue adds a command that is not a kernel. The function is given what it must wait for.
func (s *Stream) Enqueue(step string, command func(wait []cl.Event) (cl.Event, error)) bool {
	if s.Failed() {
		return false
	}
	event, err := command(s.waitList())
	if err != nil {
		s.Fail("%s: %w", step, err)
		return false
	}
	s.follow(event)
	return true
}

// Wait blocks until the work so far is done.
func (s *Stream) Wait() {
	if s.last[0] == 0 {
		s.mark()
	}
	if s.Failed() {
		return
	}
	if err := s.last[0].Wait(); err != nil {
		s.Fail("waiting for the work: %w", err)
		_ = s.Queue.Finish() // The caller may free its memory once we return.
	}
}

// mark enqueues a command that only waits. On an out-of-order queue that cannot be a marker, which waits
// for unrelated work too: by the specification if it has no wait list, and on PoCL always.
func (s *Stream) mark() {
	if s.InOrder {
		s.Enqueue("enqueueing a marker", s.Queue.Marker)
	} else {
		Fit(s, EmptyBuild()).Run(1, &struct{}{})
	}
}

// EmptyBuild names the one program that a stream launches of its own accord.
func EmptyBuild() kernels.Build[struct{}] {
	return kernels.Nothing.Build(view.Single, 1, kernels.NoOptions{})
}

// Ahead runs steps that more commands are sure to follow. That spares them events on an in-order
// queue, where an event costs NVIDIA's driver a third as much as a launch.
func (s *Stream) Ahead(steps func()) {
	before := s.ahead
	s.ahead = true
	steps()
	s.ahead = before
}

// waitList returns what the next command must wait for.
func (s *Stream) waitList() []cl.Event {
	switch {
	case !s.enqueued:
		return s.WaitList
	case s.InOrder:
		return nil
	}
	return s.last[:]
}

// needsEvent says whether the next command's event may be wanted.
func (s *Stream) needsEvent(followed bool) bool {
	return !s.InOrder || !followed && !s.ahead && (s.WantsEvent || s.tracked)
}

// follow makes a command that was enqueued after waitList the latest. Its event may be 0.
func (s *Stream) follow(event cl.Event) {
	s.last[0].Release()
	s.last[0], s.enqueued = event, true
}
