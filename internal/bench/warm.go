package bench

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// mostCompilers is the most kernels that are built at once.
const mostCompilers = 16

// warm makes the first call of every case from several goroutines, so that the driver builds their
// kernels side by side. The calls share one in-order queue and buffers of any contents, and a
// failure is left for Measure to meet and report.
func (s *Rig) warm(cases []*Case) {
	var ready []*Case
	for _, c := range cases {
		if s.fits(c) != nil {
			continue
		}
		if s.store.reserve(c) != nil {
			return
		}
		ready = append(ready, c)
	}
	for _, contender := range s.contenders {
		if !contender.warms {
			continue
		}
		var group errgroup.Group
		group.SetLimit(min(runtime.NumCPU(), mostCompilers))
		for _, c := range ready {
			group.Go(func() error {
				t := &trial{contender: contender}
				t.job, t.err = contender.bind(c)
				t.run(buildingCalls)
				return nil
			})
		}
		_ = group.Wait()
	}
}
