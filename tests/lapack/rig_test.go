// Package lapack tests core/lapack where the C interface cannot reach: on reversed and general strides,
// with little or no workspace, in small groups, and by its count of launches. The numerical suite has
// the rest.
//
// The long form takes every type, in groups of several sizes, and with the registers of an NVIDIA GPU:
//
//	go test ./tests/lapack -long -timeout 2h
package lapack

import (
	"flag"
	"fmt"
	"testing"

	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/core/device"
	"clblas/core/settings"
	"clblas/core/stream"
	"clblas/core/view"
)

var long = flag.Bool("long", false, "test every type, in groups of several sizes")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// target is a shape of kernel, the size of its groups, and a type.
type target struct {
	shape   string
	group   int64
	element view.Type
}

// targets keeps the short form to few programs.
func targets() (list []target) {
	if !*long {
		return []target{{"cpu", 1, view.DoubleComplex}, {"gpu", 256, view.Complex}}
	}
	for _, element := range []view.Type{view.Single, view.Double, view.Complex, view.DoubleComplex} {
		list = append(list, target{"cpu", 1, element}, target{"gpu", 8, element}, target{"gpu", 64, element}, target{"gpu", 256, element})
	}
	return list
}

func chooseDevice(t *testing.T) cl.Device {
	devices, err := cl.InstalledDevices()
	if len(devices) == 0 {
		t.Skipf("no OpenCL device (%v)", err)
	}
	return cl.Usual(devices).Handle
}

// configs keeps a context for each target, so that the tests build each program once.
var configs = map[target]stream.Config{}

func configOf(t *testing.T, of target) stream.Config {
	if config, found := configs[of]; found {
		return config
	}
	id, chosen := chooseDevice(t), *settings.Current()
	chosen.Shape, chosen.NoFallback, chosen.ProfilePath, chosen.CachePath = of.shape, true, settings.Off, settings.Off
	context := must(cl.NewContext(id))
	d := must(device.Acquire(context, id, &chosen))
	d.Group = min(d.Group, of.group)
	d.Vendor = d.Vendor && d.Group == d.Family.Group
	if !d.CPU && d.Info.Type&cl.CPU != 0 {
		imitateGPU(d.Device, of)
	}
	configs[of] = stream.Config{Device: d, Settings: &chosen, Queue: must(context.NewQueue(id, true)), InOrder: true}
	return configs[of]
}

// imitateGPU gives a CPU enough units to share a panel's rows. It keeps gemm to one tile, since a CPU takes
// seconds to build each.
func imitateGPU(d *arch.Device, of target) {
	d.Units = max(d.Units, 6)
	tiles := d.Tiles[of.element]
	d.Tiles[of.element] = tiles[len(tiles)-1:]
	if *long && of.group == arch.Hopper.Group {
		family := *d.Family
		family.Registers, d.Family = arch.Hopper.Registers, &family
	}
}

// eachTarget runs a subtest for each target.
func eachTarget(t *testing.T, test func(*trial)) {
	for _, of := range targets() {
		if config := configOf(t, of); config.Device.Supports(of.element) {
			t.Run(fmt.Sprint(of.shape, of.group, "/", of.element), func(t *testing.T) { test(newTrial(t, config, of.element)) })
		}
	}
}
