package staging

import (
	"slices"
	"unsafe"

	"clblas/core/arith"
	"clblas/core/cl"
	"clblas/core/view"
)

// A region is the bytes of host memory that a block of a matrix covers. A block and its transpose have the same one.
type region struct {
	address             uintptr
	width, lines, pitch int64
}

func regionOf(m *view.Matrix) region {
	size := m.Type.Size()
	r := region{address: uintptr(m.Mem) + uintptr(m.Offset*size), width: m.Rows * size, lines: m.Cols, pitch: m.ColStride * size}
	if !m.HasContiguousColumns() {
		r.width, r.lines, r.pitch = m.Cols*size, m.Rows, m.RowStride*size
	}
	return r
}

func (r region) bytes() int64  { return r.width * r.lines }
func (r region) extent() int64 { return (r.lines-1)*r.pitch + r.width }

// pointerTo is for an address in the caller's memory, which Go's collector neither moves nor frees.
func pointerTo(address uintptr) unsafe.Pointer { return unsafe.Add(nil, address) }

// A tile is a buffer on the device that holds a region, without the gaps between its lines.
type tile struct {
	mem   cl.Mem
	size  int64
	holds region   // if it is a copy of an input
	last  cl.Event // of the latest command that uses it, which the next must wait for
	users int      // the steps and tasks that have yet to enqueue their last command on it
}

// view returns a block of host memory as it lies in the tile.
func (t *tile) view(m view.Matrix) view.Matrix {
	m.Mem, m.Offset = t.mem, 0
	if m.HasContiguousColumns() {
		m.ColStride = m.Rows
	} else {
		m.RowStride = m.Cols
	}
	return m
}

func (t *tile) transfer(r region) transfer {
	return transfer{
		host:   cl.Block{Host: pointerTo(r.address), Pitch: uint64(r.pitch)},
		device: cl.Block{Mem: t.mem, Pitch: uint64(r.width)},
		width:  r.width, lines: r.lines,
	}
}

func (t *tile) waitList() []cl.Event {
	if t.last == 0 {
		return nil
	}
	return []cl.Event{t.last}
}

// follow makes a command the tile's latest.
func (t *tile) follow(command cl.Event) error {
	err := command.Retain()
	if err == nil {
		t.last.Release()
		t.last = command
	}
	return err
}

func (t *tile) letGo() { t.users-- }

// forget leaves the tile as it was made, once its commands are done.
func (t *tile) forget() {
	t.last.Release()
	*t = tile{mem: t.mem, size: t.size}
}

// A cache decides what the tiles of a kit hold during one call. It keeps them in the order of their last use.
type cache struct {
	*kit
	allowance int64
	uses      map[region]int // the steps still to come that read each region
}

// fetch returns a tile that holds a region of an input, and sends the region unless one does already.
func (c *cache) fetch(r region) (t *tile, err error) {
	if i := slices.IndexFunc(c.tiles, func(t *tile) bool { return t.holds == r }); i >= 0 {
		t = c.use(i)
	} else if t, err = c.take(r, true); err != nil {
		return nil, err
	}
	t.holds = r
	c.uses[r]--
	return t, nil
}

// take returns a tile with room for a region, and sends the region if asked.
func (c *cache) take(r region, send bool) (*tile, error) {
	index, err := c.vacate(r.bytes())
	if err != nil {
		return nil, err
	}
	t := c.use(index)
	if t.holds = (region{}); !send {
		return t, nil
	}
	sent, err := c.ring.upload(t.transfer(r), t.waitList())
	if err != nil {
		return nil, err
	}
	return t, during("sending a tile", t.follow(sent))
}

func (c *cache) use(index int) *tile {
	t := c.tiles[index]
	c.tiles = append(slices.Delete(c.tiles, index, index+1), t)
	t.users++
	return t
}

// vacate finds room for some bytes. Its first choice is a tile that nothing needs any more, and its second
// a new one. Failing those it takes one that is only waiting for its last command, and in the end one
// that will have to be sent again.
func (c *cache) vacate(bytes int64) (index int, err error) {
	isFree := func(t *tile) bool { return t.users == 0 && t.size >= bytes }
	isSpent := func(t *tile) bool { return isFree(t) && c.uses[t.holds] == 0 }
	isIdle := func(t *tile) bool { return isSpent(t) && (t.last == 0 || t.last.Done()) }
	if index = slices.IndexFunc(c.tiles, isIdle); index >= 0 {
		return index, nil
	}
	size := min(arith.CeilPow2(bytes), max(bytes, int64(c.device.Info.MaxAllocation)))
	if c.tileBytes()+size > c.allowance {
		c.dropWhile(func(t *tile) bool { return t.users == 0 && c.uses[t.holds] == 0 && t.size < bytes }, c.allowance-size)
	}
	if c.tileBytes()+size <= c.allowance {
		if c.addTile(size) == nil {
			return len(c.tiles) - 1, nil
		}
		c.allowance = c.tileBytes() // Other programs have the rest.
	}
	for _, suits := range []func(*tile) bool{isSpent, isFree} {
		if index = slices.IndexFunc(c.tiles, suits); index >= 0 {
			return index, nil
		}
	}
	c.dropWhile(func(t *tile) bool { return t.users == 0 }, c.allowance-size)
	return len(c.tiles), c.addTile(size)
}
