package device

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"clblas/core/cl"
	"clblas/kernels"
)

// Program is one build of a kernel on one device. It is built when it is first needed.
type Program struct {
	kernels.Key

	building sync.Mutex
	ready    atomic.Bool
	handle   cl.Program
	compiled bool // from its source, and not found in the disk cache
	maxGroup int64
	retryAt  atomic.Pointer[time.Time] // set while a vendor kernel is set aside

	judging sync.Mutex
	verdict verdict
	trusted atomic.Bool

	postponed postponement

	// A kernel object holds its arguments, so each launch has one to itself. These are the idle ones.
	idle [8]atomic.Pointer[cl.KernelObject]
}

// Program returns the device's program for a key, which may not be built yet.
func (d *Device) Program(key kernels.Key) *Program {
	return d.programs.Get(key, func() *Program { return &Program{Key: key} })
}

// BuildAll builds those of the programs that are missing side by side, and reports each that fails.
func (d *Device) BuildAll(keys []kernels.Key, failed func(*Program, error)) {
	isMissing := func(key kernels.Key) bool { p := d.Program(key); return !p.Ready() && !p.IsSetAside() }
	if !slices.ContainsFunc(keys, isMissing) {
		return
	}
	var builders errgroup.Group
	builders.SetLimit(max(runtime.NumCPU(), 4))
	for _, key := range keys {
		if p := d.Program(key); isMissing(key) {
			builders.Go(func() error {
				if err := d.Build(p); err != nil && failed != nil {
					failed(p, err)
				}
				return nil
			})
		}
	}
	_ = builders.Wait()
}

// Ready says whether the program has been built.
func (p *Program) Ready() bool { return p.ready.Load() }

// FitsItsGroup says whether the driver lets a program that is ready run in the group that it was built for.
func (p *Program) FitsItsGroup() bool { return p.Group <= p.maxGroup }

// SetAside keeps a failed vendor kernel from being tried at every call, but not for ever.
func (p *Program) SetAside() { p.retryAt.Store(new(time.Now().Add(5 * time.Minute))) }

// IsSetAside says whether the program must not be tried now.
func (p *Program) IsSetAside() bool {
	retry := p.retryAt.Load()
	return retry != nil && time.Now().Before(*retry)
}

// TakeKernel returns a kernel object for one thread to use. ReturnKernel must follow.
func (p *Program) TakeKernel() (*cl.KernelObject, error) {
	for i := range p.idle {
		if kernel := p.idle[i].Swap(nil); kernel != nil {
			return kernel, nil
		}
	}
	kernel, err := p.handle.NewKernel(p.Name)
	return &cl.KernelObject{Kernel: kernel}, err
}

// ReturnKernel keeps a kernel object for the next launch.
func (p *Program) ReturnKernel(kernel *cl.KernelObject) {
	for i := range p.idle {
		if p.idle[i].CompareAndSwap(nil, kernel) {
			return
		}
	}
	kernel.Release()
}

func (p *Program) release() {
	for i := range p.idle {
		if kernel := p.idle[i].Swap(nil); kernel != nil {
			kernel.Release()
		}
	}
	if p.Ready() {
		p.handle.Release()
	}
}
