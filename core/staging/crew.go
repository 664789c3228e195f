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
	// A helper offers its processor to other threads this often, which is before a scheduler would take it.
	stint = time.Millisecond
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
	for c.doShare() {
	}
	if !soon(func() bool { return c.done.Load() == shares }) {
		c.finished.Wait()
	}
}

// dismissCrew gives the processors back to the program.
func dismissCrew() { crew.chore.Store(nil) }

// A helper that lost its processor in the middle of a share would hold up the whole call for a time slice. That is
// the rule on a machine whose BLAS has just run, and left its threads spinning. So a helper yields between shares.
func help() {
	defer crew.helpers.Add(-1)
	resumed := time.Now()
	for c := crew.chore.Load(); c != nil; c = crew.chore.Load() {
		for more := true; more; more = c.doShare() {
			if time.Since(resumed) > stint {
				yieldProcessor()
				resumed = time.Now()
			}
		}
		if !soon(func() bool { return crew.chore.Load() != c }) {
			return
		}
	}
}

// doShare takes a share and does it, and says whether there was one.
func (c *chore) doShare() bool {
	share := c.taken.Add(1) - 1
	if share >= c.shares {
		return false
	}
	c.do(share)
	if c.done.Add(1) == c.shares {
		c.finished.Done()
	}
	return true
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
