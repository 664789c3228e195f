package arch

import "clblas/core/cl"

// H100 is what that card reports. It lets tests plan for it, and list its kernels, without it.
var H100 = cl.DeviceInfo{
	Name: "NVIDIA H100 80GB HBM3", Type: cl.GPU, VendorID: nvidiaID, Capability: 90, Driver: "580.178.04",
	Extensions: []string{"cl_khr_fp64", "cl_nv_compiler_options"}, FP64: true, FloatLanes: 1,
	Units: 132, MaxGroup: 1024, LocalMemory: 48 << 10, GlobalMemory: 80 << 30, MaxAllocation: 20 << 30,
}

// Radeon is what ROCm would report of a card with some instruction set, such as "gfx906".
func Radeon(instructions string) cl.DeviceInfo {
	return cl.DeviceInfo{
		Name: instructions, Type: cl.GPU, VendorID: amdID, FP64: true, RoundsDivision: true, FloatLanes: 1,
		Units: 60, MaxGroup: 256, LocalMemory: 64 << 10, GlobalMemory: 16 << 30, MaxAllocation: 13 << 30,
	}
}

// IntelGraphics is the same of one of Intel's GPUs. From Gen11 to DG2, they have no double precision.
func IntelGraphics(fp64 bool) cl.DeviceInfo {
	return cl.DeviceInfo{
		Name: "Intel(R) Graphics", Type: cl.GPU, VendorID: cl.IntelID, FP64: fp64, RoundsDivision: true, FloatLanes: 1,
		Units: 96, UnitsPerCore: 16, MaxGroup: 256, LocalMemory: 64 << 10, GlobalMemory: 8 << 30, MaxAllocation: 4 << 30,
	}
}

// NVIDIA is the H100's report, with another compute capability.
func NVIDIA(capability int) cl.DeviceInfo {
	info := H100
	info.Capability = capability
	return info
}
