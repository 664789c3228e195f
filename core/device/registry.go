package device

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"clblas/core/cl"
	"clblas/core/settings"
)

// registry lists the devices in use. The list is copied to be changed, so finding one takes no lock.
type registry struct {
	changing sync.Mutex
	all      atomic.Pointer[[]*Device]
	epoch    atomic.Int64 // counts the devices ever added, and the calls of Sweep
	swept    int64        // the epoch that the latest Sweep began
}

var devices registry

// Beyond this many devices, the one that has been unused for longest is dropped.
const mostDevices = 64

// Acquire returns what is kept for a device of a context. The caller must release it.
func Acquire(context cl.Context, id cl.Device, s *settings.Settings) (*Device, error) {
	if d := devices.find(context, id); d != nil {
		return d, nil
	}
	return devices.add(context, id, s)
}

// Sweep drops the devices of contexts that the host has released, unless another thread is at it. A
// context that lives through its queues counts as released if it has had no call since the last Sweep.
func Sweep() {
	if len(devices.snapshot()) > 1 && devices.changing.TryLock() {
		defer devices.changing.Unlock()
		devices.drop(func(d *Device) bool { return d.livesByQueues && d.lastUsed.Load() < devices.swept })
		devices.swept = devices.epoch.Add(1)
		devices.sweep()
	}
}

// DropAll drops every device. Calls under way finish with what they hold.
func DropAll() {
	devices.changing.Lock()
	defer devices.changing.Unlock()
	devices.drop(func(*Device) bool { return true })
}

func (r *registry) snapshot() []*Device {
	if all := r.all.Load(); all != nil {
		return *all
	}
	return nil
}

func (r *registry) find(context cl.Context, id cl.Device) *Device {
	for _, d := range r.snapshot() {
		if d.Context == context && d.id == id && d.hold() {
			if epoch := r.epoch.Load(); d.lastUsed.Load() != epoch {
				d.lastUsed.Store(epoch)
			}
			return d
		}
	}
	return nil
}

func (r *registry) add(context cl.Context, id cl.Device, s *settings.Settings) (*Device, error) {
	r.changing.Lock()
	defer r.changing.Unlock()
	if d := r.find(context, id); d != nil {
		return d, nil
	}
	r.sweep()
	for _, d := range r.snapshot() {
		if d.livesByQueues { // It may have ended, and the new context may need its memory.
			d.Pool.shed()
		}
	}
	if all := r.snapshot(); len(all) >= mostDevices {
		oldest := slices.MinFunc(all, func(a, b *Device) int { return int(a.lastUsed.Load() - b.lastUsed.Load()) })
		r.drop(func(d *Device) bool { return d == oldest })
	}
	d, err := newDevice(context, id, s)
	if err != nil {
		return nil, err
	}
	all := append(slices.Clone(r.snapshot()), d)
	r.all.Store(&all)
	r.epoch.Add(1)
	others, _ := r.foreignReferences(context)
	d.livesByQueues = others <= 0
	return r.find(context, id), nil
}

// sweep drops the contexts that only this library still refers to. OpenCL 1.2 does not report a
// context's release, so its reference count is the only sign. A wrong guess costs only a rebuild.
func (r *registry) sweep() {
	r.drop(func(d *Device) bool {
		if d.livesByQueues {
			return false
		}
		others, blocks := r.foreignReferences(d.Context)
		if others > 0 && others <= blocks { // A block may keep alive the queue that last used it, as on PoCL.
			d.Pool.shed()
			others, _ = r.foreignReferences(d.Context)
		}
		return others <= 0
	})
}

// foreignReferences counts the references to a context that are not the library's. It also returns how
// many of the library's own are due to workspace.
func (r *registry) foreignReferences(context cl.Context) (others, blocks int) {
	ours := 0
	for _, d := range r.snapshot() {
		if d.Context == context {
			count, held := d.references()
			ours, blocks = ours+count, blocks+held
		}
	}
	count, err := context.References()
	if err != nil {
		return math.MaxInt, blocks
	}
	return count - ours, blocks
}

// drop needs the lock.
func (r *registry) drop(unwanted func(*Device) bool) {
	before := r.snapshot()
	if !slices.ContainsFunc(before, unwanted) {
		return
	}
	kept := slices.DeleteFunc(slices.Clone(before), unwanted)
	r.all.Store(&kept)
	for _, d := range before {
		if !slices.Contains(kept, d) {
			d.Release()
		}
	}
}
