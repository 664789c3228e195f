package conformance

import (
	"bytes"
	"flag"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clblas/core/cl"
	"clblas/internal/client"
	"clblas/internal/spec"
)

// TestMain makes the short form repeatable. For the long form, pass -rapid.checks=1000000 -rapid.seed=0.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "20000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func testWorker(t *testing.T) *worker {
	t.Helper()
	if os.Getenv("CLBLAS_LIBRARY") == "" {
		t.Skip("set CLBLAS_LIBRARY to the built library, as ./build.sh test does")
	}
	library, err := client.Open("")
	must(t, err)
	platforms, err := cl.Platforms()
	if must(t, err); len(platforms) == 0 {
		t.Skip("there is no OpenCL platform")
	}
	devices, err := platforms[0].Devices(cl.AllDevices)
	must(t, err)
	s, err := newRig(library, devices[0])
	must(t, err)
	w, err := s.newWorker()
	must(t, err)
	t.Cleanup(s.context.Release)
	t.Cleanup(w.release)
	return w
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// rarely is true about once in n draws, and shrinks to false. rapid's own ranges favour their ends.
func rarely(t *rapid.T, n uint64, label string) bool {
	return rapid.Uint64().Draw(t, label)*0x9e3779b97f4a7c15>>40%n == n-1
}

// drawSize returns the usual value, or now and then any size_t, most often one where a product wraps.
func drawSize(t *rapid.T, label string, usual int) int {
	if !rarely(t, 16, label+" is wild") {
		return usual
	}
	nearPower := rapid.Custom(func(t *rapid.T) uint64 {
		power := rapid.SampledFrom([]int{64, 31, 32, 33, 59, 60, 61, 62, 63}).Draw(t, "power")
		return 1<<power + uint64(rapid.IntRange(-2, 2).Draw(t, "from it"))
	})
	return int(rapid.OneOf(rapid.Just(uint64(usual-1)), rapid.Just(uint64(0)), nearPower, rapid.Uint64()).Draw(t, label))
}

func drawCase(t *rapid.T, routines []routine) *testCase {
	seed := rapid.Uint64().Draw(t, "seed")
	pick := (seed + 1) * 0x9e3779b97f4a7c15 >> 40 % uint64(len(routines))
	s := newSampler(routines[pick], seed, 1)
	size := func(name string) int {
		if !s.Takes(name) {
			return 0
		}
		return drawSize(t, name, rapid.IntRange(1, 9).Draw(t, "usual "+name))
	}
	c := s.draw(size("m"), size("n"), size("k")+size("nrhs"))
	c.KL, c.KU, c.Batch = size("kl"), size("ku"), choose(s.Takes("batch"), size("batch"), 1)
	if s.Listed { // The lists must exist.
		c.Batch = rapid.IntRange(0, 9).Draw(t, "listed")
	}
	if s.Takes("transA") {
		c.TransA = spec.Transpose(rapid.IntRange(0, 2).Draw(t, "transA"))
	}
	s.add(c, rapid.SampledFrom([]arrangement{tight, scattered}).Draw(t, "arrangement"))
	for i, l := range c.Layouts() {
		p := &c.Positions[i]
		p.Off, p.LD = drawSize(t, l.Name+" off", p.Off), drawSize(t, l.Name+" ld", p.LD)
		if s.Takes("batch") && !s.Param(l.Name).SideBySide {
			if rarely(t, 4, l.Name+" is interleaved") {
				s.stack(&l, min(9, max(1, c.Batch)), interleaved)
				p.LD, p.Inc, p.Stride = l.LD, l.Inc, l.Stride
			}
			p.Stride = drawSize(t, l.Name+" stride", p.Stride)
		}
		if rarely(t, 12, l.Name+" inc is wild") {
			ends := rapid.SampledFrom([]int32{0, math.MinInt32, math.MaxInt32})
			p.Inc = int(rapid.OneOf(ends, rapid.Int32()).Draw(t, l.Name+" inc"))
		}
	}
	return c
}

