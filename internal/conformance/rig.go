package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"clblas/core/cl"
	"clblas/internal/client"
	"clblas/internal/spec"
)

// errDevice marks a failure of OpenCL itself. After a kernel faults, every later call fails too.
var errDevice = errors.New("the device failed")

func deviceError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", errDevice, err)
}

// A rig is a library on one device. Its workers share a context, and so the compiled kernels.
type rig struct {
	library  *client.Library
	device   cl.Device
	info     cl.DeviceInfo
	context  cl.Context
	mathMode sync.RWMutex // the mode is process-wide, so a call in strict mode is made alone
}

func newRig(library *client.Library, device cl.Device) (*rig, error) {
	info, err := device.Info()
	if err != nil {
		return nil, fmt.Errorf("querying the device: %w", err)
	}
	context, err := cl.NewContext(device)
	if err != nil {
		return nil, fmt.Errorf("making a context: %w", err)
	}
	return &rig{library: library, device: device, info: info, context: context}, nil
}

// A worker runs one case at a time. Data moves on a queue of its own, so only events order it
// against the library's work.
type worker struct {
	*rig
	transfers, inOrder, outOfOrder cl.Queue
}

func (s *rig) newWorker() (*worker, error) {
	w := &worker{rig: s}
	for _, q := range []*cl.Queue{&w.transfers, &w.inOrder, &w.outOfOrder} {
		var err error
		if *q, err = s.context.NewQueue(s.device, q != &w.outOfOrder || !s.info.OutOfOrder); err != nil {
			w.release()
			return nil, fmt.Errorf("making a queue: %w", err)
		}
	}
	return w, nil
}

func (w *worker) release() {
	for _, q := range []cl.Queue{w.transfers, w.inOrder, w.outOfOrder} {
		if q != 0 {
			q.Release()
		}
	}
}

func (w *worker) queue(outOfOrder bool) cl.Queue { return choose(outOfOrder, w.outOfOrder, w.inOrder) }

// arguments lists the call's arguments up to the queues.
func (c *testCase) arguments(mems []cl.Mem) []any {
	return c.Flatten(func(a spec.Argument) any { return mems[a.Operand] })
}

// call returns the library's status and, for a failure, its message.
func (s *rig) call(c *testCase, args []any) (cl.Status, string) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if status := s.library.Call("clblas"+c.Title(), args...); status != cl.Success {
		return status, s.library.LastError()
	}
	return cl.Success, ""
}

// A launch says how one call is made.
type launch struct {
	queue  cl.Queue
	wait   []cl.Event
	event  *cl.Event // may be nil
	strict bool
}

func (s *rig) enqueue(t *trial, l launch) error {
	if l.strict {
		s.mathMode.Lock()
		defer s.mathMode.Unlock()
		const strictMode = 1
		old := int(s.library.Call("clblasGetMathMode"))
		defer func() { _ = s.library.Call("clblasSetMathMode", old) }() // it was in force, so it is valid
		if status := s.library.Call("clblasSetMathMode", strictMode); status != cl.Success {
			return fmt.Errorf("clblasSetMathMode returned %w", status)
		}
	} else {
		s.mathMode.RLock()
		defer s.mathMode.RUnlock()
	}
	args := t.arguments(mapSlice(t.operands, func(o *operand) cl.Mem { return o.mem }))
	args = append(args, 1, &l.queue, len(l.wait), choose[any](l.wait == nil, nil, l.wait), choose[any](l.event == nil, nil, l.event))
	if status, message := s.call(t.testCase, args); status != cl.Success {
		return fmt.Errorf("the call returned %d: %s", int(status), message)
	}
	if l.event != nil && *l.event == 0 {
		return errors.New("the call returned no event")
	}
	return deviceError(l.queue.Flush())
}

