package conformance

import (
	"math/cmplx"

	"clblas/internal/spec"
)

// An operation is the mathematics that several families share.
type operation struct {
	// claims says what must hold for one member of the batch after the call.
	claims func(s *state) []claim
	// verify judges an operation that is not a sum of products.
	verify func(s *state) error
	// makeData stores the inputs of one member, if they take more than a distribution.
	makeData func(s *state)
	solves   bool
}

var (
	swapOp = operation{claims: func(s *state) []claim {
		return []claim{s.equals("X", s.before("Y")), s.equals("Y", s.before("X"))}
	}}
	copyOp = operation{claims: func(s *state) []claim {
		return []claim{s.equals("Y", s.before("X"))}
	}}
	scalOp = operation{claims: func(s *state) []claim {
		return s.becomes("X", scaled(s.Alpha, s.before("X")))
	}}
	axpyOp = operation{claims: func(s *state) []claim {
		return s.updates("Y", scaled(s.Alpha, s.before("X")))
	}}
	dotOp = operation{claims: func(s *state) []claim {
		return s.becomes("R", product(1, s.before("X").op(s.adjoint()), s.before("Y")))
	}}

	gemvOp = operation{claims: func(s *state) []claim {
		return s.updates("Y", product(s.Alpha, s.before("A").op(s.TransA), s.before("X")))
	}}
	trmvOp = operation{claims: triangularProduct("X")}
	trsvOp = operation{claims: triangularSolve("X"), solves: true}
	gerOp  = operation{claims: func(s *state) []claim {
		return s.updates("A", s.outerProducts("X", "Y", spec.NoTrans)...)
	}}

	gemmOp = operation{claims: func(s *state) []claim {
		return s.updates("C", product(s.Alpha, s.before("A").op(s.TransA), s.before("B").op(s.TransB)))
	}}
	symmOp = operation{claims: func(s *state) []claim {
		return s.updates("C", s.sided(s.Alpha, s.before("A"), s.before("B")))
	}}
	syrkOp = operation{claims: func(s *state) []claim {
		return s.updates("C", s.outerProducts("A", "B", s.TransA)...)
	}}
	trmmOp = operation{claims: triangularProduct("B")}
	trsmOp = operation{claims: triangularSolve("B"), solves: true}
)

// adjoint is the transposition that the family applies to the second factor of an outer product.
func (c *testCase) adjoint() spec.Transpose {
	return choose(c.Conjugates || c.Structure() == spec.Hermitian, spec.ConjTrans, spec.Trans)
}

// sided multiplies b by a, from the side that the case names.
func (c *testCase) sided(factor complex128, a, b view) term {
	if c.Right {
		a, b = b, a
	}
	return product(factor, a, b)
}

// outerProducts returns αxyᴴ, with its adjoint if the sum must be symmetric. Without y it is αxxᴴ.
func (s *state) outerProducts(first, second string, t spec.Transpose) []term {
	x := s.before(first).op(t)
	if !s.Takes(second) {
		return []term{product(s.Alpha, x, x.op(s.adjoint()))}
	}
	y := s.before(second).op(t)
	terms := []term{product(s.Alpha, x, y.op(s.adjoint()))}
	if s.Structure() != spec.General {
		factor := choose(s.Structure() == spec.Hermitian, cmplx.Conj(s.Alpha), s.Alpha)
		terms = append(terms, product(factor, y, x.op(s.adjoint())))
	}
	return terms
}

func triangularProduct(name string) func(*state) []claim {
	return func(s *state) []claim {
		return s.becomes(name, s.sided(s.Alpha, s.before("A").op(s.TransA), s.before(name)))
	}
}

// triangularSolve judges the backward error: the solution times A must give αB again, to within
// the rounding of that product, however ill-conditioned A is.
func triangularSolve(name string) func(*state) []claim {
	return func(s *state) []claim {
		if s.Alpha == 0 {
			return s.becomes(name)
		}
		a := s.before("A").op(s.TransA)
		c := s.claim(name, s.sided(1, a, s.after(name)))
		c.subject = "alpha*" + name + ", against A times the solution,"
		c.observed = s.before(name).mapped(func(v complex128) complex128 { return times(s.Alpha, v) })
		c.roundings += divisionRoundings
		if s.dataKind() == oneInfinity {
			c.exempt = spoiled(s.operand(name).planted, s.Right, (a.ku == 0) != s.Right)
		}
		return []claim{c}
	}
}

// divisionRoundings covers OpenCL's 2.5 ulp division, and the several steps of a complex one.
const divisionRoundings = 8

// spoiled says which unknowns depend on the right-hand side's element at.
func spoiled(at [2]int, right, forward bool) func(i, j int) bool {
	return func(i, j int) bool {
		steps, across := i-at[0], j-at[1]
		if right {
			steps, across = across, steps
		}
		return across == 0 && choose(forward, steps, -steps) >= 0
	}
}
