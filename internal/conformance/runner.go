package conformance

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// A runner deals cases to workers, within the device's memory.
type runner struct {
	*rig
	memory   *semaphore.Weighted
	capacity int64

	mutex    sync.Mutex // guards the rest
	progress func(Result)
	running  map[*testCase]bool
	summary  Summary
}

// bulkyJobs is how many cases with the largest buffers fit on a device together.
const bulkyJobs = 3

// lanes sets apart the cases with large buffers, which would keep the others waiting for memory.
func (r *runner) lanes(cases []*testCase) (small, bulky chan *testCase) {
	small, bulky = make(chan *testCase, len(cases)), make(chan *testCase, len(cases))
	defer close(small)
	defer close(bulky)
	for _, c := range cases {
		choose(c.memory() > r.capacity/32 && !c.crowded, bulky, small) <- c
	}
	return small, bulky
}

func (r *runner) work(ctx context.Context, lanes []chan *testCase) error {
	w, err := r.newWorker()
	if err != nil {
		return err
	}
	defer w.release()
	for _, lane := range lanes {
		for c := range lane {
			if err := r.runCase(ctx, w, c); err != nil {
				return err
			}
		}
	}
	return nil
}

// runCase returns an error only if the run cannot go on.
func (r *runner) runCase(ctx context.Context, w *worker, c *testCase) error {
	result := Result{Routine: c.Title(), ID: c.id(), Name: c.String(), Skipped: r.obstacle(c)}
	if result.Skipped == "" {
		need := choose(c.crowded, r.capacity, c.memory())
		if err := r.memory.Acquire(ctx, need); err != nil {
			return err
		}
		defer r.memory.Release(need)
		r.begin(c)
		start := time.Now()
		result.Note, result.Err = w.run(c)
		result.Elapsed = time.Since(start)
	}
	r.record(c, result)
	return choose(errors.Is(result.Err, errDevice), errDevice, nil)
}

// memory is the bytes that a case takes on the device.
func (c *testCase) memory() (total int64) {
	for _, size := range c.bufferSizes() {
		total += int64(size)
	}
	return total
}

// obstacle says why the device cannot run a case, if it cannot.
func (r *runner) obstacle(c *testCase) string {
	if c.NeedsDouble() && !r.info.FP64 {
		return "the device has no double precision"
	}
	for _, size := range c.bufferSizes() {
		if uint64(size) > r.info.MaxAllocation || c.memory() > r.capacity {
			return "the device has too little memory"
		}
	}
	return ""
}

func (r *runner) begin(c *testCase) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.running[c] = true
}

func (r *runner) record(c *testCase, result Result) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	delete(r.running, c)
	s := &r.summary
	switch {
	case result.Err != nil:
		s.Failed++
	case result.Skipped != "":
		s.Skipped++
	default:
		s.Passed++
	}
	if r.progress != nil {
		result.Done, result.Total = s.Passed+s.Failed+s.Skipped, s.Total
		r.progress(result)
	}
}

// stop ends the reports, and adds to an error the cases that were still running.
func (r *runner) stop(err error) (Summary, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.progress = nil
	for c := range r.running {
		err = fmt.Errorf("%w\n  during %v", err, c)
	}
	return r.summary, err
}
