package core

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"clblas/core/cl"
	"clblas/core/diskcache"
)

// device is all that is kept for one device of one context. It holds a reference to the context,
// so the context's handle cannot come to name another.
type device struct {
	traits
	context   cl.Context
	id        cl.Device
	cache     *diskcache.Cache
	programs  programCache
	workspace workspace

	// Whether the driver counts each as a reference to the context.
	countsPrograms, countsBuffers bool

	users    atomic.Int64 // the registry, and each call under way
	lastUsed atomic.Int64 // the registry's epoch at that time
}

func newDevice(context cl.Context, id cl.Device, s *settings) (*device, error) {
	info, err := id.Info()
	if err == nil {
		err = context.Retain()
	}
	if err != nil {
		return nil, err
	}
	d := &device{traits: traitsOf(info, s), context: context, id: id, cache: diskcache.Open(s.cachePath)}
	d.workspace.limit, d.workspace.largest = d.workspaceLimits(s)
	d.countsPrograms = isCounted(context, func() (cl.Program, error) { return context.NewProgram("\n") })
	d.countsBuffers = isCounted(context, func() (cl.Mem, error) { return context.NewBuffer(cl.ReadWrite, 1, nil) })
	d.users.Store(1)
	return d, nil
}

// isCounted tries whether making an object adds a reference to its context. In doubt it says yes: that
// can only cost a rebuild, after which it is asked again, whereas a wrong no would keep a dead context.
func isCounted[T interface{ Release() }](context cl.Context, create func() (T, error)) bool {
	before, err1 := context.References()
	object, err := create()
	if err != nil {
		return true
	}
	defer object.Release()
	after, err2 := context.References()
	return err1 != nil || err2 != nil || after != before
}

// references is how many of the context's references are due to this device, and how many of those to blocks.
func (d *device) references() (count, blocks int) {
	blocks = d.workspace.settle() * int(flag(d.countsBuffers))
	count = 1 + blocks
	for p := range d.programs.all {
		if d.countsPrograms && p.ready.Load() {
			count++
		}
	}
	return count, blocks
}

// hold adds a user, unless the last one has already gone.
func (d *device) hold() bool {
	for n := d.users.Load(); n > 0; n = d.users.Load() {
		if d.users.CompareAndSwap(n, n+1) {
			return true
		}
	}
	return false
}

func (d *device) release() {
	if d.users.Add(-1) > 0 {
		return
	}
	for p := range d.programs.all {
		p.release()
	}
	d.workspace.release()
	d.context.Release()
}

// registry lists the devices in use. The list is copied to be changed, so finding one takes no lock.
type registry struct {
	changing sync.Mutex
	all      atomic.Pointer[[]*device]
	epoch    atomic.Int64 // counts the devices ever added
}

var devices registry

const (
	mostDevices = 64   // beyond this, the one unused for longest is dropped
	sweepEvery  = 1024 // calls
)

func (r *registry) snapshot() []*device {
	if all := r.all.Load(); all != nil {
		return *all
	}
	return nil
}

func (r *registry) find(context cl.Context, id cl.Device) *device {
	for _, d := range r.snapshot() {
		if d.context == context && d.id == id && d.hold() {
			if epoch := r.epoch.Load(); d.lastUsed.Load() != epoch {
				d.lastUsed.Store(epoch)
			}
			return d
		}
	}
	return nil
}

// acquire returns the device, which the caller must release.
func (r *registry) acquire(context cl.Context, id cl.Device, s *settings) (*device, error) {
	if d := r.find(context, id); d != nil {
		return d, nil
	}
	r.changing.Lock()
	defer r.changing.Unlock()
	if d := r.find(context, id); d != nil {
		return d, nil
	}
	r.sweep()
	if all := r.snapshot(); len(all) >= mostDevices {
		oldest := slices.MinFunc(all, func(a, b *device) int { return int(a.lastUsed.Load() - b.lastUsed.Load()) })
		r.drop(func(d *device) bool { return d == oldest })
	}
	d, err := newDevice(context, id, s)
	if err != nil {
		return nil, err
	}
	all := append(slices.Clone(r.snapshot()), d)
	r.all.Store(&all)
	r.epoch.Add(1)
	return r.find(context, id), nil
}

// sweep drops the contexts that only this library still refers to. OpenCL 1.2 has no word of a
// context's release, so its reference count is the only sign. A wrong guess costs only a rebuild.
func (r *registry) sweep() {
	r.drop(func(d *device) bool {
		others, blocks := r.strangers(d.context)
		if others > 0 && others <= blocks { // a block may keep alive the queue that last used it, as on PoCL
			d.workspace.shed()
			others, _ = r.strangers(d.context)
		}
		return others <= 0
	})
}

// strangers counts the references to a context that are not the library's, and the blocks among those that are.
func (r *registry) strangers(context cl.Context) (others, blocks int) {
	ours := 0
	for _, d := range r.snapshot() {
		if d.context == context {
			count, held := d.references()
			ours, blocks = ours+count, blocks+held
		}
	}
	count, err := context.References()
	return choose(err == nil, count-ours, math.MaxInt), blocks
}

func (r *registry) sweepIfIdle() {
	if len(r.snapshot()) > 1 && r.changing.TryLock() {
		defer r.changing.Unlock()
		r.sweep()
	}
}

func (r *registry) dropAll() {
	r.changing.Lock()
	defer r.changing.Unlock()
	r.drop(func(*device) bool { return true })
}

// drop needs the lock.
func (r *registry) drop(unwanted func(*device) bool) {
	before := r.snapshot()
	if !slices.ContainsFunc(before, unwanted) {
		return
	}
	kept := slices.DeleteFunc(slices.Clone(before), unwanted)
	r.all.Store(&kept)
	for _, d := range before {
		if !slices.Contains(kept, d) {
			d.release()
		}
	}
}
