package conformance

// A form is a way of storing an operand.
type form int

const (
	full form = iota
	band
	packed
	vector
	cells // a few adjacent numbers: a result or a rotation's parameters
)

// A structure says what the elements that are not stored stand for.
type structure int

const (
	general structure = iota
	symmetric
	hermitian
	triangular
)

// A role says when a routine may read and write an operand.
type role int

const (
	source  role = iota // read unless alpha is 0
	target              // written, and read unless beta is 0
	inPlace             // written, and read unless alpha is 0
	result              // written only
)

// A shape is what a routine's sizes and flags say of one operand. The stored elements lie at most
// kl below and ku above the diagonal.
type shape struct {
	name               string
	role               role
	elem               precision
	form               form
	structure          structure
	rows, cols, kl, ku int
	rowMajor, unit     bool
}

// A position says where an operand lies. Operands with the same buffer number share a buffer.
type position struct{ buffer, off, ld, inc, stride int }

// A layout gives each stored element its address.
type layout struct {
	shape
	position
}

// lines counts the stored columns, or rows in row-major order.
func (s *shape) lines() int {
	if s.rowMajor {
		return s.rows
	}
	return s.cols
}

// lineLength is the smallest legal leading dimension.
func (s *shape) lineLength() int {
	switch {
	case s.form == band:
		return s.kl + s.ku + 1
	case s.rowMajor:
		return s.cols
	default:
		return s.rows
	}
}

func (s *shape) empty() bool { return s.rows == 0 || s.cols == 0 }

// volume is about the number of stored elements.
func (s *shape) volume() int { return s.lines() * s.lineLength() }

// extent counts the elements from the first that one member of a batch uses to the last.
func (l *layout) extent() int {
	switch {
	case l.empty():
		return 0
	case l.form == packed:
		return l.rows * (l.rows + 1) / 2
	case l.form == vector:
		return (l.rows-1)*max(l.inc, -l.inc) + 1
	case l.form == cells:
		return l.rows
	default:
		return (l.lines()-1)*l.ld + l.lineLength()
	}
}

// end is one past the last element that a batch uses.
func (l *layout) end(batch int) int { return l.off + (batch-1)*l.stride + l.extent() }

// address returns where a stored element lies, in elements from the start of the buffer.
func (l *layout) address(member, i, j int) int {
	base := l.off + member*l.stride
	above := l.ku
	if l.rowMajor { // a row-major matrix is its transpose in column-major order
		i, j, above = j, i, l.kl
	}
	switch {
	case l.form == full:
		return base + j*l.ld + i
	case l.form == band:
		return base + j*l.ld + above + i - j
	case l.form == packed && above > 0:
		return base + j*(j+1)/2 + i
	case l.form == packed:
		return base + j*(2*l.rows-j-1)/2 + i
	case l.form == cells:
		return base + i
	case l.inc < 0:
		return base - (l.rows-1-i)*l.inc
	default:
		return base + i*l.inc
	}
}

// eachStored visits, in the order of storage, the elements that a routine may refer to.
func (s *shape) eachStored(visit func(i, j int)) {
	lines := view{rows: s.rows, cols: s.cols, kl: s.kl, ku: s.ku}
	if !s.rowMajor {
		lines = lines.transposed()
	}
	for line := range lines.rows {
		span := lines.span(interval{line, line + 1})
		for at := span.from; at < span.to; at++ {
			switch {
			case s.unit && at == line:
			case s.rowMajor:
				visit(line, at)
			default:
				visit(at, line)
			}
		}
	}
}
