// Package spec describes the library's routines: their names, their parameters, and the shapes and
// layouts of their operands. The generator holds the headers to it, and the numerical suite and the
// benchmark make their calls from it. A new routine is one row of the table in families.go.
package spec

import (
	"slices"
	"strings"
)

// A Family is a routine in all its precisions.
type Family struct {
	Name     string // such as gemm
	Prefixes string // what precedes the name in each precision, such as "S D Sc Dz"
	Level    int    // from 1 to 3, or Factorizations
	// Operation names the mathematics, which families share if they differ only in storage or
	// structure: that of symv is gemv. It is the family's own name unless the table gives another.
	Operation string
	// Method is the function of the library's Go side that does the work. It is the capitalised name
	// unless the table gives another.
	Method string
	// Params are in the header's order, and end before the queues.
	Params []Param
	// Flops counts the operations on real data, as a sum of products such as "2*M*N + 1/3*N*N*N".
	// Its letters are Dimensions.
	Flops string
	// RealArithmetic says that complex data is handled as pairs of reals, so that it takes twice
	// the operations and not four times.
	RealArithmetic bool
	// Conjugates says that a vector is conjugated, as in dotc and gerc.
	Conjugates bool
	// Listed says that each operand of the batch has a list of offsets, and not an offset and a stride.
	Listed bool
}

// A Kind says what a parameter is.
type Kind int

// The kinds. An Operand stands for several parameters of the header: a buffer, an offset, then the
// leading dimension or increment if its storage has one, and in a batch a stride.
const (
	OrderFlag Kind = iota
	TransposeFlag
	UploFlag
	DiagFlag
	SideFlag
	Size
	Scalar
	Operand
	Scratch // a buffer that clBLAS asked for, and this library ignores
)

// A Param is one parameter of a family.
type Param struct {
	Name string
	Kind Kind

	// The rest describe an operand, and a scalar has only the type.
	Role       Role
	Storage    Storage
	Structure  Structure
	SideBySide bool // In a batch it has no stride, and each member has one element.
	rows, cols Dimension
	transposed string                    // if set, rows and cols are those after this flag is applied
	count      int                       // of Cells, unless rows gives it
	withBeta   bool                      // see Shape.WithBeta
	typeIn     func(Precision) Precision // nil stands for the routine's own precision
}

// Type returns the type of a scalar, or of an operand's elements, in a routine of the given precision.
func (p *Param) Type(routine Precision) Precision {
	if p.typeIn == nil {
		return routine
	}
	return p.typeIn(routine)
}

// Param returns the parameter with a name, or nil.
func (f *Family) Param(name string) *Param {
	for i := range f.Params {
		if f.Params[i].Name == name {
			return &f.Params[i]
		}
	}
	return nil
}

// Takes says whether the family has a parameter.
func (f *Family) Takes(name string) bool { return f.Param(name) != nil }

// Names lists the parameters of one kind.
func (f *Family) Names(kind Kind) (names []string) {
	for _, p := range f.Params {
		if p.Kind == kind {
			names = append(names, p.Name)
		}
	}
	return names
}

// special returns the matrix that is not general and full, of which no routine has two.
func (f *Family) special() Param {
	for _, p := range f.Params {
		if p.Structure != General || p.Storage == Band {
			return p
		}
	}
	return Param{Storage: Full, Structure: General}
}

// Structure returns that of the family's symmetric, Hermitian or triangular matrix, or else General.
func (f *Family) Structure() Structure { return f.special().Structure }

// Storage returns Band or Packed if the family has such a matrix, or else Full.
func (f *Family) Storage() Storage { return f.special().Storage }

// A Routine is one function of the library.
type Routine struct {
	*Family
	Prefix    string
	Precision Precision // of the vectors and matrices, or of the inputs if the output has another
}

// Routines lists the functions of every family, in the table's order.
var Routines = routines()

func routines() (all []Routine) {
	for _, f := range Families {
		for prefix := range strings.FieldsSeq(f.Prefixes) {
			all = append(all, Routine{Family: f, Prefix: prefix, Precision: precisionOf(prefix)})
		}
	}
	return all
}

// precisionOf reads a prefix. Of two types, the second is that of the inputs, except that Cs and Zd
// work on complex vectors.
func precisionOf(prefix string) Precision {
	prefix = strings.ToUpper(prefix)
	if i := strings.LastIndexAny(prefix, "CZ"); i >= 0 {
		return Precision(prefix[i])
	}
	return Precision(prefix[len(prefix)-1])
}

// Find looks a routine up by its title, in any case of letters.
func Find(title string) (Routine, bool) {
	i := slices.IndexFunc(Routines, func(r Routine) bool { return strings.EqualFold(r.Title(), title) })
	if i < 0 {
		return Routine{}, false
	}
	return Routines[i], true
}

// Title is the function's name without the library's prefix: Sgemm, Dznrm2, iSamax.
func (r Routine) Title() string { return r.Prefix + r.Name }

// HasStride says whether an operand is followed by the stride of a batch.
func (f *Family) HasStride(p *Param) bool { return f.Takes("batch") && !f.Listed && !p.SideBySide }

// Elementwise says whether the routine makes each element of a matrix from those in the same place of others.
func (f *Family) Elementwise() bool { return f.Level == 2 && !f.Takes("Y") && f.Structure() == General }

// NeedsDouble says whether any operand is in double precision.
func (r Routine) NeedsDouble() bool {
	return slices.ContainsFunc(r.Params, func(p Param) bool { return p.Kind == Operand && p.Type(r.Precision).Width() == 8 })
}

// Batched returns the strided-batched form of the routine, if it has one.
func (r Routine) Batched() (Routine, bool) { return Find(r.Title() + batchSuffix) }

// Transposes lists the values that the routine's transposition flags may have.
func (r Routine) Transposes() []Transpose {
	switch {
	case r.Operation != "syrk" || !r.Precision.IsComplex():
		return []Transpose{NoTrans, Trans, ConjTrans}
	case r.Structure() == Hermitian:
		return []Transpose{NoTrans, ConjTrans}
	default:
		return []Transpose{NoTrans, Trans}
	}
}
