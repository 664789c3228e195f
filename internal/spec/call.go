package spec

import (
	"cmp"
	"slices"
)

// A Transpose has the values of clblasTranspose.
type Transpose int

// The transpositions.
const (
	NoTrans Transpose = iota
	Trans
	ConjTrans
)

func (t Transpose) String() string { return [...]string{"N", "T", "C"}[t] }

// A Call is a routine with its arguments, but for the buffers and queues. The routine ignores the
// fields that it does not take.
type Call struct {
	Routine
	RowMajor, Lower, Unit, Right bool
	TransA, TransB               Transpose
	M, N, K, KL, KU              int
	Batch                        int        // 1 where the routine has none
	Alpha, Beta                  complex128 // likewise
	Cos, Sin                     complex128
	Positions                    []Position // one for each of Shapes
}

// NewCall returns a call whose sizes and positions are yet to be set.
func NewCall(r Routine) Call { return Call{Routine: r, Batch: 1, Alpha: 1, Beta: 1} }

// Transpose returns the field for a transposition flag.
func (c *Call) Transpose(name string) *Transpose {
	return map[string]*Transpose{"transA": &c.TransA, "transB": &c.TransB}[name]
}

// Size returns the field for a size.
func (c *Call) Size(name string) *int {
	return map[string]*int{"m": &c.M, "n": &c.N, "k": &c.K, "nrhs": &c.K, "kl": &c.KL, "ku": &c.KU, "batch": &c.Batch}[name]
}

// Scalar returns the field for a scalar.
func (c *Call) Scalar(name string) *complex128 {
	return map[string]*complex128{"alpha": &c.Alpha, "beta": &c.Beta, "cos": &c.Cos, "sin": &c.Sin}[name]
}

// A Dimension is a size of a call, or a number that follows from its sizes and flags.
type Dimension string

// The dimensions.
const (
	M Dimension = "m"
	N Dimension = "n"
	K Dimension = "k"

	sideOrder Dimension = "s" // the order of a square matrix that multiplies an M by N one
	otherSide Dimension = "o" // whichever of M and N that is not
	lesser    Dimension = "l" // the lesser of M and N
	bandWidth Dimension = "w" // the number of stored diagonals
	opRows    Dimension = "rows of op(A)"
	opCols    Dimension = "columns of op(A)"
)

func (c *Call) dimension(d Dimension) int {
	switch d {
	case sideOrder:
		return choose(c.Right, c.N, c.M)
	case otherSide:
		return choose(c.Right, c.M, c.N)
	case lesser:
		return min(c.M, c.N)
	case bandWidth:
		return choose(c.Structure() == General, c.KL+c.KU, c.K) + 1
	case opRows:
		return choose(c.TransA == NoTrans, c.M, c.N)
	case opCols:
		return choose(c.TransA == NoTrans, c.N, c.M)
	default:
		return *c.Size(string(d))
	}
}

// Shapes lists the operands in the order in which the library checks them: the matrices, then the
// vectors, then the cells.
func (c *Call) Shapes() (shapes []Shape) {
	for i := range c.Params {
		if p := &c.Params[i]; p.Kind == Operand {
			shapes = append(shapes, c.shape(p))
		}
	}
	group := func(s Shape) Storage { return max(s.Storage, Packed) }
	slices.SortStableFunc(shapes, func(a, b Shape) int { return cmp.Compare(group(a), group(b)) })
	return shapes
}

func (c *Call) shape(p *Param) Shape {
	s := Shape{Name: p.Name, Role: p.Role, Elem: p.Type(c.Precision), Storage: p.Storage, Structure: p.Structure, WithBeta: p.withBeta}
	switch p.Storage {
	case Cells:
		count := p.count
		if p.rows != "" {
			count = c.dimension(p.rows)
		}
		s.Rows, s.Cols, s.KL = count, 1, count
		return s
	case Vector:
		length := c.dimension(p.rows)
		s.Rows, s.Cols, s.KL = length, 1, length
		return s
	}
	s.Rows, s.Cols, s.RowMajor = c.dimension(p.rows), c.dimension(p.cols), c.RowMajor
	if p.transposed != "" && *c.Transpose(p.transposed) != NoTrans {
		s.Rows, s.Cols = s.Cols, s.Rows
	}
	switch {
	case p.Structure != General:
		width := choose(p.Storage == Band, c.K, s.Rows)
		s.KL, s.KU, s.Unit = choose(c.Lower, width, 0), choose(c.Lower, 0, width), c.Unit
	case p.Storage == Band:
		s.KL, s.KU = c.KL, c.KU
	default:
		s.KL, s.KU = s.Rows, s.Cols
	}
	return s
}

// Layouts pairs each of Shapes with its position.
func (c *Call) Layouts() (layouts []Layout) {
	for i, s := range c.Shapes() {
		layouts = append(layouts, Layout{Shape: s, Position: c.Positions[i]})
		if c.Param(s.Name).SideBySide {
			layouts[i].Stride = 1
		}
	}
	return layouts
}

// Reads says whether the call may read an operand.
func (c *Call) Reads(s *Shape) bool {
	switch {
	case s.Role == Target || s.WithBeta:
		return c.Beta != 0
	case s.Role == Result:
		return false
	default:
		return c.Alpha != 0 || s.Role == InPlace && c.Level == 1 // scal multiplies even by 0
	}
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
