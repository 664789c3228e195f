package spec

// A Storage is a way of keeping an operand in memory.
type Storage int

// The storages.
const (
	Full Storage = iota
	Band
	Packed
	Vector
	Cells // adjacent numbers: a result, a rotation's parameters, pivots or tau
)

// A Structure says what the elements that are not stored stand for.
type Structure int

// The structures.
const (
	General Structure = iota
	Symmetric
	Hermitian
	Triangular
)

// A Role says when a routine may read and write an operand.
type Role int

// The roles.
const (
	Source  Role = iota // read unless alpha is 0
	Target              // written, and read unless beta is 0
	InPlace             // written, and read unless alpha is 0
	Result              // written only
)

// A Shape is what a call's sizes and flags say of one operand. A vector is one column. The stored
// elements lie at most KL below and KU above the diagonal.
type Shape struct {
	Name               string
	Role               Role
	Elem               Precision
	Storage            Storage
	Structure          Structure
	Rows, Cols, KL, KU int
	RowMajor, Unit     bool
	WithBeta           bool // It is a Source that beta multiplies, and not alpha.
}

// A Position says where an operand lies, in elements. Operands with the same buffer number share a
// buffer. Stride leads from one member of a batch to the next.
type Position struct{ Buffer, Off, LD, Inc, Stride int }

// A Layout gives each stored element its address.
type Layout struct {
	Shape
	Position
}

// Lines counts the stored columns, or rows in row-major order.
func (s *Shape) Lines() int {
	if s.RowMajor {
		return s.Rows
	}
	return s.Cols
}

// LineLength is the smallest legal leading dimension.
func (s *Shape) LineLength() int {
	switch {
	case s.Storage == Band:
		return s.KL + s.KU + 1
	case s.RowMajor:
		return s.Cols
	default:
		return s.Rows
	}
}

// Empty says whether the operand has no elements.
func (s *Shape) Empty() bool { return s.Rows == 0 || s.Cols == 0 }

// Volume is the number of elements in the lines, which includes an unused triangle.
func (s *Shape) Volume() int { return s.Lines() * s.LineLength() }

// Step returns the leading dimension or the increment, if the storage has one.
func (l *Layout) Step() (step int, has bool) {
	switch l.Storage {
	case Full, Band:
		return l.LD, true
	case Vector:
		return l.Inc, true
	default:
		return 0, false
	}
}

// Extent counts the elements that a buffer must hold for one member of a batch.
func (l *Layout) Extent() int {
	switch {
	case l.Empty():
		return 0
	case l.Storage == Packed:
		return l.Rows * (l.Rows + 1) / 2
	case l.Storage == Vector:
		return (l.Rows-1)*max(l.Inc, -l.Inc) + 1
	case l.Storage == Cells:
		return l.Rows
	default:
		return (l.Lines()-1)*l.LD + l.LineLength()
	}
}

// End is one past the last element that a buffer must hold for a batch.
func (l *Layout) End(batch int) int { return l.Off + (batch-1)*l.Stride + l.Extent() }

// Address returns where a stored element lies, in elements from the start of the buffer.
func (l *Layout) Address(member, i, j int) int {
	base := l.Off + member*l.Stride
	above := l.KU
	if l.RowMajor { // a row-major matrix is its transpose in column-major order
		i, j, above = j, i, l.KL
	}
	switch {
	case l.Storage == Full:
		return base + j*l.LD + i
	case l.Storage == Band:
		return base + j*l.LD + above + i - j
	case l.Storage == Packed && above > 0:
		return base + j*(j+1)/2 + i
	case l.Storage == Packed:
		return base + j*(2*l.Rows-j-1)/2 + i
	case l.Storage == Cells:
		return base + i
	case l.Inc < 0:
		return base - (l.Rows-1-i)*l.Inc
	default:
		return base + i*l.Inc
	}
}

// EachStored visits, in the order of storage, the elements that a routine may refer to.
func (s *Shape) EachStored(visit func(i, j int)) {
	length, before, after := s.Rows, s.KU, s.KL
	if s.RowMajor {
		length, before, after = s.Cols, s.KL, s.KU
	}
	for line := range s.Lines() {
		for at := max(0, line-before); at < min(length, line+after+1); at++ {
			switch {
			case s.Unit && at == line:
			case s.RowMajor:
				visit(line, at)
			default:
				visit(at, line)
			}
		}
	}
}
