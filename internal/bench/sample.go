package bench

import (
	"math"
	"time"
)

// Settling says how long a library runs a case before it is timed. A card at its power limit takes
// some tenths of a second to find the clocks that the work allows, and until then it runs on those
// that the work before left it.
type Settling struct {
	Long     time.Duration // if a call takes longCall or more in any library
	Short    time.Duration // otherwise
	Recovery time.Duration // in place of Short, for the first library after a case of long calls
}

// DefaultSettling spends the time on the calls that are long enough to reach a power limit.
var DefaultSettling = Settling{Long: 300 * time.Millisecond, Short: 10 * time.Millisecond, Recovery: 100 * time.Millisecond}

const longCall = 100e-6 // seconds

// sample times each library alone: it settles, and its samples follow with no pause. In short
// turns, the library that draws more power would run on the other's budget, and slow it.
func (s *Rig) sample(trials []*trial) {
	long := false
	for _, t := range trials {
		t.run(1) // builds the kernels
		if s.Calls == 0 {
			t.estimate()
		}
		long = long || t.err == nil && t.each >= longCall
	}
	for _, t := range trials {
		switch {
		case long:
			s.settle(t, s.Settling.Long)
		case s.hot:
			s.settle(t, s.Settling.Recovery)
		default:
			s.settle(t, s.Settling.Short)
		}
		s.hot = long
		for range max(s.Samples, 1) {
			t.samples = append(t.samples, s.runBatch(t))
		}
	}
}

// estimate times enough calls that the wait for the last is a small part.
func (t *trial) estimate() {
	const enough = 0.5e-3 // seconds
	for calls := 1; t.err == nil; calls *= 4 {
		if t.each = t.run(calls); t.each*float64(calls) >= enough {
			return
		}
	}
}

func (s *Rig) settle(t *trial, duration time.Duration) {
	for begin := time.Now(); t.err == nil && time.Since(begin) < duration; {
		s.runBatch(t)
	}
}

// runBatch returns the seconds for each call, and sizes the next batch by them.
func (s *Rig) runBatch(t *trial) float64 {
	calls := s.Calls
	if calls == 0 && t.err == nil {
		calls = max(1, int(math.Ceil(s.Batch.Seconds()/t.each)))
	}
	t.each = t.run(calls)
	return t.each
}
