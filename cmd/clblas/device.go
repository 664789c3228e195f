package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/core/profile"
	"clblas/core/settings"
	"clblas/core/view"
)

const installAdvice = "install your GPU's OpenCL driver, or PoCL for the CPU " +
	"(on Debian and Ubuntu: apt install ocl-icd-libopencl1 pocl-opencl-icd)"

// A device is one that the commands can be run on.
type device struct{ cl.Installed }

// described says how the library would use the device, with the present settings and profile.
func (d device) described() *arch.Device { return arch.Describe(d.DeviceInfo, settings.Current()) }

func vendorPaths(d *arch.Device) []string { return d.VendorPaths(settings.Current().Strict) }

func (d device) precisions() []view.Type {
	if d.FP64 {
		return []view.Type{view.Single, view.Double, view.Complex, view.DoubleComplex, view.Half}
	}
	return []view.Type{view.Single, view.Complex, view.Half}
}

// chooseWithPrecisions finds the device, and those of its precisions that some letters name. No letters name all.
func (c *common) chooseWithPrecisions(letters string) (device, []view.Type, error) {
	lower := strings.ToLower(letters)
	if strings.Trim(lower, profile.Precisions+",") != "" || lower != "" && !strings.ContainsAny(lower, profile.Precisions) {
		return device{}, nil, usageError("--precision: %q must be made of the letters s, d, c, z and h", letters)
	}
	d, err := chooseDevice(c.device)
	if err != nil {
		return d, nil, err
	}
	types := slices.DeleteFunc(d.precisions(), func(t view.Type) bool { return lower != "" && !strings.Contains(lower, t.String()) })
	if len(types) == 0 {
		return d, nil, missing(fmt.Errorf("%s has none of the precisions %q", d.Name, letters))
	}
	return d, types, nil
}

// listDevices returns at least one device, or an error that says what to install.
func listDevices() ([]cl.Installed, error) {
	devices, err := cl.InstalledDevices()
	switch {
	case len(devices) > 0:
		return devices, nil
	case err != nil:
		return nil, missing(fmt.Errorf("no OpenCL device (%w): %s", err, installAdvice))
	}
	return nil, missing(errors.New("no OpenCL device: " + installAdvice))
}

func chooseDevice(wanted string) (device, error) {
	devices, err := listDevices()
	if err != nil {
		return device{}, err
	}
	return pick(devices, wanted)
}

// pick never falls back from what was asked for: a figure from the wrong
// device is worse than none.
func pick(devices []cl.Installed, wanted string) (device, error) {
	if wanted == "" {
		return device{cl.Usual(devices)}, nil
	}
	for _, d := range devices {
		if d.Matches(wanted) {
			return device{d}, nil
		}
	}
	return device{}, missing(cl.NoMatch(wanted, devices))
}
