package bench

import (
	"errors"
	"fmt"
	"math"
	"math/cmplx"

	"clblas/internal/spec"
)

// Of a large output, this many elements are compared at its start, in its
// middle and at its end.
const window = 1 << 18

// check compares the libraries with each other, or if there are no peers,
// with the reference.
func check(c *Case, trials []*trial) {
	if trials[0].err != nil || trials[len(trials)-1].Peer {
		compare(c, trials)
		return
	}
	reference := &trial{contender: newReference()}
	defer reference.store.releaseAll()
	compare(c, append([]*trial{reference}, trials...))
	if reference.err != nil && trials[0].err == nil {
		// The error is not wrapped, so that it counts as a failure and not as a routine that is not offered.
		trials[0].err = errors.New("cannot check it against gonum: " + reference.err.Error())
	}
}

// compare runs the case once in each library, on the same data, and fails
// those whose output is not the first one's.
func compare(c *Case, trials []*trial) {
	var want Output
	for _, t := range trials {
		got := t.output(c)
		if t.err != nil || t.job.opaque {
			continue
		}
		if want.values == nil {
			want = got
		}
		t.err = got.Match(want)
	}
}

// An Output is what one call wrote, or samples of that if it is large.
type Output struct {
	library   string
	values    []complex128
	tolerance float64
}

// Output makes the call once in our library, on data that is always the same.
func (s *Rig) Output(c *Case) (Output, error) {
	t := &trial{contender: s.contenders[0], err: s.fits(c)}
	output := t.output(c)
	return output, t.err
}

func (t *trial) output(c *Case) Output {
	output := Output{library: t.Name, tolerance: c.tolerance()}
	t.prepare(c, func() error { return t.store.load(c, true) })
	if t.run(1); t.err == nil {
		output.values, t.err = t.store.outputs(c)
	}
	return output
}

// Match returns an error unless two outputs of a case are finite and agree.
func (o Output) Match(want Output) error {
	if gap := distance(o.values, want.values); !(gap <= o.tolerance) {
		return fmt.Errorf("its result differs from %s's by %.2g of the largest element", want.library, gap)
	}
	return nil
}

func (s *store) outputs(c *Case) (values []complex128, err error) {
	for _, l := range c.Layouts() {
		// Pivots would outweigh the factors, in which a wrong one shows anyway. LAPACK's gels keeps no tau.
		if l.Role == spec.Source || l.Name == "Pivots" || l.Name == "Tau" && c.Name == "gels" {
			continue
		}
		extent := l.End(c.Batch) - l.Off
		length, size := min(extent, window), l.Elem.Size()
		data := make([]byte, length*size)
		for third := range 3 {
			if err := s.read(s.buffer(&l), (l.Off+third*(extent-length)/2)*size, data); err != nil {
				return nil, err
			}
			values = append(values, l.Elem.Decode(data)...)
		}
	}
	return values, nil
}

// distance is NaN or infinite if either side has anything that is not finite.
func distance(got, want []complex128) float64 {
	gap, largest := 0.0, math.SmallestNonzeroFloat64
	for i := range want {
		gap, largest = max(gap, cmplx.Abs(got[i]-want[i])), max(largest, cmplx.Abs(want[i]))
	}
	return gap / largest
}

// tolerance asks for half of the digits. Libraries sum in different orders,
// and this is to catch a wrong result; the conformance suite judges accuracy.
func (c *Case) tolerance() float64 {
	if c.findsIndex() { // an index must be the same exactly
		return 0
	}
	return math.Sqrt(map[int]float64{2: 0x1p-10, 4: 0x1p-23, 8: 0x1p-52}[c.Precision.Width()])
}
