package main

import (
	"errors"
	"testing"

	"clblas/core/cl"
)

func TestPick(t *testing.T) {
	devices := []device{
		{DeviceInfo: cl.DeviceInfo{Name: "Processor with a GPU 2", Type: cl.CPU}, number: 0},
		{DeviceInfo: cl.DeviceInfo{Name: "First Card", Type: cl.GPU}, number: 1},
		{DeviceInfo: cl.DeviceInfo{Name: "Second Card", Type: cl.GPU}, number: 2},
	}
	for wanted, want := range map[string]int{"": 1, "GPU": 1, "cpu": 0, "2": 2, "second": 2} {
		if got, err := pick(devices, wanted); err != nil || got.number != want {
			t.Errorf("%q: got device %d, %v", wanted, got.number, err)
		}
	}
	if got, err := pick(devices[:1], ""); err != nil || got.number != 0 {
		t.Errorf("with no GPU: got device %d, %v", got.number, err)
	}
	devices[1].Version = "OpenCL 1.1 Mesa"
	if got, err := pick(devices, ""); err != nil || got.number != 2 {
		t.Errorf("with a first GPU that is too old: got device %d, %v", got.number, err)
	}
	for _, wanted := range []string{"gpu", "2", "card"} {
		_, err := pick(devices[:1], wanted)
		if failure, _ := errors.AsType[exitError](err); failure.code != exitMissing {
			t.Errorf("%q fell back to the CPU: %v", wanted, err)
		}
	}
}
