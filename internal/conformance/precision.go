package conformance

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"
)

// A precision is an element type. The host holds every value as a complex128.
type precision struct {
	letter  string
	width   int // bytes in one real number
	complex bool
}

var (
	precH = precision{"H", 2, false}
	precS = precision{"S", 4, false}
	precD = precision{"D", 8, false}
	precC = precision{"C", 4, true}
	precZ = precision{"Z", 8, true}

	precisions = map[rune]precision{'H': precH, 'S': precS, 'D': precD, 'C': precC, 'Z': precZ}
)

// size is the bytes in one element.
func (p precision) size() int {
	if p.complex {
		return 2 * p.width
	}
	return p.width
}

// sums is the type of scalars and sums, which for half is float.
func (p precision) sums() precision {
	if p == precH {
		return precS
	}
	return p
}

// real is the type of norms and cosines.
func (p precision) real() precision {
	if p.width == 8 {
		return precD
	}
	return precS
}

// A format describes the real numbers of one width.
type format struct {
	roundoff float64 // the largest relative error of rounding
	tiny     float64 // the smallest subnormal
	top      int     // every finite number is below 2^top
	// poison is a signalling NaN. Reading it spoils a result, and any arithmetic changes its bits,
	// so it guards against stray reads and stray updates alike.
	poison []byte
}

var formats = [...]format{
	2: {0x1p-11, 0x1p-24, 16, []byte{0x5a, 0x7d}},
	4: {0x1p-24, 0x1p-149, 128, []byte{0xa5, 0xa5, 0xa5, 0x7f}},
	8: {0x1p-53, 0x1p-1074, 1024, []byte{0xa5, 0xa5, 0xa5, 0xa5, 0xa5, 0xa5, 0xf5, 0x7f}},
}

func (p precision) format() *format { return &formats[p.width] }

func (p precision) load(b []byte) complex128 {
	if p.complex {
		return complex(loadReal(b, p.width), loadReal(b[p.width:], p.width))
	}
	return complex(loadReal(b, p.width), 0)
}

func (p precision) store(b []byte, v complex128) {
	storeReal(b, p.width, real(v))
	if p.complex {
		storeReal(b[p.width:], p.width, imag(v))
	}
}

// round returns the nearest value that the type can hold.
func (p precision) round(v complex128) complex128 {
	var b [16]byte
	p.store(b[:], v)
	return p.load(b[:])
}

func loadReal(b []byte, width int) float64 {
	switch width {
	case 2:
		return float64(float16.Frombits(binary.LittleEndian.Uint16(b)).Float32())
	case 4:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
	default:
		return math.Float64frombits(binary.LittleEndian.Uint64(b))
	}
}

func storeReal(b []byte, width int, v float64) {
	switch width {
	case 2:
		binary.LittleEndian.PutUint16(b, float16.Fromfloat32(float32(v)).Bits())
	case 4:
		binary.LittleEndian.PutUint32(b, math.Float32bits(float32(v)))
	default:
		binary.LittleEndian.PutUint64(b, math.Float64bits(v))
	}
}

// magnitude is BLAS's cheap modulus, at most √2 times the true one.
func magnitude(v complex128) float64 { return math.Abs(real(v)) + math.Abs(imag(v)) }

func finite(v complex128) bool {
	return math.Abs(real(v)) <= math.MaxFloat64 && math.Abs(imag(v)) <= math.MaxFloat64
}

// shift multiplies by 2^exponent.
func shift(v complex128, exponent int) complex128 {
	if exponent == 0 {
		return v
	}
	return complex(math.Ldexp(real(v), exponent), math.Ldexp(imag(v), exponent))
}

// times multiplies, without the NaN that a real infinity would get from an imaginary zero.
func times(a, b complex128) complex128 {
	if imag(a) == 0 && imag(b) == 0 {
		return complex(real(a)*real(b), 0)
	}
	return a * b
}
