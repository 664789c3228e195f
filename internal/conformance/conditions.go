package conformance

import (
	"cmp"
	"errors"
	"time"

	"clblas/core/cl"
)

// startDelayed makes the call while the buffers hold only poison. The data arrives through copies
// that are in the wait list and held back by a user event, so a kernel that starts early is wrong.
func (w *worker) startDelayed(t *trial, l launch) (err error) {
	staged := map[*buffer]cl.Mem{}
	defer func() {
		for _, m := range staged {
			releaseBuffer(m)
		}
	}()
	for _, b := range t.buffers {
		if staged[b], err = w.context.NewBuffer(cl.ReadWrite, uint64(b.before.size), nil); err != nil {
			return deviceError(err)
		}
		poison := newImage(b.before.size, formatOf(t.Precision).poison)
		if err = cmp.Or(b.before.upload(w.transfers, staged[b]), poison.upload(w.transfers, b.mem)); err != nil {
			return deviceError(err)
		}
	}
	userEvent, err := w.context.NewUserEvent()
	if err != nil {
		return deviceError(err)
	}
	defer userEvent.Release()
	defer func() { err = cmp.Or(err, deviceError(userEvent.Complete()), deviceError(w.transfers.Finish())) }()
	for b, from := range staged {
		copied, err := w.transfers.Copy(from, 0, b.mem, 0, uint64(b.before.size), []cl.Event{userEvent})
		if err != nil {
			return deviceError(err)
		}
		defer copied.Release()
		l.wait = append(l.wait, copied)
	}
	if err := cmp.Or(deviceError(w.transfers.Flush()), w.enqueue(t, l)); err != nil {
		return err
	}
	time.Sleep(time.Millisecond) // time for a kernel that does not wait to go wrong
	if l.event.Done() {
		return errors.New("the call's event completed before its wait list")
	}
	return nil
}

// crowd takes nearly all the device's free memory, and returns the function that gives it back.
// A CPU's memory is the host's, and is left alone.
func (w *worker) crowd(t *trial) (release func()) {
	const spare = 128 << 20 // room to load kernels, and too little for a copy of an operand
	var ballast []cl.Mem
	room := choose(w.info.Type&cl.GPU != 0, w.info.GlobalMemory, 0)
	for _, b := range t.buffers {
		room -= min(room, uint64(b.before.size))
	}
	take := func(size uint64) bool {
		m, err := w.context.NewBuffer(cl.ReadWrite, size, nil)
		if err != nil {
			return false
		}
		ballast = append(ballast, m)
		room -= min(room, size)
		return cmp.Or(w.transfers.Write(m, 0, []byte{0}), w.transfers.Finish()) == nil // drivers allocate at the first use
	}
	take(spare)
	for size := min(w.info.MaxAllocation, 8<<30); size >= spare/4; {
		if size > room {
			size /= 2
		} else if before := room; !take(size) {
			room, size = before, size/2
		}
	}
	if len(ballast) > 0 {
		ballast[0].Release()
		ballast = ballast[1:]
	}
	return func() {
		for _, m := range ballast {
			m.Release()
		}
	}
}
