package spec

import "slices"

// An Argument is a call's value for one parameter. The kind says which fields hold it.
type Argument struct {
	Name string
	Kind Kind

	Int    int        // a size, or a flag as clBLAS.h numbers it
	Scalar complex128 // with no imaginary part if the type is real
	Type   Precision  // of the scalar
	Layout *Layout
	// Operand is the layout's index in Layouts.
	Operand int
}

// Arguments returns the call in the header's order.
func (c *Call) Arguments() (args []Argument) {
	layouts := c.Layouts()
	for _, p := range c.Params {
		a := Argument{Name: p.Name, Kind: p.Kind}
		switch p.Kind {
		case OrderFlag:
			a.Int = choose(c.RowMajor, 0, 1)
		case TransposeFlag:
			a.Int = int(*c.Transpose(p.Name))
		case UploFlag:
			a.Int = choose(c.Lower, 1, 0)
		case DiagFlag:
			a.Int = choose(c.Unit, 0, 1)
		case SideFlag:
			a.Int = choose(c.Right, 1, 0)
		case Size:
			a.Int = *c.Size(p.Name)
		case Scalar:
			a.Scalar, a.Type = *c.Scalar(p.Name), p.Type(c.Precision)
			if !a.Type.IsComplex() {
				a.Scalar = complex(real(a.Scalar), 0)
			}
		case Operand:
			a.Operand = slices.IndexFunc(layouts, func(l Layout) bool { return l.Name == p.Name })
			a.Layout = &layouts[a.Operand]
		}
		args = append(args, a)
	}
	return args
}

// Steps returns what follows an operand's offset: its leading dimension or increment if it has
// one, and in a batch its stride.
func (c *Call) Steps(l *Layout) (steps []any) {
	if step, has := l.Step(); has {
		steps = append(steps, step)
	}
	if c.HasStride(c.Param(l.Name)) {
		steps = append(steps, l.Stride)
	}
	return steps
}

// Offsets lists the members of an operand's batch from both ends in turn, so that no stride leads
// from each to the next.
func (c *Call) Offsets(l *Layout) []uintptr {
	offsets := make([]uintptr, c.Batch)
	for i := range offsets {
		offsets[i] = uintptr(l.Off + choose(i%2 == 0, i/2, c.Batch-1-i/2)*l.Stride)
	}
	return offsets
}

func (c *Call) offset(l *Layout) any {
	if c.Listed {
		return c.Offsets(l)
	}
	return l.Off
}

// Flatten returns one value for each parameter of the C function, up to the queues.
func (c *Call) Flatten(buffer func(Argument) any) (values []any) {
	for _, a := range c.Arguments() {
		switch a.Kind {
		case Scalar:
			values = append(values, a.Scalar)
		case Operand:
			values = append(values, buffer(a), c.offset(a.Layout))
			values = append(values, c.Steps(a.Layout)...)
		case Scratch:
			values = append(values, nil)
		default:
			values = append(values, a.Int)
		}
	}
	return values
}
