package bench

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
)

// A buffer is filled by repeating a random block of about this many elements.
// The length is odd so that the repeats do not line up with tiles.
const blockLength = 1<<16 + 1

// A triangular matrix has -1 on its diagonal and random entries elsewhere.
// For timing they are this small, so that millions of products or solves in
// place leave the data as large as it was; they are still far from subnormal.
const faint = 0x1p-30

// With 1 and this as their inputs, rotg and rotmg leave them as they were.
const tiny = 1e-10

// block returns the data that, repeated from the start of its buffer, makes up
// an operand. It depends only on the case, so every library gets the same.
// With forCheck, a triangular matrix has entries that show in the result.
func (c *Case) block(o *operand, forCheck bool) []byte {
	constants := map[string][]float64{"one": {1, 0}, "tiny": {tiny, 0}, "rotation": {-1, cosine, -sine, sine, cosine}}
	if values, ok := constants[o.name]; ok {
		return encode(o.precision, values)
	}
	if o.name == "A" && c.triangular() {
		return encode(o.precision, c.triangle(o, forCheck))
	}
	return encode(o.precision, random(o, blockLength, 1))
}

func random(o *operand, elements int64, scale float64) []float64 {
	source := rand.New(rand.NewPCG(uint64(o.slot), 0))
	values := make([]float64, min(elements, o.offset+o.extent)*o.precision.parts())
	for i := range values {
		values[i] = scale * (2*source.Float64() - 1)
	}
	return values
}

// triangle returns a block whose length is a multiple of the distance between
// diagonal elements, so that each repeat has them in the right places. Packed
// storage has no such distance, and its block is the whole matrix.
func (c *Case) triangle(o *operand, forCheck bool) []float64 {
	n, _ := c.shape("A")
	scale := faint
	if forCheck && c.banded() {
		scale = 0.5 / float64(c.bandWidth())
	} else if forCheck {
		scale = 0.5 / float64(n)
	}
	// Whether each stored line starts with its diagonal element, or ends with it.
	starts := (c.uplo == lower) == (c.order == columnMajor)
	first, distance, growth := o.offset, o.step+1, int64(0)
	switch {
	case c.packed() && starts:
		distance, growth = n, -1
	case c.packed():
		distance, growth = 2, 1
	case c.banded() && starts:
		distance = o.step
	case c.banded():
		first, distance = first+c.k, o.step
	}
	length := o.offset + o.extent
	if !c.packed() {
		first, length = first%distance, (blockLength/distance+1)*distance
	}
	values, parts := random(o, length, scale), o.precision.parts()
	for i := first; i*parts < int64(len(values)); i, distance = i+distance, distance+growth {
		values[i*parts] = -1
	}
	return values
}

func encode(p precision, values []float64) []byte {
	data := make([]byte, 0, int64(len(values))*p.realSize())
	for _, v := range values {
		switch p.realSize() {
		case 2:
			data = binary.NativeEndian.AppendUint16(data, toHalf(v))
		case 4:
			data = binary.NativeEndian.AppendUint32(data, math.Float32bits(float32(v)))
		default:
			data = binary.NativeEndian.AppendUint64(data, math.Float64bits(v))
		}
	}
	return data
}

func decode(p precision, data []byte) []float64 {
	values := make([]float64, int64(len(data))/p.realSize())
	for i := range values {
		switch at := data[int64(i)*p.realSize():]; p.realSize() {
		case 2:
			values[i] = fromHalf(binary.NativeEndian.Uint16(at))
		case 4:
			values[i] = float64(math.Float32frombits(binary.NativeEndian.Uint32(at)))
		default:
			values[i] = math.Float64frombits(binary.NativeEndian.Uint64(at))
		}
	}
	return values
}

// Scaled by this, a half in range has the bits of a float, less 13 of fraction.
const halfScale = 0x1p-112

func toHalf(v float64) uint16 {
	bits := math.Float32bits(float32(v * halfScale))
	return uint16(bits>>16&0x8000 | bits>>13&0x7fff)
}

func fromHalf(h uint16) float64 {
	if h&0x7c00 == 0x7c00 {
		return math.NaN()
	}
	return float64(math.Float32frombits(uint32(h&0x8000)<<16|uint32(h&0x7fff)<<13)) / halfScale
}
