package conformance

import (
	"math"

	"clblas/internal/spec"
)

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

func formatOf(p spec.Precision) *format { return &formats[p.Width()] }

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
