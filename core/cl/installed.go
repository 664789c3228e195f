package cl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Installed is one of the machine's devices, numbered across all platforms.
type Installed struct {
	DeviceInfo
	Handle Device
	Owner  Platform
	Number int
}

// InstalledDevices lists every device that answers. One broken driver does not hide the devices of the
// others, so there may be both devices and an error.
func InstalledDevices() (devices []Installed, err error) {
	platforms, err := Platforms()
	for _, platform := range platforms {
		handles, listErr := platform.Devices(AllDevices)
		if listErr != nil {
			err = listErr
			continue
		}
		for _, handle := range handles {
			if info, infoErr := handle.Info(); infoErr == nil {
				devices = append(devices, Installed{info, handle, platform, len(devices)})
			} else {
				err = infoErr
			}
		}
	}
	return devices, err
}

// Usual returns the device for a user who has named none: the first GPU that the library can use, or else
// the first such device, or else the first of all. There must be at least one.
func Usual(devices []Installed) Installed {
	usable := func(d Installed) bool { return d.Unsupported() == nil }
	if i := slices.IndexFunc(devices, func(d Installed) bool { return usable(d) && d.Kind() == "gpu" }); i >= 0 {
		return devices[i]
	}
	return devices[max(0, slices.IndexFunc(devices, usable))]
}

// Kind returns gpu, cpu or accelerator.
func (d *Installed) Kind() string {
	switch {
	case d.Type&GPU != 0:
		return "gpu"
	case d.Type&CPU != 0:
		return "cpu"
	}
	return "accelerator"
}

// Matches says whether a user means this device by a kind, a number or part of a name.
func (d *Installed) Matches(wanted string) bool {
	wanted = strings.ToLower(wanted)
	if number, err := strconv.Atoi(wanted); err == nil {
		return number == d.Number
	}
	if wanted == "gpu" || wanted == "cpu" {
		return wanted == d.Kind()
	}
	return strings.Contains(strings.ToLower(d.Name), wanted)
}

// NoMatch is the error for a user who has asked for a device that is not among some.
func NoMatch(wanted string, devices []Installed) error {
	var found []string
	for _, d := range devices {
		found = append(found, fmt.Sprintf("%d: %s (%s)", d.Number, d.Name, d.Kind()))
	}
	if found == nil {
		return fmt.Errorf("no OpenCL device matches %q; there are none", wanted)
	}
	return fmt.Errorf("no OpenCL device matches %q; there is only %s", wanted, strings.Join(found, ", "))
}
