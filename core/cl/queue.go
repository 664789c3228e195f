package cl

// #include "api.h"
import "C"

import "unsafe"

const outOfOrder = 1

// NewContext makes a context for the devices.
func NewContext(devices ...Device) (Context, error) {
	var status C.int32_t
	context := C.oclCreateContext(nil, C.uint32_t(len(devices)), handles(devices), nil, nil, &status)
	return Context(context), check(status)
}

// Retain adds a reference.
func (c Context) Retain() error { return check(C.oclRetainContext(C.handle(c))) }

// Release drops a reference.
func (c Context) Release() { C.oclReleaseContext(C.handle(c)) }

// References returns the reference count, which on some drivers includes the context's objects.
func (c Context) References() (int, error) {
	n, err := queryValue[uint32](func(size C.size_t, value unsafe.Pointer, written *C.size_t) C.int32_t {
		return C.oclGetContextInfo(C.handle(c), 0x1080, size, value, written)
	})
	return int(n), err
}

// NewQueue makes a command queue.
func (c Context) NewQueue(device Device, inOrder bool) (Queue, error) {
	var status C.int32_t
	var properties C.uint64_t
	if !inOrder {
		properties = outOfOrder
	}
	queue := C.oclCreateCommandQueue(C.handle(c), C.handle(device), properties, &status)
	return Queue(queue), check(status)
}

// QueueInfo says where and how a queue runs its commands.
type QueueInfo struct {
	Context Context
	Device  Device
	InOrder bool
}

// Info queries the queue. It does not allocate.
func (q Queue) Info() (QueueInfo, error) { return queueInfo(C.ocl_describe_queue(C.handle(q))) }

func queueInfo(info C.ocl_queue_info) (QueueInfo, error) {
	return QueueInfo{Context(info.context), Device(info.device), info.properties&outOfOrder == 0}, check(info.status)
}

// Flush submits the queue's commands.
func (q Queue) Flush() error { return check(C.oclFlush(C.handle(q))) }

// Finish waits for the queue's commands.
func (q Queue) Finish() error { return check(C.oclFinish(C.handle(q))) }

// Release drops a reference.
func (q Queue) Release() { C.oclReleaseCommandQueue(C.handle(q)) }

// Marker enqueues a command that does nothing but wait. With no events it waits for the whole queue.
func (q Queue) Marker(wait []Event) (Event, error) {
	var event C.handle
	err := check(C.oclEnqueueMarkerWithWaitList(C.handle(q), C.uint32_t(len(wait)), handles(wait), &event))
	return Event(event), err
}

// NewUserEvent makes an event that the host completes.
func (c Context) NewUserEvent() (Event, error) {
	var status C.int32_t
	event := C.oclCreateUserEvent(C.handle(c), &status)
	return Event(event), check(status)
}

// Complete completes a user event.
func (e Event) Complete() error { return check(C.oclSetUserEventStatus(C.handle(e), 0)) }

// Abort ends a user event with an error, so the commands that wait for it fail.
func (e Event) Abort() error {
	return check(C.oclSetUserEventStatus(C.handle(e), C.int32_t(InvalidOperation)))
}

// Failed says whether the event's command has ended with an error. It does not allocate.
func (e Event) Failed() bool { return C.ocl_event_status(C.handle(e)) < 0 }

// Done says whether the event's command has ended, well or badly. It does not allocate.
func (e Event) Done() bool { return C.ocl_event_status(C.handle(e)) <= 0 }

// Wait blocks until the event is complete.
func (e Event) Wait() error { return check(C.oclWaitForEvents(1, handles([]Event{e}))) }

// Retain adds a reference.
func (e Event) Retain() error { return check(C.oclRetainEvent(C.handle(e))) }

// Release drops a reference, if there is an event.
func (e Event) Release() {
	if e != 0 {
		C.oclReleaseEvent(C.handle(e))
	}
}
