package api

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"unsafe"

	"clblas/core/cl"
	"clblas/core/view"
)

// byteBuffer is a buffer on the first device, and a copy of what it should hold.
type byteBuffer struct {
	queue cl.Queue
	mem   cl.Mem
	want  []byte
}

func newByteBuffer(t *testing.T, size int) *byteBuffer {
	platforms, err := cl.Platforms()
	if len(platforms) == 0 {
		t.Skipf("no OpenCL platform (%v)", err)
	}
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	ids, err := platforms[0].Devices(cl.AllDevices)
	must(err)
	context, err := cl.NewContext(ids[0])
	must(err)
	b := &byteBuffer{want: make([]byte, size)}
	_, _ = rand.NewChaCha8([32]byte{}).Read(b.want)
	b.queue, err = context.NewQueue(ids[0], true)
	must(err)
	b.mem, err = context.NewBuffer(cl.CopyHostPtr, uint64(size), unsafe.Pointer(&b.want[0]))
	must(err)
	t.Cleanup(func() { b.mem.Release(); b.queue.Release(); context.Release(); Teardown() })
	return b
}

// region is a column-major matrix, and lists the bytes of its rows by cols elements.
func (b *byteBuffer) region(off, ld, rows, cols, size uint64) (r Region, addresses []uint64) {
	for j := range cols {
		for i := range rows * size {
			addresses = append(addresses, (off+j*ld)*size+i)
		}
	}
	return Region{Names: &Names{Mem: "A"}, Mem: b.mem, Off: off, Ld: ld, Rows: rows, Cols: cols}, addresses
}

// run says whether the call gives the status and leaves the buffer as wanted.
func (b *byteBuffer) run(want cl.Status, routine func(*Call)) bool {
	c := Begin("test", view.Single, Queues{Count: 1, List: &b.queue})
	routine(c)
	status, _ := c.End(nil)
	got := make([]byte, len(b.want))
	return status == want && b.queue.Read(b.mem, 0, got) == nil && bytes.Equal(got, b.want)
}

func TestCopyWithinABufferIsRefusedOnlyIfBytesAreShared(t *testing.T) {
	b, random := newByteBuffer(t, 1024), rand.New(rand.NewPCG(1, 2))
	outcomes := map[cl.Status]int{}
	for range 400 {
		size, rows, cols := 1+random.Uint64N(4), 1+random.Uint64N(3), 1+random.Uint64N(5)
		from, sources := b.region(random.Uint64N(20), rows+random.Uint64N(9), rows, cols, size)
		to, targets := b.region(random.Uint64N(20), rows+random.Uint64N(9), rows, cols, size)
		status, after, read := cl.Success, bytes.Clone(b.want), map[uint64]bool{}
		for _, at := range sources {
			read[at] = true
		}
		for i, at := range targets {
			after[at], status = b.want[sources[i]], choose(read[at], copyOverlap, status)
		}
		b.want = choose(status == cl.Success, after, b.want)
		if !b.run(status, func(c *Call) { c.TransferMatrix(ColumnMajor, rows, cols, size, from, to, Blocking) }) {
			t.Fatalf("%d x %d of size %d from %+v to %+v: wanted %v", rows, cols, size, from, to, status)
		}
		outcomes[status]++
	}
	if len(outcomes) != 2 {
		t.Errorf("only %v were tried", outcomes)
	}
}

func TestStridedFillAcrossPatches(t *testing.T) {
	for _, shape := range []string{"cpu", "gpu"} {
		t.Run(shape, func(t *testing.T) {
			t.Setenv("CLBLAS_SHAPE", shape)
			Setup()
			b, element := newByteBuffer(t, 1<<18), []byte("0123456789abcdef")
			pattern := Region{Names: &Names{}, OnHost: true, Host: unsafe.Pointer(&element[0])}
			for _, block := range [][2]uint64{{1, 4097}, {4097, 3}, {65, 67}} {
				for size := uint64(1); size <= 16; size *= 2 {
					a, targets := b.region(3, block[0]+1, block[0], block[1], size)
					for i, at := range targets {
						b.want[at] = element[uint64(i)%size]
					}
					if !b.run(cl.Success, func(c *Call) { c.FillMatrix(ColumnMajor, size, a, pattern, Blocking) }) {
						t.Fatalf("%v elements of size %d", block, size)
					}
				}
			}
		})
	}
}
