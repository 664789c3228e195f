package conformance

import "clblas/internal/spec"

// An arrangement is a way of placing a call's operands in memory.
type arrangement int

const (
	tight       arrangement = iota // no offsets or padding, and unit increments
	aligned                        // offsets and leading dimensions in multiples of 16, and unit increments
	shifted                        // odd offsets and leading dimensions, and unit increments
	scattered                      // any offsets, padding and increments
	shared                         // scattered, one after another in one buffer
	aliased                        // scattered, with the inputs in the same memory
	interleaved                    // side by side, as blocks or rows of one matrix
)

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

func (s *sampler) arrange(c *testCase, a arrangement) {
	var layouts []spec.Layout
	for i, operand := range c.Shapes() {
		layouts = append(layouts, s.place(c, operand, i, a))
	}
	switch {
	case a == shared:
		concatenate(layouts, c.Batch)
	case a == aliased:
		alias(layouts)
	case a == interleaved && c.Batch == 1:
		interleave(layouts)
	}
	c.Positions = mapSlice(layouts, func(l spec.Layout) spec.Position { return l.Position })
	c.guard = deal(s, "guard", 0, 67)
}

// place positions an operand in a buffer of its own.
func (s *sampler) place(c *testCase, operand spec.Shape, number int, a arrangement) spec.Layout {
	l := spec.Layout{Shape: operand, Position: spec.Position{Buffer: number, LD: operand.LineLength(), Inc: 1}}
	switch {
	case l.Empty():
		l.LD = 0
		return l
	case a == tight:
	case a == aligned:
		l.Off, l.LD = 16*s.rng.IntN(4), roundUp(l.LD, 16)+16*s.rng.IntN(2)
	case a == shifted:
		l.Off, l.LD = 1+s.rng.IntN(3), (l.LD+2*s.rng.IntN(2))|1
	default:
		l.Off, l.LD = s.rng.IntN(20), l.LD+s.rng.IntN(6)
		if l.Storage == spec.Vector {
			l.Inc = deal(s, "inc"+l.Name, 1, -1, 2, -2, 3, 7, -5)
		}
	}
	if c.Takes("batch") {
		s.stack(&l, c.Batch, a)
	}
	return l
}

// stack chooses the stride between the members of a batch.
func (s *sampler) stack(l *spec.Layout, batch int, a arrangement) {
	switch {
	case a == tight, s.Param(l.Name).SideBySide:
		l.Stride = l.Extent()
	case a == aligned:
		l.Stride = roundUp(l.Extent(), 16)
	case a == interleaved && l.Storage == spec.Vector:
		l.Stride = 1 + s.rng.IntN(2)
		l.Inc = ((batch-1)*l.Stride + 1 + s.rng.IntN(2)) * choose(l.Inc < 0, -1, 1)
	case a == interleaved && l.Storage != spec.Cells:
		l.Stride = l.LineLength() + s.rng.IntN(2)
		l.LD = (batch-1)*l.Stride + l.LineLength() + s.rng.IntN(2)
	case l.Role == spec.Source && s.solves: // an overlap would spoil the diagonals
		l.Stride = deal(s, "stride"+l.Name, 0, l.Extent(), l.Extent()+3)
	case l.Role == spec.Source: // inputs may be shared, or overlap
		l.Stride = deal(s, "stride"+l.Name, 0, 1, l.Extent(), l.Extent()+3)
	default:
		l.Stride = l.Extent() + s.rng.IntN(4)
	}
}

func concatenate(layouts []spec.Layout, batch int) {
	bytes := 0
	for i := range layouts {
		if l := &layouts[i]; !l.Empty() {
			l.Buffer, l.Off = 0, roundUp(bytes, l.Elem.Size())/l.Elem.Size()+l.Off%2
			bytes = l.End(batch) * l.Elem.Size()
		}
	}
}

func alias(layouts []spec.Layout) {
	var first *spec.Layout
	for i := range layouts {
		switch l := &layouts[i]; {
		case l.Role != spec.Source || l.Empty() || l.Storage == spec.Cells:
		case first == nil:
			first = l
		default:
			l.Buffer, l.Off = first.Buffer, first.Off
			if l.Storage == first.Storage && l.LineLength() <= first.LD {
				l.LD, l.Inc = first.LD, first.Inc
			}
		}
	}
}

// interleave lays full matrices side by side in a larger one, and vectors along its rows, as a
// factorisation does.
func interleave(layouts []spec.Layout) {
	var members []*spec.Layout
	ld := 0
	for i := range layouts {
		if l := &layouts[i]; !l.Empty() && l.Elem == layouts[0].Elem && (l.Storage == spec.Full || l.Storage == spec.Vector) {
			l.Buffer, l.Off = len(layouts), ld
			ld += choose(l.Storage == spec.Vector, 1, l.LineLength())
			members = append(members, l)
		}
	}
	for _, l := range members {
		l.LD, l.Inc = ld, choose(l.Inc < 0, -ld, ld)
	}
}
