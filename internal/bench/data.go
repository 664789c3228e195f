package bench

import (
	"math/rand/v2"

	"clblas/internal/spec"
)

// A buffer is filled by repeating a random block of about this many elements.
// The length is odd so that the repeats do not line up with tiles.
const blockLength = 1<<16 + 1

// A triangular matrix has -1 on its diagonal and random entries elsewhere.
// For timing they are this small, so that millions of products or solves in
// place leave the data as large as it was; they are still far from subnormal.
const faint = 0x1p-30

// The rotation that rot and rotm apply. It keeps lengths, so data cannot drift.
const cosine, sine = 0.6, 0.8

// With this as their last input and 1 as the others, rotg and rotmg leave the inputs as they were.
const tiny = 1e-10

// block returns the data that, repeated from the start of its buffer, makes up
// an operand. It depends only on the case, so every library gets the same.
// With forCheck, a triangular matrix has entries that show in the result.
func (c *Case) block(l *spec.Layout, forCheck bool) []byte {
	switch {
	case l.Structure == spec.Triangular:
		return l.Elem.Encode(c.triangle(l, forCheck)...)
	case l.Storage != spec.Cells:
		return l.Elem.Encode(c.random(l, blockLength, 1)...)
	case l.Name == "Param":
		return l.Elem.Encode(-1, cosine, -sine, sine, cosine)
	case l.Name == "B" || l.Name == "Y1":
		return l.Elem.Encode(tiny)
	default:
		return l.Elem.Encode(1)
	}
}

// random fills every bit of the mantissas, since numbers with few bits set draw less power, and a
// card at its power limit then runs faster than it would on real data.
func (c *Case) random(l *spec.Layout, elements int, scale float64) []complex128 {
	source := rand.New(rand.NewPCG(uint64(l.Buffer), 0))
	part := func() float64 { return scale * float64(int64(source.Uint64())) * 0x1p-63 }
	values := make([]complex128, min(elements, l.End(c.Batch)))
	for i := range values {
		values[i] = complex(part(), part())
	}
	return values
}

// triangle returns a block whose length is a multiple of the distance between
// diagonal elements, so that each repeat has them in the right places. Packed
// storage has no such distance, and its block is the whole matrix.
func (c *Case) triangle(l *spec.Layout, forCheck bool) []complex128 {
	scale := faint
	if forCheck {
		scale = 0.5 / float64(l.LineLength())
	}
	length := l.End(c.Batch)
	if l.Storage != spec.Packed {
		distance := l.Address(0, 1, 1) - l.Address(0, 0, 0)
		length = (blockLength/distance + 1) * distance
	}
	values := c.random(l, length, scale)
	for i := range min(l.Rows, length) {
		at := l.Address(0, i, i) % length
		values[at] = complex(-1, imag(values[at]))
	}
	return values
}
