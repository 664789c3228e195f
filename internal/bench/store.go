package bench

import (
	"fmt"

	"clblas/core/cl"
)

// A memory is where a library's operands live. Sizes and offsets are in bytes.
type memory interface {
	allocate(size int64) (buffer uintptr, err error)
	free(buffer uintptr)
	write(buffer uintptr, data []byte) error
	read(buffer uintptr, offset int64, data []byte) error
	// duplicate copies the buffer's first size bytes to offset.
	duplicate(buffer uintptr, offset, size int64) error
	// finish waits for everything that was started on this memory.
	finish() error
}

// A store keeps buffers from case to case, because making large ones is slow.
type store struct {
	memory
	slots [5]slot
}

type slot struct {
	buffer uintptr
	size   int64
}

func (s *store) buffer(o *operand) uintptr { return s.slots[o.slot].buffer }

// address is the operand's first element, in a memory whose buffers are addresses.
func (s *store) address(o *operand) uintptr {
	return s.buffer(o) + uintptr(o.offset*o.precision.size())
}

// load gives the case's operands their buffers and their data.
func (s *store) load(c *Case, forCheck bool) error {
	for _, o := range c.operands() {
		err := s.reserve(o)
		if err == nil {
			err = s.fill(s.buffer(o), c.block(o, forCheck), o.bytes())
		}
		if err != nil {
			return fmt.Errorf("%d bytes for %s: %w", o.bytes(), o.name, err)
		}
	}
	return s.finish()
}

func (s *store) reserve(o *operand) error {
	if s.slots[o.slot].size >= o.bytes() {
		return nil
	}
	s.release(o.slot)
	buffer, err := s.allocate(o.bytes())
	if err == nil {
		s.slots[o.slot] = slot{buffer, o.bytes()}
	}
	return err
}

// fill repeats a block by doubling, so that little crosses the bus.
func (s *store) fill(buffer uintptr, block []byte, size int64) error {
	done := min(int64(len(block)), size)
	err := s.write(buffer, block[:done])
	for ; err == nil && done < size; done *= 2 {
		err = s.duplicate(buffer, done, min(done, size-done))
	}
	return err
}

func (s *store) release(i int) {
	if s.slots[i].size != 0 {
		s.free(s.slots[i].buffer)
		s.slots[i] = slot{}
	}
}

func (s *store) releaseAll() {
	for i := range s.slots {
		s.release(i)
	}
}

// clMemory is an OpenCL device's memory. Calls get all the queues.
type clMemory struct {
	context cl.Context
	queues  []cl.Queue
}

func (m *clMemory) allocate(size int64) (uintptr, error) {
	mem, err := m.context.NewBuffer(cl.ReadWrite, uint64(size), nil)
	return uintptr(mem), err
}

func (m *clMemory) free(buffer uintptr) { cl.Mem(buffer).Release() }

func (m *clMemory) write(buffer uintptr, data []byte) error {
	return m.queues[0].Write(cl.Mem(buffer), 0, data)
}

func (m *clMemory) read(buffer uintptr, offset int64, data []byte) error {
	return m.queues[0].Read(cl.Mem(buffer), uint64(offset), data)
}

func (m *clMemory) duplicate(buffer uintptr, offset, size int64) error {
	event, err := m.queues[0].Copy(cl.Mem(buffer), 0, cl.Mem(buffer), uint64(offset), uint64(size), nil)
	event.Release()
	return err
}

func (m *clMemory) finish() error {
	for _, queue := range m.queues {
		if err := queue.Finish(); err != nil {
			return err
		}
	}
	return nil
}
