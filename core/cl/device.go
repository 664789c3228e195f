package cl

// #include "api.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unsafe"
)

// DeviceType is a set of kinds of device.
type DeviceType uint64

// The kinds of device.
const (
	CPU        DeviceType = 1 << 1
	GPU        DeviceType = 1 << 2
	AllDevices DeviceType = 0xFFFFFFFF
)

// Platforms loads OpenCL and lists its platforms, of which there may be none.
func Platforms() ([]Platform, error) {
	if err := Load(); err != nil {
		return nil, err
	}
	return list[Platform](PlatformNotFound, func(n C.uint32_t, to *C.handle, found *C.uint32_t) C.int32_t {
		return C.oclGetPlatformIDs(n, to, found)
	})
}

// Devices lists the platform's devices of the given kinds, of which there may be none.
func (p Platform) Devices(kinds DeviceType) ([]Device, error) {
	return list[Device](DeviceNotFound, func(n C.uint32_t, to *C.handle, found *C.uint32_t) C.int32_t {
		return C.oclGetDeviceIDs(C.handle(p), C.uint64_t(kinds), n, to, found)
	})
}

func list[H ~uintptr](none Status, get func(C.uint32_t, *C.handle, *C.uint32_t) C.int32_t) ([]H, error) {
	var n C.uint32_t
	if err := check(get(0, nil, &n)); err != nil && !errors.Is(err, none) {
		return nil, err
	}
	if n == 0 {
		return nil, nil
	}
	found := make([]H, n)
	return found, check(get(n, handles(found), nil))
}

// Name returns the platform's name.
func (p Platform) Name() (string, error) { return p.text(0x0902) }

// Version returns the platform's version.
func (p Platform) Version() (string, error) { return p.text(0x0901) }

func (p Platform) text(name C.uint32_t) (string, error) {
	return queryString(func(size C.size_t, value unsafe.Pointer, written *C.size_t) C.int32_t {
		return C.oclGetPlatformInfo(C.handle(p), name, size, value, written)
	})
}

// DeviceInfo is what a device reports of itself. Sizes are in bytes.
type DeviceInfo struct {
	Name, Vendor, Version, Driver string
	Platform                      string // its name
	Language                      string // the version of OpenCL C
	Embedded                      bool   // It has OpenCL's embedded profile, and not the full one.
	Extensions                    []string
	Type                          DeviceType
	VendorID                      uint32
	Units                         int // compute units
	UnitsPerCore                  int // of those, that share one local memory, if it is not 1
	MaxGroup                      int // work-items in a one-dimensional group
	FloatLanes                    int // floats in a native vector
	AddressBits                   int
	LocalMemory                   uint64
	GlobalMemory, MaxAllocation   uint64
	FP64, FMA, OutOfOrder         bool
	RoundsDivision                bool // It can round a float's quotient and square root correctly.
	Subnormals                    bool // It does not flush subnormal floats to zero.
	SharesMemory                  bool // It works in the host's own memory.
	Capability                    int  // NVIDIA's compute capability, 90 for 9.0; otherwise 0
}

// Has says whether the device lists an extension.
func (d *DeviceInfo) Has(extension string) bool { return slices.Contains(d.Extensions, extension) }

// IntelID is Intel's VendorID.
const IntelID = 0x8086

// Cores returns the parts of the device that each run groups in a local memory of their own.
func (d *DeviceInfo) Cores() int { return max(1, d.Units/max(1, d.UnitsPerCore)) }

// IsRusticl says whether the driver is Mesa's Rusticl, which has one compiler for the GPUs of many vendors.
func (d *DeviceInfo) IsRusticl() bool { return d.Platform == "rusticl" }

// IsOclgrind says whether the device is that simulator.
func (d *DeviceInfo) IsOclgrind() bool { return d.Platform == "Oclgrind" }

var beforeOpenCL12 = regexp.MustCompile(`^OpenCL (C )?1\.[01]\b`)

