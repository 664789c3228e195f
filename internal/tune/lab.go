package tune

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/core/profile"
	"clblas/core/view"
	"clblas/internal/bench"
	"clblas/internal/client"
)

// A lab runs the built library on a temporary profile, so that a candidate is
// tried just as it would be used.
type lab struct {
	*bench.Rig
	lib               *client.Library
	dir, path, device string
	memory            uint64 // the most that one buffer can have
}

func openLab(lib *client.Library, device cl.Device, shape string) (*lab, error) {
	info, err := device.Info()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "clblas-tune-")
	if err != nil {
		return nil, err
	}
	l := &lab{lib: lib, dir: dir, path: profile.Path(dir, info.Name, shape), device: info.Name, memory: info.MaxAllocation}
	// A profile governs the portable kernels only, and the losers' programs
	// do not belong in the user's cache.
	err = errors.Join(os.Setenv("CLBLAS_PROFILE_PATH", dir), os.Setenv("CLBLAS_PORTABLE", "1"),
		os.Setenv("CLBLAS_CACHE_PATH", filepath.Join(dir, "cache")))
	if err == nil {
		l.Rig, err = bench.Open(lib, device, bench.Options{Samples: 5, Batch: 20 * time.Millisecond})
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return l, nil
}

func (l *lab) close() {
	l.Close()
	_ = l.lib.Call("clblasTeardown")
	_ = os.RemoveAll(l.dir)
}

func (l *lab) use(p view.Type, b arch.Tiling) error {
	trial := profile.Profile{Device: l.device, Gemm: map[string]profile.Tiling{p.String(): profile.Tiling(b)}}
	_ = l.lib.Call("clblasTeardown")
	return trial.Save(l.path)
}

func (l *lab) measure(c *bench.Case) (bench.Timing, error) {
	timing := l.Measure(c).Timings[0]
	if timing.Error != "" {
		return timing, errors.New(timing.Error)
	}
	return timing, nil
}

// A gemmJudge holds candidates to the results of the default tiling, which
// the conformance suite covers. A reference on the host would be too slow at
// the sizes where the largest tile is used.
type gemmJudge struct {
	*lab
	ctx       context.Context
	precision view.Type
	trusted   arch.Tiling
	cases     []*bench.Case // the first two are timed
	expected  []bench.Output
}

const timedCases = 2

// prepare chooses a size that keeps the device busy, and returns the present rate.
func (j *gemmJudge) prepare(trusted, present arch.Tiling) (float64, error) {
	const enough, largest = 0.02, 4096 // seconds, and rows
	if j.ctx.Err() != nil {
		return 0, errOutOfTime
	}
	j.trusted = trusted
	if err := j.use(j.precision, present); err != nil {
		return 0, err
	}
	for n := 512; ; n *= 2 {
		if err := j.setSize(n); err != nil {
			return 0, err
		}
		timing, err := j.measure(j.cases[0])
		// At the next size a matrix has a little over 4n² elements, of up to 16 bytes.
		canGrow := n < largest && uint64(5*n*n*16) <= j.memory && j.ctx.Err() == nil
		if err != nil || timing.Seconds >= enough || !canGrow {
			return timing.Rate, err
		}
	}
}

// setSize makes cases that between them take each path of the kernel: aligned
// or not, each way of reading A and B, edges, a mirrored operand and a triangle.
func (j *gemmJudge) setSize(n int) (err error) {
	p := j.precision.String()
	texts := []string{
		fmt.Sprintf("%sgemm:%d", p, n),
		fmt.Sprintf("%sgemm:%dx%dx%d:CT:off=1:alpha=0.5:beta=-1", p, n-1, n+3, n+5),
	}
	if j.precision != view.Half {
		texts = append(texts, fmt.Sprintf("%ssyrk:%dx%d", p, n+1, n/2+1), fmt.Sprintf("%ssymm:%dx%d", p, n/4+1, 4*n+1))
	}
	j.cases, err = bench.Expand(texts)
	return err
}

func (j *gemmJudge) time(c *bench.Case) (bench.Timing, error) {
	if j.ctx.Err() != nil {
		return bench.Timing{}, errOutOfTime
	}
	return j.measure(c)
}

func (j *gemmJudge) rate(b arch.Tiling) (float64, error) {
	if err := j.use(j.precision, b); err != nil {
		return 0, err
	}
	timing, err := j.time(j.cases[0])
	return timing.Rate, err
}

func (j *gemmJudge) outputs(b arch.Tiling) ([]bench.Output, error) {
	if err := j.use(j.precision, b); err != nil {
		return nil, err
	}
	var outputs []bench.Output
	for _, c := range j.cases {
		if j.ctx.Err() != nil {
			return nil, errOutOfTime
		}
		output, err := j.Output(c)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, output)
	}
	return outputs, nil
}

func (j *gemmJudge) examine(b arch.Tiling) (score float64, err error) {
	if j.expected == nil {
		if j.expected, err = j.outputs(j.trusted); err != nil {
			return 0, err
		}
	}
	got, err := j.outputs(b)
	for i := 0; i < len(got) && err == nil; i++ {
		err = got[i].Match(j.expected[i])
	}
	score = 1
	for i := 0; i < timedCases && err == nil; i++ {
		var timing bench.Timing
		timing, err = j.time(j.cases[i])
		score *= math.Pow(timing.Rate, 1.0/timedCases)
	}
	return score, err
}
