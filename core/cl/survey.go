package cl

// #include "api.h"
import "C"

// MostSurveyed is how many memory objects a Survey holds.
const MostSurveyed = C.OCL_MAX_MEMS

// Survey queries a call's memory objects and its queue in one crossing into C. Kept on the heap and
// reused, it makes no allocation.
type Survey struct{ c C.ocl_survey }

// MemInfo is what a Survey finds of a memory object.
type MemInfo struct {
	Size     uint64 // in bytes
	IsBuffer bool
	Host     uintptr // the caller's memory behind a UseHostPtr buffer, and otherwise 0
}

// Set makes a memory object, which may be 0, the one at an index.
func (s *Survey) Set(index int, m Mem) { s.c.mems[index] = C.handle(m) }

// Run queries the first count memory objects and the queue, but for those that are 0.
func (s *Survey) Run(count int, q Queue) {
	s.c.count, s.c.queue = C.uint32_t(count), C.handle(q)
	C.ocl_run_survey(&s.c)
}

// Mem returns what was found of the memory object at an index.
func (s *Survey) Mem(index int) (MemInfo, error) {
	info := &s.c.mem_info[index]
	return MemInfo{uint64(info.size), info._type == bufferType, uintptr(info.host)}, check(info.status)
}

// Queue returns what was found of the queue.
func (s *Survey) Queue() (QueueInfo, error) { return queueInfo(s.c.queue_info) }
