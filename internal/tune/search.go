// Package tune searches for the tilings that make gemm fastest on a device, and then has the planner's
// costs measured with them.
package tune

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"clblas/core/arch"
)

// margin is how much faster a candidate must be, so that noise does not choose.
const margin = 1.03

// errOutOfTime ends a search; a candidate that it cut short is not accepted.
var errOutOfTime = errors.New("out of time")

// A judge runs the kernels of one precision. Its errors, other than
// errOutOfTime, mean that the tiling fails or gives wrong results.
type judge interface {
	// rate is a quick measure, which builds one kernel.
	rate(arch.Tiling) (float64, error)
	// examine checks every form of the kernel, and returns a broader measure.
	examine(arch.Tiling) (float64, error)
}

// A search climbs from a tiling that is known to be good. Each build takes
// long, so it tries first the candidates that are most like the best so far.
type search struct {
	judge
	best          arch.Tiling
	bestRate      float64
	untried       []arch.Tiling
	tried, failed int
}

// run ends when the candidates or the time run out.
func (s *search) run(report func()) {
	s.untried = slices.DeleteFunc(s.untried, func(b arch.Tiling) bool { return b == s.best })
	for len(s.untried) > 0 {
		report()
		next := slices.MinFunc(s.untried, func(a, b arch.Tiling) int {
			return cmp.Compare(distance(a, s.best), distance(b, s.best))
		})
		s.untried = slices.DeleteFunc(s.untried, func(b arch.Tiling) bool { return b == next })
		if err := s.try(next); errors.Is(err, errOutOfTime) {
			return
		} else if err != nil {
			s.failed++
		}
		s.tried++
	}
}

func (s *search) try(candidate arch.Tiling) error {
	rate, err := s.rate(candidate)
	if err != nil || rate < margin*s.bestRate {
		return err
	}
	// The two meet again back to back: the machine's speed may have changed
	// since the best was timed.
	challenger, err := s.examine(candidate)
	if err != nil {
		return err
	}
	holder, err := s.examine(s.best)
	if err == nil && challenger >= margin*holder {
		s.best, s.bestRate = candidate, rate
	}
	return err
}

// confirm times the winner beside the tiling that the search began with, and
// goes back to that one unless the gain is still there.
func (s *search) confirm(original arch.Tiling) (before, after float64, err error) {
	if s.best == original {
		return s.bestRate, s.bestRate, nil
	}
	if before, err = s.rate(original); err != nil {
		return 0, 0, err
	}
	if after, err = s.rate(s.best); err != nil || after <= before {
		s.best, after = original, before
	}
	return before, after, nil
}

// distance counts the doublings and halvings that part two tilings.
func distance(a, b arch.Tiling) float64 {
	gap := func(x, y int64) float64 { return math.Abs(math.Log2(float64(x) / float64(y))) }
	return gap(a.M, b.M) + gap(a.N, b.N) + gap(a.K, b.K) + gap(a.ItemM, b.ItemM) + gap(a.ItemN, b.ItemN)
}
