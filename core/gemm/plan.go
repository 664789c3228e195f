package gemm

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"sync"

	"clblas/core/arch"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// Method is one way to compute a product.
type Method interface {
	fmt.Stringer
	// propose appends the method's plans for a request, if it has any.
	propose(plans []Plan, r Request) []Plan
	// run enqueues a job. If it returns false it has not changed C, and another plan is tried.
	run(s *stream.Stream, j job) bool
	// programs lists what the method may need to build for a type.
	programs(d *arch.Device, t view.Type) []kernels.Key
}

// Methods lists the methods. Of two plans that take the same time, the earlier wins.
var Methods = []Method{cpu{}, mma{}, portable{}, split{}, expand{}}

// Request is what the planner is asked.
type Request struct {
	Shape
	Device *arch.Device
	Strict bool // Single precision must keep to plain FMA.
	// OneKernel asks for a plan of one launch and no workspace, which can stand by for another method.
	OneKernel bool
	Excluded  Choices
}

// Choices is a set of tiles, by their place in the device's list, and of the methods that have none.
type Choices uint64

const (
	cpuChoice Choices = 1 << (63 - iota)
	expandChoice
)

// Plan is a method with its parameters.
type Plan struct {
	Method Method
	Tile   *arch.Tile // or nil
	Splits int64      // the parts into which K is cut, to be summed side by side
	Choice Choices    // what to exclude if the plan cannot run
	Time   float64    // in nanoseconds, as the model expects
}

// String names the plan, as in "mma 64x64x16 in 4 splits".
func (p Plan) String() string {
	text := p.Method.String()
	if p.Tile != nil {
		text += fmt.Sprintf(" %dx%dx%d", p.Tile.M, p.Tile.N, p.Tile.K)
	}
	if p.Splits > 1 {
		text += fmt.Sprintf(" in %d splits", p.Splits)
	}
	return text
}

// Plans appends all the plans for a request.
func Plans(plans []Plan, r Request) []Plan {
	for _, method := range Methods {
		plans = method.propose(plans, r)
	}
	return plans
}

// planner spares Best its allocations, and its work when calls repeat.
type planner struct {
	plans []Plan
	memo  [16]struct {
		request Request
		plan    Plan
	}
}

var planners = sync.Pool{New: func() any { return new(planner) }}

// Best returns the plan that is expected to be fastest.
func Best(r Request) (best Plan, found bool) {
	p := planners.Get().(*planner)
	defer planners.Put(p)
	memo := &p.memo[uint64(r.M+r.N<<20+r.K<<40)*0x9E3779B97F4A7C15>>60]
	if memo.request != r {
		if p.plans = Plans(p.plans[:0], r); len(p.plans) == 0 {
			return Plan{}, false
		}
		memo.request, memo.plan = r, fastest(p.plans)
	}
	return memo.plan, true
}

func fastest(plans []Plan) Plan {
	return slices.MinFunc(plans, func(a, b Plan) int { return cmp.Compare(a.Time, b.Time) })
}

// Run enqueues a product by one of the plans for its request, and says whether that plan could run.
func Run(s *stream.Stream, p Product, plan Plan) bool {
	return plan.Method.run(s, job{Product: p, Request: RequestFor(s, &p), plan: plan})
}

// Programs lists what the methods may need to build for a type.
func Programs(d *arch.Device, t view.Type) (keys []kernels.Key) {
	for _, method := range Methods {
		keys = append(keys, method.programs(d, t)...)
	}
	return keys
}

// tilesOf yields the tiles of a kernel that are not excluded.
func (r *Request) tilesOf(kernel arch.Kernel) iter.Seq2[Choices, *arch.Tile] {
	return func(yield func(Choices, *arch.Tile) bool) {
		tiles := r.Device.Tiles[r.Type]
		for i := range tiles {
			if choice := Choices(1) << i; tiles[i].Kernel == kernel && r.Excluded&choice == 0 && !yield(choice, &tiles[i]) {
				return
			}
		}
	}
}

// canSplit says whether K may be cut by a stride alone.
func (r *Request) canSplit() bool { return r.Batch == 1 && r.isPlain() && !r.OneKernel }
