package bench

import (
	"cmp"
	"strings"
)

// The rotation that rot and rotm apply. It keeps lengths, so data cannot drift.
const cosine, sine = 0.6, 0.8

// An operand is an argument that lives in a buffer. Its figures count elements.
type operand struct {
	name      string
	slot      int // which of a library's buffers holds it
	precision precision
	written   bool
	placement       // the step is 0 if the routine takes none
	line      int64 // the length of a matrix's stored line
	stride    int64 // from one member of a batch to the next
	extent    int64 // from the offset to the end of the last member
	used      int64 // how many elements of one member are referenced
}

func (o *operand) matrix() bool { return o.line != 0 }

func (o *operand) bytes() int64 { return (o.offset + o.extent) * o.precision.size() }

// A scalar is an argument that is passed by value or from host memory.
type scalar struct {
	value   complex128
	complex bool
}

// scratch is the place of clBLAS's scratch buffer.
type scratch struct{}

// arguments returns the call in clBLAS's order. Each argument is a flag, an
// int64 size, a scalar, an *operand or scratch.
func (c *Case) arguments() []any {
	plain := map[string]any{
		"order": c.order, "transA": c.transA, "transB": c.transB, "uplo": c.uplo, "diag": c.diag, "side": c.side,
		"m": c.m, "n": c.n, "k": c.k, "kl": c.kl, "ku": c.ku, "scratch": scratch{},
		"alpha": c.scalar(c.alpha), "beta": c.scalar(c.beta),
		".alpha": realScalar(real(c.alpha)), ".beta": realScalar(real(c.beta)),
		".cos": realScalar(cosine), ".sin": realScalar(sine),
	}
	var args []any
	slot := 0
	for param := range strings.FieldsSeq(c.params) {
		arg, ok := plain[param]
		if !ok {
			arg = c.operand(param, slot)
			slot++
		}
		args = append(args, arg)
	}
	return args
}

func realScalar(value float64) scalar { return scalar{value: complex(value, 0)} }

func (c *Case) scalar(value complex128) scalar {
	if c.precision.complex() {
		return scalar{value, true}
	}
	return realScalar(real(value))
}

func (c *Case) operands() (list []*operand) {
	for _, arg := range c.arguments() {
		if o, ok := arg.(*operand); ok {
			list = append(list, o)
		}
	}
	return list
}

func (c *Case) operand(param string, slot int) *operand {
	o := &operand{slot: slot, precision: c.precision, used: 1, stride: 1, extent: 1}
	o.name, o.written = strings.CutPrefix(param, "*")
	if c.exchanged && slot < 2 {
		o.slot = 1 - slot
	}
	switch o.name {
	case "x", "y":
		c.layVector(o)
	case "A", "B", "C":
		c.layMatrix(o)
	case "rotation":
		o.extent = 5
	case "result":
		if c.precision == 'h' {
			o.precision = 's'
		}
	}
	if c.batch > 1 {
		o.extent += (c.batch - 1) * o.stride
	}
	return o
}

func (c *Case) layVector(o *operand) {
	o.placement, o.used = *c.placement(o.name), c.length(o.name)
	o.step = cmp.Or(o.step, 1)
	gap := max(o.step, -o.step)
	o.extent, o.stride = (o.used-1)*gap+1, o.used*gap
}

func (c *Case) layMatrix(o *operand) {
	o.placement = *c.placement(o.name)
	line, lines := c.shape(o.name)
	if c.order == rowMajor {
		line, lines = lines, line
	}
	o.used = line * lines
	if c.banded() {
		line = c.bandWidth()
		o.used = line * lines
	} else if c.form == square {
		o.used = c.n * (c.n + 1) / 2
	}
	if c.packed() {
		o.step, o.extent, o.stride = 0, o.used, o.used
		return
	}
	o.line, o.step = line, cmp.Or(o.step, line)
	o.extent, o.stride = (lines-1)*o.step+line, lines*o.step
}
