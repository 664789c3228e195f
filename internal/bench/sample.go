package bench

import (
	"cmp"
	"math"
	"time"
)

// A Turn is one library's time with a case: it settles, and then runs a batch of calls for each sample.
type Turn struct{ Settle, Batch time.Duration }

// A Schedule has a turn for each weight of case. A card at its power limit takes some tenths of a
// second to find the clocks that the work allows, and until then it runs on those that the work
// before left it.
type Schedule struct {
	Heavy    Turn          // for a call of heavyOperations or more, however fast it runs
	Long     Turn          // for another call that takes longCall or more in any library
	Short    Turn          // for the rest
	Recovery time.Duration // the least settling that follows a heavy or long turn
}

const heavyOperations, longCall = 1e10, 100e-6 // the latter in seconds

// DefaultSchedule spends its time on the cases that can reach a power limit.
var DefaultSchedule = Schedule{
	Heavy:    Turn{Settle: 400 * time.Millisecond, Batch: 20 * time.Millisecond},
	Long:     Turn{Settle: 200 * time.Millisecond, Batch: 10 * time.Millisecond},
	Short:    Turn{Settle: 10 * time.Millisecond, Batch: 5 * time.Millisecond},
	Recovery: 100 * time.Millisecond,
}

// SettleFor gives every turn the same time to settle.
func (s *Schedule) SettleFor(duration time.Duration) {
	s.Heavy.Settle, s.Long.Settle, s.Short.Settle, s.Recovery = duration, duration, duration, duration
}

// turn chooses by the case and the slowest library's seconds for a call. It also says whether the
// turn may leave the device with lowered clocks.
func (s *Schedule) turn(c *Case, seconds float64) (turn Turn, heats bool) {
	switch operations, _ := c.Operations(); {
	case operations >= heavyOperations:
		return s.Heavy, true
	case seconds >= longCall:
		return s.Long, true
	}
	return s.Short, false
}

// sample times each library alone: it settles, and its samples follow with no pause. In short
// turns, the library that draws more power would run on the other's budget, and slow it.
func (s *Rig) sample(c *Case, trials []*trial) {
	slowest := 0.0
	for _, t := range trials {
		s.firstCall(t)
		if s.Calls == 0 {
			t.estimate()
		}
		if t.err == nil {
			slowest = max(slowest, t.each)
		}
	}
	turn, heats := s.Schedule.turn(c, slowest)
	batch := cmp.Or(s.Batch, turn.Batch)
	for _, t := range trials {
		settling := turn.Settle
		if s.hot {
			settling = max(settling, s.Schedule.Recovery)
		}
		for begin := time.Now(); t.err == nil && time.Since(begin) < settling; {
			s.runBatch(t, batch)
		}
		for range max(s.Samples, 1) {
			t.samples = append(t.samples, s.runBatch(t, batch))
		}
		s.hot = heats
	}
}

// buildingCalls is how many calls build all the kernels of a case: some wait for a shape to come again.
const buildingCalls = 2

// firstCall builds the kernels, and notes which they are.
func (s *Rig) firstCall(t *trial) {
	t.run(buildingCalls)
	if !s.ListKernels || t.Peer {
		return
	}
	s.lib.TakeLaunchedKernels() // those of earlier calls
	t.run(1)
	t.kernels = s.lib.TakeLaunchedKernels()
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

// runBatch returns the seconds for each call, and sizes the next batch by them.
func (s *Rig) runBatch(t *trial, duration time.Duration) float64 {
	calls := s.Calls
	if calls == 0 && t.err == nil {
		calls = max(1, int(math.Ceil(duration.Seconds()/t.each)))
	}
	t.each = t.run(calls)
	return t.each
}
