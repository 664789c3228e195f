package cl

// #include "api.h"
import "C"

import (
	"slices"
	"unsafe"
)

// NewProgram makes a program from OpenCL C.
func (c Context) NewProgram(source string) (Program, error) {
	text := C.CString(source)
	defer C.free(unsafe.Pointer(text))
	var status C.int32_t
	program := C.oclCreateProgramWithSource(C.handle(c), 1, &text, nil, &status)
	return Program(program), check(status)
}

// LoadProgram makes a program from what Binary returned. It must still be built.
func (c Context) LoadProgram(device Device, binary []byte) (Program, error) {
	data, size := C.CBytes(append(slices.Clip(binary), 0)), C.size_t(len(binary)) // some binaries are read as text
	defer C.free(data)
	var status C.int32_t
	program := C.oclCreateProgramWithBinary(C.handle(c), 1, handles([]Device{device}), &size, &data, nil, &status)
	return Program(program), check(status)
}

// Build compiles the program for one device.
func (p Program) Build(device Device, options string) error {
	text := C.CString(options)
	defer C.free(unsafe.Pointer(text))
	return guardBuild(func() C.int32_t { return C.oclBuildProgram(C.handle(p), 1, handles([]Device{device}), text, nil, nil) })
}

// Log returns what the compiler said, if that can be had.
func (p Program) Log(device Device) string {
	log, _ := queryString(func(size C.size_t, value unsafe.Pointer, written *C.size_t) C.int32_t {
		return C.oclGetProgramBuildInfo(C.handle(p), C.handle(device), 0x1183, size, value, written)
	})
	return log
}

// Binary returns the program as built for the device.
func (p Program) Binary(device Device) ([]byte, error) {
	devices, err := querySlice[Device](p.property(0x1163))
	if err != nil {
		return nil, err
	}
	sizes, err := querySlice[uintptr](p.property(0x1165))
	if err != nil {
		return nil, err
	}
	ours := slices.Index(devices, device)
	if ours < 0 || ours >= len(sizes) || sizes[ours] == 0 {
		return nil, InvalidDevice
	}
	// OpenCL lets other devices' entries be NULL, but not every driver does.
	binaries := make([]unsafe.Pointer, len(sizes))
	for i, size := range sizes {
		if binaries[i] = C.calloc(C.size_t(size)+1, 1); binaries[i] == nil {
			return nil, OutOfHostMemory
		}
		defer C.free(binaries[i])
	}
	if err := check(p.property(0x1166)(C.size_t(len(Bytes(binaries))), unsafe.Pointer(&binaries[0]), nil)); err != nil {
		return nil, err
	}
	return C.GoBytes(binaries[ours], C.int(sizes[ours])), nil
}

func (p Program) property(name C.uint32_t) query {
	return func(size C.size_t, value unsafe.Pointer, written *C.size_t) C.int32_t {
		return C.oclGetProgramInfo(C.handle(p), name, size, value, written)
	}
}

// Release drops a reference.
func (p Program) Release() { C.oclReleaseProgram(C.handle(p)) }

// NewKernel makes a kernel object, which only one thread at a time may use.
func (p Program) NewKernel(name string) (Kernel, error) {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	var status C.int32_t
	kernel := C.oclCreateKernel(C.handle(p), text, &status)
	return Kernel(kernel), check(status)
}

// MaxGroup returns the largest group that this kernel can run in.
func (k Kernel) MaxGroup(device Device) (int, error) {
	n, err := queryValue[uintptr](func(size C.size_t, value unsafe.Pointer, written *C.size_t) C.int32_t {
		return C.oclGetKernelWorkGroupInfo(C.handle(k), C.handle(device), 0x11B0, size, value, written)
	})
	return int(n), err
}

// Release drops a reference.
func (k Kernel) Release() { C.oclReleaseKernel(C.handle(k)) }
