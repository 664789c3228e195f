package device

import "clblas/core/cl"

// ID returns the device's handle.
func (d *Device) ID() cl.Device { return d.id }
