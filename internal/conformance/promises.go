package conformance

import (
	"math"

	"clblas/internal/spec"
)

// promises draws the cases for what the library promises beyond an error bound on ordinary data.
func (s *sampler) promises() {
	switch s.operation {
	case &nrm2Op:
		s.extremeNorms()
	case &iamaxOp, &iaminOp:
		s.maxima()
	case &axpyQuotientOp, &scalQuotientOp:
		s.extremeQuotients()
	case &geamOp, &hadamardOp, &dgmmOp:
		s.inPlace()
	case &convertOp:
		s.extremeConversions()
	case &rotgOp:
		s.extremeRotations()
	case &rotmgOp:
		s.modifiedRotations()
	case &trmvOp, &trmmOp:
		s.infiniteRightHandSides()
	case &trsvOp, &trsmOp:
		s.infiniteRightHandSides()
		s.hardSolves()
	case &gemmOp:
		s.exactProducts()
	}
}

func (s *sampler) drawData(kind dataKind, m, n, k int) *testCase {
	c := s.draw(m, n, k)
	c.data = kind
	if kind.exact() {
		s.setScalars(c, choose[complex128](kind == identity, 1, -1+1i), choose[complex128](kind == identity, 0, 2-1i))
	}
	return c
}

// extremeNorms moves data through the whole range of exponents, across any thresholds between the
// scales of a sum of squares.
func (s *sampler) extremeNorms() {
	top := formatOf(s.Precision).top
	add := func(kind dataKind, n, exponent int) {
		c := s.drawData(kind, 0, n, 0)
		c.exponents = [3]int{exponent, exponent}
		s.add(c, deal(s, "norm", tight, shifted))
	}
	for _, exponent := range []int{top - 8, top / 2, top * 7 / 16, -top / 2, -top * 7 / 16, -top + 8, -top - 12} {
		add(uniform, 3, exponent)
		add(uniform, 9001, exponent)
	}
	add(uniform, 1, top-1)
	for exponent := -top + 8; exponent < top-30; exponent += top / 16 {
		add(wide, deal(s, "wide", 40, 5000), exponent)
	}
	for _, kind := range []dataKind{zeros, oneInfinity, oneNaN} {
		add(kind, 5, 0)
		add(kind, 9001, 0)
	}
}

func (s *sampler) maxima() {
	for _, n := range []int{1, 4, 64, 64, 64, 1000, 70001} {
		s.add(s.drawData(ties, 0, n, 0), shifted)
	}
	for _, kind := range []dataKind{zeros, oneInfinity, oneNaN} {
		for _, n := range []int{1, 2, 2, 300, 20000} {
			s.add(s.drawData(kind, 0, n, 0), tight)
		}
	}
}

func (s *sampler) addValues(values ...complex128) {
	c := s.draw(0, 0, 0)
	c.values = mapSlice(values, s.Precision.Round)
	s.add(c, deal(s, "values", scattered, shared))
}

// extremeRotations tries zeros, ties, and numbers whose squares cannot be represented.
func (s *sampler) extremeRotations() {
	for _, pair := range [][2]complex128{{0, 0}, {0, -2 + 1i}, {-3 + 1i, 0}, {2, 2}, {2, -2}, {-2, 2}, {3, 4}, {-4, 3}} {
		s.addValues(pair[0], pair[1])
	}
	top := formatOf(s.Precision).top
	high, low, far := top-2, -top+4, top*3/4
	for _, e := range [][2]int{
		{high, high}, {low, low}, {far, far}, {-far, -far}, {top / 2, top / 2}, {-top / 2, -top / 2}, {low - 14, low - 14},
		{far, 0}, {0, far}, {-far, 0}, {0, -far}, {high, high - far}, {high - far, high}, {low, low + far}, {low + far, low},
	} {
		s.addValues(shift(s.scalar(), e[0]), shift(s.scalar(), e[1]))
	}
}