// run performs a case, and returns what a study measured.
func (w *worker) run(c *testCase) (note string, err error) {
	t := newTrial(c)
	defer func() {
		err = cmp.Or(err, deviceError(w.queue(c.outOfOrder).Finish()))
		for _, b := range t.buffers {
			releaseBuffer(b.mem)
		}
	}()
	for _, b := range t.buffers {
		if b.mem, err = w.context.NewBuffer(cl.ReadWrite, uint64(b.before.size), nil); err != nil {
			return "", fmt.Errorf("allocating %d bytes: %w", b.before.size, err)
		}
	}
	var strict accuracy
	if c.strictToo {
		if strict, err = w.measure(t, true); err != nil {
			return "", fmt.Errorf("in strict mode, %w", err)
		}
	}
	measured, err := w.measure(t, false)
	if err == nil && c.repeated {
		err = w.checkRepeat(t)
	}
	if err == nil && c.strictToo && measured.norm() > strict.norm() {
		err = fmt.Errorf("the error norm is %.3g, above strict mode's %.3g", measured.norm(), strict.norm())
	}
	if err != nil {
		return "", err
	}
	err = t.checkUntouched()
	return c.studyNote(measured, strict), cmp.Or(t.readFailure, err)
}

func (c *testCase) studyNote(measured, strict accuracy) string {
	if !c.study {
		return ""
	}
	note := fmt.Sprintf("%-5s %s,%s %4d x %4d x %7d %-12s 2^%-16s worst %8.3g u|A||B|, norm %.2e", c.Title(),
		c.TransA, c.TransB, c.M, c.N, c.K, c.dataKind(), fmt.Sprint(c.exponents), measured.worst, measured.norm())
	if c.strictToo {
		note += fmt.Sprintf("; strict %.3g, %.2e", strict.worst, strict.norm())
	}
	return note
}

func releaseBuffer(m cl.Mem) {
	if m != 0 {
		m.Release()
	}
}

// measure makes the call and judges its values. It waits for the returned event alone, which must
// therefore cover all the work.
func (w *worker) measure(t *trial, strict bool) (accuracy, error) {
	var done cl.Event
	defer func() { done.Release() }()
	l := launch{queue: w.queue(t.outOfOrder), event: &done, strict: strict}
	if err := choose(t.delayed, w.startDelayed, w.start)(t, l); err != nil {
		return accuracy{}, err
	}
	if err := done.Wait(); err != nil {
		return accuracy{}, deviceError(err)
	}
	for _, b := range t.buffers {
		b.after = w.download(t, b)
	}
	measured, err := t.judge()
	return measured, cmp.Or(t.readFailure, err)
}

func (w *worker) start(t *trial, l launch) error {
	for _, b := range t.buffers {
		if err := b.before.upload(w.transfers, b.mem); err != nil {
			return deviceError(err)
		}
	}
	if t.crowded {
		defer w.crowd(t)()
		return cmp.Or(w.enqueue(t, l), deviceError(l.queue.Finish()))
	}
	return w.enqueue(t, l)
}

// download returns a buffer's present contents: at once the pages that were kept before the call,
// and any others when they are needed.
func (w *worker) download(t *trial, b *buffer) *image {
	m := newImage(b.before.size, b.before.background)
	m.fetch = func(at int, page []byte) {
		t.readFailure = cmp.Or(t.readFailure, deviceError(w.transfers.Read(b.mem, uint64(at), page)))
	}
	for at, run := range b.before.runs {
		m.keep(at, len(run))
	}
	return m
}

// checkRepeat makes the call again, on the other kind of queue and with no event.
func (w *worker) checkRepeat(t *trial) error {
	q := w.queue(!t.outOfOrder)
	if err := cmp.Or(w.start(t, launch{queue: q}), deviceError(q.Finish())); err != nil {
		return fmt.Errorf("on a repeat, %w", err)
	}
	for number, b := range t.buffers {
		if at := b.after.firstDifference(w.download(t, b)); at >= 0 {
			return cmp.Or(t.readFailure, fmt.Errorf("element %d of buf%d differs on a repeat", at/t.Precision.Size(), number))
		}
	}
	return nil
}
