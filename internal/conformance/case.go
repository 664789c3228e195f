package conformance

import (
	"fmt"
	"strings"

	"clblas/internal/spec"
)

// A testCase is one call, with all that is needed to make its data again.
type testCase struct {
	spec.Call
	*operation
	number int // among the routine's cases
	seed   uint64

	values []complex128 // the inputs of rotg, rotmg and rotm, or the scalars of a quotient
	guard  int          // elements after the last that a buffer must hold; 0 is an exact fit

	data      dataKind
	exponents [3]int // the first three operands are stored times these powers of two
	scale     int    // a factorization's matrices are stored times 2^scale
	broken    int    // the column, from 1, at which its data is singular or indefinite, or 0
	hostLimit int    // an operand of more elements is filled on the device; 0 is no limit

	outOfOrder bool // the kind of queue
	delayed    bool // the data arrives only through the wait list, behind a user event
	repeated   bool // a second call must give the same bits
	crowded    bool // the rest of the device's memory is taken
	study      bool // the error is measured and reported
	strictToo  bool // and must not exceed that of strict mode
}

func newCase(r routine) *testCase {
	return &testCase{Call: spec.NewCall(r.Routine), operation: r.operation}
}

// id is the part of the name that is unique within a level.
func (c *testCase) id() string { return fmt.Sprintf("%s/%d", c.Title(), c.number) }

// String names the case by its arguments.
func (c *testCase) String() string {
	words := []string{c.id()}
	for _, a := range c.Arguments() {
		words = append(words, describeArgument(a))
	}
	for _, l := range c.Layouts() {
		words = append(words, c.describe(&l))
	}
	if c.values != nil {
		words = append(words, fmt.Sprint("values=", mapSlice(c.values, formatValue)))
	}
	words = append(words, "data="+string(c.dataKind()))
	if c.exponents != [3]int{} {
		words = append(words, fmt.Sprint("exponents=", c.exponents))
	}
	words = append(words, choose(c.scale != 0, fmt.Sprint("scale=2^", c.scale), ""), choose(c.broken != 0, fmt.Sprint("at=", c.broken), ""))
	words = append(words, choose(c.guard == 0, "exact-fit", ""), choose(c.outOfOrder, "out-of-order", ""),
		choose(c.delayed, "delayed", ""), choose(c.crowded, "crowded", ""), choose(c.study, "study", ""))
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func (c *testCase) describe(l *spec.Layout) string {
	text := fmt.Sprintf("%s=buf%d+%d", l.Name, l.Buffer, l.Off)
	switch l.Storage {
	case spec.Vector:
		text += fmt.Sprint(",inc=", l.Inc)
	case spec.Full, spec.Band:
		text += fmt.Sprint(",ld=", l.LD)
	}
	if c.Takes("batch") {
		text += fmt.Sprint(",stride=", l.Stride)
	}
	return text
}

// flagWords names each value of a flag.
var flagWords = map[spec.Kind][]string{
	spec.OrderFlag: {"row", "col"}, spec.TransposeFlag: {"N", "T", "C"}, spec.UploFlag: {"upper", "lower"},
	spec.DiagFlag: {"unit", "non-unit"}, spec.SideFlag: {"left", "right"},
}

// describeArgument leaves out the operands, which come last in a case's name.
func describeArgument(a spec.Argument) string {
	switch a.Kind {
	case spec.Operand, spec.Scratch:
		return ""
	case spec.Size:
		return fmt.Sprint(a.Name, "=", uint64(a.Int))
	case spec.Scalar:
		return a.Name + "=" + formatValue(a.Scalar)
	default:
		return flagWords[a.Kind][a.Int]
	}
}

// idle says whether the call must leave every bit as it is.
func (c *testCase) idle() bool {
	switch c.operation {
	case &scalOp, &scalQuotientOp:
		return c.Positions[0].Inc < 0
	case &trmmOp, &trsmOp, &geamOp:
		return false
	default:
		return c.Alpha == 0 && c.Beta == 1
	}
}

func formatValue(v complex128) string {
	if imag(v) == 0 {
		return fmt.Sprintf("%.4g", real(v))
	}
	return strings.Trim(fmt.Sprintf("%.4g", v), "()")
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func mapSlice[T, U any](values []T, f func(T) U) []U {
	results := make([]U, len(values))
	for i, v := range values {
		results[i] = f(v)
	}
	return results
}
