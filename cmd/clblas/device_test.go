package main

import (
	"errors"
	"testing"

	"clblas/core/cl"
)

func TestPick(t *testing.T) {
	devices := []cl.Installed{
		{DeviceInfo: cl.DeviceInfo{Name: "Processor with a GPU 2", Type: cl.CPU}, Number: 0},
		{DeviceInfo: cl.DeviceInfo{Name: "First Card", Type: cl.GPU}, Number: 1},
		{DeviceInfo: cl.DeviceInfo{Name: "Second Card", Type: cl.GPU}, Number: 2},
	}
	for wanted, want := range map[string]int{"": 1, "GPU": 1, "cpu": 0, "2": 2, "second": 2} {
		if got, err := pick(devices, wanted); err != nil || got.Number != want {
			t.Errorf("%q: got device %d, %v", wanted, got.Number, err)
		}
	}
	if got, err := pick(devices[:1], ""); err != nil || got.Number != 0 {
		t.Errorf("with no GPU: got device %d, %v", got.Number, err)
	}
	devices[1].Version = "OpenCL 1.1 Mesa"
	if got, err := pick(devices, ""); err != nil || got.Number != 2 {
		t.Errorf("with a first GPU that is too old: got device %d, %v", got.Number, err)
	}
	for _, wanted := range []string{"gpu", "2", "card"} {
		_, err := pick(devices[:1], wanted)
		if failure, _ := errors.AsType[exitError](err); failure.code != exitMissing {
			t.Errorf("%q fell back to the CPU: %v", wanted, err)
		}
	}
}
