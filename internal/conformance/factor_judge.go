package conformance

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"

	"clblas/internal/spec"
)

// The factorizations are held to the ratios of LAPACK's own tests: the 1-norm of a residual, over the
// unit roundoff times the norms that it came from, and mostly an order too.

var (
	potrfOp = operation{makeData: (*state).makeDefinite, verify: (*state).verifyCholesky}
	potrsOp = operation{makeData: (*state).makeCholeskyFactor, verify: (*state).verifyCholeskySolve, solves: true}
	getrfOp = operation{makeData: (*state).makeGeneral, verify: (*state).verifyLU}
	getrsOp = operation{makeData: (*state).makeLUFactors, verify: (*state).verifyLUSolve, solves: true}
	geqrfOp = operation{makeData: (*state).makeGeneral, verify: (*state).verifyQR}
	ormqrOp = operation{makeData: (*state).makeReflectors, verify: (*state).verifyQProduct}
	orgqrOp = operation{makeData: (*state).makeReflectors, verify: (*state).verifyQ}
	gelsOp  = operation{makeData: (*state).makeGeneral, verify: (*state).verifyLeastSquares}
)

// threshold is what a ratio must stay below.
const threshold = 30

// ratio checks the norm of a residual, given what it is measured against.
func (s *state) ratio(subject string, residual, against float64) error {
	if ratio := residual / (against * formatOf(s.Precision).roundoff); residual != 0 && !(ratio < threshold) {
		return fmt.Errorf("the ratio for %s is %.3g, want it below %d", subject, ratio, threshold)
	}
	return nil
}

// given and result return an operand before and after the call, as it is stored.
func (s *state) given(name string) dense  { return denseOf(s.before(name)) }
func (s *state) result(name string) dense { return denseOf(s.after(name)) }

func integersOf(d dense) []int {
	return mapSlice(d.values, func(v complex128) int { return int(real(v)) })
}

func (s *state) info() int { return integersOf(s.result("Info"))[0] }

func (s *state) checkInfo(want int) error {
	if s.info() != want {
		return fmt.Errorf("info is %d, want %d", int32(s.info()), want)
	}
	return nil
}

// choleskyFactor returns L, whichever triangle of A holds it or its adjoint.
func (s *state) choleskyFactor(m *image) dense {
	a := s.operand("A")
	factor := denseOf(a.stored(m, s.member, s.scale/2))
	if s.Lower {
		return factor
	}
	return factor.adjoint()
}

func (s *state) verifyCholesky() error {
	want := s.breakdown()
	if s.dataKind() == barelyRegular && s.info() <= s.N { // Rounding decides whether such a matrix is definite.
		want = s.info()
	}
	if err := s.checkInfo(want); err != nil {
		return err
	}
	n := choose(want == 0, s.N, want-1)
	a, l := s.given("A").leading(n, n).shifted(-s.scale), s.choleskyFactor(s.operand("A").after).leading(n, n)
	for i := range n {
		if pivot := l.at(i, i); imag(pivot) != 0 || !(real(pivot) > 0) {
			return fmt.Errorf("the factor has %v at (%d,%[2]d), want a positive real", pivot, i)
		}
	}
	p := probe(s.rng, n)
	return s.ratio("L L^H - A", l.times(l.adjoint().times(p)).minus(a.times(p)).norm(), float64(n)*a.norm())
}

func (s *state) verifyLU() error {
	k, pivots := min(s.M, s.N), integersOf(s.result("Pivots"))
	for i, pivot := range pivots {
		if pivot <= i || pivot > s.M {
			return fmt.Errorf("pivot %d is %d, want it from %[1]d to %[3]d", i+1, int32(pivot), s.M)
		}
	}
	if s.dataKind() == oneNaN && s.spoils() { // Nothing more is promised.
		return nil
	}
	a, factors := s.given("A").shifted(-s.scale), s.result("A")
	l, u := factors.unitLower(k), factors.upper(k).shifted(-s.scale)
	if err := s.checkZeroPivot(u); err != nil {
		return err
	}
	// Pivots are chosen by |re| + |im|, so a complex multiplier may reach √2.
	most := choose(s.Precision.IsComplex(), math.Sqrt2, 1) * (1 + divisionRoundings*formatOf(s.Precision).roundoff)
	for at, multiplier := range l.values {
		if !(cmplx.Abs(multiplier) <= most) {
			return fmt.Errorf("the factor L has %v at (%d,%d), so its pivot was not the largest", multiplier, at/k, at%k)
		}
	}
	p := probe(s.rng, s.N)
	return s.ratio("P L U - A", l.times(u.times(p)).interchange(pivots, true).minus(a.times(p)).norm(), float64(s.N)*a.norm())
}