// Unsupported says why the library cannot use the device, if it cannot. The error wraps InvalidDevice.
func (d *DeviceInfo) Unsupported() error {
	for _, version := range []string{d.Version, d.Language} {
		if old := beforeOpenCL12.FindString(version); old != "" {
			return fmt.Errorf("%s has %s, and 1.2 is needed: %w", d.Name, old, InvalidDevice)
		}
	}
	if d.Embedded && !d.Has("cles_khr_int64") {
		return fmt.Errorf("%s has the embedded profile without 64-bit integers, which are needed: %w", d.Name, InvalidDevice)
	}
	return nil
}

// Info queries the device. With an error, it still returns the answers that it got.
func (d Device) Info() (DeviceInfo, error) {
	q := deviceQuery{device: d}
	floats := number[uint64](&q, 0x101B)
	info := DeviceInfo{
		Name: q.text(0x102B), Vendor: q.text(0x102C), Driver: q.text(0x102D), Version: q.text(0x102F),
		Language:       q.text(0x103D),
		Embedded:       q.text(0x102E) == "EMBEDDED_PROFILE",
		Extensions:     strings.Fields(q.text(0x1030)),
		Type:           number[DeviceType](&q, 0x1000),
		VendorID:       number[uint32](&q, 0x1001),
		Units:          max(1, int(number[uint32](&q, 0x1002))),
		MaxGroup:       int(min(number[uintptr](&q, 0x1004), q.firstItemLimit())),
		FloatLanes:     int(number[uint32](&q, 0x103A)),
		AddressBits:    int(number[uint32](&q, 0x100D)),
		LocalMemory:    number[uint64](&q, 0x1023),
		GlobalMemory:   number[uint64](&q, 0x101F),
		MaxAllocation:  number[uint64](&q, 0x1010),
		FP64:           number[uint32](&q, 0x100B) != 0,
		FMA:            floats&(1<<5) != 0,
		RoundsDivision: floats&(1<<7) != 0,
		Subnormals:     floats&1 != 0,
		OutOfOrder:     number[uint64](&q, 0x102A)&outOfOrder != 0,
	}
	if platform := number[Platform](&q, 0x1031); q.err == nil {
		info.Platform, q.err = platform.Name()
	}
	shares, _ := queryValue[uint32](q.of(0x1035)) // From OpenCL 2.0 on, a driver need not answer this.
	info.SharesMemory = shares != 0
	info.FP64 = info.FP64 || info.Has("cl_amd_fp64")
	if info.Has("cl_nv_device_attribute_query") {
		info.Capability = int(10*number[uint32](&q, 0x4000) + number[uint32](&q, 0x4001))
	}
	// Intel's driver counts each of a GPU's engines as a compute unit.
	if info.VendorID == IntelID && info.Type&GPU != 0 && !info.IsRusticl() {
		info.UnitsPerCore = 8
		if info.Has("cl_intel_device_attribute_query") {
			info.UnitsPerCore = int(number[uint32](&q, 0x4254))
		}
	}
	return info, q.err
}

// deviceQuery keeps the first error of a series of queries.
type deviceQuery struct {
	device Device
	err    error
}

func (q *deviceQuery) of(name C.uint32_t) query {
	return func(size C.size_t, value unsafe.Pointer, written *C.size_t) C.int32_t {
		return C.oclGetDeviceInfo(C.handle(q.device), name, size, value, written)
	}
}

func (q *deviceQuery) text(name C.uint32_t) string {
	text, err := queryString(q.of(name))
	q.err = cmp.Or(q.err, err)
	return text
}

func (q *deviceQuery) firstItemLimit() uintptr {
	limits, err := querySlice[uintptr](q.of(0x1005))
	q.err = cmp.Or(q.err, err)
	return append(limits, 1)[0]
}

func number[T any](q *deviceQuery, name C.uint32_t) T {
	value, err := queryValue[T](q.of(name))
	q.err = cmp.Or(q.err, err)
	return value
}
