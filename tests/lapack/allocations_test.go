package lapack

import (
	"testing"

	"clblas/core/lapack"
	"clblas/core/stream"
	"clblas/internal/spec"
)

// leastAllocations returns what every run of some calls allocates. The count is of the whole process, and Go's
// runtime now and then adds to it, as when a collection has emptied a sync.Pool.
func leastAllocations(calls func()) float64 {
	least := testing.AllocsPerRun(1, calls)
	for tries := 1; least > 0 && tries < 5; tries++ {
		least = min(least, testing.AllocsPerRun(1, calls))
	}
	return least
}

// The matrices are large enough for every kind of panel.
func TestWarmCallsDoNotAllocate(t *testing.T) {
	eachTarget(t, func(t *trial) {
		t.each("", func(t *trial) {
			const n = 130
			square, tall, b := t.upload(t.drawDefinite(n)), t.upload(t.draw(t.tooTall(), 5)), t.upload(t.draw(t.tooTall(), 5))
			pivots, info := t.newVectors(spec.Index, n, 1).Vector(), t.newVectors(spec.Index, 1, 1).Vector()
			tau := t.newVectors(t.precision, n, 1).Vector()
			var s stream.Stream
			allocations := leastAllocations(func() {
				s.Open(t.config)
				lapack.Potrf(&s, square.Triangle(false), info)
				lapack.Getrf(&s, square.Matrix, pivots, info)
				lapack.Getrf(&s, tall.Matrix, pivots, info)
				lapack.Gels(&s, tall.Matrix, tau, b.Matrix, info)
				lapack.Orgqr(&s, tall.Cols, tall.Matrix, tau)
				if _, err := s.Close(); err != nil {
					panic(err)
				}
			})
			t.require(t.config.Queue.Finish())
			if allocations != 0 {
				t.Errorf("the calls made %v allocations", allocations)
			}
		})
	})
}
