package staging

import (
	"cmp"
	"fmt"
	"time"

	"clblas/core/cl"
	"clblas/core/stream"
	"clblas/core/view"
)

// A worker runs the tasks of one device. Its kernels go on the caller's queue, and its transfers on the ring's.
type worker struct {
	stream.Config
	job    *job
	stream stream.Stream
	kit    *kit
	tiles  cache
	// wrappers holds, by their addresses, the arrays that the device uses where they lie.
	wrappers map[cl.Mem]cl.Wrapper
}

func openWorker(config stream.Config, j *job, alone bool) (*worker, error) {
	k, err := borrowKit(config.Device)
	if err != nil {
		return nil, err
	}
	w := &worker{Config: config, job: j, kit: k, wrappers: map[cl.Mem]cl.Wrapper{}}
	w.tiles = cache{kit: k, allowance: allowance(&config), uses: map[region]int{}}
	w.WantsEvent = true
	if !config.Device.Info.SharesMemory {
		return w, nil
	}
	extents := map[cl.Mem]int64{}
	for _, m := range j.inputs {
		extents[m.Mem] = max(extents[m.Mem], regionOf(&m).extent())
	}
	for address, extent := range extents {
		if address != j.out.Mem {
			w.wrap(address, extent, cl.ReadOnly)
		}
	}
	// A failure could spoil an output in place, and a driver that keeps a copy of it would write to its gaps.
	out := regionOf(&j.out)
	if alone && len(w.wrappers) == len(extents) && !j.readsOut && j.out.IsFull() && out.extent() == out.bytes() {
		w.wrap(j.out.Mem, out.extent(), cl.ReadWrite)
	}
	return w, nil
}

// wrap tries to make a buffer of an array. An array that it fails on goes in tiles.
func (w *worker) wrap(address cl.Mem, bytes int64, flags cl.MemFlags) {
	if uint64(bytes) > w.Device.Info.MaxAllocation {
		return
	}
	if wrapper, err := w.Device.Context.Wrap(flags, pointerTo(uintptr(address)), uint64(bytes)); err == nil {
		w.wrappers[address] = wrapper
		w.Unaligned = w.Unaligned || address%16 != 0
	}
}

func (w *worker) wraps(m *view.Matrix) bool { return w.wrappers[m.Mem].Mem != 0 }

// close waits until the device has done with the caller's memory.
func (w *worker) close(failed bool) {
	var patience time.Duration
	if failed && w.Queue.Finish() != nil {
		patience = 10 * time.Second
	}
	for _, wrapper := range w.wrappers {
		wrapper.Release(patience)
	}
	w.kit.giveBack(failed)
}

// expect tells the cache of the tiles that a task will want.
func (w *worker) expect(t task) {
	for s := range t.steps {
		for _, m := range s.inputs {
			w.tiles.uses[regionOf(&m)]++
		}
	}
}

// A result is a task that has been enqueued, with the tile that its block will be in.
type result struct {
	task
	worker *worker
	tile   *tile
}

// start enqueues a task, and sends the tiles that it lacks.
func (w *worker) start(t task) (r result, err error) {
	r = result{task: t, worker: w}
	out := t.out
	if w.wraps(&out) {
		r.tile, out.Mem = &w.kit.inPlace, w.wrappers[out.Mem].Mem
	} else if r.tile, err = w.tiles.take(regionOf(&out), w.job.readsOut); err == nil {
		out = r.tile.view(out)
	}
	if err != nil {
		return r, err
	}
	for s := range t.steps {
		if err := w.runStep(s, out, r.tile); err != nil {
			return r, err
		}
	}
	return r, nil
}

func (w *worker) runStep(s step, out view.Matrix, outTile *tile) error {
	tiles := []*tile{outTile}
	for i, m := range s.inputs {
		if w.wraps(&m) {
			s.inputs[i].Mem = w.wrappers[m.Mem].Mem
			continue
		}
		t, err := w.tiles.fetch(regionOf(&m))
		if err != nil {
			return err
		}
		defer t.letGo()
		tiles, s.inputs[i] = append(tiles, t), t.view(m)
	}
	w.WaitList = nil
	for _, t := range tiles {
		w.WaitList = append(w.WaitList, t.waitList()...)
	}
	w.stream.Open(w.Config)
	s.run(&w.stream, s.inputs, out)
	done, err := w.stream.Close()
	if err != nil {
		return err
	}
	defer done.Release()
	for _, t := range tiles {
		err = cmp.Or(err, t.follow(done))
	}
	// One queue may wait for another's command only once that has been flushed.
	return during("submitting a step", cmp.Or(err, w.Queue.Flush()))
}

// collect waits for the task, and brings its block to the host. It reports each time that more columns have arrived.
func (r *result) collect(arrived func(cols int64)) error {
	w, ring := r.worker, &r.worker.kit.ring
	if err := r.tile.last.Wait(); err != nil {
		return during("waiting for a step", err)
	}
	if w.wraps(&r.out) {
		return ring.synchronize(w.wrappers[r.out.Mem].Mem, regionOf(&r.out).extent())
	}
	defer r.tile.letGo()
	size, region := r.out.Type.Size(), regionOf(&r.out)
	t := r.tile.transfer(region)
	if r.out.Rows*size > ring.bufferSize {
		return fmt.Errorf("a triangle of order %d is too large for this device: %w", r.out.Rows, cl.OutOfResources)
	}
	if !r.out.HasContiguousColumns() { // Only a triangular routine leaves its output so.
		return ring.download(t, ring.bufferSize/r.out.Rows/size*size, func(p piece) { arrived((p.along + p.width) / size) })
	}
	t.stored = func(col int64) (from, to int64) {
		return max(col-r.out.Above, 0) * size, min(col+r.out.Below+1, r.out.Rows) * size
	}
	return ring.download(t, t.width, func(p piece) { arrived(p.line + p.lines) })
}

// during names the step in an error, if there is one.
func during(step string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", step, err)
	}
	return nil
}
