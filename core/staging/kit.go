package staging

import (
	"fmt"
	"slices"

	"clblas/core/cl"
	"clblas/core/device"
)

// A kit is the ring and the tiles of one call on one device. They take longer to make than most calls
// take to run, so the device keeps one kit for the next call.
type kit struct {
	device  *device.Device
	ring    ring
	tiles   []*tile
	inPlace tile // orders the steps on an output that is used where it lies
}

func borrowKit(d *device.Device) (*kit, error) {
	if k, kept := d.Pool.SwapKit(nil).(*kit); kept {
		return k, nil
	}
	queue, err := d.Context.NewQueue(d.ID(), true)
	if err != nil {
		return nil, during("making a queue for transfers", err)
	}
	bufferSize := min(ringBufferSize, int64(d.Info.MaxAllocation))
	return &kit{device: d, ring: ring{context: d.Context, queue: queue, bufferSize: bufferSize}}, nil
}

// giveBack ends a call. The tiles that are kept take no more than the device's limit on workspace.
func (k *kit) giveBack(failed bool) {
	for _, t := range append(k.tiles, &k.inPlace) {
		t.forget()
	}
	if failed {
		k.Release()
		return
	}
	k.ring.forgetEvents()
	k.dropWhile(func(*tile) bool { return true }, k.device.Workspace)
	if other := k.device.Pool.SwapKit(k); other != nil {
		other.Release()
	}
}

// Buffers counts the kit's buffers.
func (k *kit) Buffers() int { return len(k.tiles) + len(k.ring.buffers) }

// Release frees the kit.
func (k *kit) Release() {
	k.ring.release()
	k.dropWhile(func(*tile) bool { return true }, 0)
}

func (k *kit) tileBytes() (bytes int64) {
	for _, t := range k.tiles {
		bytes += t.size
	}
	return bytes
}

// addTile makes a tile. Some drivers allocate only at a buffer's first use, so it is used at once, and
// a full card fails here.
func (k *kit) addTile(size int64) error {
	mem, err := k.device.Context.NewBuffer(cl.ReadWrite, uint64(size), nil)
	if err == nil {
		t := &tile{mem: mem, size: size}
		if t.last, err = k.ring.queue.Fill(mem, make([]byte, 4), 0, 4, nil); err == nil {
			k.tiles = append(k.tiles, t)
			return during("making a tile", k.ring.queue.Flush())
		}
		mem.Release()
	}
	return fmt.Errorf("making a tile of %d bytes: %w", size, err)
}

// dropWhile frees unwanted tiles, the least recently used first, while all take more than some bytes.
// OpenCL keeps their memory until their commands are done.
func (k *kit) dropWhile(unwanted func(*tile) bool, bytes int64) {
	excess := k.tileBytes() - bytes
	k.tiles = slices.DeleteFunc(k.tiles, func(t *tile) bool {
		if excess <= 0 || !unwanted(t) {
			return false
		}
		excess -= t.size
		t.last.Release()
		t.mem.Release()
		return true
	})
}
