package bench

import (
	"errors"
	"os"

	"clblas/internal/spec"
)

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
	return &contender{Library: Library{Name: "OpenBLAS", About: lib.text("openblas_get_config")}, store: host, bind: bind}, nil
}

func bindCBLAS(lib *sharedLibrary, host *store, c *Case) (job, error) {
	if c.Takes("batch") { // in 0.3.34 its batched gemm refuses valid arguments, or crashes
		return job{}, errNotOffered
	}
	if c.Level == spec.Factorizations {
		return bindLAPACK(lib, host, c)
	}
	var args, last []any
	for _, a := range c.Arguments() {
		switch {
		case a.Kind == spec.Scratch:
		case a.Kind == spec.Scalar && a.Type.IsComplex():
			args = append(args, a.Type.Encode(a.Scalar))
		case a.Kind == spec.Scalar:
			args = append(args, byValue(a))
		case a.Name == reduced: // ignored by the functions that return it
			last = append(last, host.address(a.Layout))
		case a.Name == "Y1": // rotmg takes it by value
			args = append(args, byValue(spec.Argument{Scalar: tiny, Type: c.Precision}))
		case a.Kind == spec.Operand:
			args = append(append(args, host.address(a.Layout)), c.Steps(a.Layout)...)
		default:
			args = append(args, cblasInt(a))
		}
	}
	name, stored := "cblas_"+c.netlibName(), c.Operation == "dot" && c.Precision.IsComplex()
	if stored {
		name += "_sub"
	}
	call, err := lib.bind(name, append(args, last...)...)
	start := func(times int) error {
		call.repeat(times, false)
		return nil
	}
	return job{start: start, opaque: c.Takes(reduced) && !stored}, err
}
