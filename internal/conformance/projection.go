package conformance

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// A column is a matrix times a vector of signs, with a bound on the 2-norm of each of the matrix's rows.
type column struct {
	values []complex128
	norms  []float64
}

func newColumn(n int) column { return column{make([]complex128, n), make([]float64, n)} }

func project(v view, signs []float64) column {
	p := newColumn(v.rows)
	v.each(func(i, j int, value complex128) {
		p.values[i] += complex(real(value)*signs[j], imag(value)*signs[j])
		p.norms[i] += magnitude(value) * magnitude(value)
	})
	for i, squares := range p.norms {
		p.norms[i] = math.Sqrt(squares)
	}
	return p
}

func (p column) addTerm(t *term, signs []float64) {
	add := func(i int, value complex128, norm float64) {
		p.values[i] += t.factor * value
		p.norms[i] += magnitude(t.factor) * norm
	}
	if t.b == nil {
		a := project(t.a, signs)
		for i := range a.values {
			add(i, a.values[i], a.norms[i])
		}
		return
	}
	b := project(*t.b, signs)
	t.a.each(func(i, k int, value complex128) { add(i, value*b.values[k], magnitude(value)*b.norms[k]) })
}

// rowBound is the 2-norm of the errors allowed in a row of n elements, given the row's own norms.
// Underflow is allowed to each element alike, so its part grows as √n.
func (c *claim) rowBound(value, terms float64, n int) float64 {
	return c.bound(value, terms) + (math.Sqrt(float64(n))-1)*c.bound(0, 0)
}

// compareProjection multiplies both sides by a vector of random signs. That costs one pass over
// each matrix, and still shows a single wrong element anywhere.
func (c *claim) compareProjection(rng *rand.Rand) error {
	signs := make([]float64, c.observed.cols)
	for j := range signs {
		signs[j] = choose(rng.IntN(2) == 0, 1.0, -1.0)
	}
	got, want := project(c.observed, signs), newColumn(c.observed.rows)
	for i := range c.terms {
		want.addTerm(&c.terms[i], signs)
	}
	// Errors with random signs add up like their 2-norm, and can never exceed √n times that.
	spread := min(4, math.Sqrt(float64(len(signs))))
	for i := range got.values {
		bound := spread * c.rowBound(got.norms[i], want.norms[i], len(signs))
		if !finite(got.values[i]) || !c.agree(got.values[i], want.values[i], bound) {
			if err := c.compare([]window{{interval{i, i + 1}, interval{0, len(signs)}}}, &accuracy{}); err != nil {
				return err
			}
			return fmt.Errorf("%s has row %d with a signed sum of %v, want %v within %.3g",
				c.subject, i, got.values[i], want.values[i], bound)
		}
	}
	return nil
}
