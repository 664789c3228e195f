package bench

import (
	"fmt"
	"slices"

	"clblas/core/cl"
	"clblas/internal/spec"
)

// A memory is where a library's operands live. Sizes and offsets are in bytes.
type memory interface {
	allocate(size int) (buffer uintptr, err error)
	free(buffer uintptr)
	write(buffer uintptr, data []byte) error
	read(buffer uintptr, offset int, data []byte) error
	// duplicate copies the buffer's first size bytes to offset.
	duplicate(buffer uintptr, offset, size int) error
	// finish waits for everything that was started on this memory.
	finish() error
}

// A store keeps buffers from case to case, because making large ones is slow.
type store struct {
	memory
	slots []slot // by buffer number
}

type slot struct {
	buffer uintptr
	size   int
}

func (s *store) buffer(l *spec.Layout) uintptr { return s.slots[l.Buffer].buffer }

// address is the operand's first element, in a memory whose buffers are addresses.
func (s *store) address(l *spec.Layout) uintptr { return s.buffer(l) + uintptr(l.Off*l.Elem.Size()) }

// load gives the case's operands their buffers and their data.
func (s *store) load(c *Case, forCheck bool) error {
	if err := s.reserve(c); err != nil {
		return err
	}
	for _, l := range c.Layouts() {
		if err := s.fill(s.buffer(&l), c.block(&l, forCheck), c.bytes(&l)); err != nil {
			return fmt.Errorf("%d bytes for %s: %w", c.bytes(&l), l.Name, err)
		}
	}
	return s.finish()
}

// reserve replaces the buffers that are too small for the case.
func (s *store) reserve(c *Case) error {
	for _, l := range c.Layouts() {
		if _, err := s.ensure(l.Buffer, c.bytes(&l)); err != nil {
			return fmt.Errorf("%d bytes for %s: %w", c.bytes(&l), l.Name, err)
		}
	}
	return nil
}

// ensure returns the buffer of a slot, which it replaces if that is too small.
func (s *store) ensure(i, size int) (uintptr, error) {
	for len(s.slots) <= i {
		s.slots = append(s.slots, slot{})
	}
	if s.slots[i].size < size {
		s.release(i)
		buffer, err := s.allocate(size)
		if err != nil {
			return 0, err
		}
		s.slots[i] = slot{buffer, size}
	}
	return s.slots[i].buffer, nil
}

// restorer returns a function that gives the case's overwritten inputs their data again, and waits.
func (s *store) restorer(c *Case) func() error {
	layouts := slices.DeleteFunc(c.Layouts(), func(l spec.Layout) bool { return l.Role != spec.InPlace })
	var blocks [][]byte
	for _, l := range layouts {
		blocks = append(blocks, c.block(&l, false))
	}
	return func() error {
		for i, l := range layouts {
			if err := s.fill(s.buffer(&l), blocks[i], c.bytes(&l)); err != nil {
				return err
			}
		}
		return s.finish()
	}
}

// fill repeats a block by doubling, so that little crosses the bus.
func (s *store) fill(buffer uintptr, block []byte, size int) error {
	done := min(len(block), size)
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

func (m *clMemory) allocate(size int) (uintptr, error) {
	mem, err := m.context.NewBuffer(cl.ReadWrite, uint64(size), nil)
	return uintptr(mem), err
}

func (m *clMemory) free(buffer uintptr) { cl.Mem(buffer).Release() }

func (m *clMemory) write(buffer uintptr, data []byte) error {
	return m.queues[0].Write(cl.Mem(buffer), 0, data)
}

func (m *clMemory) read(buffer uintptr, offset int, data []byte) error {
	return m.queues[0].Read(cl.Mem(buffer), uint64(offset), data)
}

func (m *clMemory) duplicate(buffer uintptr, offset, size int) error {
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
