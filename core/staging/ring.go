package staging

import (
	"cmp"
	"iter"
	"unsafe"

	"clblas/core/cl"
)

// A driver moves pinned memory several times as fast as the caller's own. So data goes through a few
// pinned buffers, and the host copies to or from one while the bus moves another.
const ringBuffers, ringBufferSize = 4, 8 << 20

// A ring is those buffers, which it makes as they are first needed, and the in-order queue that moves them.
type ring struct {
	context    cl.Context
	queue      cl.Queue
	bufferSize int64
	buffers    []*pinned
	turn       int
}

type pinned struct {
	mem  cl.Mem
	host unsafe.Pointer
	last cl.Event // of its latest transfer
}

// A transfer is some lines of bytes, and where they lie at both ends.
type transfer struct {
	host, device cl.Block
	width, lines int64
	// stored, unless it is nil, gives the bytes of each line that may be written on the host.
	stored func(line int64) (from, to int64)
}

// A piece is the part of a transfer that one pinned buffer takes: width bytes from along, of each of some lines.
type piece struct{ along, width, line, lines int64 }

func (r *ring) pieces(t *transfer, widest int64) iter.Seq[piece] {
	width := min(t.width, widest, r.bufferSize)
	lines := r.bufferSize / width
	return func(yield func(piece) bool) {
		for line := int64(0); line < t.lines; line += lines {
			for along := int64(0); along < t.width; along += width {
				if !yield(piece{along, min(width, t.width-along), line, min(lines, t.lines-line)}) {
					return
				}
			}
		}
	}
}

// upload copies to the device after some commands. Its event is the ring's, and lasts until the ring's next use.
func (r *ring) upload(t transfer, wait []cl.Event) (sent cl.Event, err error) {
	for p := range r.pieces(&t, t.width) {
		b, err := r.next()
		if err != nil {
			return 0, err
		}
		copyPiece(&t, p, b.host, toPinned)
		if err := r.enqueue(&t, p, b, toPinned, wait); err != nil {
			return 0, err
		}
		sent, wait = b.last, nil
	}
	return sent, nil
}

// download copies to the host, in pieces no wider than some bytes, and waits. It reports each piece as it arrives.
func (r *ring) download(t transfer, widest int64, arrived func(piece)) error {
	type request struct {
		piece
		*pinned
	}
	var requests []request
	receive := func(leave int) error {
		for ; len(requests) > leave; requests = requests[1:] {
			first := requests[0]
			if err := first.wait(); err != nil {
				return err
			}
			copyPiece(&t, first.piece, first.host, fromPinned)
			arrived(first.piece)
		}
		return nil
	}
	for p := range r.pieces(&t, widest) {
		b, err := r.next()
		if err == nil {
			err = r.enqueue(&t, p, b, fromPinned, nil)
		}
		if requests = append(requests, request{p, b}); err == nil {
			err = receive(ringBuffers - 1)
		}
		if err != nil {
			return err
		}
	}
	return receive(0)
}

// enqueue moves a piece between a pinned buffer and the device, the way that the host's copy goes on from or leads to.
func (r *ring) enqueue(t *transfer, p piece, b *pinned, way direction, wait []cl.Event) (err error) {
	from, to := cl.Block{Host: b.host, Pitch: uint64(p.width)}, t.device
	to.Offset += uint64(p.line)*to.Pitch + uint64(p.along)
	if to.Pitch == from.Pitch {
		p.width, p.lines = p.width*p.lines, 1
	}
	if way == fromPinned {
		from, to = to, from
	}
	if b.last, err = r.queue.Transfer(from, to, uint64(p.width), uint64(p.lines), wait); err == nil {
		err = r.queue.Flush()
	}
	return during("enqueueing a transfer", err)
}

// next returns the buffer whose turn it is, once its last transfer is done.
func (r *ring) next() (*pinned, error) {
	index := r.turn % ringBuffers
	r.turn++
	if index < len(r.buffers) {
		return r.buffers[index], r.buffers[index].wait()
	}
	mem, err := r.context.NewBuffer(cl.ReadWrite|cl.AllocHostPtr, uint64(r.bufferSize), nil)
	if err != nil {
		return nil, during("making a pinned buffer", err)
	}
	host, err := r.queue.Map(mem, uint64(r.bufferSize))
	if err != nil {
		mem.Release()
		return nil, during("mapping a pinned buffer", err)
	}
	r.buffers = append(r.buffers, &pinned{mem: mem, host: host})
	return r.buffers[index], nil
}

func (b *pinned) wait() (err error) {
	if b.last != 0 {
		err = b.last.Wait()
		b.last.Release()
		b.last = 0
	}
	return during("waiting for a transfer", err)
}

// synchronize makes the host's memory behind a buffer hold what the device has written there.
func (r *ring) synchronize(mem cl.Mem, bytes int64) error {
	host, err := r.queue.Map(mem, uint64(bytes))
	if err == nil {
		err = cmp.Or(r.queue.Unmap(mem, host), r.queue.Finish())
	}
	return during("mapping the result", err)
}

// forgetEvents is for when every transfer is known to be done.
func (r *ring) forgetEvents() {
	r.turn = 0
	for _, b := range r.buffers {
		b.last.Release()
		b.last = 0
	}
}

// release ignores errors, since nothing could be done about them.
func (r *ring) release() {
	r.forgetEvents()
	for _, b := range r.buffers {
		_ = r.queue.Unmap(b.mem, b.host)
	}
	_ = r.queue.Finish()
	for _, b := range r.buffers {
		b.mem.Release()
	}
	r.queue.Release()
}
