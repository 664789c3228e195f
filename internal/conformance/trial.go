package conformance

import (
	"fmt"
	"math/cmplx"
	"math/rand/v2"

	"clblas/core/cl"
	"clblas/internal/spec"
)

// A buffer is device memory with its contents before and after the call.
type buffer struct {
	mem           cl.Mem
	before, after *image
}

// An operand is a layout in a buffer. Its stored values are the logical ones times 2^exponent,
// which lets the host judge data at the very ends of the range of a double.
type operand struct {
	spec.Layout
	*buffer
	exponent  int
	patterned bool   // filled on the device
	support   []int  // if set, the only elements that are not zero
	planted   [2]int // where the one Inf or NaN is
}

func (o *operand) byteOffset(member, i, j int) int { return o.Address(member, i, j) * o.Elem.Size() }

func (o *operand) set(member, i, j int, v complex128) {
	o.Elem.Store(o.before.touch(o.byteOffset(member, i, j)), shift(v, o.exponent))
}

// stored returns one member's stored elements, divided by 2^exponent.
func (o *operand) stored(m *image, member, exponent int) view {
	return view{o.Rows, o.Cols, o.KL, o.KU, func(i, j int) complex128 {
		return shift(o.Elem.Load(m.peek(o.byteOffset(member, i, j))), -exponent)
	}}
}

// view returns the matrix that one member's stored elements stand for.
func (o *operand) view(m *image, member, exponent int) view {
	v := o.stored(m, member, exponent)
	switch {
	case o.support != nil:
		return view{len(o.support), 1, o.KL, 0, func(i, _ int) complex128 { return v.at(o.support[i], 0) }}
	case o.Unit:
		return withDiagonal(v, func(int) complex128 { return 1 })
	case o.Structure == spec.Symmetric:
		return mirrored(v, func(x complex128) complex128 { return x })
	case o.Structure == spec.Hermitian:
		return withDiagonal(mirrored(v, cmplx.Conj), func(i int) complex128 { return complex(real(v.at(i, i)), 0) })
	default:
		return v
	}
}

func withDiagonal(v view, diagonal func(i int) complex128) view {
	return view{v.rows, v.cols, v.kl, v.ku, func(i, j int) complex128 {
		if i == j {
			return diagonal(i)
		}
		return v.at(i, j)
	}}
}

func mirrored(v view, reflect func(complex128) complex128) view {
	width := max(v.kl, v.ku)
	return view{v.rows, v.cols, width, width, func(i, j int) complex128 {
		if v.has(i, j) {
			return v.at(i, j)
		}
		return reflect(v.at(j, i))
	}}
}

// A trial is one run of a case.
type trial struct {
	*testCase
	rng      *rand.Rand
	operands []*operand
	buffers  map[int]*buffer

	readFailure error // the first failure to fetch a page
}

// bufferSizes returns the bytes in each buffer. Empty operands have none.
func (c *testCase) bufferSizes() map[int]int {
	sizes := map[int]int{}
	for _, l := range c.Layouts() {
		if !l.Empty() {
			sizes[l.Buffer] = max(sizes[l.Buffer], (l.End(c.Batch)+c.guard)*l.Elem.Size())
		}
	}
	return sizes
}

// newTrial makes the case's data on the host.
func newTrial(c *testCase) *trial {
	t := &trial{testCase: c, rng: rand.New(rand.NewPCG(c.seed, 0)), buffers: map[int]*buffer{}}
	var support []int
	if c.dataKind() == sparse {
		support = t.support()
	}
	sizes := c.bufferSizes()
	for i, l := range c.Layouts() {
		o := &operand{Layout: l, buffer: &buffer{}, support: choose(l.Storage == spec.Vector, support, nil)}
		o.patterned = o.support == nil && c.hostLimit > 0 && l.Volume()*choose(l.Stride == 0, 1, c.Batch) > c.hostLimit
		if i < len(c.exponents) {
			o.exponent = c.exponents[i]
		}
		t.operands = append(t.operands, o)
		if !l.Empty() {
			t.attach(o, sizes[l.Buffer])
		}
	}
	t.generate()
	return t
}

// attach gives an operand its buffer, and keeps the pages where its guards are.
func (t *trial) attach(o *operand, size int) {
	number := o.Buffer
	if t.buffers[number] == nil {
		background := formatOf(o.Elem).poison
		if o.support != nil {
			background = []byte{0}
		} else if o.patterned && t.Reads(&o.Shape) {
			background = t.pattern(o)
		}
		t.buffers[number] = &buffer{before: newImage(size, background)}
		if !o.patterned && o.support == nil && size/o.Elem.Size() <= 1<<16+8*o.Volume()*t.Batch {
			t.buffers[number].before.keep(0, size)
		}
	}
	o.buffer = t.buffers[number]
	o.before.touch(0)
	o.before.touch(max(0, o.Off*o.Elem.Size()-1))
	o.before.touch(size - 1)
	if o.Role != spec.Source && !o.patterned && !t.Reads(&o.Shape) && len(o.before.runs[0]) < size {
		t.eachElement(o, func(at int) { o.before.touch(at) })
	}
}

// eachElement visits the byte offset of every stored element in the batch.
func (t *trial) eachElement(o *operand, visit func(at int)) {
	for member := range t.Batch {
		o.EachStored(func(i, j int) { visit(o.byteOffset(member, i, j)) })
	}
}

func (t *trial) operand(name string) *operand {
	for _, o := range t.operands {
		if o.Name == name {
			return o
		}
	}
	panic("no operand " + name)
}

// checkUntouched confirms that nothing changed but the outputs' own elements. It takes those into
// the images from before the call, so it comes last.
func (t *trial) checkUntouched() error {
	for _, o := range t.operands {
		if o.Role != spec.Source && !t.idle() {
			t.acceptChanges(o)
		}
	}
	for number, b := range t.buffers {
		if at := b.before.firstDifference(b.after); at >= 0 {
			return fmt.Errorf("element %d of buf%d changed, and is no output", at/t.Precision.Size(), number)
		}
	}
	return nil
}

func (t *trial) acceptChanges(o *operand) {
	size := o.Elem.Size()
	if !o.patterned {
		t.eachElement(o, func(at int) { copy(o.before.touch(at)[:size], o.after.peek(at)) })
		return
	}
	for at, page := range o.before.touched {
		inside := interval{o.Off*size - at, o.End(t.Batch)*size - at}.meet(interval{0, len(page)})
		if inside.len() > 0 {
			copy(page[inside.from:inside.to], o.after.touch(at)[inside.from:])
		}
	}
}
