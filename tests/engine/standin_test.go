//go:build card

package engine

import (
	"bytes"
	"slices"
	"testing"

	"clblas/core/arch"
	"clblas/core/gemm"
	"clblas/core/settings"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// bitsOf returns what a plan leaves in C, starting from the values that were set.
func (t *trial) bitsOf(p gemm.Product, plan gemm.Plan) []byte {
	for _, b := range t.buffers {
		require(t, t.rig.Queue.Write(b.mem, 0, b.precision.Encode(b.before...)))
	}
	t.rig.call(t, func(s *stream.Stream) {
		if !gemm.Run(s, p, plan) {
			s.Fail("the plan %v cannot run", plan)
		}
	})
	c := t.bufferOf(p.C)
	bits := make([]byte, len(c.before)*c.precision.Size())
	require(t, t.rig.Queue.Read(c.mem, 0, bits))
	return bits
}

// A shape's first call runs on a general program, and its second on the plan's own. The values here are
// inexact, so that any other order of the additions would show.
func TestAStandInGivesTheSameBits(t *testing.T) {
	for _, element := range []view.Type{view.Single, view.Double, view.Complex, view.DoubleComplex} {
		t.Run(element.String(), func(t *testing.T) {
			r := newRig(t, settings.Settings{WorkspaceBytes: 256 << 20, CachePath: settings.Off})
			if !slices.ContainsFunc(r.Device.Tiles[element], func(tile arch.Tile) bool { return tile.StandsIn }) {
				t.Skip("the device has no tile that stands in")
			}
			trial := newTrial(t, r, element, 1)
			p := trial.plainProduct(136, 72, 1000)
			p.Alpha, p.Beta = 0.7, -1.3
			for _, m := range []view.Matrix{p.A, p.B, p.C} {
				trial.set(m, func(_, _, _ int64) complex128 {
					return trial.number(element) * complex(trial.random.Float64(), 0)
				})
			}
			var plans []gemm.Plan
			r.call(t, func(s *stream.Stream) { plans = gemm.Plans(nil, gemm.RequestFor(s, &p)) })
			stoodIn := false
			for _, plan := range plans {
				if plan.Tile == nil || plan.Tile.Kernel != arch.MMA {
					continue
				}
				kernels.TakeLaunched()
				first, firstKernels := trial.bitsOf(p, plan), kernels.TakeLaunched()
				if !bytes.Equal(first, trial.bitsOf(p, plan)) {
					t.Errorf("the plan %v gives other bits when it is run again", plan)
				}
				stoodIn = stoodIn || !slices.Equal(firstKernels, kernels.TakeLaunched())
			}
			if !stoodIn {
				t.Error("every second call ran the kernel of the first")
			}
		})
	}
}
