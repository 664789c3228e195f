// Package conformance is the numerical test suite. It calls a built library through its C interface,
// and compares the results with gonum's BLAS in double precision.
//
// Band, packed and structured operands become logical matrices (view), so that nearly every routine
// is one statement that a matrix is a sum of products (claim), held to a componentwise error bound.
// The factorizations are held to the ratios of LAPACK's tests instead.
// Memory that a call may not read holds NaN, and memory that it may not write must keep its bits.
package conformance

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"clblas/core/cl"
	"clblas/internal/client"
	"clblas/internal/spec"
)

// A Level is a set of cases.
type Level string

// The levels.
const (
	Quick Level = "quick" // a few small cases of every routine
	Full  Level = "full"  // a sweep of flags, layouts, scalars and sizes, and the numerical promises
	Large Level = "large" // sizes that need a GPU with tens of gigabytes, and the study of accuracy
)

// Options choose the cases and how they run. The zero value is the quick level, one case at a time.
type Options struct {
	Level  Level
	Seed   uint64
	Filter *regexp.Regexp // if set, only cases whose names match
	Jobs   int
	Shrink int // divides the large level's dimensions, to try it on a small device

	// Progress, if set, receives each case's result. Its calls never overlap.
	Progress func(Result)
}

// A Result is the outcome of one case.
type Result struct {
	Routine string // such as "Sgemm"
	ID      string // such as "Sgemm/7"; the name starts with it
	Name    string // the ID and the arguments
	Err     error  // what was wrong, or nil
	Skipped string // why the device cannot run the case, or ""
	Note    string // what a study measured, or ""
	Elapsed time.Duration

	Done, Total int // cases in the run
}

// A Summary counts a run's cases.
type Summary struct{ Passed, Failed, Skipped, Total int }

// List returns the names of the cases that Run would run.
func List(options Options) ([]string, error) {
	cases, err := plan(options)
	return mapSlice(cases, (*testCase).String), err
}

// Run tests the library on a device. Wrong results are counted in the summary; an error means that
// the run could not be finished, and names the cases that were in progress.
func Run(ctx context.Context, library *client.Library, device cl.Device, options Options) (Summary, error) {
	cases, err := plan(options)
	if err != nil {
		return Summary{}, err
	}
	s, err := newRig(library, device)
	if err != nil {
		return Summary{}, err
	}
	r := &runner{rig: s, progress: options.Progress, running: map[*testCase]bool{}}
	r.summary.Total = len(cases)
	r.capacity = int64(s.info.GlobalMemory / 4 * 3)
	r.memory = semaphore.NewWeighted(r.capacity)

	small, bulky := r.lanes(cases)
	finished := make(chan error, 1)
	go func() {
		defer s.context.Release()
		group, ctx := errgroup.WithContext(ctx)
		for job := range max(1, options.Jobs) {
			lanes := choose(job < bulkyJobs, []chan *testCase{bulky, small}, []chan *testCase{small})
			group.Go(func() error { return r.work(ctx, lanes) })
		}
		finished <- group.Wait()
	}()
	select {
	case err = <-finished:
	case <-ctx.Done(): // a worker may be stuck in the driver, so do not wait for it
		err = context.Cause(ctx)
	}
	return r.stop(err)
}

// plan makes the cases. Each routine draws from a generator of its own, so a case does not depend
// on which others are chosen.
func plan(options Options) ([]*testCase, error) {
	levels := map[Level]func(*sampler){Quick: (*sampler).quick, Full: (*sampler).full, Large: (*sampler).large}
	level := cmp.Or(options.Level, Quick)
	if levels[level] == nil {
		return nil, fmt.Errorf("there is no level %q: choose quick, full or large", level)
	}
	factorizations := map[Level]func(*sampler){
		Quick: (*sampler).quickFactorizations, Full: (*sampler).fullFactorizations, Large: (*sampler).largeFactorizations,
	}
	var cases []*testCase
	for _, r := range allRoutines() {
		s := newSampler(r, options.Seed, max(1, options.Shrink))
		choose(r.Level == spec.Factorizations, factorizations, levels)[level](s)
		cases = append(cases, s.cases...)
	}
	if options.Filter != nil {
		cases = slices.DeleteFunc(cases, func(c *testCase) bool { return !options.Filter.MatchString(c.String()) })
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("no case of the %s level matches %q", level, options.Filter)
	}
	// Neighbours belong to different routines, so that workers build different kernels at once.
	// A case that needs the device to itself would stall the others, and goes last.
	rank := func(c *testCase) int { return c.number + choose(c.crowded, 1<<20, 0) }
	slices.SortStableFunc(cases, func(a, b *testCase) int { return cmp.Compare(rank(a), rank(b)) })
	return cases, nil
}
