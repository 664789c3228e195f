package engine

import (
	"testing"

	"clblas/core/device"
	"clblas/core/settings"
	"clblas/core/view"
	"clblas/kernels"
)

// variant names one of many programs of the kernel that is quickest to build.
func variant(element view.Type, group int64) kernels.Key {
	return kernels.Nothing.Build(element, group, kernels.NoOptions{}).Key
}

func TestAProgramIsPostponedUntilItRepaysItsCompilation(t *testing.T) {
	chosen := settings.Settings{CachePath: t.TempDir()}
	d := newRig(t, chosen).Device
	build := func(d *device.Device, key kernels.Key) { require(t, d.Build(d.Program(key))) }
	expect := func(what string, postponed, want bool) {
		t.Helper()
		if postponed != want {
			t.Errorf("%s: Postpone says %v", what, postponed)
		}
	}
	first, second, third, fourth := variant(view.Single, 1), variant(view.Single, 2), variant(view.Single, 3), variant(view.Single, 4)

	expect("the kernel's first program", d.Postpone(first, 1), false)
	build(d, first)
	expect("a program that is ready", d.Postpone(first, 2), false)
	expect("the first program of another type", d.Postpone(variant(view.Complex, 2), 1), false)
	expect("a new shape", d.Postpone(second, 1), true)
	expect("another new shape", d.Postpone(second, 2), true)
	expect("a shape that comes again", d.Postpone(second, 1), false)

	for shape := range uint64(256) {
		expect("one of the first 256 shapes", d.Postpone(third, shape), true)
	}
	expect("the shape after those", d.Postpone(third, 256), false)

	later := newRig(t, chosen).Device
	build(later, first)
	expect("after a program that was only loaded", later.Postpone(fourth, 1), false)
	build(later, fourth)
	expect("a program that is on disk", d.Postpone(fourth, 1), false)
}
