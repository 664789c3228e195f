package conformance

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
	var layouts []layout
	for i, operand := range c.shapes(c) {
		layouts = append(layouts, s.place(c, operand, i, a))
	}
	switch {
	case a == shared:
		concatenate(layouts, c.batch)
	case a == aliased:
		alias(layouts)
	case a == interleaved && c.batch == 1:
		interleave(layouts)
	}
	c.positions = mapSlice(layouts, func(l layout) position { return l.position })
	c.guard = deal(s, "guard", 0, 67)
}

// place positions an operand in a buffer of its own.
func (s *sampler) place(c *testCase, operand shape, number int, a arrangement) layout {
	l := layout{operand, position{buffer: number, ld: operand.lineLength(), inc: 1}}
	switch {
	case l.empty():
		l.ld = 0
		return l
	case a == tight:
	case a == aligned:
		l.off, l.ld = 16*s.rng.IntN(4), roundUp(l.ld, 16)+16*s.rng.IntN(2)
	case a == shifted:
		l.off, l.ld = 1+s.rng.IntN(3), (l.ld+2*s.rng.IntN(2))|1
	default:
		l.off, l.ld = s.rng.IntN(20), l.ld+s.rng.IntN(6)
		if l.form == vector {
			l.inc = deal(s, "inc"+l.name, 1, -1, 2, -2, 3, 7, -5)
		}
	}
	if c.takes("batch") {
		s.stack(&l, c.batch, a)
	}
	return l
}

// stack chooses the stride between the members of a batch.
func (s *sampler) stack(l *layout, batch int, a arrangement) {
	switch {
	case a == tight:
		l.stride = l.extent()
	case a == aligned:
		l.stride = roundUp(l.extent(), 16)
	case a == interleaved && l.form == vector:
		l.stride = 1 + s.rng.IntN(2)
		l.inc = ((batch-1)*l.stride + 1 + s.rng.IntN(2)) * choose(l.inc < 0, -1, 1)
	case a == interleaved:
		l.stride = l.lineLength() + s.rng.IntN(2)
		l.ld = (batch-1)*l.stride + l.lineLength() + s.rng.IntN(2)
	case l.role == source: // inputs may be shared, or overlap
		l.stride = deal(s, "stride"+l.name, 0, 1, l.extent(), l.extent()+3)
	default:
		l.stride = l.extent() + s.rng.IntN(4)
	}
}

func concatenate(layouts []layout, batch int) {
	bytes := 0
	for i := range layouts {
		if l := &layouts[i]; !l.empty() {
			l.buffer, l.off = 0, roundUp(bytes, l.elem.size())/l.elem.size()+l.off%2
			bytes = l.end(batch) * l.elem.size()
		}
	}
}

func alias(layouts []layout) {
	var first *layout
	for i := range layouts {
		switch l := &layouts[i]; {
		case l.role != source || l.empty():
		case first == nil:
			first = l
		default:
			l.buffer, l.off = first.buffer, first.off
			if l.form == first.form && l.lineLength() <= first.ld {
				l.ld, l.inc = first.ld, first.inc
			}
		}
	}
}

// interleave lays full matrices side by side in a larger one, and vectors along its rows, as a
// factorisation does.
func interleave(layouts []layout) {
	var members []*layout
	ld := 0
	for i := range layouts {
		if l := &layouts[i]; !l.empty() && (l.form == full || l.form == vector) {
			l.buffer, l.off = len(layouts), ld
			ld += choose(l.form == vector, 1, l.lineLength())
			members = append(members, l)
		}
	}
	for _, l := range members {
		l.ld, l.inc = ld, choose(l.inc < 0, -ld, ld)
	}
}
