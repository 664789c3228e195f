package bench

import (
	"errors"
	"time"

	"clblas/core"
	"clblas/core/cl"
)

// A Cost is the seconds that each call of a batch takes: until the last has
// been enqueued, and until it has run.
type Cost struct {
	Enqueue float64 `json:"enqueueSeconds"`
	Finish  float64 `json:"finishSeconds"`
}

// OverheadCase is the call that Overhead times.
const OverheadCase = "saxpy:1024"

// Overhead times a small saxpy through the library, and the bare launch of
// the same kernel with the same arguments from C.
func (s *Rig) Overhead() (library, bare Cost, err error) {
	c, err := Parse(OverheadCase)
	if err == nil {
		err = s.store.load(c, false)
	}
	if err != nil {
		return library, bare, err
	}
	queue, operands := s.device.queues[0], c.operands()
	x, y := cl.Mem(s.store.buffer(operands[0])), cl.Mem(s.store.buffer(operands[1]))
	kernel, args, err := core.SaxpyLaunch(queue, uint64(c.n), x, y)
	if err != nil {
		return library, bare, err
	}
	defer kernel.Release()
	call := s.bindTo(c, s.store.buffer)
	costs, err := s.costs(
		func(times int) error { return s.repeat(call, times) },
		func(times int) error { return queue.Repeat(kernel, args, times) })
	return costs[0], costs[1], err
}

// costs takes many short turns. The difference sought is small, and a long
// batch would fill the driver's queue and wait for the device.
func (s *Rig) costs(starts ...func(times int) error) ([]Cost, error) {
	const turns, calls = 101, 200
	enqueue, finish := make([][]float64, len(starts)), make([][]float64, len(starts))
	costs := make([]Cost, len(starts))
	for range turns {
		for i, start := range starts {
			begin := time.Now()
			err := start(calls)
			enqueue[i] = append(enqueue[i], time.Since(begin).Seconds()/calls)
			if err = errors.Join(err, s.device.finish()); err != nil {
				return costs, err
			}
			finish[i] = append(finish[i], time.Since(begin).Seconds()/calls)
		}
	}
	for i := range costs {
		costs[i] = Cost{median(enqueue[i]), median(finish[i])}
	}
	return costs, nil
}
