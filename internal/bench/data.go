package bench

import (
	"cmp"
	"math"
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
	case c.Level == spec.Factorizations:
		return l.Elem.Encode(c.factorizationData(l, forCheck)...)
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

// distributions draw one part of an element. The exponents of spread data are too far apart for a product by residues.
var distributions = map[string]func(*rand.Rand) float64{
	"uniform": func(r *rand.Rand) float64 { return float64(int64(r.Uint64())) * 0x1p-63 },
	"normal":  (*rand.Rand).NormFloat64,
	"spread":  func(r *rand.Rand) float64 { return r.NormFloat64() * math.Exp(8*r.NormFloat64()) * 0x1p-32 },
}

// random fills every bit of the mantissas, since numbers with few bits set draw less power, and a
// card at its power limit then runs faster than it would on real data.
func (c *Case) random(l *spec.Layout, elements int, scale float64) []complex128 {
	source := rand.New(rand.NewPCG(uint64(l.Buffer), 0))
	draw := distributions[cmp.Or(c.data, "uniform")]
	part := func() float64 { return scale * draw(source) }
	values := make([]complex128, min(elements, l.End(c.Batch)))
	for i := range values {
		values[i] = complex(part(), part())
	}
	return values
}

// factorizationData makes inputs that every library can factor or solve with. The matrices of LU and QR
// are random for timing, so that pivots lie anywhere. For a check they leave no choice to rounding.
func (c *Case) factorizationData(l *spec.Layout, forCheck bool) []complex128 {
	switch {
	case l.Name == "Pivots":
		source, pivots := rand.New(rand.NewPCG(1, 0)), make([]complex128, l.Rows)
		for i := range pivots {
			pivots[i] = complex(float64(1+i+source.IntN(l.Rows-i)), 0)
		}
		return pivots
	case l.Storage == spec.Cells: // With this tau a reflector roughly keeps lengths.
		return []complex128{1.25}
	case l.Name != "A":
		return c.random(l, blockLength, 1)
	case c.Takes("k"):
		return c.random(l, blockLength, 1/math.Sqrt(float64(l.Rows)))
	case c.Takes("m") && !forCheck:
		return c.random(l, blockLength, 1)
	}
	below := 0
	if c.Operation == "getrf" { // so that every step exchanges two rows
		below = 1
	}
	return c.withDiagonal(l, 0.5/float64(l.LineLength()), below, func(complex128) complex128 { return 1 })
}

func (c *Case) triangle(l *spec.Layout, forCheck bool) []complex128 {
	scale := faint
	if forCheck {
		scale = 0.5 / float64(l.LineLength())
	}
	return c.withDiagonal(l, scale, 0, func(v complex128) complex128 { return complex(-1, imag(v)) })
}

// withDiagonal returns a random block in which the elements of a diagonal, some rows below the main one, are
// changed. Its length is a multiple of the distance between them, so that each repeat has them in the right
// places. Packed storage and a batch have no such distance, and the block is a whole matrix.
func (c *Case) withDiagonal(l *spec.Layout, scale float64, below int, change func(complex128) complex128) []complex128 {
	length := l.End(c.Batch)
	if c.Batch > 1 {
		length = l.Stride
	} else if l.Storage != spec.Packed {
		distance := l.Address(0, 1, 1) - l.Address(0, 0, 0)
		length = (blockLength/distance + 1) * distance
	}
	values := c.random(l, length, scale)
	for i := range min(l.Rows-below, l.Cols, length) {
		at := l.Address(0, i+below, i) % length
		values[at] = change(values[at])
	}
	return values
}
