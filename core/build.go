package core

import (
	"bytes"
	"fmt"
	"math"

	"clblas/core/cl"
	"clblas/core/diskcache"
	"clblas/kernels"
)

func (t *traits) newProgram(v variant) *program {
	p := &program{variant: v, spacing: choose(v.kernel.Coarse, t.spacing, 1)}
	define := func(name string, value int64) {
		p.defines = append(p.defines, kernels.Define{Name: name, Value: int(value)})
	}
	define("BITS", 8*v.precision.storedSize()/v.precision.parts())
	define("COMPLEX", v.precision.parts()-1)
	define("CPU", int64(flag(t.cpu)))
	define("GROUP", v.group)
	define("WIDTH", t.span(v.precision)*v.precision.parts())
	define("SPACING", p.spacing)
	define("REGISTERS", t.registerLimit(v))
	for i, name := range v.kernel.Params {
		define(name, int64(v.params[i]))
	}
	return p
}

// build makes a program ready. A failure is not remembered.
func (d *device) build(p *program) error {
	p.building.Lock()
	defer p.building.Unlock()
	if p.ready.Load() {
		return nil
	}
	// A compiler needs more stack than the caller's thread may have, so another thread runs it.
	done := make(chan error)
	go func() {
		defer func() {
			if panicked := recover(); panicked != nil {
				done <- fmt.Errorf("internal error: %v", panicked)
			}
		}()
		done <- d.buildHere(p)
	}()
	return <-done
}

func (d *device) buildHere(p *program) error {
	source, options := p.kernel.Source(p.defines), d.options(p.variant)
	key := diskcache.NewKey(d.Vendor, d.Name, d.Version, d.Driver, options, source)
	if binary, found := d.cache.Get(key); found {
		if handle, err := d.fromBinary(binary, options); err == nil && d.adopt(p, handle) == nil {
			return nil
		}
		d.cache.Remove(key)
	}

	handle, err := d.fromSource(source, options)
	if err == nil && p.kernel.Late {
		handle, err = d.retargeted(handle, options)
	}
	if err == nil {
		err = d.adopt(p, handle)
	}
	if err == nil && d.cache != nil {
		if binary, err := handle.Binary(d.id); err == nil {
			d.cache.Put(key, binary)
		}
	}
	return err
}

func (t *traits) registerLimit(v variant) int64 {
	return choose(t.Has("cl_nv_compiler_options"), v.registers, 0)
}

func (t *traits) options(v variant) string {
	options := "-cl-std=CL1.2 -w" // some compilers print their warnings
	if limit := t.registerLimit(v); limit > 0 {
		options += fmt.Sprintf(" -cl-nv-maxrregcount=%d", limit)
	}
	return options
}

func (d *device) fromSource(source, options string) (cl.Program, error) {
	handle, err := d.context.NewProgram(source)
	if err != nil {
		return 0, err
	}
	return handle, d.compile(handle, options)
}

func (d *device) fromBinary(binary []byte, options string) (cl.Program, error) {
	handle, err := d.context.LoadProgram(d.id, binary)
	if err != nil {
		return 0, err
	}
	return handle, d.compile(handle, options)
}

// compile releases the program if it fails.
func (d *device) compile(handle cl.Program, options string) error {
	err := handle.Build(d.id, options)
	if err != nil {
		err = fmt.Errorf("%w\n%s", err, handle.Log(d.id))
		handle.Release()
	}
	return err
}

// retargeted replaces a program by one with Hopper's own instructions, as gemm_wgmma.cl describes.
func (d *device) retargeted(draft cl.Program, options string) (cl.Program, error) {
	defer draft.Release()
	ptx, err := draft.Binary(d.id)
	if err != nil {
		return 0, err
	}
	target, late := []byte(".target sm_90"), []byte("//LATE ")
	if !bytes.Contains(ptx, target) || !bytes.Contains(ptx, late) {
		return 0, fmt.Errorf("%w: the driver's binary is not PTX for sm_90", cl.BuildProgramFailure)
	}
	ptx = bytes.Replace(ptx, target, []byte(".target sm_90a"), 1)
	return d.fromBinary(bytes.ReplaceAll(ptx, late, nil), options)
}

// adopt gives p a built program, or releases it if its kernel cannot be had.
func (d *device) adopt(p *program, handle cl.Program) error {
	kernel, err := handle.NewKernel(p.kernel.Name)
	if err != nil {
		handle.Release()
		return err
	}
	limit, err := kernel.MaxGroup(d.id)
	if err != nil {
		kernel.Release()
		handle.Release()
		return err
	}
	// NVIDIA reports 256 for every kernel, so a vendor kernel is judged by its launch.
	p.handle, p.maxGroup = handle, choose(p.kernel.Vendor, math.MaxInt64, int64(limit))
	p.returnKernel(kernel)
	p.ready.Store(true)
	return nil
}
