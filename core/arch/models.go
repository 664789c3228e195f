package arch

import "clblas/core/cl"

// H100 is what that card reports. It lets tests plan for it, and list its kernels, without it.
var H100 = cl.DeviceInfo{
	Name: "NVIDIA H100 80GB HBM3", Type: cl.GPU, VendorID: nvidiaID, Capability: 90, Driver: "580.178.04",
	Extensions: []string{"cl_khr_fp64", "cl_nv_compiler_options"}, FP64: true, FloatLanes: 1,
	Units: 132, MaxGroup: 1024, LocalMemory: 48 << 10, GlobalMemory: 80 << 30, MaxAllocation: 20 << 30,
}
