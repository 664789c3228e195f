package gemm

import "clblas/core/stream"

// runInPanels cuts C into panels until there is workspace for one. That changes no element's sum.
// runWhole enqueues a job if it can, and works says whether all its kernels can still be launched.
func runInPanels(s *stream.Stream, p Product, plan Plan, runWhole func(job) bool, works func() bool) {
	const smallest = 512
	j := job{Product: p, Request: RequestFor(s, &p), plan: plan}
	switch {
	case s.Failed() || p.C.IsEmpty() || runWhole(j):
	case max(j.M, j.N) > smallest && works():
		first, second := p.bisect(longestOf(j.M, j.N, 0))
		s.Ahead(func() { runInPanels(s, first, plan, runWhole, works) })
		runInPanels(s, second, plan, runWhole, works)
	default:
		j.Excluded |= plan.Choice
		runBest(s, &p, j.Request, guard{})
	}
}
