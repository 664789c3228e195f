package bench

import (
	"fmt"
	"time"
)

// StallTime is the longest that a call may hold the host and not count as a stall. A launch takes
// microseconds, and a build by the driver's compiler some tenths of a second.
const StallTime = 20 * time.Millisecond

// Stalls describe a run of calls that a program makes once each.
type Stalls struct {
	Seconds      float64 `json:"seconds"` // from the first call to the last result
	Stalls       int     `json:"stalls"`
	StallSeconds float64 `json:"stallSeconds"`
	Longest      float64 `json:"longestSeconds"` // for which any call held the host
}

func (s *Stalls) add(held time.Duration) {
	s.Longest = max(s.Longest, held.Seconds())
	if held > StallTime {
		s.Stalls++
		s.StallSeconds += held.Seconds()
	}
}

// RandomProducts draws dgemm cases in any transposition, with each size uniform from 1 to largest.
func RandomProducts(seed uint32, count, largest int) ([]*Case, error) {
	d, texts := newDice(seed), make([]string, count)
	size := func() int { return 1 + d.below(largest) }
	for i := range texts {
		texts[i] = fmt.Sprintf("dgemm:%dx%dx%d:%s", size(), size(), size(), d.pick("NN NT TN TT"))
	}
	return Expand(texts)
}

// Stalls makes each call once, and waits only after the last. The cases share their buffers and
// data, so they must be of one routine.
func (s *Rig) Stalls(cases []*Case) (stalls Stalls, _ error) {
	for _, c := range cases {
		if err := s.fits(c); err != nil {
			return stalls, err
		}
		if err := s.store.load(c, false); err != nil {
			return stalls, err
		}
	}
	jobs := make([]job, len(cases))
	for i, c := range cases { // only now, since a later case may have replaced a buffer
		var err error
		if jobs[i], err = s.contenders[0].bind(c); err != nil {
			return stalls, err
		}
	}
	begin := time.Now()
	for i, job := range jobs {
		called := time.Now()
		if err := job.start(1); err != nil {
			return stalls, fmt.Errorf("%s: %w", cases[i].Text, err)
		}
		stalls.add(time.Since(called))
	}
	err := s.store.finish()
	stalls.Seconds = time.Since(begin).Seconds()
	return stalls, err
}