// checkZeroPivot wants info to name the first zero on a triangle's diagonal, and that to be where the data puts it.
func (s *state) checkZeroPivot(triangle dense) error {
	first := 0
	for i := min(triangle.rows, triangle.cols); i > 0; i-- {
		first = choose(triangle.at(i-1, i-1) == 0, i, first)
	}
	byRounding := s.dataKind() == illPosed || s.dataKind() == barelyRegular
	if first != s.breakdown() && !byRounding {
		return fmt.Errorf("the first zero on the diagonal is number %d, want %d", first, s.breakdown())
	}
	return s.checkInfo(first)
}

func (s *state) verifyCholeskySolve() error {
	l := s.choleskyFactor(s.operand("A").before)
	adjoint := l.adjoint()
	return s.checkSolution(func(x dense) dense { return l.times(adjoint.times(x)) })
}

func (s *state) verifyLUSolve() error {
	factors, pivots := s.given("A"), integersOf(s.given("Pivots"))
	l, u := factors.unitLower(s.N), factors.upper(s.N).shifted(-s.scale)
	if s.TransA == spec.NoTrans {
		return s.checkSolution(func(x dense) dense { return l.times(u.times(x)).interchange(pivots, true) })
	}
	l, u = l.adjoint(), u.adjoint()
	if s.TransA == spec.Trans {
		l, u = l.conjugate(), u.conjugate()
	}
	return s.checkSolution(func(x dense) dense { return u.times(l.times(x.leading(x.rows, x.cols).interchange(pivots, false))) })
}

// checkSolution judges each column of a solve, given how to multiply by its matrix.
func (s *state) checkSolution(multiply func(dense) dense) error {
	x, norm := s.result("B"), multiply(probe(s.rng, s.N)).norm()
	residuals := multiply(x).minus(s.given("B").shifted(-s.scale)).columnNorms()
	for j, size := range x.columnNorms() {
		if err := s.ratio(fmt.Sprint("column ", j, " of A X - B"), residuals[j], norm*size); err != nil {
			return err
		}
	}
	return nil
}

// reflectorsIn returns the Q that A and tau hold, before the call or after it.
func reflectorsIn(operand func(string) dense) reflectors {
	tau := operand("Tau").values
	return reflectors{operand("A").unitLower(len(tau)), tau}
}

func (s *state) verifyQR() error {
	a, q, r := s.given("A").shifted(-s.scale), reflectorsIn(s.result), s.result("A").upper(s.M).shifted(-s.scale)
	for i := range q.tau {
		if imag(r.at(i, i)) != 0 {
			return fmt.Errorf("the factor R has %v at (%d,%[2]d), want a real", r.at(i, i), i)
		}
	}
	p, columns := probe(s.rng, s.N), probe(s.rng, s.M)
	return cmp.Or(
		s.ratio("R - Q^H A", r.times(p).minus(q.times(a.times(p), true)).norm(), float64(s.M)*a.norm()),
		s.ratio("Q^H Q - I", q.times(q.times(columns, false), true).minus(columns).norm(), float64(s.M)))
}

func (s *state) verifyQProduct() error {
	c, got, adjoint := s.given("C").shifted(-s.scale), s.result("C").shifted(-s.scale), s.TransA != spec.NoTrans
	if s.TransA == spec.Trans { // Qᵀ C is the conjugate of Qᴴ times the conjugate of C.
		c, got = c.conjugate(), got.conjugate()
	}
	if s.Right {
		c, got, adjoint = c.adjoint(), got.adjoint(), !adjoint
	}
	p := probe(s.rng, c.cols)
	want := reflectorsIn(s.given).times(c.times(p), adjoint)
	return s.ratio("the product with Q", got.times(p).minus(want).norm(), float64(c.rows)*c.norm())
}

func (s *state) verifyQ() error {
	q, p := s.result("A"), probe(s.rng, s.N)
	got, want := q.times(p), reflectorsIn(s.given).times(p.padded(s.M), false)
	return cmp.Or(
		s.ratio("Q against its reflectors", got.minus(want).norm(), float64(s.M)),
		s.ratio("Q^H Q - I", q.adjoint().times(got).minus(p).norm(), float64(s.M)))
}

// verifyLeastSquares wants A = Q R, and Qᴴ B to be R X above the rows that the call has left in B.
func (s *state) verifyLeastSquares() error {
	if s.given("A").norm() == 0 { // LAPACK takes this for no failure, and makes B zero.
		return cmp.Or(s.checkInfo(0), s.ratio("B", s.result("B").norm(), 0))
	}
	r := s.result("A").upper(s.N).shifted(-s.scale)
	if err := cmp.Or(s.verifyQR(), s.checkZeroPivot(r)); err != nil || s.info() != 0 {
		return err
	}
	b, result := s.given("B").shifted(-s.scale), s.result("B")
	x, got := result.leading(s.N, s.K), result.shifted(-s.scale)
	copy(got.values, r.times(x).values)
	residual := got.minus(reflectorsIn(s.result).times(b, true))
	return s.ratio("Q^H (A X - B)", residual.norm(), float64(s.M)*(r.norm()*x.norm()+b.norm()))
}
