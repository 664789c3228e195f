// Package engine tests the routines of core/blas and core/elementwise on drawn views, most of which no
// clBLAS call can make. The data are small integers, so every result must be exact.
//
// The long form takes all five types and sizes that reach the vendor kernels. It needs no Go to run:
//
//	go test -c -o engine.test ./tests/engine
//	./engine.test -long -rapid.checks 100 -rapid.seed 0
package engine

import (
	"flag"
	"testing"

	"pgregory.net/rapid"

	"clblas/core/cl"
	"clblas/core/device"
	"clblas/core/settings"
	"clblas/core/stream"
	"clblas/core/view"
)

var long = flag.Bool("long", false, "test every type, at sizes that reach the vendor kernels")

// TestMain makes the short form repeatable. A seed of 0 asks for new cases.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "60", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// byForm returns the value for the form of the tests that is running.
func byForm[T any](inShort, inLong T) T {
	if *long {
		return inLong
	}
	return inShort
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// rig is a context of its own, whose kernels take one shape, with an in-order queue.
type rig struct {
	id cl.Device
	stream.Config
}

func chooseDevice(t *testing.T) cl.Device {
	devices, err := cl.InstalledDevices()
	if len(devices) == 0 {
		t.Skipf("no OpenCL device (%v)", err)
	}
	return cl.Usual(devices).Handle
}

func newRig(t *testing.T, chosen settings.Settings) *rig {
	id := chooseDevice(t)
	context := must(cl.NewContext(id))
	chosen.NoFallback, chosen.ProfilePath = true, settings.Off
	d := must(device.Acquire(context, id, &chosen))
	return &rig{id: id, Config: stream.Config{Device: d, Settings: &chosen, Queue: must(context.NewQueue(id, true)), InOrder: true}}
}

// onNewQueue returns the rig with another queue.
func (r rig) onNewQueue() *rig {
	r.Queue = must(r.Device.Context.NewQueue(r.id, true))
	return &r
}

// call runs some steps on a stream of their own.
func (r *rig) call(t reporter, steps func(*stream.Stream)) {
	t.Helper()
	var s stream.Stream
	s.Open(r.Config)
	steps(&s)
	done, err := s.Close()
	t.Cleanup(done.Release)
	require(t, err)
}

// sharedRigs keeps a rig for each shape, so that the tests build each program once.
var sharedRigs = map[string]*rig{}

func sharedRig(t *testing.T, shape string) *rig {
	if sharedRigs[shape] == nil {
		chosen := *settings.Current()
		chosen.Shape = shape
		sharedRigs[shape] = newRig(t, chosen)
	}
	return sharedRigs[shape]
}

// typeSet says which types a routine has.
type typeSet func(view.Type) bool

func allTypes(view.Type) bool      { return true }
func withoutHalf(t view.Type) bool { return t != view.Half }
func realTypes(t view.Type) bool   { return t == view.Single || t == view.Double }

// shortFormTypes keeps the short form to few programs. Those of the GPU shape take a CPU seconds to build.
var shortFormTypes = map[string][]view.Type{"cpu": {view.Single, view.DoubleComplex}, "gpu": {view.Complex}}

var longFormTypes = []view.Type{view.Single, view.Double, view.Complex, view.DoubleComplex, view.Half}

// The long form spends its time on the host, in the oracle and the compiler.
func runInParallelIfLong(t *testing.T) {
	if *long {
		t.Parallel()
	}
}

// eachTarget runs a subtest for each shape of kernel and each type.
func eachTarget(t *testing.T, types typeSet, test func(*testing.T, *rig, view.Type)) {
	rigs := []*rig{sharedRig(t, "cpu"), sharedRig(t, "gpu")}
	runInParallelIfLong(t)
	for _, r := range rigs {
		shape := r.Settings.Shape
		for _, element := range byForm(shortFormTypes[shape], longFormTypes) {
			if types(element) && r.Device.Supports(element) {
				t.Run(shape+"/"+element.String(), func(t *testing.T) {
					runInParallelIfLong(t)
					own := r.onNewQueue()
					defer own.Queue.Release()
					test(t, own, element)
				})
			}
		}
	}
}

// check tests a property on many drawn cases, for each shape and type.
func check(t *testing.T, types typeSet, property func(*drawing)) {
	eachTarget(t, types, func(t *testing.T, r *rig, element view.Type) {
		rapid.Check(t, func(t *rapid.T) { property(newDrawing(t, r, element)) })
	})
}
