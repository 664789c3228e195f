package staging

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// One thread copies at a fraction of the bus's speed, and this many at about the memory's.
	mostThreads = 12
	// A thread stays awake for so long with nothing to do.
	patience = time.Millisecond
)

// A chore is work for the host, in shares that any thread may take.
type chore struct {
	do          func(share int64)
	shares      int64
	taken, done atomic.Int64
	finished    sync.WaitGroup
}

// The crew helps with the latest chore of any call. Waking its threads takes longer than most chores
// do, so they stay awake from one to the next.
var crew struct {
	chore   atomic.Pointer[chore] // nil once they are dismissed
	helpers atomic.Int64
}

// shareOut does each share once, and waits. The calling thread takes shares too, and so never waits
// for a thread that has yet to start.
func shareOut(shares int64, do func(share int64)) {
	c := &chore{do: do, shares: shares}
	c.finished.Add(1)
	crew.chore.Store(c)
	wanted := min(shares, int64(min(mostThreads, runtime.GOMAXPROCS(0)))) - 1
	for n := crew.helpers.Load(); n < wanted; n = crew.helpers.Load() {
		if crew.helpers.CompareAndSwap(n, n+1) {
			go help()
		}
	}
	c.work()
	if !soon(func() bool { return c.done.Load() == shares }) {
		c.finished.Wait()
	}
}

// dismissCrew gives the processors back to the program.
func dismissCrew() { crew.chore.Store(nil) }

func help() {
	defer crew.helpers.Add(-1)
	for c := crew.chore.Load(); c != nil; c = crew.chore.Load() {
		c.work()
		if !soon(func() bool { return crew.chore.Load() != c }) {
			return
		}
	}
}

func (c *chore) work() {
	for share := c.taken.Add(1); share <= c.shares; share = c.taken.Add(1) {
		c.do(share - 1)
		if c.done.Add(1) == c.shares {
			c.finished.Done()
		}
	}
}

// soon says whether something happens while the thread has the patience to stay awake for it.
func soon(happened func() bool) bool {
	for start := time.Now(); !happened(); {
		if time.Since(start) > patience {
			return false
		}
	}
	return true
}
