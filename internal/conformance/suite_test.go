package conformance

import (
	"regexp"
	"slices"
	"testing"
)

// These test the suite itself, and need no device.

func TestEveryRoutineCanBeJudged(t *testing.T) {
	for _, r := range allRoutines() {
		if r.operation == nil {
			t.Errorf("%s: nothing judges the operation %q", r.Title(), r.Operation)
		}
	}
}

func TestACaseDoesNotDependOnTheFilter(t *testing.T) {
	for _, level := range []Level{Quick, Full, Large} {
		all, err := List(Options{Level: level, Seed: 5})
		must(t, err)
		one, err := List(Options{Level: level, Seed: 5, Filter: regexp.MustCompile("^Ztrsm/2 ")})
		must(t, err)
		if len(one) != 1 || !slices.Contains(all, one[0]) {
			t.Errorf("%s: the filter gave %q", level, one)
		}
	}
}

// idleTrial is the outcome of a library that does nothing.
func idleTrial(c *testCase) *trial {
	tr := newTrial(c)
	for _, b := range tr.buffers {
		b.after = newImage(b.before.size, b.before.background)
		for at, page := range b.before.touched {
			copy(b.after.touch(at), page)
		}
	}
	return tr
}

func TestDoingNothingIsWrong(t *testing.T) {
	cases, err := plan(Options{Level: Quick})
	must(t, err)
	for _, c := range cases {
		if c.idle() || c.operation == &rotmOp && c.values[0] == -2 {
			continue
		}
		if _, err := idleTrial(c).judge(); err == nil {
			t.Errorf("%v passed", c)
		}
	}
}

// solvedTrial is the outcome of a perfect Sgemm.
func solvedTrial(m, n, k int) (*trial, *operand) {
	s := newSampler(allRoutines()[slices.IndexFunc(allRoutines(), func(r routine) bool { return r.Title() == "Sgemm" })], 1, 1)
	tr := idleTrial(s.add(s.draw(m, n, k), aligned))
	c := tr.operand("C")
	sum := tr.claims(&state{trial: tr})[0].evaluate(window{interval{0, m}, interval{0, n}})
	c.EachStored(func(i, j int) { c.Elem.Store(c.after.touch(c.byteOffset(0, i, j)), sum.values[sum.index(i, j)]) })
	return tr, c
}

func TestOneWrongElementIsFound(t *testing.T) {
	for _, size := range []struct {
		n    int
		slip complex128
	}{{21, 1e-4}, {401, 0.1}} { // the second is checked by projection
		tr, c := solvedTrial(size.n, size.n, size.n)
		_, err := tr.judge()
		must(t, err)
		element := c.after.touch(c.byteOffset(0, size.n/2, size.n/3))
		c.Elem.Store(element, c.Elem.Load(element)+size.slip)
		if _, err := tr.judge(); err == nil {
			t.Errorf("an error of %v passed at size %d", size.slip, size.n)
		}
	}
}

func TestAStrayWriteIsFound(t *testing.T) {
	for _, name := range []string{"A", "C"} {
		tr, _ := solvedTrial(5, 5, 5)
		must(t, tr.checkUntouched())
		o := tr.operand(name)
		o.after.touch((o.Off + choose(name == "C", 5, 0)) * o.Elem.Size())[0] ^= 1 // an input, or the padding of C
		if tr.checkUntouched() == nil {
			t.Errorf("a write to %s passed", name)
		}
	}
}