// modifiedRotations reaches every flag, and weights that need one rescaling or many.
func (s *sampler) modifiedRotations() {
	for _, in := range [][4]complex128{
		{-1, 2, 3, 4}, {2, 0, 3, 4}, {2, 3, 4, 0}, {0, 3, 4, 5}, {2, 3, 0, 5}, {4, -1, 3, 1}, {1, -4, 1, 3}, {2, 2, 3, 3},
	} {
		s.addValues(in[:]...)
	}
	far := formatOf(s.Precision).top*3/4 + 6 // no multiple of 24, where rounding would decide on a rescaling
	for _, e := range [][2]int{{30, 0}, {0, 30}, {-30, 0}, {0, -30}, {30, -30}, {far, far}, {-far, -far}, {far, 0}, {0, -far}} {
		for _, xy := range [][2]complex128{{1.25, -0.5}, {-0.375, 1.5}} {
			s.addValues(complex(math.Ldexp(1.1, e[0]), 0), complex(math.Ldexp(1.3, e[1]), 0), xy[0], xy[1])
		}
	}
}

// infiniteRightHandSides shows a routine that multiplies by the zero triangle, where 0·Inf is NaN.
func (s *sampler) infiniteRightHandSides() {
	for _, n := range []int{5, 20, 33, 40, 70, 100, 150, 300} {
		c := s.drawData(oneInfinity, n, n, deal(s, "infinite band", 3, 40))
		if s.Level == 3 {
			c.M, c.N = choose(c.Right, 19, n), choose(c.Right, n, 19)
		}
		s.add(c, deal(s, "infinite", tight, scattered))
	}
}

// hardSolves tries ill-conditioned triangles, and diagonals whose squared moduli overflow or underflow.
func (s *sampler) hardSolves() {
	for _, n := range []int{31, 32, 50, 64, 65, 100} {
		c := s.drawData(illPosed, n, n, n)
		s.setScalars(c, 1, 1)
		s.add(c, deal(s, "ill", tight, shifted))
	}
	top := formatOf(s.Precision).top
	add := func(n, exponent int) {
		c := s.draw(n, n, 3)
		c.Unit, c.exponents = false, [3]int{exponent, exponent}
		s.setScalars(c, 1, 1)
		s.add(c, shifted)
	}
	for _, n := range []int{2, 40} {
		add(n, top*3/4)
		add(n, -top*3/4)
	}
	if s.Precision.IsComplex() { // one division, at the very ends of the range
		add(1, top)
		add(1, -top+3)
		add(1, -top-8)
	}
}

// exactProducts tries data that any correct order of summation gets exactly, and Inf and NaN.
func (s *sampler) exactProducts() {
	s.add(s.drawData(specials, 33, 20, 40), shifted)
	if s.Precision != spec.Half {
		s.add(s.drawData(integers, 33, 20, 300), shifted)
		s.add(s.drawData(identity, 40, 33, 40), shifted)
	}
}

// knownFaults has the inputs on which an OpenCL BLAS library has gone wrong.
func (s *sampler) knownFaults() {
	gemm := func(a, b spec.Transpose, m, n, k int, how arrangement) *testCase {
		c := s.draw(m, n, k)
		c.RowMajor, c.TransA, c.TransB = false, a, b
		return s.add(c, how)
	}
	switch s.Title() {
	case "Sgemm":
		for _, n := range []int{7, 11, 15} {
			gemm(spec.Trans, spec.NoTrans, 1, n, 1, tight)
			gemm(spec.NoTrans, spec.Trans, 1, n, 1, tight)
		}
		for _, n := range []int{63, 128, 256} {
			gemm(spec.ConjTrans, spec.ConjTrans, n, n, n, tight)
		}
		gemm(spec.Trans, spec.NoTrans, 4, 3, 16, tight)
		gemm(spec.NoTrans, spec.NoTrans, 48, 48, 7, tight)
		gemm(spec.NoTrans, spec.Trans, 48, 48, 7, tight)
		gemm(spec.Trans, spec.NoTrans, 33, 33, 16, aligned).Beta = 0
	case "Cgemm", "Zgemm":
		gemm(spec.NoTrans, spec.NoTrans, 3, 3, 3, tight).Beta = 0
		gemm(spec.Trans, spec.Trans, 10, 10, 5, tight)
		gemm(spec.ConjTrans, spec.ConjTrans, 10, 10, 5, tight)
	case "Dgbmv": // so little work in each row that one item would take more rows than it has room for
		c := s.draw(5000, 4097, 0)
		c.RowMajor, c.TransA, c.KL, c.KU = false, spec.Trans, 0, 5
		s.add(c, tight)
	case "Ssyr2", "Dsyr2", "Cher2", "Zher2":
		s.add(s.draw(0, 5, 0), tight).Positions[2].Inc = 2
	}
}
