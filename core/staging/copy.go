package staging

import (
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"clblas/core/arith"
)

// direction says which way the host copies.
type direction bool

const toPinned, fromPinned direction = true, false

const (
	// One thread copies at a fraction of the bus's speed, and this many at about the memory's.
	mostCopiers = 8
	// A share of this size takes longer to copy than a thread takes to wake.
	shareBytes = 256 << 10
)

// copyPiece copies a piece between the caller's memory and a pinned buffer, where its lines have no gaps.
// The calling thread takes shares too, and so never waits for a thread that has yet to start.
func copyPiece(t *transfer, p piece, pinned unsafe.Pointer, way direction) {
	bytes := p.width * p.lines
	shares := arith.CeilDiv(bytes, shareBytes)
	var taken atomic.Int64
	var copied sync.WaitGroup
	copied.Add(int(shares))
	work := func() {
		for share := taken.Add(1); share <= shares; share = taken.Add(1) {
			copyShare(t, p, unsafe.Slice((*byte)(pinned), bytes), (share-1)*shareBytes, min(share*shareBytes, bytes), way)
			copied.Done()
		}
	}
	for range min(int(shares), mostCopiers, runtime.GOMAXPROCS(0)) - 1 {
		go work()
	}
	work()
	copied.Wait()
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
