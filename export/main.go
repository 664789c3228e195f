// Command export is the shared library: build.sh builds it with -buildmode=c-shared, and with the
// changes to Go's runtime that scripts/go-runtime.sh lists.
//
// Every exported symbol is a C function, so that the library can decide whether Go may be entered
// at all (shim.h). Nearly all are generated, with the Go functions that they call; the rest are in
// library.c and here.
package main

/*
#cgo CFLAGS: -I${SRCDIR}/../include -DCLBLAS_BUILDING -Wall -Wextra -Wno-unused-parameter
#cgo linux CFLAGS: -D_GNU_SOURCE
#cgo linux LDFLAGS: -ldl -Wl,--wrap=pthread_getattr_np -Wl,--wrap=pthread_create -Wl,--wrap=x_cgo_sys_thread_create
#cgo gcc10,linux,amd64 CFLAGS: -DCLBLAS_GCC10_ABI
#include <stdlib.h>
#include "error.h"
*/
import "C"

import (
	"fmt"
	"runtime"
	"unsafe"

	"clblas/core/api"
	"clblas/core/cl"
	_ "clblas/core/settings" // for the C functions that error.c calls
)

func main() {}

// finish is deferred by each generated export. No panic gets past it.
func finish(call *api.Call, status *int32) {
	result, message := call.End(recover())
	if *status = int32(result); result != cl.Success {
		text := C.CString(message)
		defer C.free(unsafe.Pointer(text))
		C.set_last_error(text)
	}
}

func queues(count uint32, list unsafe.Pointer, waitCount uint32, waitList, events unsafe.Pointer) api.Queues {
	return api.Queues{
		Count: count, List: (*cl.Queue)(list),
		WaitCount: waitCount, WaitList: (*cl.Event)(waitList), Events: (*cl.Event)(events),
	}
}

func oneQueue(queue uintptr, waitCount uint32, waitList, event unsafe.Pointer) api.Queues {
	return queues(1, unsafe.Pointer(&queue), waitCount, waitList, event)
}

func realScalar[T float32 | float64](x T) complex128 { return complex(float64(x), 0) }

func complexScalar[T complex64 | complex128](p unsafe.Pointer) complex128 {
	return complex128(*(*T)(p))
}

// manage runs a function that is not a api.Call, and reports its error or its panic.
func manage(routine string, run func() error) (status int32) {
	refuse := func(result cl.Status, reason any) {
		name, text := C.CString(routine), C.CString(fmt.Sprint(reason))
		defer C.free(unsafe.Pointer(name))
		defer C.free(unsafe.Pointer(text))
		status = int32(C.refuse(C.int(result), name, text))
	}
	defer func() {
		if panicked := recover(); panicked != nil {
			refuse(cl.InvalidOperation, panicked)
		}
	}()
	if err := run(); err != nil {
		refuse(cl.InvalidValue, err)
	}
	return status
}

//export goUseProcessors
func goUseProcessors(count int32) (before int32) { return int32(runtime.GOMAXPROCS(int(count))) }

//export goSetup
func goSetup() int32 {
	return manage("clblasSetup", func() error { api.Setup(); return nil })
}

//export goTeardown
func goTeardown() int32 {
	return manage("clblasTeardown", func() error { api.Teardown(); return nil })
}

//export goSetMathMode
func goSetMathMode(mode int32) int32 {
	return manage("clblasSetMathMode", func() error { return api.SetMathMode(api.MathMode(mode)) })
}

//export goGetMathMode
func goGetMathMode() (mode int32) {
	manage("clblasGetMathMode", func() error { mode = int32(api.GetMathMode()); return nil })
	return mode
}
