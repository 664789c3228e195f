package client

import (
	"reflect"
	"unsafe"

	"clblas/core/cl"
)

// store puts an argument in a slot, and says whether it was of the right kind.
func (b *Bound) store(slot unsafe.Pointer, kind Kind, arg any) bool {
	v := reflect.ValueOf(arg)
	switch kind {
	case Enum, Int, Uint:
		return storeInteger[uint32](slot, v)
	case Size:
		return storeInteger[uintptr](slot, v)
	case Ulong:
		return storeInteger[uint64](slot, v)
	case Float, Double, Float2, Double2:
		return storeScalar(slot, kind, v)
	case Mem:
		return storeHandle[cl.Mem](slot, arg)
	case Context:
		return storeHandle[cl.Context](slot, arg)
	case Queue:
		return storeHandle[cl.Queue](slot, arg)
	case Float2Ptr:
		if z, ok := number(v); ok {
			arg = new(complex64(z))
		}
	case Double2Ptr:
		if z, ok := number(v); ok {
			arg = &z
		}
	}
	return b.storePointer(slot, arg)
}

// storeInteger wraps around as C does, so that -1 gives SIZE_MAX.
func storeInteger[T uint32 | uint64 | uintptr](slot unsafe.Pointer, v reflect.Value) bool {
	switch {
	case v.CanInt():
		*(*T)(slot) = T(v.Int())
	case v.CanUint() && !isHandle(v):
		*(*T)(slot) = T(v.Uint())
	default:
		return false
	}
	return true
}

func isHandle(v reflect.Value) bool {
	return v.Kind() == reflect.Uintptr && v.Type() != reflect.TypeFor[uintptr]()
}

func storeHandle[H ~uintptr](slot unsafe.Pointer, arg any) bool {
	handle, ok := arg.(H)
	*(*H)(slot) = handle
	return ok || arg == nil || arg == 0
}

func number(v reflect.Value) (complex128, bool) {
	switch {
	case v.CanComplex():
		return v.Complex(), true
	case v.CanFloat():
		return complex(v.Float(), 0), true
	case v.CanInt():
		return complex(float64(v.Int()), 0), true
	}
	return 0, false
}

func storeScalar(slot unsafe.Pointer, kind Kind, v reflect.Value) bool {
	z, ok := number(v)
	if kind == Float || kind == Float2 { // a real is laid out as the first part of a complex
		*(*complex64)(slot) = complex64(z)
	} else {
		*(*complex128)(slot) = z
	}
	return ok && (imag(z) == 0 || kind == Float2 || kind == Double2)
}

// storePointer keeps the object in b, which puts it on the heap, where Go does not move it.
func (b *Bound) storePointer(slot unsafe.Pointer, arg any) bool {
	switch v := reflect.ValueOf(arg); v.Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Slice:
		b.objects = append(b.objects, arg)
		*(*uintptr)(slot) = v.Pointer()
		return true
	default:
		return arg == nil
	}
}
