package tune

import (
	"context"
	"errors"
	"fmt"
	"time"

	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/core/profile"
	"clblas/core/view"
	"clblas/internal/bench"
	"clblas/internal/client"
	"clblas/internal/fit"
)

// Options say what to tune and for how long.
type Options struct {
	Precisions []view.Type
	// Budget is shared among the precisions. It is overrun by about one
	// kernel's build and timing.
	Budget   time.Duration
	Progress func(fraction float64, doing string)
}

// A Result is the outcome for one precision. Rates are in GFLOP/s.
type Result struct {
	Precision string         `json:"precision"`
	Case      string         `json:"case"`
	Before    float64        `json:"rateBefore"`
	After     float64        `json:"rateAfter"`
	Tiling    profile.Tiling `json:"tiling"`
	Faster    bool           `json:"faster"` // whether the tiling is a new one
	Tried     int            `json:"tried"`
	Failed    int            `json:"failed"` // of those tried, how many did not run or were wrong

	// In the GPU shape the planner's costs are measured too, or else there is a reason why not.
	Planner   *fit.Refitted `json:"planner,omitempty"`
	NoPlanner string        `json:"noPlanner,omitempty"`
}

// HasCosts says whether there are costs that choose at least as well as the estimates.
func (r *Result) HasCosts() bool {
	return r.Planner != nil && r.Planner.After.Mean <= r.Planner.Before.Mean
}

// Run searches from the choice's present tuning, until the budget is spent or
// ctx is done. It returns the results of the precisions that it reached, even
// with an error. It changes this process's environment.
func Run(ctx context.Context, lib *client.Library, device cl.Device, choice *arch.Device, options Options) ([]Result, error) {
	l, err := openLab(lib, device, choice.Shape())
	if err != nil {
		return nil, err
	}
	defer l.close()
	begin, results := time.Now(), []Result{}
	progress := func(doing string) { options.Progress(float64(time.Since(begin))/float64(options.Budget), doing) }
	for i, p := range options.Precisions {
		// What one precision leaves unspent goes to those after it.
		share := (options.Budget - time.Since(begin)) / time.Duration(len(options.Precisions)-i)
		own, cancel := context.WithTimeout(ctx, share)
		if !choice.CPU { // The rest is for the planner's costs.
			share /= 2
		}
		searching, stopSearch := context.WithTimeout(own, share)
		result, err := tunePrecision(&gemmJudge{lab: l, ctx: searching, precision: p}, choice, progress)
		if err == nil && !choice.CPU {
			result.measureCosts(own, device, choice, p, progress)
		}
		stopSearch()
		cancel()
		if err == nil {
			results = append(results, result)
		} else if !errors.Is(err, errOutOfTime) {
			return results, fmt.Errorf("%vgemm: %w", p, err)
		}
	}
	if len(results) == 0 {
		return results, errors.New("the time ran out before anything was measured")
	}
	return results, nil
}

// measureCosts times the tile that the search has chosen, beside the device's others.
func (r *Result) measureCosts(ctx context.Context, device cl.Device, choice *arch.Device, p view.Type, progress func(doing string)) {
	tuning := choice.Tuning
	tuning[p] = arch.Tiling(r.Tiling)
	var err error
	switch r.Planner, err = fit.Refit(ctx, device, choice.Retuned(tuning), p, progress); {
	case err != nil && ctx.Err() != nil:
		r.NoPlanner = "the time ran out"
	case err != nil:
		r.NoPlanner = err.Error()
	}
}

func tunePrecision(j *gemmJudge, choice *arch.Device, progress func(doing string)) (Result, error) {
	p := j.precision
	progress(fmt.Sprintf("%vgemm", p))
	rate, err := j.prepare(choice.Defaults[p], choice.Tuning[p])
	if err != nil {
		return Result{}, err
	}
	s := search{judge: j, best: choice.Tuning[p], bestRate: rate, untried: append(choice.Candidates(p), choice.Defaults[p])}
	s.run(func() {
		progress(fmt.Sprintf("%vgemm: %s, %d tried", p, bench.FormatRate(s.bestRate, "GFLOP/s"), s.tried))
	})
	j.ctx = context.Background() // Confirming builds nothing, and is worth a moment's overrun
	before, after, err := s.confirm(choice.Tuning[p])
	return Result{
		Precision: p.String(), Case: j.cases[0].Text, Before: before, After: after,
		Tiling: profile.Tiling(s.best), Faster: s.best != choice.Tuning[p], Tried: s.tried, Failed: s.failed,
	}, err
}
