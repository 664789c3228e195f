package stream

import (
	"unsafe"

	"clblas/core/arith"
	"clblas/core/cl"
	"clblas/core/device"
	"clblas/core/settings"
)

// loan is a block that the stream has taken from the pool. It keeps the block until it closes, and
// lends it to one step after another.
type loan struct {
	*device.Block
	busy bool
}

const smallestBlock = 64 << 10

// MostCounters is how many counters BorrowCounters gives.
const MostCounters = smallestBlock / 4

// Borrow returns workspace of at least the given size, or 0 if there is none. GiveBack must follow.
func (s *Stream) Borrow(bytes int64) cl.Mem {
	return s.borrow(device.Request{Size: arith.CeilPow2(max(bytes, smallestBlock))})
}

// BorrowCounters is Borrow for 32-bit counters, which are zero, and which a kernel must leave so.
// Their buffer is created full of zeros, since a command to clear it might fail and never run.
func (s *Stream) BorrowCounters() cl.Mem {
	return s.borrow(device.Request{Size: smallestBlock, Counters: true})
}

// GiveBack lets the later steps of the call use some workspace, which may be 0.
func (s *Stream) GiveBack(workspace cl.Mem) {
	for i := range s.loans {
		if s.loans[i].Mem == workspace {
			s.loans[i].busy = false
		}
	}
}

func (s *Stream) borrow(r device.Request) cl.Mem {
	if s.Failed() || r.Size > s.Device.LargestBlock {
		return 0
	}
	for i := range s.loans {
		if l := &s.loans[i]; !l.busy && l.Suits(r) {
			l.busy = true
			return l.Mem
		}
	}
	pool := &s.Device.Pool
	b := pool.Take(s.Queue, r)
	if b == nil {
		return 0
	}
	if b.Mem == 0 && !s.allocate(b) {
		pool.Discard(b)
		return 0
	}
	if !s.InOrder || !pool.Bind(b, s.Queue) {
		s.tracked = true
	}
	s.loans = append(s.loans, loan{Block: b, busy: true})
	return b.Mem
}

// allocate gives a new block its memory. Some drivers allocate only at a buffer's first use, so it is used
// at once: a full card then fails here, where the routine can still do without workspace. Once the driver
// has refused a size, the call does not ask for that much again.
func (s *Stream) allocate(b *device.Block) bool {
	if s.refused != 0 && b.Size >= s.refused {
		return false
	}
	flags, contents := cl.ReadWrite, unsafe.Pointer(nil)
	if b.Counters {
		flags, contents = flags|cl.CopyHostPtr, unsafe.Pointer(&zeros)
	}
	var event cl.Event
	var err error
	if b.Mem, err = s.Device.Context.NewBuffer(flags, uint64(b.Size), contents); err == nil {
		event, err = s.Queue.Fill(b.Mem, zeros[:4], 0, 8, s.waitList())
	}
	if err != nil {
		s.Settings.Logf(settings.LogEverything, "  no workspace of %d bytes: %v", b.Size, err)
		s.refused = b.Size
		return false
	}
	s.follow(event)
	return true
}

var zeros [smallestBlock]byte

// returnWorkspace puts the blocks back in the pool, with the event that says when they are free.
func (s *Stream) returnWorkspace() {
	var orderedBy cl.Queue
	if s.InOrder {
		orderedBy = s.Queue
	}
	for _, l := range s.loans {
		// A call that failed may have no event that follows every use of the block, so the block is freed.
		if !s.enqueued || !s.Failed() && l.Use(orderedBy, s.last[0]) {
			s.Device.Pool.Put(l.Block)
		} else {
			s.Device.Pool.Discard(l.Block)
		}
	}
	clear(s.loans)
	s.loans = s.loans[:0]
}
