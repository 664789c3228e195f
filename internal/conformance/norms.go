package conformance

import (
	"encoding/binary"
	"fmt"
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

var (
	nrm2Op = operation{level: 1, shapes: normShapes, verify: func(s *state) error {
		x := s.walked()
		return s.near("R", 0, complex(gonum.Implementation{}.Dznrm2(len(x), x, 1), 0), s.roundings(len(x))+divisionRoundings)
	}}
	asumOp = operation{level: 1, shapes: normShapes, verify: func(s *state) error {
		x := s.walked()
		roundings := choose(s.dataKind().exact(), 0, s.roundings(len(x)))
		return s.near("R", 0, complex(gonum.Implementation{}.Dzasum(len(x), x, 1), 0), roundings)
	}}
	iamaxOp = operation{level: 1, verify: verifyIamax, shapes: func(c *testCase) []shape {
		return []shape{c.vector("X", source, c.n), scalarShape("R", result, precS, 1)} // a cl_uint is as wide
	}}
)

func normShapes(c *testCase) []shape {
	return []shape{c.vector("X", source, c.n), scalarShape("R", result, c.precision.real(), 1)}
}

// walked returns the elements that a norm covers. With a negative increment there are none.
func (s *state) walked() []complex128 {
	if s.operand("X").inc < 0 {
		return nil
	}
	v := s.before("X")
	x := make([]complex128, v.rows)
	for i := range x {
		x[i] = v.at(i, 0)
	}
	return x
}

// verifyIamax follows netlib's loop, with each magnitude rounded as the device must round it. So
// the first of equal maxima wins, and a NaN wins only from the front.
func verifyIamax(s *state) error {
	want, largest := 0, math.NaN()
	for i, v := range s.walked() {
		if size := real(s.precision.round(complex(magnitude(v), 0))); i == 0 || size > largest {
			want, largest = i+1, size
		}
	}
	if support := s.operand("X").support; support != nil {
		want = support[want-1] + 1
	}
	r := s.operand("R")
	if got := int(binary.LittleEndian.Uint32(r.after.peek(r.byteOffset(0, 0, 0)))); got != want {
		return fmt.Errorf("the index is %d, want %d", got, want)
	}
	return nil
}
