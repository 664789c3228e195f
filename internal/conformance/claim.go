package conformance

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// A term is factor·a·b, or factor·a if b is nil.
type term struct {
	factor complex128
	a      view
	b      *view
}

func scaled(factor complex128, a view) term     { return term{factor, a, nil} }
func product(factor complex128, a, b view) term { return term{factor, a, &b} }

// k is the term's inner dimension: the most products in one of its elements.
func (t *term) k() int {
	if t.b == nil {
		return 1
	}
	return min(t.a.width(), t.b.transposed().width())
}

// A claim says that a matrix is a sum of terms, to within a componentwise bound: roundings units of
// roundoff times the same sum in magnitudes. Nearly all of BLAS can be put so.
type claim struct {
	subject   string
	observed  view
	terms     []term
	complex   bool
	roundings float64
	roundoff  float64
	storage   float64             // the relative error of storing a sum in a narrower type
	underflow float64             // the absolute error of one rounding near zero
	exempt    func(i, j int) bool // elements of which nothing is claimed; may be nil
}

// k is the most products in one element of the sum.
func (c *claim) k() (k int) {
	for i := range c.terms {
		k += c.terms[i].k()
	}
	return k
}

// work counts the multiplications in the whole claim.
func (c *claim) work() float64 {
	return float64(c.observed.rows) * float64(c.observed.cols) * float64(max(1, c.k()))
}

// bound is the error allowed in a value whose terms have the given total magnitude.
func (c *claim) bound(value, terms float64) float64 {
	return c.roundings*(c.roundoff*terms+c.underflow) + c.storage*value
}

// A window is a rectangle of elements.
type window struct{ rows, cols interval }

// tiles covers the claim with windows.
func (c *claim) tiles() []window {
	const side = 64
	var windows []window
	for rows := range (interval{0, c.observed.rows}).pieces(side) {
		for cols := range (interval{0, c.observed.cols}).pieces(side) {
			windows = append(windows, window{rows, cols})
		}
	}
	return windows
}

// samples returns the four corners, where edge tiles go wrong, and windows drawn at random.
func (c *claim) samples(rng *rand.Rand, work float64) []window {
	k := float64(max(1, c.k()))
	side := 32
	for side > 2 && float64(min(side, c.observed.rows)*min(side, c.observed.cols))*k > work/8 {
		side /= 2
	}
	height, width := min(side, c.observed.rows), min(side, c.observed.cols)
	lastRow, lastCol := c.observed.rows-height, c.observed.cols-width
	at := func(i, j int) window { return window{interval{i, i + height}, interval{j, j + width}} }
	windows := []window{at(0, 0), at(lastRow, lastCol), at(lastRow, 0), at(0, lastCol)}
	const gatherCost = 10 // an element costs about as much to fetch as ten to multiply
	for len(windows) < min(48, int(work/k)/(height*width+gatherCost*(height+width))) {
		windows = append(windows, at(rng.IntN(lastRow+1), rng.IntN(lastCol+1)))
	}
	return windows
}

// A block is a dense row-major matrix, with a magnitude for each element.
type block struct {
	window
	values     []complex128
	magnitudes []float64
}

func newBlock(w window) *block {
	size := w.rows.len() * w.cols.len()
	return &block{w, make([]complex128, size), make([]float64, size)}
}

func (b *block) index(i, j int) int { return (i-b.rows.from)*b.cols.len() + j - b.cols.from }

// gather makes a window of a view dense, and says whether all of it is finite.
func gather(v view, w window) (*block, bool) {
	b, allFinite := newBlock(w), true
	v.eachIn(w.rows, w.cols, func(i, j int, value complex128) {
		at := b.index(i, j)
		b.values[at], b.magnitudes[at] = value, magnitude(value)
		allFinite = allFinite && finite(value)
	})
	return b, allFinite
}

func (b *block) add(i, j int, value complex128) {
	at := b.index(i, j)
	b.values[at] += value
	b.magnitudes[at] += magnitude(value)
}

// addTerm adds a window of the term, computed by gonum in double precision.
func (b *block) addTerm(t *term) {
	if t.b == nil {
		t.a.eachIn(b.rows, b.cols, func(i, j int, v complex128) { b.add(i, j, times(t.factor, v)) })
		return
	}
	var reference gonum.Implementation
	for inner := range t.a.span(b.rows).meet(t.b.transposed().span(b.cols)).pieces(256) {
		x, xFinite := gather(t.a, window{b.rows, inner})
		y, yFinite := gather(*t.b, window{inner, b.cols})
		if !xFinite || !yFinite {
			b.addSparingZeros(t, x, y)
			continue
		}
		m, n, k := b.rows.len(), b.cols.len(), inner.len()
		reference.Zgemm(blas.NoTrans, blas.NoTrans, m, n, k, t.factor, x.values, k, y.values, n, 1, b.values, n)
		reference.Dgemm(blas.NoTrans, blas.NoTrans, m, n, k, magnitude(t.factor),
			x.magnitudes, k, y.magnitudes, n, 1, b.magnitudes, n)
	}
}

// addSparingZeros multiplies blocks that hold Inf or NaN, which must not meet structural zeros.
func (b *block) addSparingZeros(t *term, x, y *block) {
	for i := b.rows.from; i < b.rows.to; i++ {
		for k := x.cols.from; k < x.cols.to; k++ {
			for j := b.cols.from; j < b.cols.to; j++ {
				if t.a.has(i, k) && t.b.has(k, j) {
					b.add(i, j, times(t.factor, times(x.values[x.index(i, k)], y.values[y.index(k, j)])))
				}
			}
		}
	}
}

// evaluate returns a window of the sum.
func (c *claim) evaluate(w window) *block {
	sum := newBlock(w)
	for i := range c.terms {
		sum.addTerm(&c.terms[i])
	}
	return sum
}

// An accuracy sums up the errors of the finite elements compared.
type accuracy struct {
	worst           float64 // in units of roundoff times the terms' magnitude
	errors, weights float64 // sums of squares
}

// norm is the relative error in the Frobenius norm.
func (a *accuracy) norm() float64 {
	if a.errors == 0 {
		return 0
	}
	return math.Sqrt(a.errors / a.weights)
}

// compare checks each element in the windows, and returns the first that is wrong.
func (c *claim) compare(windows []window, measured *accuracy) (err error) {
	for _, w := range windows {
		sum := c.evaluate(w)
		c.observed.eachIn(w.rows, w.cols, func(i, j int, got complex128) {
			if err != nil || c.exempt != nil && c.exempt(i, j) {
				return
			}
			want, terms := sum.values[sum.index(i, j)], sum.magnitudes[sum.index(i, j)]
			bound := c.bound(magnitude(want), terms)
			if !c.agree(got, want, bound) {
				err = fmt.Errorf("%s at (%d,%d) is %v, want %v within %.3g", c.subject, i, j, got, want, bound)
			} else if miss := magnitude(got - want); finite(want) && terms > 0 {
				measured.worst = max(measured.worst, miss/(c.roundoff*terms+c.underflow))
				measured.errors += miss * miss
				measured.weights += magnitude(want) * magnitude(want)
			}
		})
		if err != nil {
			break
		}
	}
	return err
}

func (c *claim) agree(got, want complex128, bound float64) bool {
	switch {
	case finite(want):
		return magnitude(got-want) <= bound
	case c.complex: // which parts are Inf and which NaN depends on how the product is arranged
		return !finite(got)
	case math.IsNaN(real(want)):
		return cmplx.IsNaN(got)
	default:
		return got == want
	}
}
