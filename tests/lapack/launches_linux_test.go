package lapack

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"clblas/core/blas"
	"clblas/core/lapack"
	"clblas/core/settings"
	"clblas/core/stream"
	"clblas/internal/spec"
)

// launches counts the kernels of a call in the library's log, which goes straight to the descriptor 2.
func (t trial) launches(steps func(*stream.Stream)) int {
	t.call(steps) // A driver may print while it builds.
	logging := *t.config.Settings
	logging.Log, t.config.Settings = settings.LogEverything, &logging
	log := must(os.Create(filepath.Join(t.TempDir(), "log")))
	defer log.Close()
	stderr := must(syscall.Dup(syscall.Stderr))
	defer syscall.Close(stderr)
	t.require(syscall.Dup3(int(log.Fd()), syscall.Stderr, 0))
	defer func() { t.require(syscall.Dup3(stderr, syscall.Stderr, 0)) }()
	t.call(steps)
	return bytes.Count(must(os.ReadFile(log.Name())), []byte(" kernel "))
}

func TestLaunchesOfSmallBatches(t *testing.T) {
	eachTarget(t, func(t *trial) {
		if t.config.Device.Group == 8 { // Its kernels take less than a small matrix.
			return
		}
		for _, batch := range []int{2, 300} {
			t.each(fmt.Sprint(batch), func(t *trial) {
				const n = 16
				a, b := t.upload(slices.Repeat([]dense{t.drawDefinite(n)}, batch)...), t.upload(t.drawBatch(batch, n, 2)...)
				pivots, info := t.newVectors(spec.Index, n, batch).Vector(), t.newVectors(spec.Index, 1, batch).Vector()
				for _, routine := range []struct {
					name string
					want int
					call func(*stream.Stream)
				}{
					{"getrf", 1, func(s *stream.Stream) { lapack.Getrf(s, a.Matrix, pivots, info) }},
					{"getrs", 3, func(s *stream.Stream) { lapack.Getrs(s, lapack.NoTrans, a.Matrix, pivots, b.Matrix) }},
					{"potrf", 1, func(s *stream.Stream) { lapack.Potrf(s, a.Triangle(false), info) }},
					{"potrs", 2, func(s *stream.Stream) { lapack.Potrs(s, a.Triangle(false), b.Matrix) }},
					{"trsm", 1, func(s *stream.Stream) { blas.Trsm(s, 1, a.Triangle(true), b.Matrix) }},
				} {
					if got := t.launches(routine.call); got != routine.want {
						t.Errorf("%s took %d launches, want %d", routine.name, got, routine.want)
					}
				}
			})
		}
	})
}

// On a GPU, launches are most of the time of a middling matrix. A panel of Cholesky takes three, and a few
// columns of LU take two.
func TestLaunchesOfOneMatrix(t *testing.T) {
	eachTarget(t, func(t *trial) {
		if t.config.Device.Group < 256 || t.element.Size() > 8 {
			return
		}
		t.withWorkspace(0).each("", func(t *trial) { // Without workspace, no product is split.
			a := t.upload(t.drawDefinite(256))
			pivots, info := t.newVectors(spec.Index, 256, 1).Vector(), t.newVectors(spec.Index, 1, 1).Vector()
			if got := t.launches(func(s *stream.Stream) { lapack.Potrf(s, a.Triangle(false), info) }); got != 4 {
				t.Errorf("potrf took %d launches, want 4", got)
			}
			want := 18
			if t.config.Device.GroupsCooperate() { // Its panels are wider.
				want = 16
			}
			if got := t.launches(func(s *stream.Stream) { lapack.Getrf(s, a.Matrix, pivots, info) }); got != want {
				t.Errorf("getrf took %d launches, want %d", got, want)
			}
		})
	})
}
