package conformance

import "math/cmplx"

// An operation is the mathematics that several families share.
type operation struct {
	level int
	// shapes lists the operands in the order in which the library checks them.
	shapes func(c *testCase) []shape
	// claims says what must hold for one member of the batch after the call.
	claims func(s *state) []claim
	// verify judges an operation that is not a sum of products.
	verify func(s *state) error
	solves bool
}

var (
	swapOp = operation{level: 1, shapes: twoVectors(target, target), claims: func(s *state) []claim {
		return []claim{s.equals("X", s.before("Y")), s.equals("Y", s.before("X"))}
	}}
	copyOp = operation{level: 1, shapes: twoVectors(source, result), claims: func(s *state) []claim {
		return []claim{s.equals("Y", s.before("X"))}
	}}
	scalOp = operation{
		level:  1,
		shapes: func(c *testCase) []shape { return []shape{c.vector("X", inPlace, c.n)} },
		claims: func(s *state) []claim { return s.becomes("X", scaled(s.alpha, s.before("X"))) },
	}
	axpyOp = operation{level: 1, shapes: twoVectors(source, target), claims: func(s *state) []claim {
		return s.updates("Y", scaled(s.alpha, s.before("X")))
	}}
	dotOp = operation{level: 1, shapes: dotShapes, claims: func(s *state) []claim {
		return s.becomes("R", product(1, s.before("X").op(s.adjoint()), s.before("Y")))
	}}

	gemvOp = operation{level: 2, shapes: gemvShapes, claims: func(s *state) []claim {
		return s.updates("Y", product(s.alpha, s.before("A").op(s.transA), s.before("X")))
	}}
	trmvOp = operation{level: 2, shapes: trmvShapes, claims: triangularProduct("X")}
	trsvOp = operation{level: 2, shapes: trmvShapes, claims: triangularSolve("X"), solves: true}
	gerOp  = operation{level: 2, shapes: gerShapes, claims: func(s *state) []claim {
		return s.updates("A", s.outerProducts("X", "Y", noTrans)...)
	}}

	gemmOp = operation{level: 3, shapes: gemmShapes, claims: func(s *state) []claim {
		return s.updates("C", product(s.alpha, s.before("A").op(s.transA), s.before("B").op(s.transB)))
	}}
	symmOp = operation{level: 3, shapes: symmShapes, claims: func(s *state) []claim {
		return s.updates("C", s.sided(s.alpha, s.before("A"), s.before("B")))
	}}
	syrkOp = operation{level: 3, shapes: syrkShapes, claims: func(s *state) []claim {
		return s.updates("C", s.outerProducts("A", "B", s.transA)...)
	}}
	trmmOp = operation{level: 3, shapes: trmmShapes, claims: triangularProduct("B")}
	trsmOp = operation{level: 3, shapes: trmmShapes, claims: triangularSolve("B"), solves: true}
)

func (c *testCase) vector(name string, r role, n int) shape {
	return shape{name: name, role: r, elem: c.precision, form: vector, rows: n, cols: 1, kl: n}
}

func scalarShape(name string, r role, elem precision, n int) shape {
	return shape{name: name, role: r, elem: elem, form: cells, rows: n, cols: 1, kl: n}
}

// matrix describes a general matrix that is rows by cols after the transposition t.
func (c *testCase) matrix(name string, r role, rows, cols int, t transpose) shape {
	if t != noTrans {
		rows, cols = cols, rows
	}
	return shape{name: name, role: r, elem: c.precision, rows: rows, cols: cols, kl: rows, ku: cols, rowMajor: c.rowMajor}
}

// square describes the family's structured matrix, of order n.
func (c *testCase) square(name string, r role, n int) shape {
	s := c.matrix(name, r, n, n, noTrans)
	s.form, s.structure, s.unit = c.form, c.structure, c.unit
	width := choose(c.form == band, c.k, n)
	s.kl, s.ku = choose(c.lower, width, 0), choose(c.lower, 0, width)
	return s
}

// levelTwoMatrix describes A as it is stored, before any transposition.
func (c *testCase) levelTwoMatrix(r role) shape {
	if c.structure != general {
		return c.square("A", r, c.n)
	}
	a := c.matrix("A", r, c.m, c.n, noTrans)
	if c.form == band {
		a.form, a.kl, a.ku = band, c.kl, c.ku
	}
	return a
}

