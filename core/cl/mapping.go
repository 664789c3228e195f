package cl

/*
#include <unistd.h>

#include "api.h"

// The driver and Go each hold one reference to a watch, and the last to let go frees it.
static int *new_watch(void) {
  int *references = malloc(sizeof *references);
  if (references) *references = 2;
  return references;
}
static void let_go(int *references) {
  if (__atomic_sub_fetch(references, 1, __ATOMIC_ACQ_REL) == 0) free(references);
}
static void await_driver(int *references, int64_t milliseconds) {
  while (milliseconds-- > 0 && __atomic_load_n(references, __ATOMIC_ACQUIRE) > 1) usleep(1000);
}
static void OCL_CALL note_destruction(handle mem, void *references) { let_go(references); }
static int32_t watch(handle mem, int *references) { return oclSetMemObjectDestructorCallback(mem, note_destruction, references); }

static void *map_buffer(handle queue, handle mem, size_t size, int32_t *status) {
  enum { READ_AND_WRITE = 3 };
  return (void *)oclEnqueueMapBuffer(queue, mem, 1, READ_AND_WRITE, 0, size, 0, NULL, NULL, status);
}
*/
import "C"

import (
	"time"
	"unsafe"
)

// Map gives the host the first bytes of a buffer, to read and write. It waits.
func (q Queue) Map(m Mem, size uint64) (unsafe.Pointer, error) {
	var status C.int32_t
	host := C.map_buffer(C.handle(q), C.handle(m), C.size_t(size), &status)
	return host, check(status)
}

// Unmap enqueues the end of a Map.
func (q Queue) Unmap(m Mem, host unsafe.Pointer) error {
	return check(C.oclEnqueueUnmapMemObject(C.handle(q), C.handle(m), host, 0, nil, nil))
}

// A Wrapper is a buffer that is made of the host's own memory.
type Wrapper struct {
	Mem   Mem
	watch *C.int
}

// Wrap makes a buffer of some memory that is not Go's.
func (c Context) Wrap(flags MemFlags, host unsafe.Pointer, size uint64) (Wrapper, error) {
	mem, err := c.NewBuffer(flags|UseHostPtr, size, host)
	if err != nil {
		return Wrapper{}, err
	}
	watch := C.new_watch()
	if err = OutOfHostMemory; watch != nil {
		err = check(C.watch(C.handle(mem), watch))
	}
	if err != nil {
		C.free(unsafe.Pointer(watch))
		mem.Release()
		return Wrapper{}, err
	}
	return Wrapper{mem, watch}, nil
}

// Release drops the buffer, and waits for at most the given time until the driver has done with the
// memory. That needs no call of OpenCL, so it works even on a device that answers none.
func (w Wrapper) Release(patience time.Duration) {
	w.Mem.Release()
	C.await_driver(w.watch, C.int64_t(patience.Milliseconds())) // Go's own timers would open descriptors.
	C.let_go(w.watch)
}
