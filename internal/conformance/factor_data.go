package conformance

import (
	"math"
	"math/cmplx"

	"clblas/internal/spec"
)

// These make the inputs of the factorizations, for one member of a batch. With illPosed the singular
// values fall evenly in their logarithms to 10 units of roundoff, as in LAPACK's tests.
const (
	barelyRegular dataKind = "condition-1/u" // They fall to one unit.
	singular      dataKind = "singular"      // One column is zero, and if the matrix is Hermitian its row too.
	lowRank       dataKind = "low-rank"      // So are all that follow it.
	indefinite    dataKind = "indefinite"    // One element of the diagonal is negative.
)

// spoils says whether the member has the fault that the data is named for. In a batch, every other has.
func (s *state) spoils() bool { return s.broken > 0 && (s.Batch-s.member)%2 == 1 }

// breakdown returns the column, from 1, at which the member's factorization must break down, or 0.
func (s *state) breakdown() int { return choose(s.spoils(), s.broken, 0) }

// put stores the elements of an operand that the routine may refer to.
func (s *state) put(name string, d dense) {
	if o := s.operand(name); s.member == 0 || o.Stride != 0 {
		o.EachStored(func(i, j int) { o.set(s.member, i, j, d.at(i, j)) })
	}
}

func (s *state) randomNumber(_, _ int) complex128 {
	return complex(signed(s.rng), choose(s.Precision.IsComplex(), signed(s.rng), 0))
}

func (s *state) putRandom(name string) {
	o := s.operand(name)
	s.put(name, newDense(o.Rows, o.Cols, s.randomNumber).shifted(s.scale))
}

func (s *state) isGraded() bool { return s.dataKind() == illPosed || s.dataKind() == barelyRegular }

// grade returns singular value i of n, which is 1 unless the data is ill-conditioned.
func (s *state) grade(i, n int) complex128 {
	if !s.isGraded() {
		return 1
	}
	least := formatOf(s.Precision).roundoff * choose(s.dataKind() == illPosed, 10.0, 1.0)
	return complex(math.Pow(least, float64(i)/float64(max(1, n-1))), 0)
}

// randomReflectors makes k reflectors of order n. Now and then one is the identity.
func (s *state) randomReflectors(n, k int) reflectors {
	q := reflectors{vectors: newDense(n, k, s.randomNumber).unitLower(k)}
	for j := range k {
		squares := 0.0
		for i := j; i < n; i++ {
			squares += real(q.vectors.at(i, j) * cmplx.Conj(q.vectors.at(i, j)))
		}
		turn := choose(s.Precision.IsComplex(), cmplx.Rect(1, math.Pi*(1+signed(s.rng)/2)), -1) // Any of modulus 1 makes it unitary.
		q.tau = append(q.tau, choose(j > 0 && s.rng.IntN(16) == 0, 0, (1-turn)/complex(squares, 0)))
	}
	return q
}

// graded returns U Σ Vᴴ for random unitary matrices, with V = U if it is to be Hermitian.
func (s *state) graded(m, n int, hermitian bool) dense {
	k := min(m, n)
	u, v := s.randomReflectors(m, k), s.randomReflectors(n, k)
	sigma := newDense(n, m, func(i, j int) complex128 { return choose(i == j, s.grade(i, k), 0) })
	return u.times(choose(hermitian, u, v).times(sigma, false).adjoint(), false)
}

// spoil gives the member its fault, if it is to have one.
func (s *state) spoil(a dense, hermitian bool) dense {
	if !s.spoils() {
		return a
	}
	at, kind := s.broken-1, s.dataKind()
	return a.mapped(func(i, j int, v complex128) complex128 {
		switch {
		case kind == singular && (j == at || hermitian && i == at), kind == lowRank && (j >= at || hermitian && i >= at):
			return 0
		case kind == indefinite && i == at && j == at:
			return -v
		case kind == oneNaN && i == at && j == at:
			return cmplx.NaN()
		}
		return v
	})
}

func (s *state) makeDefinite() {
	a, lift := newDense(s.N, s.N, s.randomNumber), 3+2*math.Sqrt(float64(s.N)) // It outweighs every eigenvalue of the rest.
	if s.isGraded() {
		a, lift = s.graded(s.N, s.N, true), 0
	}
	a = a.mapped(func(i, j int, v complex128) complex128 {
		return choose(i == j, complex(real(v)+lift, math.NaN()), v) // This imaginary part must be ignored.
	})
	s.put("A", s.spoil(a, true).shifted(s.scale))
}

func (s *state) makeGeneral() {
	a := newDense(s.M, s.N, s.randomNumber)
	if s.isGraded() {
		a = s.graded(s.M, s.N, false)
	}
	s.put("A", s.spoil(a, false).shifted(s.scale))
	if s.Takes("B") {
		s.putRandom("B")
	}
}

// triangles returns a square matrix whose lower and upper triangles are both well conditioned.
func (s *state) triangles() dense {
	small := complex(1/math.Sqrt(float64(s.N)), 0)
	return newDense(s.N, s.N, func(i, j int) complex128 {
		v := s.randomNumber(i, j)
		return choose(i == j, 1+v/4, small*v)
	})
}

func (s *state) makeCholeskyFactor() {
	l := s.triangles().mapped(func(i, j int, v complex128) complex128 {
		return choose(i == j, complex(real(v), 0), v) * cmplx.Sqrt(s.grade(j, s.N))
	}).shifted(s.scale / 2)
	s.put("A", choose(s.Lower, l, l.adjoint()))
	s.putRandom("B")
}

func (s *state) makeLUFactors() {
	s.put("A", s.triangles().mapped(func(i, j int, v complex128) complex128 {
		return choose(i > j, v, shift(v*s.grade(i, s.N), s.scale))
	}))
	s.put("Pivots", newDense(s.N, 1, func(i, _ int) complex128 { return complex(float64(1+i+s.rng.IntN(s.N-i)), 0) }))
	s.putRandom("B")
}

// makeReflectors leaves NaN in the rest of A, which must not matter.
func (s *state) makeReflectors() {
	a := s.operand("A")
	q := s.randomReflectors(a.Rows, s.K)
	s.put("A", newDense(a.Rows, a.Cols, func(i, j int) complex128 {
		if i <= j || j >= s.K {
			return cmplx.NaN()
		}
		return q.vectors.at(i, j)
	}))
	s.put("Tau", dense{s.K, 1, q.tau})
	if a.Role == spec.Source {
		s.putRandom("C")
	}
}
