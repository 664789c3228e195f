package conformance

import "clblas/internal/spec"

// These judge the routines that clBLAS lacked, which take each element on its own or add them up.
var (
	sumOp = operation{claims: func(s *state) []claim {
		x := s.before("X")
		ones := view{rows: 1, cols: x.rows, ku: x.rows, at: func(_, _ int) complex128 { return 1 }}
		return s.becomes("R", product(1, ones, x))
	}}
	axpyQuotientOp = operation{claims: func(s *state) []claim {
		return s.afterDivision(s.updates("Y", scaled(s.quotient(), s.before("X"))))
	}}
	scalQuotientOp = operation{claims: func(s *state) []claim {
		return s.afterDivision(s.becomes("X", scaled(s.quotient(), s.before("X"))))
	}}
	geamOp = operation{claims: func(s *state) []claim {
		a, b := s.before("A").op(s.TransA), s.before("B").op(s.TransB)
		if s.Alpha == 1 && s.Beta == 0 {
			return []claim{s.equals("C", a)}
		}
		return s.becomes("C", scaled(s.Alpha, a), scaled(s.Beta, b))
	}}
	hadamardOp = operation{claims: func(s *state) []claim {
		return s.updates("C", scaled(s.Alpha, s.before("A").times(s.before("B").at)))
	}}
	dgmmOp = operation{claims: func(s *state) []claim {
		x := s.before("X")
		return s.becomes("C", scaled(1, s.before("A").times(func(i, j int) complex128 { return x.at(choose(s.Right, j, i), 0) })))
	}}
	convertOp = operation{claims: func(s *state) []claim {
		a, b := s.operand("A"), s.operand("B")
		return []claim{s.equals("B", a.view(a.before, s.member, 0).mapped(b.Elem.Round))}
	}}
)

// times multiplies element by element.
func (v view) times(factor func(i, j int) complex128) view {
	return view{v.rows, v.cols, v.kl, v.ku, func(i, j int) complex128 { return times(v.at(i, j), factor(i, j)) }}
}

// quotient returns alpha times the numerator over the denominator, which is 0 if either of the first two is.
func (s *state) quotient() complex128 {
	numerator := s.before("Num").at(0, 0)
	if s.Alpha == 0 || numerator == 0 {
		return 0
	}
	return s.Alpha * (numerator / s.before("Den").at(0, 0))
}

func (s *state) afterDivision(claims []claim) []claim {
	claims[0].roundings += divisionRoundings
	return claims
}

// extremeQuotients tries 0 over 0, and scalars whose squares or reciprocals cannot be represented.
func (s *sampler) extremeQuotients() {
	top := formatOf(s.Precision.Sums()).top
	for _, values := range [][]complex128{
		{0, 0}, {0, s.scalar()},
		{shift(s.scalar(), top-2), shift(s.scalar(), top-2)}, {shift(s.scalar(), 4-top), shift(s.scalar(), 4-top)},
	} {
		c := s.draw(0, 70, 0)
		c.values = values
		s.add(c, tight).Positions[0].Inc = 2
	}
}

// inPlace makes C the same matrix as each input in turn. The other input may still be transposed.
func (s *sampler) inPlace() {
	for _, size := range [][2]int{{5, 7}, {130, 67}, {64, 128}, {1, 40}} {
		for input, name := range s.Names(spec.Operand)[:choose(s.Takes("B"), 2, 1)] {
			c := s.draw(size[0], size[1], 0)
			*c.Transpose("trans" + name) = spec.NoTrans
			s.add(c, deal(s, "in place", tight, aligned, shifted))
			c.Positions[choose(s.Takes("B"), 2, 1)] = c.Positions[input]
		}
	}
}

// extremeConversions moves data across the ends of the range of a half and of a float, as far as A can hold it.
func (s *sampler) extremeConversions() {
	for _, exponent := range []int{-160, -135, -25, 0, 120} {
		for _, a := range []arrangement{tight, shifted} {
			c := s.drawData(wide, 100, 90, 0)
			c.exponents[0] = exponent
			s.add(c, a)
		}
	}
}
