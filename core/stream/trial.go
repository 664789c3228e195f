package stream

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/core/device"
	"clblas/core/settings"
	"clblas/core/view"
	"clblas/kernels"
)

// Trials holds a trial for each vendor kernel of the families that the library has not run on. A trial poses
// small problems that reach a given program, and whose results are exact.
var Trials = map[*kernels.Definition]func(*Trial, kernels.Key){}

// Trial compares a vendor program with the portable kernels, before its first use. It has a queue and buffers
// of its own, so it neither waits for the caller's commands nor touches the caller's data.
type Trial struct {
	*rand.Rand // always seeded alike

	caller  *Stream
	program *device.Program
	queue   cl.Queue
	buffers []cl.Mem

	reached, differs bool
	err              error
}

// try says whether a program agrees with the portable kernels.
func (s *Stream) try(p *device.Program) (agrees bool, err error) {
	s.Settings.Logf(settings.LogEverything, "  trial of %v", p.Variant)
	t := &Trial{Rand: rand.New(rand.NewPCG(1, 1)), caller: s, program: p}
	if t.queue, err = s.Device.NewQueue(); err != nil {
		return false, err
	}
	defer t.close()
	if pose := Trials[p.Definition]; pose != nil {
		pose(t, p.Key)
	}
	if t.err == nil && !t.reached {
		t.err = fmt.Errorf("no trial could run it: %w", cl.BuildProgramFailure)
	}
	return !t.differs, t.err
}

func (t *Trial) close() {
	_ = t.queue.Finish()
	for _, buffer := range t.buffers {
		buffer.Release()
	}
	t.queue.Release()
}

// Described returns the description of the device that the program is for.
func (t *Trial) Described() *arch.Device { return t.caller.Device.Device }

// Buffer returns a buffer with some contents, which lasts as long as the trial.
func (t *Trial) Buffer(contents []byte) cl.Mem {
	if t.err != nil {
		return 0
	}
	var buffer cl.Mem
	if buffer, t.err = t.caller.Device.Context.NewBuffer(cl.ReadWrite, uint64(len(contents)), nil); t.err == nil {
		t.buffers = append(t.buffers, buffer)
		t.err = t.queue.Write(buffer, 0, contents)
	}
	return buffer
}

// Integers returns a buffer of elements, each of whose parts is given by a function of the element's index.
func (t *Trial) Integers(element view.Type, count int64, part func(index int64) int) cl.Mem {
	return t.Buffer(encodeIntegers(element, count, part))
}

// Within returns a function for Integers that draws them from -most to most.
func (t *Trial) Within(most int) func(int64) int {
	return func(int64) int { return t.IntN(2*most+1) - most }
}

// Compare runs some steps twice, each time on a result of so many elements that begins alike. The stream's
// device allows vendor kernels the first time, and then does not.
func (t *Trial) Compare(element view.Type, count int64, steps func(s *Stream, result cl.Mem)) {
	before := encodeIntegers(element, count, t.Within(3))
	got, want := t.outcome(true, before, steps), t.outcome(false, before, steps)
	t.differs = t.differs || !areEqual(element, got, want)
}

func (t *Trial) outcome(vendor bool, before []byte, steps func(*Stream, cl.Mem)) []byte {
	result, after := t.Buffer(before), make([]byte, len(before))
	if t.err != nil {
		return after
	}
	twin, closeTwin := t.caller.Device.Twin(t.caller.Device.ForTrial(vendor))
	defer closeTwin()
	var s Stream
	// The portable kernels take every operand as unaligned, so that few of their variants are built.
	s.Open(Config{Device: twin, Settings: t.caller.Settings, Queue: t.queue, InOrder: true, Unaligned: !vendor, trial: t})
	steps(&s, result)
	_, err := s.Close()
	t.err = cmp.Or(err, t.queue.Read(result, 0, after))
	return after
}
