package cl

// #include "api.h"
import "C"

import "unsafe"

// Launch holds a kernel's grid and arguments, so that one crossing into C sets and enqueues them.
// Kept on the heap and reused, it makes no allocation.
type Launch struct{ c C.ocl_launch }

// Reset drops the arguments.
func (l *Launch) Reset() { l.c.count, l.c.used = 0, 0 }

// Arg appends an argument, which must hold no Go pointer.
func Arg[T any](l *Launch, value T) {
	l.ArgBytes(unsafe.Slice((*byte)(unsafe.Pointer(&value)), unsafe.Sizeof(value)))
}

// ArgBytes appends an argument, given its bytes.
func (l *Launch) ArgBytes(value []byte) {
	at, size := l.c.used, C.uint32_t(len(value))
	copy((*[C.OCL_ARG_BYTES]byte)(unsafe.Pointer(&l.c.bytes))[at:at+size], value)
	arg := &l.c.args[l.c.count]
	arg.at, arg.size, arg.is_buffer = C.uint16_t(at), C.uint16_t(size), 0
	l.c.count++
	l.c.used += (size + 15) &^ 15
}

// ArgBuffer appends a buffer, which may be 0.
func (l *Launch) ArgBuffer(mem Mem) {
	if Arg(l, mem); mem != 0 {
		l.c.args[l.c.count-1].is_buffer = 1
	}
}

// KernelObject is a kernel, with a copy of the arguments that it holds. Most of those stay the same from
// one launch to the next, and need not be set again.
type KernelObject struct {
	Kernel
	held Launch
}

// Enqueue launches the kernel after the events in wait. It returns an event only if signal is set.
func (q Queue) Enqueue(kernel *KernelObject, l *Launch, wait []Event, signal bool) (Event, error) {
	var flag C.int
	if signal {
		flag = 1
	}
	result := C.ocl_enqueue(C.handle(q), C.handle(kernel.Kernel), &kernel.held.c, &l.c, C.uint32_t(len(wait)), handles(wait), flag)
	return Event(result.event), check(result.status)
}
