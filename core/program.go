package core

import (
	"sync"
	"sync/atomic"
	"time"

	"clblas/core/cl"
	"clblas/kernels"
)

// variant names one build of a kernel.
type variant struct {
	kernel    *kernels.Kernel
	group     int64
	registers int64 // an item's budget, for NVIDIA's compiler; 0 leaves that to it
	params    params
	precision Precision
}

// params holds the values of a kernel's Params, in order.
type params [10]int32

// program is a variant on one device, built when it is first needed.
type program struct {
	variant
	next    *program // in its chain of the cache
	spacing int64
	defines []kernels.Define

	building sync.Mutex
	ready    atomic.Bool
	handle   cl.Program
	maxGroup int64
	retryAt  atomic.Pointer[time.Time] // set while a vendor kernel is set aside

	// A kernel object holds its arguments, so each launch has one to itself. These are the idle ones.
	idle [8]atomic.Uintptr
}

// programCache is a hash table whose chains only grow, at the front, so that it needs no lock.
type programCache [64]atomic.Pointer[program]

func (d *device) programFor(v *variant) *program {
	hash := len(v.kernel.Name) + 5*int(v.precision)
	for _, value := range &v.params {
		hash = 7*hash + int(value)
	}
	chain := &d.programs[uint(hash^hash>>6)%uint(len(d.programs))]
	for {
		first := chain.Load()
		for p := first; p != nil; p = p.next {
			if p.variant == *v {
				return p
			}
		}
		p := d.newProgram(*v)
		p.next = first
		chain.CompareAndSwap(first, p)
	}
}

// all yields every program.
func (pc *programCache) all(yield func(*program) bool) {
	for i := range pc {
		for p := pc[i].Load(); p != nil; p = p.next {
			if !yield(p) {
				return
			}
		}
	}
}

// exactly returns the variant's program, or nil if it cannot run: because the call has failed, the
// group is too large for it, or it is a vendor kernel that has been set aside.
func (c *Call) exactly(v variant) *program {
	if c.failed() {
		return nil
	}
	v.precision = c.precision
	p := c.device.programFor(&v)
	if retry := p.retryAt.Load(); retry != nil {
		if time.Now().Before(*retry) {
			return nil
		}
		p.retryAt.Store(nil)
	}
	if !p.ready.Load() {
		if err := c.device.build(p); err != nil {
			if v.kernel.Vendor {
				p.setAside(c.settings, err)
			} else {
				c.ok("building the kernel "+v.kernel.Name, err)
			}
			return nil
		}
	}
	return choose(v.group <= p.maxGroup, p, nil)
}

// buildTogether builds those of the variants that are not ready side by side, to shorten a first
// call. Failures are left for exactly to find.
func (c *Call) buildTogether(variants ...variant) {
	var builders *sync.WaitGroup
	for _, v := range variants {
		v.precision = c.precision
		if p := c.device.programFor(&v); !p.ready.Load() && p.retryAt.Load() == nil {
			if builders == nil {
				builders = new(sync.WaitGroup)
			}
			builders.Go(func() { _ = c.device.build(p) })
		}
	}
	if builders != nil {
		builders.Wait()
	}
}

// fitted returns a program for a kernel that works in groups of any power of two: the largest that
// it can run in, up to the device's usual size.
func (c *Call) fitted(k *kernels.Kernel, values params) *program {
	return c.fit(variant{kernel: k, group: c.device.group, params: values})
}

// fit halves a variant's group until it can run.
func (c *Call) fit(v variant) *program {
	for ; v.group > 0 && !c.failed(); v.group /= 2 {
		if p := c.exactly(v); p != nil {
			return p
		}
	}
	c.fail(cl.InvalidWorkGroupSize, "the device can run the kernel %s in no group size", v.kernel.Name)
	return nil
}

// setAside keeps a failed vendor kernel from being tried at every call, but not for ever.
func (p *program) setAside(s *settings, why error) {
	retry := time.Now().Add(5 * time.Minute)
	p.retryAt.Store(&retry)
	s.logf(logErrors, "the vendor kernel %s %v gives way to a portable one: %v", p.kernel.Name, p.defines, why)
}

func (p *program) takeKernel() (cl.Kernel, error) {
	for i := range p.idle {
		if kernel := p.idle[i].Swap(0); kernel != 0 {
			return cl.Kernel(kernel), nil
		}
	}
	return p.handle.NewKernel(p.kernel.Name)
}

func (p *program) returnKernel(kernel cl.Kernel) {
	for i := range p.idle {
		if p.idle[i].CompareAndSwap(0, uintptr(kernel)) {
			return
		}
	}
	kernel.Release()
}

func (p *program) release() {
	for i := range p.idle {
		if kernel := p.idle[i].Swap(0); kernel != 0 {
			cl.Kernel(kernel).Release()
		}
	}
	if p.ready.Load() {
		p.handle.Release()
	}
}
