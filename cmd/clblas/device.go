package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/core/profile"
	"clblas/core/settings"
	"clblas/core/view"
)

const installAdvice = "install your GPU's OpenCL driver, or PoCL for the CPU " +
	"(on Debian and Ubuntu: apt install ocl-icd-libopencl1 pocl-opencl-icd)"

// A device is an OpenCL device, numbered across all platforms.
type device struct {
	cl.DeviceInfo
	handle   cl.Device
	platform cl.Platform
	number   int
}

func (d device) kind() string {
	switch {
	case d.Type&cl.GPU != 0:
		return "gpu"
	case d.Type&cl.CPU != 0:
		return "cpu"
	}
	return "accelerator"
}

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
func listDevices() ([]device, error) {
	platforms, err := cl.Platforms()
	var devices []device
	for _, platform := range platforms {
		// One broken driver must not hide the devices of the others.
		handles, listErr := platform.Devices(cl.AllDevices)
		if listErr != nil {
			err = listErr
			continue
		}
		for _, handle := range handles {
			if info, infoErr := handle.Info(); infoErr == nil {
				devices = append(devices, device{info, handle, platform, len(devices)})
			} else {
				err = infoErr
			}
		}
	}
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
func pick(devices []device, wanted string) (device, error) {
	if wanted == "" {
		usable := func(d device) bool { return d.Unsupported() == nil }
		if i := slices.IndexFunc(devices, func(d device) bool { return usable(d) && d.kind() == "gpu" }); i >= 0 {
			return devices[i], nil
		}
		return devices[max(0, slices.IndexFunc(devices, usable))], nil
	}
	if i := slices.IndexFunc(devices, func(d device) bool { return d.matches(wanted) }); i >= 0 {
		return devices[i], nil
	}
	var found []string
	for _, d := range devices {
		found = append(found, fmt.Sprintf("%d: %s (%s)", d.number, d.Name, d.kind()))
	}
	return device{}, missing(fmt.Errorf("no OpenCL device matches %q; there is only %s", wanted, strings.Join(found, ", ")))
}

func (d device) matches(wanted string) bool {
	wanted = strings.ToLower(wanted)
	if number, err := strconv.Atoi(wanted); err == nil {
		return number == d.number
	}
	if wanted == "gpu" || wanted == "cpu" {
		return wanted == d.kind()
	}
	return strings.Contains(strings.ToLower(d.Name), wanted)
}
