package device

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"sync"

	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/core/diskcache"
	"clblas/kernels"
)

// Source returns the text of a program for a device, and the compiler's options.
func Source(d *arch.Device, key kernels.Key) (source, options string) {
	t := key.Type
	target := kernels.Target{
		Bits: 8 * t.Size() / t.Parts(), Complex: t.IsComplex(), CPU: d.CPU,
		Group: key.Group, Width: d.Span(t) * t.Parts(),
		Pocl: d.Info.IsPoCLOnCPU(), HostMemory: d.Info.Type&cl.CPU != 0, Capability: d.Info.Capability,
	}
	options = "-cl-std=CL1.2 -w" // Some compilers would print their warnings.
	if d.Info.RoundsDivision {   // Otherwise a float's quotient may be off by 2.5 ulp, and its square root by 3.
		options += " -cl-fp32-correctly-rounded-divide-sqrt"
	}
	if d.Info.IsRusticl() {
		// This leaves inlining to Mesa. After LLVM's, Mesa keeps every struct in scratch memory.
		options += " -disable-llvm-passes"
	}
	if compiler := &d.Family.Compiler; key.Registers > 0 && d.Info.Has(compiler.RegisterExtension) {
		target.Registers = key.Registers
		options += fmt.Sprintf(" %s=%d", compiler.RegisterOption, key.Registers)
	}
	return key.Source(target), options
}

// Retarget gives PTX the family's special target, which NVIDIA's OpenCL compiler does not offer, and
// uncovers the instructions that need it. The source hides those in comments, which reach the PTX as they are.
func Retarget(compiler *arch.Compiler, ptx []byte) ([]byte, error) {
	target, cover := []byte(".target "+compiler.Target), []byte("//RETARGETED ")
	if !bytes.Contains(ptx, target) || !bytes.Contains(ptx, cover) {
		return nil, fmt.Errorf("%w: the driver's binary is not PTX for %s", cl.BuildProgramFailure, compiler.Target)
	}
	ptx = bytes.Replace(ptx, target, []byte(".target "+compiler.SpecialTarget), 1)
	return bytes.ReplaceAll(ptx, cover, nil), nil
}

// A build holds one of Go's threads from start to end, and the shared library reserves only so many.
var buildSlots = make(chan struct{}, 4)

// Oclgrind's compiler crashes the process if two threads are in it.
var oclgrindCompiler sync.Mutex

// Build makes a program ready. A failure is not remembered.
func (d *Device) Build(p *Program) error {
	p.building.Lock()
	defer p.building.Unlock()
	if p.ready.Load() {
		return nil
	}
	if d.Info.IsOclgrind() {
		oclgrindCompiler.Lock()
		defer oclgrindCompiler.Unlock()
	}
	buildSlots <- struct{}{}
	defer func() { <-buildSlots }()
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

func (d *Device) cacheKey(key kernels.Key) diskcache.Key {
	source, options := Source(d.Device, key)
	parts := []string{d.Info.Vendor, d.Info.Name, d.Info.Version, d.Info.Driver, options, source}
	if d.needsTrial(key) {
		parts = append(parts, "with a verdict")
	}
	return diskcache.NewKey(parts...)
}

func (d *Device) buildHere(p *Program) error {
	source, options := Source(d.Device, p.Key)
	p.trusted.Store(!d.needsTrial(p.Key))
	if d.restore(p, options) {
		return nil
	}
	p.compiled = true
	handle, err := d.fromSource(source, options)
	if err == nil && p.Retarget {
		handle, err = d.retargeted(handle, options)
	}
	if err == nil {
		err = d.adopt(p, handle)
	}
	if err == nil && !d.needsTrial(p.Key) {
		d.save(p)
	}
	return err
}

// save puts a program that is ready in the disk cache. One that needs a trial must have had it.
func (d *Device) save(p *Program) {
	if d.cache == nil {
		return
	}
	entry, err := p.handle.Binary(d.id)
	if d.needsTrial(p.Key) {
		entry = slices.Insert(entry, 0, byte(p.verdict))
	}
	if err == nil {
		d.cache.Put(d.cacheKey(p.Key), entry)
	}
}

// restore makes a program ready from the disk cache, if it can.
func (d *Device) restore(p *Program, options string) bool {
	key := d.cacheKey(p.Key)
	binary, found := d.cache.Get(key)
	if !found {
		return false
	}
	if d.needsTrial(p.Key) && len(binary) > 0 {
		p.verdict, binary = verdict(binary[0]), binary[1:]
	}
	if handle, err := d.fromBinary(binary, options); err == nil && d.adopt(p, handle) == nil {
		return true
	}
	p.verdict = untried
	d.cache.Remove(key)
	return false
}

func (d *Device) fromSource(source, options string) (cl.Program, error) {
	handle, err := d.Context.NewProgram(source)
	if err != nil {
		return 0, err
	}
	return handle, d.compile(handle, options)
}

func (d *Device) fromBinary(binary []byte, options string) (cl.Program, error) {
	handle, err := d.Context.LoadProgram(d.id, binary)
	if err != nil {
		return 0, err
	}
	return handle, d.compile(handle, options)
}

// compile releases the program if it fails.
func (d *Device) compile(handle cl.Program, options string) error {
	err := handle.Build(d.id, options)
	if err != nil {
		err = fmt.Errorf("%w\n%s", err, handle.Log(d.id))
		handle.Release()
	}
	return err
}

// retargeted replaces a program by one with the family's own instructions.
func (d *Device) retargeted(draft cl.Program, options string) (cl.Program, error) {
	defer draft.Release()
	ptx, err := draft.Binary(d.id)
	if err == nil {
		ptx, err = Retarget(&d.Family.Compiler, ptx)
	}
	if err != nil {
		return 0, err
	}
	return d.fromBinary(ptx, options)
}

// adopt gives p a built program, or releases it if its kernel cannot be had.
func (d *Device) adopt(p *Program, handle cl.Program) error {
	kernel, err := handle.NewKernel(p.Name)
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
	p.handle, p.maxGroup = handle, int64(limit)
	if p.Vendor && d.Family.Compiler.MisreportsGroups { // If the group is too large, the launch will fail instead.
		p.maxGroup = math.MaxInt64
	}
	p.ReturnKernel(&cl.KernelObject{Kernel: kernel})
	p.ready.Store(true)
	return nil
}
