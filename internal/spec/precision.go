package spec

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"
)

// A Precision is an element type, under its letter in BLAS. On the host, a value of any of them is
// a complex128.
type Precision byte

// The precisions, and Index for the positions that routines return.
const (
	Half          Precision = 'H'
	Single        Precision = 'S'
	Double        Precision = 'D'
	Complex       Precision = 'C'
	DoubleComplex Precision = 'Z'
	Index         Precision = 'I'
)

// IsComplex says whether an element has two parts.
func (p Precision) IsComplex() bool { return p == Complex || p == DoubleComplex }

// Width is the bytes in one real number.
func (p Precision) Width() int {
	switch p {
	case Half:
		return 2
	case Double, DoubleComplex:
		return 8
	default:
		return 4
	}
}

// Size is the bytes in one element.
func (p Precision) Size() int {
	if p.IsComplex() {
		return 2 * p.Width()
	}
	return p.Width()
}

// Sums is the type of scalars and sums, which for half precision is single.
func (p Precision) Sums() Precision {
	if p == Half {
		return Single
	}
	return p
}

// Real is the type of norms and cosines.
func (p Precision) Real() Precision {
	if p.Width() == 8 {
		return Double
	}
	return Single
}

// Load reads the element at the start of b.
func (p Precision) Load(b []byte) complex128 {
	if p.IsComplex() {
		return complex(p.loadPart(b), p.loadPart(b[p.Width():]))
	}
	return complex(p.loadPart(b), 0)
}

// Store writes an element at the start of b. A real type drops the imaginary part.
func (p Precision) Store(b []byte, v complex128) {
	p.storePart(b, real(v))
	if p.IsComplex() {
		p.storePart(b[p.Width():], imag(v))
	}
}

// Round returns the nearest value that the type can hold.
func (p Precision) Round(v complex128) complex128 {
	var b [16]byte
	p.Store(b[:], v)
	return p.Load(b[:])
}

// Encode returns values as they lie in a buffer.
func (p Precision) Encode(values ...complex128) []byte {
	data := make([]byte, len(values)*p.Size())
	for i, v := range values {
		p.Store(data[i*p.Size():], v)
	}
	return data
}

// Decode is the inverse of Encode.
func (p Precision) Decode(data []byte) []complex128 {
	values := make([]complex128, len(data)/p.Size())
	for i := range values {
		values[i] = p.Load(data[i*p.Size():])
	}
	return values
}

func (p Precision) loadPart(b []byte) float64 {
	switch p {
	case Half:
		return float64(float16.Frombits(binary.LittleEndian.Uint16(b)).Float32())
	case Single, Complex:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
	case Index:
		return float64(binary.LittleEndian.Uint32(b))
	default:
		return math.Float64frombits(binary.LittleEndian.Uint64(b))
	}
}

func (p Precision) storePart(b []byte, v float64) {
	switch p {
	case Half:
		binary.LittleEndian.PutUint16(b, float16.Fromfloat32(roundedToOdd(v)).Bits())
	case Single, Complex:
		binary.LittleEndian.PutUint32(b, math.Float32bits(float32(v)))
	case Index:
		binary.LittleEndian.PutUint32(b, uint32(v))
	default:
		binary.LittleEndian.PutUint64(b, math.Float64bits(v))
	}
}

// roundedToOdd keeps in its last bit whether anything was lost, so that rounding it to a half gives
// what rounding v would.
func roundedToOdd(v float64) float32 {
	nearest := float32(v)
	if float64(nearest) == v || math.Float32bits(nearest)&1 == 1 {
		return nearest
	}
	return math.Nextafter32(nearest, float32(math.Copysign(math.Inf(1), v-float64(nearest))))
}
