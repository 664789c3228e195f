package conformance

import (
	"cmp"
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

var (
	rotOp   = operation{claims: func(s *state) []claim { return s.rotated(s.Cos, -s.Sin, s.Sin, s.Cos) }}
	rotmOp  = operation{claims: rotmClaims}
	rotgOp  = operation{verify: verifyRotg}
	rotmgOp = operation{verify: verifyRotmg}
)

// rotationRoundings covers the square root and the few divisions that make a rotation.
const rotationRoundings = 32

func (s *state) rotated(h11, h21, h12, h22 complex128) []claim {
	x, y := s.before("X"), s.before("Y")
	return []claim{s.claim("X", scaled(h11, x), scaled(h12, y)), s.claim("Y", scaled(h21, x), scaled(h22, y))}
}

// impliedEntries gives, for each flag of a modified rotation, the entries h11, h21, h12 and h22 that
// are not stored.
var impliedEntries = map[blas.Flag]map[int]complex128{
	blas.Identity:    {0: 1, 1: 0, 2: 0, 3: 1},
	blas.Rescaling:   {},
	blas.OffDiagonal: {0: 1, 3: 1},
	blas.Diagonal:    {1: -1, 2: 1},
}

func rotmClaims(s *state) []claim {
	h := [4]complex128(s.values[1:])
	for i, v := range impliedEntries[blas.Flag(real(s.values[0]))] {
		h[i] = v
	}
	return s.rotated(h[0], h[1], h[2], h[3])
}

func verifyRotg(s *state) error {
	// The rotation does not depend on the scale, so the reference works near 1.
	a, b := s.before("A").at(0, 0), s.before("B").at(0, 0)
	_, exponent := math.Frexp(max(math.Abs(real(a)), math.Abs(imag(a)), math.Abs(real(b)), math.Abs(imag(b))))
	a, b = shift(a, -exponent), shift(b, -exponent)
	near := func(name string, want complex128) error { return s.near(name, 0, want, rotationRoundings) }
	if !s.Precision.IsComplex() {
		cos, sin, r, z := gonum.Implementation{}.Drotg(real(a), real(b))
		return cmp.Or(near("C", complex(cos, 0)), near("S", complex(sin, 0)),
			near("A", shift(complex(r, 0), exponent)), near("B", complex(z, 0)))
	}
	norm := complex(math.Hypot(cmplx.Abs(a), cmplx.Abs(b)), 0)
	cos, sin, r := complex128(1), complex128(0), complex128(0)
	switch got := s.after("S").at(0, 0); {
	case s.values[0] != 0:
		phase := unitPhase(s.values[0])
		cos, sin, r = complex(cmplx.Abs(a), 0)/norm, phase*cmplx.Conj(b)/norm, phase*norm
	case got == 1: // netlib's choice for a = 0 up to version 3.9
		cos, sin, r = 0, 1, b
	case b != 0: // and its choice since
		cos, sin, r = 0, cmplx.Conj(b)/norm, norm
	}
	return cmp.Or(near("C", cos), near("S", sin), near("A", shift(r, exponent)), s.kept("B", 0))
}

func unitPhase(v complex128) complex128 {
	_, exponent := math.Frexp(max(math.Abs(real(v)), math.Abs(imag(v))))
	v = shift(v, -exponent)
	return v / complex(cmplx.Abs(v), 0)
}

func verifyRotmg(s *state) error {
	in := mapSlice(s.values, func(v complex128) float64 { return real(v) })
	p, d1, d2, x1 := gonum.Implementation{}.Drotmg(in[0], in[1], in[2], in[3])
	if in[0] == 0 && p.Flag == blas.Diagonal {
		p.H[3] = in[2] / in[3] // as netlib has it; with no weight on x1, gonum leaves 0
	}
	near := func(name string, index int, want float64) error {
		return s.near(name, index, complex(want, 0), rotationRoundings)
	}
	errs := []error{near("Param", 0, float64(p.Flag)), near("D1", 0, d1), near("D2", 0, d2), near("X1", 0, x1)}
	for i, h := range p.H {
		if _, implied := impliedEntries[p.Flag][i]; implied {
			errs = append(errs, s.kept("Param", 1+i))
		} else {
			errs = append(errs, near("Param", 1+i, h))
		}
	}
	return cmp.Or(errs...)
}

// modifiedRotation draws rotm's parameters, with NaN in the entries that the flag implies.
func (s *sampler) modifiedRotation(number func() complex128) []complex128 {
	flag := deal(s, "flag", blas.Identity, blas.Rescaling, blas.OffDiagonal, blas.Diagonal)
	values := []complex128{complex(float64(flag), 0), number(), number(), number(), number()}
	for i := range impliedEntries[flag] {
		values[1+i] = complex(math.NaN(), 0)
	}
	return values
}
