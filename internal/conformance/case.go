package conformance

import (
	"fmt"
	"strings"
)

// A transpose has the values of clblasTranspose.
type transpose int

const (
	noTrans transpose = iota
	trans
	conjTrans
)

func (t transpose) String() string { return [...]string{"N", "T", "C"}[t] }

// A testCase is one call, with all that is needed to make its data again.
type testCase struct {
	routine
	number int // among the routine's cases
	seed   uint64

	rowMajor, lower, unit, right bool
	transA, transB               transpose
	m, n, k, kl, ku, batch       int
	alpha, beta                  complex128   // 1 where the routine has none
	values                       []complex128 // the inputs of rotg and rotmg, or a rotation
	positions                    []position   // of each operand
	guard                        int          // elements after the last used; 0 is an exact fit

	data      dataKind
	exponents [3]int // the first three operands are stored times these powers of two
	hostLimit int    // an operand of more elements is filled on the device; 0 is no limit

	outOfOrder bool // the kind of queue
	gated      bool // the data arrives only through the wait list
	repeated   bool // a second call must give the same bits
	crowded    bool // the rest of the device's memory is taken
	study      bool // the error is measured and reported
	strictToo  bool // and must not exceed that of strict mode
}

func newCase(r routine) *testCase {
	return &testCase{routine: r, batch: 1, alpha: 1, beta: 1}
}

// id is the part of the name that is unique within a level.
func (c *testCase) id() string { return fmt.Sprintf("%s/%d", c.title(), c.number) }

// String names the case by its arguments.
func (c *testCase) String() string {
	words := []string{c.id()}
	scalars := c.scalarArguments()
	for _, parameter := range strings.Fields(c.signature) {
		if a, ok := scalars[parameter]; ok {
			words = append(words, a.text)
		}
	}
	for _, l := range c.layouts() {
		words = append(words, c.describe(&l))
	}
	if c.values != nil && !c.takes("cos") {
		words = append(words, fmt.Sprint("values=", mapSlice(c.values, formatValue)))
	}
	words = append(words, "data="+string(c.dataKind()))
	if c.exponents != [3]int{} {
		words = append(words, fmt.Sprint("exponents=", c.exponents))
	}
	words = append(words, choose(c.guard == 0, "exact-fit", ""), choose(c.outOfOrder, "out-of-order", ""),
		choose(c.gated, "gated", ""), choose(c.crowded, "crowded", ""), choose(c.study, "study", ""))
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func (c *testCase) describe(l *layout) string {
	text := fmt.Sprintf("%s=buf%d+%d", l.name, l.buffer, l.off)
	switch l.form {
	case vector:
		text += fmt.Sprint(",inc=", l.inc)
	case full, band:
		text += fmt.Sprint(",ld=", l.ld)
	}
	if c.takes("batch") {
		text += fmt.Sprint(",stride=", l.stride)
	}
	return text
}

// An argument is a value for the call, and its text in the case's name.
type argument struct {
	value any
	text  string
}

// scalarArguments has every parameter that is not an operand.
func (c *testCase) scalarArguments() map[string]argument {
	flag := func(set bool, one, zero string) argument {
		return argument{choose(set, 1, 0), choose(set, one, zero)}
	}
	size := func(name string, value int) argument {
		return argument{uint64(value), fmt.Sprint(name, "=", uint64(value))}
	}
	number := func(name string, value complex128, isReal bool) argument {
		isReal = isReal || !c.precision.complex
		return argument{choose[any](isReal, real(value), value), name + "=" + formatValue(value)}
	}
	arguments := map[string]argument{
		"order": flag(!c.rowMajor, "col", "row"), "uplo": flag(c.lower, "lower", "upper"),
		"diag": flag(!c.unit, "non-unit", "unit"), "side": flag(c.right, "right", "left"),
		"transA": {int(c.transA), c.transA.String()}, "transB": {int(c.transB), c.transB.String()},
		"m": size("m", c.m), "n": size("n", c.n), "k": size("k", c.k),
		"kl": size("kl", c.kl), "ku": size("ku", c.ku), "batch": size("batch", c.batch),
		"alpha": number("alpha", c.alpha, c.realAlpha), "beta": number("beta", c.beta, c.realBeta),
	}
	if c.takes("cos") {
		arguments["cos"], arguments["sin"] = number("cos", c.values[0], true), number("sin", c.values[1], true)
	}
	return arguments
}

func (c *testCase) layouts() []layout {
	var layouts []layout
	for i, s := range c.shapes(c) {
		layouts = append(layouts, layout{s, c.positions[i]})
	}
	return layouts
}

// reads says whether the call may read an operand.
func (c *testCase) reads(s *shape) bool {
	switch s.role {
	case target:
		return c.beta != 0
	case result:
		return false
	default:
		return c.alpha != 0
	}
}

// idle says whether the call must leave every bit as it is.
func (c *testCase) idle() bool {
	switch c.operation {
	case &scalOp:
		return c.positions[0].inc < 0
	case &trmmOp, &trsmOp:
		return false
	default:
		return c.alpha == 0 && c.beta == 1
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
