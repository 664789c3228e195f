package conformance

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

var (
	nrm2Op = operation{verify: func(s *state) error {
		x := s.walked()
		return s.near("R", 0, complex(gonum.Implementation{}.Dznrm2(len(x), x, 1), 0), s.roundings(len(x))+divisionRoundings)
	}}
	asumOp = operation{verify: func(s *state) error {
		x := s.walked()
		roundings := choose(s.dataKind().exact(), 0, s.roundings(len(x)))
		return s.near("R", 0, complex(gonum.Implementation{}.Dzasum(len(x), x, 1), 0), roundings)
	}}
	iamaxOp = operation{verify: verifyIndex(1)}
	iaminOp = operation{verify: verifyIndex(-1)}
)

// walked returns the elements that a norm covers. With a negative increment only nrm2 has any.
func (s *state) walked() []complex128 {
	if s.operand("X").Inc < 0 && s.Name != "nrm2" {
		return nil
	}
	v := s.before("X")
	x := make([]complex128, v.rows)
	for i := range x {
		x[i] = v.at(i, 0)
	}
	return x
}

func verifyIndex(sign float64) func(*state) error {
	return func(s *state) error { return s.checkIndex(sign) }
}

// checkIndex wants the first NaN, or else the first of equal maxima of the magnitudes times a sign.
// Each magnitude is rounded as the device must round it.
func (s *state) checkIndex(sign float64) error {
	want, largest := 0, 0.0
	for i, v := range s.walked() {
		size := sign * real(s.Precision.Round(complex(magnitude(v), 0)))
		if i == 0 || size > largest || math.IsNaN(size) && !math.IsNaN(largest) {
			want, largest = i+1, size
		}
	}
	if support := s.operand("X").support; support != nil {
		want = support[want-1] + 1
	}
	if got := int(real(s.after("R").at(0, 0))); got != want {
		return fmt.Errorf("the index is %d, want %d", got, want)
	}
	return nil
}
