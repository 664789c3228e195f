package engine

import (
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strings"

	"clblas/core/cl"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/internal/spec"
)

// reporter is what a trial needs of a testing.T or a rapid.T.
type reporter interface {
	Helper()
	Cleanup(func())
	Fatalf(format string, args ...any)
}

// trial is one call of a routine: its buffers, and what they must hold afterwards.
type trial struct {
	reporter
	rig     *rig
	element view.Type
	random  *rand.Rand
	buffers []*buffer
}

// buffer is a buffer on the device, with its contents before and after the call.
type buffer struct {
	name          string
	mem           cl.Mem
	precision     spec.Precision
	before, after []complex128
}

// An input is padded with NaN, which spoils any result that reads it. An output is padded with a number,
// since adding to a NaN would leave no trace.
var inputPadding, outputPadding = cmplx.NaN(), complex128(777)

func newTrial(t reporter, r *rig, element view.Type, seed uint64) *trial {
	return &trial{reporter: t, rig: r, element: element, random: rand.New(rand.NewPCG(seed, 0))}
}

// newBuffer makes a buffer that is all padding.
func (t *trial) newBuffer(name string, element view.Type, length int64, padding complex128) cl.Mem {
	b := &buffer{name: name, precision: spec.Precision(strings.ToUpper(element.String())[0])}
	b.mem = must(t.rig.Device.Context.NewBuffer(cl.ReadWrite, uint64(length*element.Size()), nil))
	t.Cleanup(b.mem.Release)
	b.before = slices.Repeat([]complex128{padding}, int(length))
	b.after = slices.Clone(b.before)
	t.buffers = append(t.buffers, b)
	return b.mem
}

func (t *trial) bufferOf(m view.Matrix) *buffer {
	return t.buffers[slices.IndexFunc(t.buffers, func(b *buffer) bool { return b.mem == m.Mem })]
}

// number returns a small integer, or a pair of them. Its real part is not zero.
func (t *trial) number(element view.Type) complex128 {
	re := []float64{-2, -1, 1, 2}[t.random.IntN(4)]
	if element.IsComplex() {
		return complex(re, float64(t.random.IntN(5)-2))
	}
	return complex(re, 0)
}

// set gives a view's stored elements the values that they have before the call.
func (t *trial) set(m view.Matrix, value func(member, i, j int64) complex128) {
	b, values := t.bufferOf(m), tabulate(m.Batch, m.Rows, m.Cols, value)
	store(b.before, m, values)
	store(b.after, m, values)
}

// fill sets a view's stored elements to small integers.
func (t *trial) fill(m view.Matrix) {
	t.set(m, func(_, _, _ int64) complex128 { return t.number(m.Type) })
}

// spoilIfUnread fills an output with NaN if beta is zero, since it must not be read then.
func (t *trial) spoilIfUnread(beta complex128, m view.Matrix) {
	if beta == 0 {
		t.set(m, func(_, _, _ int64) complex128 { return cmplx.NaN() })
	}
}

// read returns the values of a view before the call.
func (t *trial) read(m view.Matrix) dense { return load(t.bufferOf(m).before, m) }

// expect says what the call must leave in the stored part of a view.
func (t *trial) expect(m view.Matrix, want dense) { store(t.bufferOf(m).after, m, want) }

// call gives the buffers their first contents, and makes the call.
func (t *trial) call(steps func(*stream.Stream)) {
	t.Helper()
	for _, b := range t.buffers {
		require(t, t.rig.Queue.Write(b.mem, 0, b.precision.Encode(b.before...)))
	}
	t.rig.call(t, steps)
}

// fetch returns what a buffer now holds.
func (t *trial) fetch(b *buffer) []complex128 {
	bytes := make([]byte, len(b.after)*b.precision.Size())
	require(t, t.rig.Queue.Read(b.mem, 0, bytes))
	return b.precision.Decode(bytes)
}

// run makes the call, and checks every element of every buffer.
func (t *trial) run(steps func(*stream.Stream)) {
	t.Helper()
	t.call(steps)
	for _, b := range t.buffers {
		for i, got := range t.fetch(b) {
			if want := b.after[i]; got != want && (!cmplx.IsNaN(got) || !cmplx.IsNaN(want)) {
				t.Fatalf("element %d of the buffer of %s went from %v to %v, want %v", i, b.name, b.before[i], got, want)
			}
		}
	}
}

func require(t reporter, err error) {
	if t.Helper(); err != nil {
		t.Fatalf("%v", err)
	}
}
