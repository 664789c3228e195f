package staging

import (
	"sync/atomic"
	"unsafe"

	"clblas/core/arith"
)

// direction says which way the host copies.
type direction bool

const toPinned, fromPinned direction = true, false

// copyPiece copies a piece between the caller's memory and a pinned buffer, where its lines have no gaps.
func copyPiece(t *transfer, p piece, pinned unsafe.Pointer, way direction) {
	const shareBytes = 128 << 10
	bytes := p.width * p.lines
	shareOut(arith.CeilDiv(bytes, shareBytes), func(share int64) {
		copyShare(t, p, unsafe.Slice((*byte)(pinned), bytes), share*shareBytes, min((share+1)*shareBytes, bytes), way)
	})
}

// touchPages has the system supply the pages of an output that is new, and changes no value. A share is a huge
// page, since threads that meet in one would each wait while it is cleared.
func touchPages(r region) {
	const page, hugePage, word = 4 << 10, 2 << 20, 4
	first, end := r.address/hugePage, (r.address+uintptr(r.extent())-1)/hugePage+1
	shareOut(int64(end-first), func(share int64) {
		start := (first + uintptr(share)) * hugePage
		for at := start; at < start+hugePage; at += page {
			if offset := int64(at - r.address); offset >= 0 && offset+word <= r.extent() && offset%r.pitch+word <= r.width {
				atomic.AddUint32((*uint32)(pointerTo(at)), 0)
			}
		}
	})
}

// copyShare copies the bytes of the pinned buffer from first to just before end.
func copyShare(t *transfer, p piece, pinned []byte, first, end int64, way direction) {
	for line := first / p.width; line*p.width < end; line++ {
		start := line * p.width
		from, to := max(first-start, 0), min(end-start, p.width)
		if t.stored != nil {
			storedFrom, storedTo := t.stored(p.line + line)
			from, to = max(from, storedFrom-p.along), min(to, storedTo-p.along)
		}
		if from >= to {
			continue
		}
		offset := t.host.Offset + uint64(p.line+line)*t.host.Pitch + uint64(p.along+from)
		host := unsafe.Slice((*byte)(unsafe.Add(t.host.Host, offset)), to-from)
		if way == toPinned {
			copy(pinned[start+from:], host)
		} else {
			copy(host, pinned[start+from:])
		}
	}
}
