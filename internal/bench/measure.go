package bench

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"clblas/internal/spec"
)

// A Result is the outcome of one case. It has a Timing for each Library of the
// Heading, in the same order.
type Result struct {
	Case    string   `json:"case"`
	Unit    string   `json:"unit"`
	Timings []Timing `json:"timings"`
}

// A Timing is one library's median time for a call. It has neither a time nor
// an error if the library does not offer the routine.
type Timing struct {
	Library string   `json:"library"`
	Seconds float64  `json:"seconds,omitempty"`
	Rate    float64  `json:"rate,omitempty"`
	Error   string   `json:"error,omitempty"`
	Kernels []string `json:"kernels,omitempty"` // the variants that the call launches, if they were asked for
}

// Failed says whether any library failed, or disagreed with ours.
func (r *Result) Failed() bool {
	return slices.ContainsFunc(r.Timings, func(t Timing) bool { return t.Error != "" })
}

// A trial is one contender's progress through a case. After an error, each
// further step is skipped.
type trial struct {
	*contender
	job     job
	restore func() error // if set, it runs before each call, and is not timed
	each    float64      // the latest estimate of the seconds in a call
	samples []float64
	kernels []string
	err     error
}

// Measure times a case in each library.
func (s *Rig) Measure(c *Case) Result {
	trials := make([]*trial, len(s.contenders))
	for i, contender := range s.contenders {
		trials[i] = &trial{contender: contender, err: s.fits(c)}
	}
	if s.Check {
		check(c, trials)
	}
	loaded := map[*store]bool{}
	for _, t := range trials {
		t.prepare(c, func() error {
			if loaded[t.store] {
				return nil
			}
			err := t.store.load(c, false)
			loaded[t.store] = err == nil
			return err
		})
		if c.Level == spec.Factorizations { // A second call would work on the results of the first.
			t.restore = t.store.restorer(c)
		}
	}
	s.sample(c, trials)

	work, unit := c.work()
	result := Result{Case: c.Text, Unit: unit}
	for _, t := range trials {
		result.Timings = append(result.Timings, t.timing(work))
	}
	result.Timings = append(result.Timings, s.saved.timings(c)...)
	return result
}

// fits refuses a case that would exhaust the memory: where that is the host's,
// allocation succeeds, and the system kills a process later.
func (s *Rig) fits(c *Case) error {
	stores := map[*store]bool{}
	for _, contender := range s.contenders {
		stores[contender.store] = true
	}
	var need uint64
	for _, l := range c.Layouts() {
		need += uint64(c.bytes(&l) * len(stores))
	}
	if need > s.info.GlobalMemory {
		return fmt.Errorf("the operands need %d MiB, and the device has %d", need>>20, s.info.GlobalMemory>>20)
	}
	return nil
}

// prepare loads the data, and binds the call to the buffers that hold it.
func (t *trial) prepare(c *Case, load func() error) {
	if t.err == nil {
		t.err = load()
	}
	if t.err == nil {
		t.job, t.err = t.bind(c)
	}
}

// run returns the seconds for each call of a batch, waiting included.
func (t *trial) run(calls int) float64 {
	if t.err != nil {
		return math.Inf(1)
	}
	if t.restore == nil {
		return t.time(calls) / float64(calls)
	}
	total := 0.0
	for i := 0; i < calls && t.err == nil; i++ {
		if t.err = t.restore(); t.err == nil {
			total += t.time(1)
		}
	}
	return total / float64(calls)
}

func (t *trial) time(calls int) (seconds float64) {
	begin := time.Now()
	t.err = errors.Join(t.job.start(calls), t.store.finish())
	return time.Since(begin).Seconds()
}

func (t *trial) timing(work float64) Timing {
	timing := Timing{Library: t.Name, Kernels: t.kernels}
	if t.err == nil {
		timing.Seconds = median(t.samples)
		timing.Rate = work / timing.Seconds / 1e9
	} else if !errors.Is(t.err, errNotOffered) {
		timing.Error = t.err.Error()
	}
	return timing
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}
