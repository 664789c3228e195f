package bench

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"clblas/core/cl"
)

// errNotOffered marks a case that a library has no routine for.
var errNotOffered = errors.New("not offered")

// A contender is a library, or one mode of a library, that is timed.
type contender struct {
	Library
	store *store
	bind  func(*Case) (job, error)
}

// A job is a case made ready for one contender.
type job struct {
	// start makes the call several times, and need not wait for the results.
	start func(times int) error
	// opaque says that the output is not where or how clBLAS leaves it.
	opaque bool
}

// AddPeer loads another library, to be timed beside this one. The name is
// cublas, clblast or openblas, and may be followed by =PATH.
func (s *Rig) AddPeer(spec string) error {
	name, path, _ := strings.Cut(spec, "=")
	open, known := map[string]func(string) (*contender, error){
		"cublas": openCuBLAS, "clblast": s.openCLBlast, "openblas": openOpenBLAS,
	}[strings.ToLower(name)]
	if !known {
		return fmt.Errorf("%w: %q is not cublas, clblast or openblas", ErrNoSuchPeer, name)
	}
	peer, err := open(path)
	if err != nil {
		return fmt.Errorf("cannot load %s (--peer %s=PATH says where it is): %w", name, name, err)
	}
	peer.Peer = true
	s.contenders = append(s.contenders, peer)
	return nil
}

// ErrNoSuchPeer is AddPeer's error for a name that it does not know.
var ErrNoSuchPeer = errors.New("unknown peer")

// openPeer opens the user's path, if there is one, or else the usual names.
func openPeer(path string, usual ...string) (*sharedLibrary, error) {
	if path != "" {
		return openShared(path)
	}
	return openShared(usual...)
}

// title returns the routine's name as clBLAS and CLBlast write it after their own.
func (c *Case) title() string {
	first := len(c.name) - len(strings.TrimPrefix(c.name, "i"))
	name := c.name[:first] + capitalised(c.name[first:])
	if c.batch > 0 {
		name += "StridedBatched"
	}
	return name
}

func capitalised(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

// steps returns the arguments that follow an operand's address or offset.
func (c *Case) steps(o *operand) (args []any) {
	if o.step != 0 {
		args = append(args, o.step)
	}
	if c.batch > 0 {
		args = append(args, o.stride)
	}
	return args
}

// batchCount returns the last argument of a batched call, and otherwise none.
func (c *Case) batchCount() []any {
	if c.batch > 0 {
		return []any{c.batch}
	}
	return nil
}

// byValue returns a scalar in the C type of the case's precision.
func (c *Case) byValue(s scalar) any {
	switch double := c.precision.realSize() == 8; {
	case s.complex && double:
		return s.value
	case s.complex:
		return complex64(s.value)
	case double:
		return real(s.value)
	}
	return float32(real(s.value))
}

// byAddress returns a scalar in host memory. Those of half precision are floats.
func (c *Case) byAddress(s scalar) []byte {
	parts := []float64{real(s.value), imag(s.value)}
	if c.precision == 'h' {
		return encode('s', parts)
	}
	return encode(c.precision, parts)
}

// cblasValue translates a flag to the constants that CBLAS and CLBlast share.
func cblasValue(arg any) any {
	switch v := arg.(type) {
	case order:
		return 101 + int(v)
	case transpose:
		return 111 + int(v)
	case uplo:
		return 121 + int(v)
	case diag:
		return 132 - int(v)
	case side:
		return 141 + int(v)
	}
	return arg
}

func (s *Rig) openCLBlast(path string) (*contender, error) {
	lib, err := openPeer(path, "libclblast.so.1", "libclblast.so")
	if err != nil {
		return nil, err
	}
	bind := func(c *Case) (job, error) { return s.bindCLBlast(lib, c) }
	return &contender{Library{Name: "CLBlast", About: lib.path}, s.store, bind}, nil
}

func (s *Rig) bindCLBlast(lib *sharedLibrary, c *Case) (job, error) {
	if c.precision == 'h' { // its sums are half, which is other work
		return job{}, errNotOffered
	}
	var args []any
	for _, arg := range c.arguments() {
		switch v := arg.(type) {
		case scratch:
		case scalar:
			args = append(args, c.byValue(v))
		case *operand:
			args = append(append(args, s.store.buffer(v), v.offset), c.steps(v)...)
		default:
			args = append(args, cblasValue(arg))
		}
	}
	args = append(append(args, c.batchCount()...), cl.Bytes(s.device.queues), uintptr(0))
	call, err := lib.bind("CLBlast"+c.title(), args...)
	start := func(times int) error {
		const notImplemented = -1024
		switch status := int32(call.repeat(times, true)); status {
		case 0:
			return nil
		case notImplemented:
			return errNotOffered
		default:
			return fmt.Errorf("status %d", status)
		}
	}
	return job{start, c.family == "amax"}, err // it counts from 0
}

func openOpenBLAS(path string) (*contender, error) {
	// The first two would keep it from its best kernels. The last stops its
	// threads from spinning through the next library's turn.
	err := errors.Join(os.Unsetenv("OPENBLAS_CORETYPE"), os.Unsetenv("OPENBLAS_L2_SIZE"),
		os.Setenv("OPENBLAS_THREAD_TIMEOUT", "20"))
	if err != nil {
		return nil, err
	}
	lib, err := openPeer(path, "libopenblas.so.0", "libopenblas.so")
	if err != nil {
		return nil, err
	}
	host := &store{memory: hostMemory{}}
	bind := func(c *Case) (job, error) { return bindCBLAS(lib, host, c) }
	return &contender{Library{Name: "OpenBLAS", About: lib.text("openblas_get_config")}, host, bind}, nil
}

func bindCBLAS(lib *sharedLibrary, host *store, c *Case) (job, error) {
	if c.batch > 0 { // in 0.3.34 its batched gemm refuses valid arguments, or crashes
		return job{}, errNotOffered
	}
	var args, last []any
	for _, arg := range c.arguments() {
		switch v := arg.(type) {
		case scratch:
		case scalar:
			if v.complex {
				args = append(args, c.byAddress(v))
			} else {
				args = append(args, c.byValue(v))
			}
		case *operand:
			switch {
			case v.name == "result": // ignored by the functions that return it
				last = append(last, host.address(v))
			case v.name == "tiny" && !v.written: // rotmg's y1
				args = append(args, c.byValue(realScalar(tiny)))
			default:
				args = append(append(args, host.address(v)), c.steps(v)...)
			}
		default:
			args = append(args, cblasValue(arg))
		}
	}
	name, stored := "cblas_"+c.name, c.family == "dotu" || c.family == "dotc"
	if stored {
		name += "_sub"
	}
	call, err := lib.bind(name, append(args, last...)...)
	start := func(times int) error {
		call.repeat(times, false)
		return nil
	}
	return job{start, c.has("result") && !stored}, err
}