func twoVectors(x, y role) func(*testCase) []shape {
	return func(c *testCase) []shape { return []shape{c.vector("X", x, c.n), c.vector("Y", y, c.n)} }
}

func dotShapes(c *testCase) []shape {
	return append(twoVectors(source, source)(c), scalarShape("R", result, c.precision.sums(), 1))
}

func gemvShapes(c *testCase) []shape {
	a := c.levelTwoMatrix(source)
	inputs, outputs := a.cols, a.rows
	if c.transA != noTrans {
		inputs, outputs = outputs, inputs
	}
	return []shape{a, c.vector("X", source, inputs), c.vector("Y", target, outputs)}
}

func trmvShapes(c *testCase) []shape {
	return []shape{c.levelTwoMatrix(source), c.vector("X", inPlace, c.n)}
}

func gerShapes(c *testCase) []shape {
	a := c.levelTwoMatrix(target)
	shapes := []shape{a, c.vector("X", source, a.rows)}
	if c.takes("Y") {
		shapes = append(shapes, c.vector("Y", source, a.cols))
	}
	return shapes
}

func gemmShapes(c *testCase) []shape {
	return []shape{
		c.matrix("A", source, c.m, c.k, c.transA),
		c.matrix("B", source, c.k, c.n, c.transB),
		c.matrix("C", target, c.m, c.n, noTrans),
	}
}

func symmShapes(c *testCase) []shape {
	return []shape{
		c.square("A", source, choose(c.right, c.n, c.m)),
		c.matrix("B", source, c.m, c.n, noTrans),
		c.matrix("C", target, c.m, c.n, noTrans),
	}
}

func syrkShapes(c *testCase) []shape {
	shapes := []shape{c.matrix("A", source, c.n, c.k, c.transA)}
	if c.takes("B") {
		shapes = append(shapes, c.matrix("B", source, c.n, c.k, c.transA))
	}
	return append(shapes, c.square("C", target, c.n))
}

func trmmShapes(c *testCase) []shape {
	return []shape{c.square("A", source, choose(c.right, c.n, c.m)), c.matrix("B", inPlace, c.m, c.n, noTrans)}
}

// adjoint is the transposition that the family applies to the second factor of an outer product.
func (c *testCase) adjoint() transpose {
	return choose(c.conjugate || c.structure == hermitian, conjTrans, trans)
}

// sided multiplies b by a, from the side that the case names.
func (c *testCase) sided(factor complex128, a, b view) term {
	if c.right {
		a, b = b, a
	}
	return product(factor, a, b)
}

// outerProducts returns αxyᴴ, with its adjoint if the sum must be symmetric. Without y it is αxxᴴ.
func (s *state) outerProducts(first, second string, t transpose) []term {
	x := s.before(first).op(t)
	if !s.takes(second) {
		return []term{product(s.alpha, x, x.op(s.adjoint()))}
	}
	y := s.before(second).op(t)
	terms := []term{product(s.alpha, x, y.op(s.adjoint()))}
	if s.structure != general {
		factor := choose(s.structure == hermitian, cmplx.Conj(s.alpha), s.alpha)
		terms = append(terms, product(factor, y, x.op(s.adjoint())))
	}
	return terms
}

func triangularProduct(name string) func(*state) []claim {
	return func(s *state) []claim {
		return s.becomes(name, s.sided(s.alpha, s.before("A").op(s.transA), s.before(name)))
	}
}

// triangularSolve judges the backward error: the solution times A must give αB again, to within
// the rounding of that product, however ill-conditioned A is.
func triangularSolve(name string) func(*state) []claim {
	return func(s *state) []claim {
		if s.alpha == 0 {
			return s.becomes(name)
		}
		a := s.before("A").op(s.transA)
		c := s.claim(name, s.sided(1, a, s.after(name)))
		c.subject = "alpha*" + name + ", against A times the solution,"
		c.observed = s.before(name).mapped(func(v complex128) complex128 { return times(s.alpha, v) })
		c.roundings += divisionRoundings
		if s.dataKind() == oneInfinity {
			c.exempt = spoiled(s.operand(name).planted, s.right, (a.ku == 0) != s.right)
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
