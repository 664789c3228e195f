package engine

import (
	"slices"
	"strings"
	"testing"

	"clblas/core/blas"
	"clblas/core/cl"
	"clblas/core/settings"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// untriedRig makes the device one of a family whose groups cooperate, and that the library has not run on.
func untriedRig(t *testing.T, cache string) *rig {
	r := newRig(t, settings.Settings{Shape: "gpu", WorkspaceBytes: -1, CachePath: cache})
	family := *r.Device.Family
	family.GroupsCooperate, family.HasRun = true, false
	r.Device.Family, r.Settings.NoFallback = &family, false
	return r
}

// vendorPrograms lists those of a kernel, for a type.
func (r *rig) vendorPrograms(kernel *kernels.Definition, element view.Type) []kernels.Key {
	return slices.DeleteFunc(blas.Programs(r.Device.Device, element), func(key kernels.Key) bool { return !key.Vendor || key.Definition != kernel })
}

// plant adds macros to a program's source, for the rest of the test.
func plant(t *testing.T, key kernels.Key, fault ...kernels.Define) {
	sound := key.Defines
	key.Defines = slices.Concat(sound, fault)
	t.Cleanup(func() { key.Defines = sound })
}

func countTrials(t *testing.T, kernel *kernels.Definition) *int {
	count, pose := 0, stream.Trials[kernel]
	stream.Trials[kernel] = func(trial *stream.Trial, key kernels.Key) { count++; pose(trial, key) }
	t.Cleanup(func() { stream.Trials[kernel] = pose })
	return &count
}

// solvesByChain checks the result of a large trsv, and says whether the chained kernel made it.
func (r *rig) solvesByChain(t *testing.T) bool {
	const n = 200 // which is several blocks, and needs no gemv
	trial := newTrial(t, r, view.Complex, 1)
	a, x := trial.dense("A", n, n, 1, inputPadding).Triangle(false).With(view.UnitDiagonal), trial.dense("x", n, 1, 1, outputPadding)
	solution := trial.read(x)
	trial.set(x, product(trial.read(a), solution).at)
	trial.expect(x, solution)
	kernels.TakeLaunched()
	trial.run(func(s *stream.Stream) { blas.Trsm(s, 1, a, x) })
	return slices.ContainsFunc(kernels.TakeLaunched(), func(name string) bool { return strings.Contains(name, "CHAINED=1") })
}

// load returns the error of a call that only loads a program.
func (r *rig) load(key kernels.Key) error {
	var s stream.Stream
	s.Open(r.Config)
	stream.Load(&s, kernels.Build[struct{}]{Key: key})
	_, err := s.Close()
	return err
}

// The chained trsv is the one vendor kernel that any device can build.
func TestAVendorProgramIsTriedOnceAndUsedOnlyIfRight(t *testing.T) {
	for name, fault := range map[string][]kernels.Define{
		"right": nil,
		"wrong": {{Name: "atomic_inc(tickets)", Value: "UINT_MAX"}}, // Every group takes the first block.
	} {
		t.Run(name, func(t *testing.T) {
			cache, trials := t.TempDir(), countTrials(t, &kernels.Trsv.Definition)
			first, later := untriedRig(t, cache), untriedRig(t, cache)
			plant(t, first.vendorPrograms(&kernels.Trsv.Definition, view.Complex)[0], fault...)
			for i, r := range []*rig{first, first, later} {
				if chained := r.solvesByChain(t); chained != (fault == nil) || *trials != 1 {
					t.Errorf("in call %d, the kernel's use is %v, after %d trials", i, chained, *trials)
				}
			}
		})
	}
}

// The caller's queue is held up, and the trial must end all the same. Here no group learns that it is the last.
func TestAFusedKernelThatDoesNotAddUpFailsItsTrial(t *testing.T) {
	r := untriedRig(t, settings.Off)
	r.Settings.NoFallback = true
	hold := must(r.Device.Context.NewUserEvent())
	must(r.Queue.Marker([]cl.Event{hold})).Release()
	defer func() { require(t, hold.Complete()) }()
	for _, kernel := range []*kernels.Definition{&kernels.Reduce.Definition, &kernels.Gemv.Definition, &kernels.Symv.Definition} {
		for _, element := range byForm([]view.Type{view.Complex}, longFormTypes) {
			for _, key := range r.vendorPrograms(kernel, element) {
				plant(t, key, kernels.Define{Name: "asm"}, kernels.Define{Name: "volatile(...)", Value: "before = expected"})
				if err := r.load(key); err == nil || !strings.Contains(err.Error(), "differ from the portable kernel's") {
					t.Errorf("loading %v gives %v", key, err)
				}
				if !*long {
					return
				}
			}
		}
	}
}
