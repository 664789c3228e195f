package bench

/*
#cgo linux LDFLAGS: -ldl
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS = 24, REALS = 4 };

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))
#include <dlfcn.h>
static void *open_library(const char *path, const char **why) {
	void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
	*why = dlerror();
	return library;
}
static void *find_symbol(void *library, const char *name) { return dlsym(library, name); }
#else
static void *open_library(const char *path, const char **why) {
	*why = "other libraries can be timed only on Linux, on x86-64 and arm64";
	return NULL;
}
static void *find_symbol(void *library, const char *name) { return NULL; }
#endif

// On those two targets, integers and floating-point values are assigned their
// places independently, each integer takes a whole word, and the caller pops
// the stack. One prototype with enough of both therefore fits every function.
#define SIX(w, i) w[i], w[i + 1], w[i + 2], w[i + 3], w[i + 4], w[i + 5]
#define SIX_WORDS uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t
typedef uint64_t any_function(SIX_WORDS, SIX_WORDS, SIX_WORDS, SIX_WORDS, double, double, double, double);

static uint64_t repeat(void *function, const uint64_t *w, const double *r, int64_t times, int has_status) {
	uint64_t result;
	do {
		result = ((any_function *)function)(SIX(w, 0), SIX(w, 6), SIX(w, 12), SIX(w, 18), r[0], r[1], r[2], r[3]);
	} while (--times > 0 && !(has_status && (int32_t)result != 0));
	return result;
}

static void *at(uintptr_t address) { return (void *)address; }
*/
import "C"

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"unsafe"
)

// A sharedLibrary is another BLAS, opened at run time so that building needs none.
type sharedLibrary struct {
	handle unsafe.Pointer
	path   string
}

// openShared opens the first of the paths that it can.
func openShared(paths ...string) (*sharedLibrary, error) {
	// The reason for a failure is kept by the thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var reasons []string
	for _, path := range paths {
		name := C.CString(path)
		var why *C.char
		handle := C.open_library(name, &why)
		C.free(unsafe.Pointer(name))
		if handle != nil {
			return &sharedLibrary{handle, path}, nil
		}
		reasons = append(reasons, C.GoString(why))
	}
	// A library that is there but will not load is the more telling failure.
	i := slices.IndexFunc(reasons, func(why string) bool { return !strings.Contains(why, "No such file") })
	return nil, errors.New(reasons[max(i, 0)])
}

// A foreignCall is a function with its arguments in place.
type foreignCall struct {
	function unsafe.Pointer
	words    [C.WORDS]uint64
	reals    [C.REALS]uint64
	memory   [][]byte // what the words point to; Go's heap does not move
}

// bind prepares a call. Each argument is an int, uintptr, float32,
// float64, complex64, complex128, or a []byte that is passed by address.
func (l *sharedLibrary) bind(symbol string, args ...any) (*foreignCall, error) {
	name := C.CString(symbol)
	defer C.free(unsafe.Pointer(name))
	call := &foreignCall{function: C.find_symbol(l.handle, name)}
	if call.function == nil {
		return nil, fmt.Errorf("%w: %s has no %s", errNotOffered, l.path, symbol)
	}
	var words, reals []uint64
	for _, arg := range args {
		switch v := arg.(type) {
		case int:
			words = append(words, uint64(v))
		case uintptr:
			words = append(words, uint64(v))
		case []byte:
			call.memory = append(call.memory, v)
			words = append(words, uint64(uintptr(unsafe.Pointer(&v[0]))))
		default:
			reals = append(reals, registers(arg)...)
		}
	}
	copy(call.words[:len(words)], words)
	copy(call.reals[:len(reals)], reals)
	return call, nil
}

// registers returns the contents of the floating-point registers for a value.
func registers(value any) []uint64 {
	single := func(v float32) uint64 { return uint64(math.Float32bits(v)) }
	switch v := value.(type) {
	case float32:
		return []uint64{single(v)}
	case float64:
		return []uint64{math.Float64bits(v)}
	case complex64:
		if runtime.GOARCH == "amd64" {
			return []uint64{single(real(v)) | single(imag(v))<<32}
		}
		return []uint64{single(real(v)), single(imag(v))}
	case complex128:
		return []uint64{math.Float64bits(real(v)), math.Float64bits(imag(v))}
	}
	panic(fmt.Sprintf("cannot pass a %T to C", value))
}

// repeat makes the call several times, stopping early, if it has a status, at
// one that is not 0. It returns the last call's integer result.
func (f *foreignCall) repeat(times int, hasStatus bool) uint64 {
	var flag C.int
	if hasStatus {
		flag = 1
	}
	result := C.repeat(f.function, (*C.uint64_t)(&f.words[0]), (*C.double)(unsafe.Pointer(&f.reals[0])), C.int64_t(times), flag)
	runtime.KeepAlive(f.memory)
	return uint64(result)
}

// text calls a function that returns a string.
func (l *sharedLibrary) text(symbol string, args ...any) string {
	call, err := l.bind(symbol, args...)
	if err != nil {
		return ""
	}
	return C.GoString((*C.char)(C.at(C.uintptr_t(call.repeat(1, false)))))
}

// hostMemory is for a library that runs on the processor.
type hostMemory struct{}

// Each buffer starts on a cache line, as an OpenCL buffer does, and has the
// address to free in the word before it.
const hostAlignment = 128

func (hostMemory) allocate(size int) (uintptr, error) {
	block := uintptr(C.calloc(C.size_t(size+hostAlignment), 1))
	if block == 0 {
		return 0, errors.New("out of host memory")
	}
	buffer := (block + hostAlignment) &^ (hostAlignment - 1)
	*blockOf(buffer) = block
	return buffer, nil
}

func blockOf(buffer uintptr) *uintptr {
	return (*uintptr)(C.at(C.uintptr_t(buffer - unsafe.Sizeof(buffer))))
}

func (hostMemory) free(buffer uintptr) { C.free(C.at(C.uintptr_t(*blockOf(buffer)))) }

func (hostMemory) view(buffer uintptr, offset, size int) []byte {
	return unsafe.Slice((*byte)(C.at(C.uintptr_t(buffer+uintptr(offset)))), size)
}

func (h hostMemory) write(buffer uintptr, data []byte) error {
	copy(h.view(buffer, 0, len(data)), data)
	return nil
}

func (h hostMemory) read(buffer uintptr, offset int, data []byte) error {
	copy(data, h.view(buffer, offset, len(data)))
	return nil
}

func (h hostMemory) duplicate(buffer uintptr, offset, size int) error {
	copy(h.view(buffer, offset, size), h.view(buffer, 0, size))
	return nil
}

func (hostMemory) finish() error { return nil }
