package tune

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/core/settings"
	"clblas/core/view"
	"clblas/internal/bench"
	"clblas/internal/client"
)

func tiling(k int64) arch.Tiling { return arch.Tiling{M: 64, N: 64, K: k, ItemM: 4, ItemN: 4} }

// A script gives each tiling, known by its K, a quick rate and an examined
// one. A rate that is absent is a failure.
type script struct {
	quick, examined map[int64]float64
	steps           int // until the time is up
	order           []int64
}

func (s *script) step(rates map[int64]float64, b arch.Tiling) (float64, error) {
	if s.steps--; s.steps < 0 {
		return 0, errOutOfTime
	}
	if rates[b.K] == 0 {
		return 0, errors.New("wrong")
	}
	return rates[b.K], nil
}

func (s *script) rate(b arch.Tiling) (float64, error) {
	s.order = append(s.order, b.K)
	return s.step(s.quick, b)
}

func (s *script) examine(b arch.Tiling) (float64, error) { return s.step(s.examined, b) }

func searchFrom8(j *script, candidates ...int64) *search {
	s := &search{judge: j, best: tiling(8), bestRate: 100}
	for _, k := range candidates {
		s.untried = append(s.untried, tiling(k))
	}
	s.run(func() {})
	return s
}

func TestWhatIsAccepted(t *testing.T) {
	for name, c := range map[string]struct {
		quick, examined float64
		steps           int
		best            int64
		failed          int
	}{
		"faster and right":       {120, 120, 9, 16, 0},
		"faster but wrong":       {900, 0, 9, 8, 1},
		"does not run":           {0, 0, 9, 8, 1},
		"within the noise":       {102, 120, 9, 8, 0},
		"faster only once":       {120, 101, 9, 8, 0},
		"time up before a check": {120, 120, 1, 8, 0},
	} {
		j := &script{map[int64]float64{16: c.quick}, map[int64]float64{8: 100, 16: c.examined}, c.steps, nil}
		if s := searchFrom8(j, 16); s.best.K != c.best || s.failed != c.failed {
			t.Errorf("%s: the best is %d, and %d failed", name, s.best.K, s.failed)
		}
	}
}

func TestClimbsFromTheBest(t *testing.T) {
	rates := map[int64]float64{2: 50, 8: 100, 16: 110, 32: 120, 64: 90}
	j := &script{rates, rates, 99, nil}
	s := searchFrom8(j, 2, 64, 8, 32, 16, 16)
	if s.best.K != 32 || s.tried != 4 || !slices.Equal(j.order, []int64{16, 32, 64, 2}) {
		t.Errorf("the best is %d, after %v", s.best.K, j.order)
	}
	if before, after, _ := s.confirm(tiling(8)); before != 100 || after != 120 || s.best.K != 32 {
		t.Errorf("the confirmed rates are %g to %g", before, after)
	}
	rates[8] = 130
	if _, after, _ := s.confirm(tiling(8)); after != 130 || s.best.K != 8 {
		t.Errorf("a gain that has gone was kept: %d at %g", s.best.K, after)
	}
}

func TestJudgeChecksResults(t *testing.T) {
	if os.Getenv("CLBLAS_LIBRARY") == "" {
		t.Skip("CLBLAS_LIBRARY does not name a built library")
	}
	lib, err := client.Open("")
	must(t, err)
	platforms, err := cl.Platforms()
	must(t, err)
	devices, err := platforms[0].Devices(cl.AllDevices)
	must(t, err)
	info, err := devices[0].Info()
	must(t, err)
	choice := arch.Describe(info, settings.Current())
	l, err := openLab(lib, devices[0], choice.Shape())
	must(t, err)
	defer l.close()

	j := &gemmJudge{lab: l, ctx: t.Context(), precision: view.Half, trusted: choice.Defaults[view.Half]}
	must(t, j.setSize(64))
	if score, err := j.examine(j.trusted); err != nil || score <= 0 {
		t.Fatalf("the default tiling scores %g: %v", score, err)
	}
	// Another product of the same size stands in for a kernel that is wrong.
	j.cases[1], err = bench.Parse(j.cases[1].Text + ":beta=1")
	must(t, err)
	if _, err := j.examine(j.trusted); err == nil || !strings.Contains(err.Error(), "differs") {
		t.Errorf("a wrong result gave %v", err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
