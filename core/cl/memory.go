package cl

// #include "api.h"
import "C"

import "unsafe"

// MemFlags says how a buffer is made.
type MemFlags uint64

// The flags of clCreateBuffer.
const (
	ReadWrite    MemFlags = 1 << 0
	ReadOnly     MemFlags = 1 << 2
	UseHostPtr   MemFlags = 1 << 3
	AllocHostPtr MemFlags = 1 << 4
	CopyHostPtr  MemFlags = 1 << 5
)

const bufferType = 0x10F0

// NewBuffer makes a buffer of size bytes. host is nil unless the flags call for it.
func (c Context) NewBuffer(flags MemFlags, size uint64, host unsafe.Pointer) (Mem, error) {
	var status C.int32_t
	mem := C.oclCreateBuffer(C.handle(c), C.uint64_t(flags), C.size_t(size), host, &status)
	return Mem(mem), check(status)
}

// Release drops a reference.
func (m Mem) Release() { C.oclReleaseMemObject(C.handle(m)) }

// Info returns the object's size in bytes, and whether it is a buffer. It does not allocate.
func (m Mem) Info() (size uint64, isBuffer bool, err error) {
	info := C.ocl_describe_mem(C.handle(m))
	return uint64(info.size), info._type == bufferType, check(info.status)
}

// HostAddress returns the caller's memory behind a UseHostPtr buffer, and 0 for any other.
func (m Mem) HostAddress() uintptr {
	info := C.ocl_describe_mem(C.handle(m))
	if info.status != 0 {
		return 1 // the answer that is always safe
	}
	return uintptr(info.host)
}

// Bytes views a slice of numbers as its bytes.
func Bytes[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), uintptr(len(values))*unsafe.Sizeof(*new(T)))
}

// Read copies from a buffer to the host, and waits.
func (q Queue) Read(from Mem, offset uint64, to []byte) error {
	return check(C.oclEnqueueReadBuffer(C.handle(q), C.handle(from), 1, C.size_t(offset), C.size_t(len(to)),
		unsafe.Pointer(unsafe.SliceData(to)), 0, nil, nil))
}

// Write copies from the host to a buffer, and waits.
func (q Queue) Write(to Mem, offset uint64, from []byte) error {
	return check(C.oclEnqueueWriteBuffer(C.handle(q), C.handle(to), 1, C.size_t(offset), C.size_t(len(from)),
		unsafe.Pointer(unsafe.SliceData(from)), 0, nil, nil))
}

// Copy enqueues a copy of size bytes. The caller releases the event.
func (q Queue) Copy(from Mem, fromOffset uint64, to Mem, toOffset, size uint64, wait []Event) (Event, error) {
	var event C.handle
	err := check(C.oclEnqueueCopyBuffer(C.handle(q), C.handle(from), C.handle(to), C.size_t(fromOffset),
		C.size_t(toOffset), C.size_t(size), C.uint32_t(len(wait)), handles(wait), &event))
	return Event(event), err
}

// Fill enqueues the repetition of a pattern over size bytes. The caller releases the event.
func (q Queue) Fill(to Mem, pattern []byte, offset, size uint64, wait []Event) (Event, error) {
	result := C.ocl_fill(C.handle(q), C.handle(to), unsafe.Pointer(unsafe.SliceData(pattern)),
		C.size_t(len(pattern)), C.size_t(offset), C.size_t(size), C.uint32_t(len(wait)), handles(wait))
	return Event(result.event), check(result.status)
}
