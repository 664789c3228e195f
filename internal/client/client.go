// Package client calls a built libclBLAS through its C interface, as any other program would, so
// that tests and benchmarks exercise what is shipped.
package client

/*
#cgo CFLAGS: -Wall -Wextra -Wno-unused-parameter
#cgo linux LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdlib.h>
#include "call.h"

static void repeat(int index, void *function, slot *slots, int64_t times, int until_failure) {
  while (times-- > 0) {
    thunks[index](function, slots);
    if (until_failure && slots[RESULT].asEnum) return;
  }
}
*/
import "C"

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"unsafe"

	"clblas/core/cl"
)

// Kind is the C type of a parameter or result.
type Kind uint8

// The kinds, with what an argument of each may be.
const (
	Void       Kind = iota
	Enum            // any integer
	Size            // size_t: any integer
	Int             // any integer
	Uint            // cl_uint: any integer
	Ulong           // cl_ulong: any integer
	Float           // a real number, or a complex one whose imaginary part is 0
	Double          // as Float
	Float2          // any number
	Double2         // any number
	Float2Ptr       // a twin's scalar: any number, or as Pointer
	Double2Ptr      // as Float2Ptr
	Mem             // a cl.Mem, nil or 0
	Context         // a cl.Context, nil or 0
	Queue           // a cl.Queue, nil or 0
	Pointer         // a pointer, a slice or nil
	String          // only as a result
)

// Function is an exported function.
type Function struct {
	Name   string
	Result Kind
	Params []Param
}

// Param is a parameter, under its name in the header.
type Param struct {
	Name string
	Kind Kind
}

// Library is an open libclBLAS. Any number of goroutines may use it.
type Library struct {
	Path    string
	handle  unsafe.Pointer
	symbols map[string]symbol
}

type symbol struct {
	index   int // in Functions
	address unsafe.Pointer
}

// Locate returns path. For "" it returns $CLBLAS_LIBRARY, or else ../lib/libclBLAS.so from the executable's folder.
func Locate(path string) (string, error) {
	if path = cmp.Or(path, os.Getenv("CLBLAS_LIBRARY")); path != "" {
		return path, nil
	}
	executable, err := os.Executable()
	return filepath.Join(filepath.Dir(executable), "..", "lib", "libclBLAS.so"), err
}

// Open loads the library that Locate finds. An older build may lack some of Functions, and a call to
// one of those returns NotImplemented.
func Open(path string) (*Library, error) {
	path, err := Locate(path)
	if err != nil {
		return nil, err
	}
	runtime.LockOSThread() // dlerror is per thread
	defer runtime.UnlockOSThread()
	cpath := C.CString(path)
	defer C.free(unsafe.Pointer(cpath))
	l := &Library{path, C.dlopen(cpath, C.RTLD_NOW|C.RTLD_LOCAL), map[string]symbol{}}
	if l.handle == nil {
		return nil, fmt.Errorf("cannot load the library: %s", C.GoString(C.dlerror()))
	}
	for i, f := range Functions {
		l.symbols[f.Name] = symbol{i, l.Symbol(f.Name)}
	}
	if !l.Has("clblasLastError") {
		return nil, fmt.Errorf("%s is not a build of this library: it has no clblasLastError", path)
	}
	return l, nil
}

// NotImplemented is clblasNotImplemented.
const NotImplemented cl.Status = -1024

// Has says whether the library exports one of Functions.
func (l *Library) Has(name string) bool { return l.symbols[name].address != nil }

// Symbol returns the address of an exported name, or nil.
func (l *Library) Symbol(name string) unsafe.Pointer {
	cname := C.CString(name)
	defer C.free(unsafe.Pointer(cname))
	return C.dlsym(l.handle, cname)
}

// Call calls a function with arguments in the header's order. It panics on a wrong name, count or
// kind. The memory given to an Async function must be kept alive until its event completes.
func (l *Library) Call(name string, args ...any) cl.Status { return l.Bind(name, args...).Call() }

// LastError returns clblasLastError. The caller must have held runtime.LockOSThread since before
// the call that failed.
func (l *Library) LastError() string { return l.Bind("clblasLastError").Text() }

// Bound is a call with its arguments already converted. One goroutine at a time may use it.
type Bound struct {
	symbol
	slots   *[C.SLOTS]C.slot
	objects []any // what the slots point at
}

// Bind prepares a call, as Call would make it.
func (l *Library) Bind(name string, args ...any) *Bound {
	s, known := l.symbols[name]
	if !known {
		panic("client: no function " + name)
	}
	params := Functions[s.index].Params
	if len(args) != len(params) {
		panic(fmt.Sprintf("client: %s takes %d arguments, not %d", name, len(params), len(args)))
	}
	b := &Bound{symbol: s, slots: new([C.SLOTS]C.slot)}
	for i, p := range params {
		if !b.store(unsafe.Pointer(&b.slots[i]), p.Kind, args[i]) {
			panic(fmt.Sprintf("client: %s: %s cannot be %T(%[3]v)", name, p.Name, args[i]))
		}
	}
	return b
}

// Call makes the call. It returns Success if the function returns no status.
func (b *Bound) Call() cl.Status { return b.Repeat(1) }

// Repeat makes the call n times in a loop in C, and stops at the first failure.
func (b *Bound) Repeat(n int) cl.Status {
	if b.address == nil {
		return NotImplemented
	}
	var hasStatus C.int
	if Functions[b.index].Result == Enum {
		hasStatus = 1
	}
	C.repeat(C.int(b.index), b.address, &b.slots[0], C.int64_t(n), hasStatus)
	runtime.KeepAlive(b.objects)
	if hasStatus == 0 {
		return cl.Success
	}
	return *(*cl.Status)(b.result())
}

// Value makes a call to a function that returns a cl_mem or a cl_ulong.
func (b *Bound) Value() uint64 {
	_ = b.Call()
	if Functions[b.index].Result == Mem {
		return uint64(*(*uintptr)(b.result()))
	}
	return *(*uint64)(b.result())
}

// Text makes a call to a function that returns a string.
func (b *Bound) Text() string {
	_ = b.Call()
	return C.GoString(*(**C.char)(b.result()))
}

func (b *Bound) result() unsafe.Pointer { return unsafe.Pointer(&b.slots[C.RESULT]) }
