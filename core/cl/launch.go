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
	l.c.args[l.c.count].at, l.c.args[l.c.count].size = C.uint16_t(at), C.uint16_t(size)
	l.c.count++
	l.c.used += (size + 15) &^ 15
}

// Enqueue launches the kernel after the events in wait. It returns an event only if signal is set.
func (q Queue) Enqueue(kernel Kernel, l *Launch, wait []Event, signal bool) (Event, error) {
	var flag C.int
	if signal {
		flag = 1
	}
	result := C.ocl_enqueue(C.handle(q), C.handle(kernel), &l.c, C.uint32_t(len(wait)), handles(wait), flag)
	return Event(result.event), check(result.status)
}
