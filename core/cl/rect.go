package cl

// #include "api.h"
import "C"

import "unsafe"

// Block is one end of a transfer: lines of bytes, Pitch apart, from Offset in a buffer or, if Mem
// is 0, from Offset past Host.
type Block struct {
	Mem           Mem
	Host          unsafe.Pointer
	Offset, Pitch uint64
}

// Transfer enqueues a copy of lines of width bytes, with the host at no more than one end. The
// caller releases the event.
func (q Queue) Transfer(from, to Block, width, lines uint64, wait []Event) (Event, error) {
	var event C.handle
	var status C.int32_t
	queue, waits, list := C.handle(q), C.uint32_t(len(wait)), handles(wait)
	source, target := C.handle(from.Mem), C.handle(to.Mem)
	fromAt, toAt := [3]C.size_t{C.size_t(from.Offset)}, [3]C.size_t{C.size_t(to.Offset)}
	fromPitch, toPitch := C.size_t(from.Pitch), C.size_t(to.Pitch)
	region := [3]C.size_t{C.size_t(width), C.size_t(lines), 1}
	switch {
	case source == 0 && lines == 1:
		status = C.oclEnqueueWriteBuffer(queue, target, 0, toAt[0], region[0], unsafe.Add(from.Host, from.Offset), waits, list, &event)
	case target == 0 && lines == 1:
		status = C.oclEnqueueReadBuffer(queue, source, 0, fromAt[0], region[0], unsafe.Add(to.Host, to.Offset), waits, list, &event)
	case lines == 1:
		status = C.oclEnqueueCopyBuffer(queue, source, target, fromAt[0], toAt[0], region[0], waits, list, &event)
	case source == 0:
		status = C.oclEnqueueWriteBufferRect(queue, target, 0, &toAt[0], &fromAt[0], &region[0], toPitch, 0, fromPitch, 0, from.Host, waits, list, &event)
	case target == 0:
		status = C.oclEnqueueReadBufferRect(queue, source, 0, &fromAt[0], &toAt[0], &region[0], fromPitch, 0, toPitch, 0, to.Host, waits, list, &event)
	default:
		status = C.oclEnqueueCopyBufferRect(queue, source, target, &fromAt[0], &toAt[0], &region[0], fromPitch, 0, toPitch, 0, waits, list, &event)
	}
	return Event(event), check(status)
}