// drawSupply gives an operand what it needs, if that is modest, or now and then something else.
func drawSupply(t *rapid.T, d demand) supply {
	const most = 1 << 13
	s := supply{elements: most, null: rarely(t, 40, "null")}
	if d.elements.IsInt64() && d.elements.Int64() > 0 && d.elements.Int64() <= most {
		s.elements = d.elements.Int64() - choose[int64](rarely(t, 24, "short"), 1, 0)
	}
	return s
}

// TestAnyArguments: a call is refused with the documented status and does nothing, or it is right
// and touches nothing outside its operands.
func TestAnyArguments(t *testing.T) {
	w, routines := testWorker(t), allRoutines()
	seen := map[cl.Status]int{}
	rapid.Check(t, func(t *rapid.T) {
		m := newModel(drawCase(t, routines))
		supplies := mapSlice(m.demands, func(d demand) supply { return drawSupply(t, d) })
		fault := func(label string) bool { return rarely(t, 40, label) }
		f := faults{
			m.Level > 1 && fault("bad enum"), fault("no queues"), fault("NULL queue list"), fault("NULL queue"),
			fault("NULL wait list"), fault("NULL event"),
		}
		t.Log(m.testCase)
		if m.Listed && !m.isListable() {
			t.Skip()
		}
		want := m.status(supplies, f)
		seen[want]++
		if want == cl.Success {
			_, err := w.run(m.testCase)
			must(t, err)
		} else {
			w.checkRefused(t, m.testCase, w.refusedArguments(t, m.testCase, supplies, f), want)
		}
	})
	t.Log("calls by status:", seen)
	const statuses = 20 // success, three of OpenCL's and sixteen of the library's
	if !t.Failed() && len(seen) != statuses {
		t.Errorf("the draws reached %d statuses, want %d", len(seen), statuses)
	}
}

// A refusal is a call's arguments, up to events, and the buffers made for it.
type refusal struct {
	args    []any
	buffers map[cl.Mem][]byte
}

func (w *worker) refusedArguments(t *rapid.T, c *testCase, supplies []supply, f faults) refusal {
	r := refusal{buffers: map[cl.Mem][]byte{}}
	mems := make([]cl.Mem, len(supplies))
	for i, l := range c.Layouts() {
		if s := supplies[i]; !s.null { // one byte short of another element
			contents := bytes.Repeat([]byte{0x3c}, int(s.elements+1)*l.Elem.Size()-1)
			mem, err := w.context.NewBuffer(cl.ReadWrite, uint64(len(contents)), nil)
			must(t, err)
			t.Cleanup(mem.Release)
			must(t, w.inOrder.Write(mem, 0, contents))
			mems[i], r.buffers[mem] = mem, contents
		}
	}
	r.args = c.arguments(mems)
	if f.badEnum { // the enumerations come first
		count := slices.IndexFunc(c.Params, func(p spec.Param) bool { return p.Kind == spec.Size })
		bad := rapid.OneOf(rapid.Int32Min(3), rapid.Int32Max(-1))
		r.args[rapid.IntRange(0, count-1).Draw(t, "which enum")] = bad.Draw(t, "its value")
	}
	r.args = append(r.args,
		choose(f.noQueues, 0, 1), choose[any](f.nullQueueList, nil, []cl.Queue{choose(f.nullQueue, 0, w.inOrder)}),
		choose(f.nullWaitList || f.nullEvent, 1, 0), choose[any](f.nullWaitList, nil, []cl.Event{0}))
	return r
}

func (w *worker) checkRefused(t *rapid.T, c *testCase, r refusal, want cl.Status) {
	const mark = 0x1234
	event := cl.Event(mark)
	got, message := w.call(c, append(r.args, &event))
	if got != want {
		t.Fatalf("the status is %d (%s), want %d", int(got), message, int(want))
	}
	if event != mark {
		t.Fatal("events was written")
	}
	if !strings.Contains(message, "clblas"+c.Title()) || strings.Contains(message, "%!") {
		t.Fatalf("the message is %q", message)
	}
	for mem, contents := range r.buffers {
		now := make([]byte, len(contents))
		if must(t, w.inOrder.Read(mem, 0, now)); !bytes.Equal(now, contents) {
			t.Fatal("a buffer changed")
		}
	}
}
