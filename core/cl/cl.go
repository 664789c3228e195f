// Package cl is a thin binding to OpenCL 1.2. It opens the ICD loader at run time, and its handles
// are plain integers, so a caller's objects can be used as they are.
//
// Call Load, or Platforms, before anything else.
package cl

/*
#cgo CFLAGS: -Wall -Wextra -Wno-unused-parameter
#cgo linux LDFLAGS: -ldl
#include "api.h"
*/
import "C"

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// The OpenCL object handles.
type (
	Platform uintptr
	Device   uintptr
	Context  uintptr
	Queue    uintptr
	Mem      uintptr
	Program  uintptr
	Kernel   uintptr
	Event    uintptr
)

var loader struct {
	sync.Mutex
	open atomic.Bool
}

// Load opens the ICD loader. A failure is not remembered.
func Load() error {
	if loader.open.Load() {
		return nil
	}
	return load()
}

func load() error {
	loader.Lock()
	defer loader.Unlock()
	if !loader.open.Load() {
		if missing := C.ocl_load(); missing != nil {
			return fmt.Errorf("cannot find %s: install an OpenCL 1.2 ICD loader and a driver", C.GoString(missing))
		}
		loader.open.Store(true)
	}
	return nil
}

// Getenv reads the C environment, which, unlike Go's copy, follows the host's calls to setenv.
func Getenv(name string) string {
	cname := C.CString(name)
	defer C.free(unsafe.Pointer(cname))
	return C.GoString(C.getenv(cname))
}

// query is one of the clGet...Info functions, bound to an object and a property.
type query func(size C.size_t, value unsafe.Pointer, written *C.size_t) C.int32_t

func queryValue[T any](get query) (T, error) {
	var value T
	err := check(get(C.size_t(unsafe.Sizeof(value)), unsafe.Pointer(&value), nil))
	return value, err
}

func querySlice[T any](get query) ([]T, error) {
	var size C.size_t
	if err := check(get(0, nil, &size)); err != nil || size == 0 {
		return nil, err
	}
	list := make([]T, uintptr(size)/unsafe.Sizeof(*new(T)))
	return list, check(get(size, unsafe.Pointer(unsafe.SliceData(list)), nil))
}

func queryString(get query) (string, error) {
	text, err := querySlice[byte](get)
	return strings.Trim(string(text), "\x00 \n"), err
}

// handles gives C a list of handles, and NULL for an empty one.
func handles[H ~uintptr](list []H) *C.handle {
	if len(list) == 0 {
		return nil
	}
	return (*C.handle)(unsafe.Pointer(&list[0]))
}
