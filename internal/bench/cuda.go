package bench

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"strings"

	"clblas/internal/spec"
)

const cudaHostToDevice, cudaDeviceToHost, cudaDeviceToDevice = 1, 2, 3

// A cudaLibrary is cuBLAS, cuSOLVER or the CUDA runtime, whose functions return a status.
type cudaLibrary struct {
	*sharedLibrary
	explain string // the function that names a status, if there is one
}

func (l cudaLibrary) call(symbol string, args ...any) error {
	call, err := l.bind(symbol, args...)
	if err != nil {
		return err
	}
	return l.check(symbol, call.repeat(1, true))
}

func (l cudaLibrary) check(symbol string, result uint64) error {
	if status := int(int32(result)); status != 0 {
		return fmt.Errorf("%s: %s (status %d)", symbol, l.text(l.explain, status), status)
	}
	return nil
}

// cudaPaths lists the usual places of one of the toolkit's libraries.
func cudaPaths(name string) (paths []string) {
	for _, version := range []string{".13", ".12", ".11", ""} {
		paths = append(paths, name+".so"+version, "/usr/local/cuda/lib64/"+name+".so"+version)
	}
	return paths
}

// A cudaInstance is one of the toolkit's libraries, with a handle and memory on CUDA's device 0.
type cudaInstance struct {
	cudaLibrary
	handle uintptr
	store  *store
}

// openCUDA loads a library and makes its handle. It also returns the name of the device.
func openCUDA(path, name, explain, create string) (s cudaInstance, deviceName string, err error) {
	lib, err := openPeer(path, cudaPaths(name)...)
	if err != nil {
		return s, "", err
	}
	folder, file := filepath.Split(lib.path)
	runtime, err := openShared(append([]string{folder + "libcudart" + strings.TrimPrefix(file, name)}, cudaPaths("libcudart")...)...)
	if err != nil {
		return s, "", err
	}
	device := cudaMemory{cudaLibrary{runtime, "cudaGetErrorString"}}
	properties, handle := make([]byte, 8192), make([]byte, 8)
	if err := device.call("cudaSetDevice", 0); err != nil {
		return s, "", err
	}
	s = cudaInstance{cudaLibrary: cudaLibrary{lib, explain}, store: &store{memory: device}}
	if err := s.call(create, handle); err != nil {
		return s, "", err
	}
	s.handle = uintptr(binary.NativeEndian.Uint64(handle))
	_ = device.call("cudaGetDeviceProperties", properties, 0) // They begin with the name, which only labels the results.
	text, _, _ := bytes.Cut(properties, []byte{0})
	return s, string(text), nil
}

// These slots of a store follow those of any operand.
const (
	workSlot  = 8
	listSlots = 9 // and on, one for each operand
)

// byPointers says whether CUDA's libraries take an operand as an array of pointers, one for each member.
func (c *Case) byPointers(l *spec.Layout) bool {
	strided := !c.Listed && (c.Operation == "gemm" || c.Operation == "gemv")
	return c.Takes("batch") && !strided && l.Storage != spec.Cells
}

// listMembers makes those arrays.
func (s *cudaInstance) listMembers(c *Case) error {
	for _, l := range c.Layouts() {
		if !c.byPointers(&l) {
			continue
		}
		var pointers []byte
		for member, offset := range c.Offsets(&l) {
			if !c.Listed {
				offset = uintptr(l.Off + member*l.Stride)
			}
			pointers = binary.NativeEndian.AppendUint64(pointers, uint64(s.store.buffer(&l))+uint64(offset)*uint64(l.Elem.Size()))
		}
		list, err := s.store.ensure(listSlots+l.Buffer, len(pointers))
		if err == nil {
			err = s.store.write(list, pointers)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// spellOwn returns an argument as CUDA's libraries take it, with no stride.
func (s *cudaInstance) spellOwn(c *Case, a spec.Argument) []any {
	switch a.Kind {
	case spec.UploFlag, spec.DiagFlag: // They number these two the other way round.
		return []any{1 - a.Int}
	case spec.Scalar:
		return []any{a.Type.Encode(a.Scalar)}
	case spec.Operand:
		address := s.store.address(a.Layout)
		if c.byPointers(a.Layout) {
			address = s.store.slots[listSlots+a.Layout.Buffer].buffer
		}
		if step, has := a.Layout.Step(); has {
			return []any{address, step}
		}
		return []any{address}
	}
	return []any{a.Int}
}

type cudaMemory struct{ cudaLibrary }

func (m cudaMemory) allocate(size int) (uintptr, error) {
	address := make([]byte, 8)
	err := m.call("cudaMalloc", address, size)
	return uintptr(binary.NativeEndian.Uint64(address)), err
}

func (m cudaMemory) free(buffer uintptr) { _ = m.call("cudaFree", buffer) }

func (m cudaMemory) write(buffer uintptr, data []byte) error {
	return m.call("cudaMemcpy", buffer, data, len(data), cudaHostToDevice)
}

func (m cudaMemory) read(buffer uintptr, offset int, data []byte) error {
	return m.call("cudaMemcpy", data, buffer+uintptr(offset), len(data), cudaDeviceToHost)
}

func (m cudaMemory) duplicate(buffer uintptr, offset, size int) error {
	return m.call("cudaMemcpy", buffer+uintptr(offset), buffer, size, cudaDeviceToDevice)
}

func (m cudaMemory) finish() error { return m.call("cudaDeviceSynchronize") }
