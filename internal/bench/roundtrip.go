package bench

import (
	"unsafe"

	"clblas/core/cl"
)

// RoundTrip times a case from host memory to host memory: each call makes its
// buffers with the given flags, fills them, and reads its output back.
func (s *Rig) RoundTrip(c *Case, flags cl.MemFlags) Timing {
	host := &store{memory: hostMemory{}}
	defer host.releaseAll()
	t := &trial{contender: &contender{Library: s.contenders[0].Library, store: host}, err: s.fits(c)}
	if t.err == nil {
		t.err = host.load(c, false)
	}
	t.job.start = func(times int) (err error) {
		for i := 0; i < times && err == nil; i++ {
			err = s.roundTrip(c, host, flags)
		}
		return err
	}
	s.sample([]*trial{t})
	work, _ := c.work()
	return t.timing(work)
}

func (s *Rig) roundTrip(c *Case, host *store, flags cl.MemFlags) error {
	device := &store{memory: s.device}
	defer device.releaseAll()
	operands := c.operands()
	data := func(o *operand) []byte { return hostMemory{}.view(host.buffer(o), 0, o.bytes()) }
	for _, o := range operands {
		mem, err := s.upload(data(o), flags)
		if err != nil {
			return err
		}
		device.slots[o.slot] = slot{uintptr(mem), o.bytes()}
	}
	if err := s.repeat(s.bindTo(c, device.buffer), 1); err != nil {
		return err
	}
	for _, o := range operands {
		if o.written {
			if err := device.read(device.buffer(o), 0, data(o)); err != nil {
				return err
			}
		}
	}
	return device.finish()
}

func (s *Rig) upload(data []byte, flags cl.MemFlags) (cl.Mem, error) {
	if flags&(cl.UseHostPtr|cl.CopyHostPtr) != 0 {
		return s.device.context.NewBuffer(cl.ReadWrite|flags, uint64(len(data)), unsafe.Pointer(&data[0]))
	}
	mem, err := s.device.context.NewBuffer(cl.ReadWrite|flags, uint64(len(data)), nil)
	if err != nil {
		return 0, err
	}
	if err := s.device.write(uintptr(mem), data); err != nil {
		mem.Release()
		return 0, err
	}
	return mem, nil
}
