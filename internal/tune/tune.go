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
	for i, p := range options.Precisions {
		// What one precision leaves unspent goes to those after it.
		share := (options.Budget - time.Since(begin)) / time.Duration(len(options.Precisions)-i)
		own, cancel := context.WithTimeout(ctx, share)
		result, err := tunePrecision(&gemmJudge{lab: l, ctx: own, precision: p}, choice, func(doing string) {
			options.Progress(float64(time.Since(begin))/float64(options.Budget), doing)
		})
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
