package bench

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"clblas/internal/spec"
)

// Constants of CUDA and cuBLAS.
const (
	cudaHostToDevice, cudaDeviceToHost, cudaDeviceToDevice = 1, 2, 3
	cudaFloat, cudaHalf                                    = 0, 2
	cublasHostPointers, cublasDevicePointers               = 0, 1
	cublasComputeFloat, cublasDefaultAlgorithm             = 68, -1
)

var cudaTypes = map[spec.Precision]int{spec.Single: cudaFloat, spec.Half: cudaHalf}

// A cudaLibrary is cuBLAS or the CUDA runtime, whose functions return a status.
type cudaLibrary struct {
	*sharedLibrary
	explain string // the function that names a status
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
	for _, version := range []string{".13", ".12", ""} {
		paths = append(paths, name+".so"+version, "/usr/local/cuda/lib64/"+name+".so"+version)
	}
	return paths
}

// cuBLAS runs on CUDA's device 0, in the library's default math mode.
type cuBLAS struct {
	cudaLibrary
	handle uintptr
	store  *store
}

func openCuBLAS(path string) (*contender, error) {
	lib, err := openPeer(path, cudaPaths("libcublas")...)
	if err != nil {
		return nil, err
	}
	folder, file := filepath.Split(lib.path)
	beside := folder + "libcudart" + strings.TrimPrefix(file, "libcublas")
	runtime, err := openShared(append([]string{beside}, cudaPaths("libcudart")...)...)
	if err != nil {
		return nil, err
	}
	device := cudaMemory{cudaLibrary{runtime, "cudaGetErrorString"}}
	properties, handle, version := make([]byte, 8192), make([]byte, 8), make([]byte, 4)
	if err := device.call("cudaSetDevice", 0); err != nil {
		return nil, err
	}
	b := &cuBLAS{cudaLibrary: cudaLibrary{lib, "cublasGetStatusString"}, store: &store{memory: device}}
	if err := b.call("cublasCreate_v2", handle); err != nil {
		return nil, err
	}
	b.handle = uintptr(binary.NativeEndian.Uint64(handle))

	// These only label the results. The properties begin with the name.
	_, _ = device.call("cudaGetDeviceProperties", properties, 0), b.call("cublasGetVersion_v2", b.handle, version)
	name, _, _ := bytes.Cut(properties, []byte{0})
	v := binary.NativeEndian.Uint32(version)
	about := fmt.Sprintf("%d.%d.%d on %s", v/10000, v/100%100, v%100, name)
	return &contender{Library: Library{Name: "cuBLAS", About: about}, store: b.store, bind: b.bindCase}, nil
}

func (b *cuBLAS) bindCase(given *Case) (job, error) {
	c, conjugated := given.inOrder(false)
	if conjugated || c.Listed {
		return job{}, errNotOffered
	}
	symbol, types := cublasSymbol(c)
	call, err := b.bind(symbol, slices.Concat([]any{b.handle}, b.arguments(c), types)...)
	// Results stay on the device, as ours do, so that no call waits for the last.
	pointers := cublasHostPointers
	if slices.ContainsFunc(c.Params, func(p spec.Param) bool { return p.Storage == spec.Cells }) {
		pointers = cublasDevicePointers
	}
	start := func(times int) error {
		if err := b.call("cublasSetPointerMode_v2", b.handle, pointers); err != nil {
			return err
		}
		return b.check(symbol, call.repeat(times, true))
	}
	return job{start: start}, err
}

// cublasSymbol returns the function for a case, and the arguments that end
// the list. Half precision with float sums needs the functions that take types.
func cublasSymbol(c *Case) (symbol string, types []any) {
	switch name := capitalised(c.netlibName()); {
	case name == "Hgemm" || name == "Shgemm":
		return "cublas" + capitalised(c.Name) + "Ex", []any{cublasComputeFloat, cublasDefaultAlgorithm}
	case name == "Haxpy" || name == "Hscal":
		return "cublas" + capitalised(c.Name) + "Ex", []any{cudaFloat}
	case c.Takes("batch") || c.Elementwise():
		return "cublas" + c.Title(), nil
	default:
		return "cublas" + name + "_v2", nil
	}
}

func (b *cuBLAS) arguments(c *Case) []any {
	var args, last []any
	for _, a := range c.Arguments() {
		switch a.Kind {
		case spec.OrderFlag, spec.Scratch:
		case spec.UploFlag, spec.DiagFlag: // cuBLAS numbers these two the other way round
			args = append(args, 1-a.Int)
		case spec.Scalar:
			args = append(args, a.Type.Encode(a.Scalar))
			if c.Precision == spec.Half && c.Level < 3 {
				args = append(args, cudaFloat)
			}
		case spec.Operand:
			group := []any{b.store.address(a.Layout)}
			if c.Precision == spec.Half {
				group = append(group, cudaTypes[a.Layout.Elem])
			}
			group = append(group, c.Steps(a.Layout)...)
			if a.Name != reduced {
				args = append(args, group...)
			}
			// trmm names its output apart, and works in place if that is B.
			if a.Name == reduced || c.Name == "trmm" && a.Name == "B" {
				last = group
			}
		default:
			args = append(args, a.Int)
		}
	}
	return append(args, last...)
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
