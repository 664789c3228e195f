package bench

import (
	"fmt"

	"clblas/core/cl"
	"clblas/internal/spec"
)

func (s *Rig) openCLBlast(path string) (*contender, error) {
	lib, err := openPeer(path, "libclblast.so.1", "libclblast.so")
	if err != nil {
		return nil, err
	}
	bind := func(c *Case) (job, error) { return s.bindCLBlast(lib, c) }
	return &contender{Library: Library{Name: "CLBlast", About: lib.path}, store: s.store, bind: bind}, nil
}

func (s *Rig) bindCLBlast(lib *sharedLibrary, c *Case) (job, error) {
	if c.Precision == spec.Half { // it sums in fp16, so the times would not be comparable
		return job{}, errNotOffered
	}
	if c.Listed { // its function of that name takes a list of scalars too
		return job{}, errNotOffered
	}
	var args []any
	for _, a := range c.Arguments() {
		switch a.Kind {
		case spec.Scratch:
		case spec.Scalar:
			args = append(args, byValue(a))
		case spec.Operand:
			args = append(append(args, s.store.buffer(a.Layout), a.Layout.Off), c.Steps(a.Layout)...)
		default:
			args = append(args, cblasInt(a))
		}
	}
	call, err := lib.bind("CLBlast"+c.Title(), append(args, cl.Bytes(s.device.queues), uintptr(0))...)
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
	return job{start: start, opaque: c.findsIndex()}, err // it counts from 0
}
