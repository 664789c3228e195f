package conformance

import (
	"fmt"
	"math/cmplx"
	"math/rand/v2"

	"clblas/core/cl"
)

// A buffer is device memory with its contents before and after the call.
type buffer struct {
	mem           cl.Mem
	before, after *image
}

// An operand is a layout in a buffer. Its stored values are the logical ones times 2^exponent,
// which lets the host judge data at the very ends of the range of a double.
type operand struct {
	layout
	*buffer
	exponent  int
	patterned bool   // filled on the device
	support   []int  // if set, the only elements that are not zero
	planted   [2]int // where the one Inf or NaN is
}

func (o *operand) byteOffset(member, i, j int) int { return o.address(member, i, j) * o.elem.size() }

func (o *operand) set(member, i, j int, v complex128) {
	o.elem.store(o.before.touch(o.byteOffset(member, i, j)), shift(v, o.exponent))
}

// view returns the matrix that one member's stored elements stand for.
func (o *operand) view(m *image, member, exponent int) view {
	v := view{o.rows, o.cols, o.kl, o.ku, func(i, j int) complex128 {
		return shift(o.elem.load(m.peek(o.byteOffset(member, i, j))), -exponent)
	}}
	switch {
	case o.support != nil:
		return view{len(o.support), 1, o.kl, 0, func(i, _ int) complex128 { return v.at(o.support[i], 0) }}
	case o.unit:
		return withDiagonal(v, func(int) complex128 { return 1 })
	case o.structure == symmetric:
		return mirrored(v, func(x complex128) complex128 { return x })
	case o.structure == hermitian:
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
	for _, l := range c.layouts() {
		if !l.empty() {
			sizes[l.buffer] = max(sizes[l.buffer], (l.end(c.batch)+c.guard)*l.elem.size())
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
	for i, l := range c.layouts() {
		o := &operand{layout: l, buffer: &buffer{}, support: choose(l.form == vector, support, nil)}
		o.patterned = o.support == nil && c.hostLimit > 0 && l.volume()*choose(l.stride == 0, 1, c.batch) > c.hostLimit
		if i < len(c.exponents) {
			o.exponent = c.exponents[i]
		}
		t.operands = append(t.operands, o)
		if !l.empty() {
			t.attach(o, sizes[l.buffer])
		}
	}
	t.generate()
	return t
}

// attach gives an operand its buffer, and keeps the pages where its guards are.
func (t *trial) attach(o *operand, size int) {
	number := o.position.buffer
	if t.buffers[number] == nil {
		background := t.precision.format().poison
		if o.support != nil {
			background = []byte{0}
		} else if o.patterned && t.reads(&o.shape) {
			background = t.pattern(o)
		}
		t.buffers[number] = &buffer{before: newImage(size, background)}
		if !o.patterned && o.support == nil && size/o.elem.size() <= 1<<16+8*o.volume()*t.batch {
			t.buffers[number].before.keep(0, size)
		}
	}
	o.buffer = t.buffers[number]
	o.before.touch(0)
	o.before.touch(max(0, o.off*o.elem.size()-1))
	o.before.touch(size - 1)
	if o.role != source && !o.patterned && !t.reads(&o.shape) && len(o.before.runs[0]) < size {
		t.eachElement(o, func(at int) { o.before.touch(at) })
	}
}

// eachElement visits the byte offset of every stored element in the batch.
func (t *trial) eachElement(o *operand, visit func(at int)) {
	for member := range t.batch {
		o.eachStored(func(i, j int) { visit(o.byteOffset(member, i, j)) })
	}
}

func (t *trial) operand(name string) *operand {
	for _, o := range t.operands {
		if o.name == name {
			return o
		}
	}
	panic("no operand " + name)
}

// checkUntouched confirms that nothing changed but the outputs' own elements. It takes those into
// the images from before the call, so it comes last.
func (t *trial) checkUntouched() error {
	for _, o := range t.operands {
		if o.role != source && !t.idle() {
			t.acceptChanges(o)
		}
	}
	for number, b := range t.buffers {
		if at := b.before.firstDifference(b.after); at >= 0 {
			return fmt.Errorf("element %d of buf%d changed, and is no output", at/t.precision.size(), number)
		}
	}
	return nil
}

func (t *trial) acceptChanges(o *operand) {
	size := o.elem.size()
	if !o.patterned {
		t.eachElement(o, func(at int) { copy(o.before.touch(at)[:size], o.after.peek(at)) })
		return
	}
	for at, page := range o.before.touched {
		inside := interval{o.off*size - at, o.end(t.batch)*size - at}.meet(interval{0, len(page)})
		if inside.len() > 0 {
			copy(page[inside.from:inside.to], o.after.touch(at)[inside.from:])
		}
	}
}
