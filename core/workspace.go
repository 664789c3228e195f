package core

import (
	"cmp"
	"slices"
	"sync"

	"clblas/core/cl"
)

// workspace pools a device's temporary memory.
//
// A block goes back to the pool as soon as its call is enqueued. It is lent again only to a call that
// is ordered after that one anyway, or once that one is done. So no call ever waits for another queue,
// which might be held behind a user event. A call that gets no block takes a slower path.
type workspace struct {
	limit, largest int64 // bytes in all, and in one block

	sync.Mutex
	idle   []*block
	bytes  int64
	blocks int
}

type block struct {
	mem       cl.Mem
	size      int64
	event     cl.Event // of its last use, or 0 if that is known to be done
	queue     cl.Queue // of that use, if it is an in-order queue
	blank     bool     // its first word has every bit set, or had when the present step borrowed it
	keptBlank bool     // and the present step leaves it so
	busy      bool     // in the hands of a step of the call that holds it
}

const (
	smallestBlock = 64 << 10
	mostBlocks    = 256
)

// workspaceLimits gives a block at most half of the whole, so that one call cannot starve the rest.
func (t *traits) workspaceLimits(s *settings) (limit, largest int64) {
	limit = choose(s.workspaceBytes >= 0, s.workspaceBytes, min(2<<30, floorPowerOfTwo(int64(t.GlobalMemory/8))))
	return limit, floorPowerOfTwo(min(limit/2, int64(t.MaxAllocation)))
}

// borrow returns a block of at least the given size, or nil. giveBack must follow its last use.
func (c *Call) borrow(bytes int64) *block {
	w := &c.device.workspace
	size := ceilPowerOfTwo(max(bytes, smallestBlock))
	if c.failed() || size > w.largest {
		return nil
	}
	for _, b := range c.held {
		if !b.busy && b.size >= size {
			b.busy = true
			return b
		}
	}
	b, reserved := w.take(c.queue, size)
	if reserved {
		b = c.allocate(size)
	}
	if b != nil {
		b.busy, c.held = true, append(c.held, b)
	}
	return b
}

// take finds the smallest block that will do, or else reserves room for a new one.
func (w *workspace) take(queue cl.Queue, size int64) (found *block, reserved bool) {
	w.Lock()
	defer w.Unlock()
	for i, b := range w.idle {
		if b.size >= size && (b.queue == queue || b.isDone()) {
			w.idle = slices.Delete(w.idle, i, i+1)
			return b, false
		}
	}
	// Large blocks leave room for small ones, without which sums would be taken in another order.
	limit := choose(size > w.limit/32, w.limit-w.limit/4, w.limit)
	isFull := func() bool { return w.bytes+size > limit || w.blocks >= mostBlocks }
	if w.evictWhile(isFull); isFull() {
		return nil, false
	}
	w.bytes, w.blocks = w.bytes+size, w.blocks+1
	return nil, true
}

// allocate makes the block for which room was reserved. Some drivers find the memory only at its
// first use, so it is used at once: a full card then fails here, where there is a way round.
func (c *Call) allocate(size int64) *block {
	mem, err := c.device.context.NewBuffer(cl.ReadWrite, uint64(size), nil)
	if err == nil {
		if err = c.blank(mem, 8); err == nil {
			return &block{mem: mem, size: size}
		}
		mem.Release()
	}
	c.settings.logf(logEverything, "  no workspace of %d bytes: %v", size, err)
	w := &c.device.workspace
	w.Lock()
	defer w.Unlock()
	w.bytes, w.blocks = w.bytes-size, w.blocks-1
	return nil
}

// giveBack lets later steps of the call use a block, if there is one.
func (c *Call) giveBack(b *block) {
	if b != nil {
		b.busy, b.blank, b.keptBlank = false, b.keptBlank, false
	}
}

// blankCounter readies a block's first word for a kernel that counts in it, and then blanks it again.
func (c *Call) blankCounter(b *block) bool {
	b.keptBlank = b.blank || c.ok("clearing the workspace", c.blank(b.mem, 4))
	return b.keptBlank
}

// returnWorkspace puts the call's blocks back in the pool, with the event that says when they are free.
func (c *Call) returnWorkspace() {
	if len(c.held) == 0 {
		return
	}
	if c.enqueued && c.last[0] == 0 {
		if event, err := c.queue.Marker(nil); err == nil {
			c.follow(event)
		}
	}
	w := &c.device.workspace
	w.Lock()
	defer w.Unlock()
	for _, b := range c.held {
		if c.enqueued {
			b.event.Release()
			b.event, b.queue = c.last[0], choose(c.inOrder, c.queue, 0)
			// A failed call's last command may be older than another thread's use of the block.
			if c.failed() || b.event == 0 || b.event.Retain() != nil { // there is no way to learn when it is free
				w.discard(b)
				continue
			}
		}
		at, _ := slices.BinarySearchFunc(w.idle, b, func(a, b *block) int { return cmp.Compare(a.size, b.size) })
		w.idle = slices.Insert(w.idle, at, b)
	}
	clear(c.held)
	c.held = c.held[:0]
}

// discard needs the lock.
func (w *workspace) discard(b *block) {
	b.mem.Release()
	w.bytes, w.blocks = w.bytes-b.size, w.blocks-1
}

func (b *block) isDone() bool {
	if b.event != 0 && b.event.Done() {
		b.event.Release()
		b.event, b.queue = 0, 0
	}
	return b.event == 0
}

// settle lets go of finished events, which keep their queues alive, and returns the number of blocks.
func (w *workspace) settle() int {
	w.Lock()
	defer w.Unlock()
	for _, b := range w.idle {
		b.isDone()
	}
	return w.blocks
}

// shed frees the blocks that no command uses any more.
func (w *workspace) shed() {
	w.Lock()
	defer w.Unlock()
	w.evictWhile(func() bool { return true })
}

// evictWhile frees idle blocks that are done with, for as long as it is wanted. It needs the lock.
func (w *workspace) evictWhile(wanted func() bool) {
	w.idle = slices.DeleteFunc(w.idle, func(b *block) bool {
		evict := wanted() && b.isDone()
		if evict {
			w.discard(b)
		}
		return evict
	})
}

// release frees every block. OpenCL keeps those that commands still use until they are done.
func (w *workspace) release() {
	for _, b := range w.idle {
		b.event.Release()
		b.mem.Release()
	}
}
