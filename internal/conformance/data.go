package conformance

import (
	"math"
	"math/rand/v2"
	"slices"

	"clblas/internal/spec"
)

// A dataKind is a distribution of the operands' values.
type dataKind string

const (
	uniform     dataKind = "uniform"         // in (-1, 1); triangles are well conditioned
	positive    dataKind = "positive"        // in (0, 1), so that rounding errors do not cancel
	wide        dataKind = "wide"            // exponents from -20 to 20
	cancelling  dataKind = "cancelling"      // sums far smaller than their terms
	integers    dataKind = "integers"        // products and sums fit 24 bits, so results are exact
	identity    dataKind = "identity"        // A is the identity, so results are exact
	ties        dataKind = "ties"            // many elements of the largest magnitude, or the least
	zeros       dataKind = "zeros"           // nothing else
	sparse      dataKind = "sparse"          // zero but for a few hundred integers
	illPosed    dataKind = "ill-conditioned" // a solve with a modest solution and a huge condition number
	oneInfinity dataKind = "one-inf"         // uniform, but for an infinity in the last input
	oneNaN      dataKind = "one-nan"         // likewise
	specials    dataKind = "inf-and-nan"     // uniform, but for both of them in each factor
)

func (c *testCase) dataKind() dataKind { return choose(c.data == "", uniform, c.data) }

func (k dataKind) exact() bool { return k == integers || k == identity || k == sparse }

func (k dataKind) finite() bool { return k != oneInfinity && k != oneNaN && k != specials }

// signed draws from (-1, 1), keeping clear of the ends so that rounding cannot reach them.
func signed(rng *rand.Rand) float64 { return (2*rng.Float64() - 1) * (1 - 0x1p-20) }

// distribution returns the source of each real and imaginary part of an operand.
func (t *trial) distribution(o *operand) func(i, j int) float64 {
	rng, first := t.rng, o == t.operands[0]
	switch kind := t.dataKind(); {
	case kind == positive:
		return func(_, _ int) float64 { return math.Abs(signed(rng)) }
	case kind == identity && first:
		return func(i, j int) float64 { return choose(i == j, 1.0, 0.0) }
	case kind == wide, kind == identity:
		return func(_, _ int) float64 { return math.Ldexp(signed(rng), rng.IntN(41)-20) }
	case kind == cancelling:
		return func(i, j int) float64 { return choose(first && (i+j)%2 == 1, -1.0, 1.0) + signed(rng)*0x1p-10 }
	case kind == integers, kind == sparse:
		limit := t.integerLimit(first)
		return func(_, _ int) float64 { return float64(rng.IntN(2*limit+1) - limit) }
	case kind == ties:
		rare := choose(t.operation == &iaminOp, 0.25, 3.0)
		return func(_, _ int) float64 { return choose(rng.IntN(1+o.Rows/8) == 0, rare, 1.0) * float64(2*rng.IntN(2)-1) }
	case kind == zeros:
		return func(_, _ int) float64 { return 0 }
	case o.Structure == spec.Triangular && t.solves:
		return t.triangleDistribution(o)
	default:
		return func(_, _ int) float64 { return signed(rng) }
	}
}

// integerLimit shares 24 bits among the sum, the scalars and the factors. The first factor gets
// most, so that it needs more bits than a narrower multiplier has.
func (t *trial) integerLimit(first bool) int {
	k := choose(t.Level == 3, t.K, max(t.M, t.N))
	room := 0x1p21 / float64(choose(t.dataKind() == sparse, sparseCount, max(1, k)))
	return max(1, int(math.Pow(room, choose(first, 0.75, 0.25))))
}

// triangleDistribution keeps the diagonal away from zero. The other elements are small enough for a
// modest condition number, or large enough that it grows by half with each row.
func (t *trial) triangleDistribution(o *operand) func(i, j int) float64 {
	scale := choose(t.dataKind() == illPosed, 2, 1/math.Sqrt(float64(1+o.KL+o.KU)))
	return func(i, j int) float64 {
		v := signed(t.rng)
		if i == j {
			return math.Copysign(0.75+math.Abs(v)/4, v)
		}
		return scale * v
	}
}

// generator returns the source of an operand's elements.
func (t *trial) generator(o *operand) func(i, j int) complex128 {
	part := t.distribution(o)
	if !o.Elem.IsComplex() || t.dataKind() == identity && o == t.operands[0] {
		return func(i, j int) complex128 { return complex(part(i, j), 0) }
	}
	return func(i, j int) complex128 {
		if i == j && o.Structure == spec.Hermitian { // this imaginary part must be ignored
			return complex(part(i, j), math.NaN())
		}
		return complex(part(i, j), part(i, j))
	}
}

// pattern returns the elements that repeat through an operand too large for the host. The period
// is twice a prime, so that an index cut to 31 or 32 bits finds another value.
func (t *trial) pattern(o *operand) []byte {
	const period = 2 * 100003
	size, next := o.Elem.Size(), t.generator(o)
	pattern := make([]byte, period*size)
	for i := range period {
		o.Elem.Store(pattern[i*size:], shift(next(i, -1), o.exponent))
	}
	return pattern
}

const sparseCount = 256

// support chooses where sparse vectors are not zero: at both ends, and all along.
func (t *trial) support() []int {
	indices := []int{0, t.N - 1}
	for len(indices) < sparseCount {
		indices = append(indices, t.rng.IntN(t.N))
	}
	slices.Sort(indices)
	return slices.Compact(indices)
}

// generate stores the elements that the call may read. All else stays poisoned.
func (t *trial) generate() {
	if t.makeData != nil {
		for member := range t.Batch {
			t.makeData(&state{t, member})
		}
		return
	}
	values := t.values
	for _, o := range t.operands {
		if !t.Reads(&o.Shape) || o.Empty() || o.patterned {
			continue
		}
		next := t.generator(o)
		switch {
		case o.Storage == spec.Cells:
			for i := range o.Rows {
				o.set(0, i, 0, values[i])
			}
			values = values[o.Rows:]
		case o.support != nil:
			for _, i := range o.support {
				o.set(0, i, 0, next(i, 0))
			}
		default:
			for member := range choose(o.Stride == 0, 1, t.Batch) {
				o.EachStored(func(i, j int) { o.set(member, i, j, next(i, j)) })
			}
		}
	}
	t.plant()
}

// plant gives the data the features that are not a matter of distribution.
func (t *trial) plant() {
	last := t.operands[choose(t.Level == 1, 0, len(t.operands)-1)]
	switch kind := t.dataKind(); {
	case kind == oneInfinity, kind == oneNaN:
		last.planted = [2]int{t.rng.IntN(last.Rows), t.rng.IntN(last.Cols)}
		last.set(0, last.planted[0], last.planted[1], complex(choose(kind == oneNaN, math.NaN(), math.Inf(1)), 0))
	case kind == specials:
		t.plantSpecials(t.operands[0], t.TransA != spec.NoTrans)
		t.plantSpecials(t.operands[1], t.TransB == spec.NoTrans)
	case kind == illPosed:
		t.multiplyOut(last)
	case kind == sparse && t.operation == &iamaxOp:
		last.set(0, last.support[len(last.support)-2], 0, 0x1p20)
	}
}

// plantSpecials spoils three lines of a factor at the product's edges, which are always compared.
func (t *trial) plantSpecials(o *operand, columns bool) {
	outer, inner := choose(columns, o.Cols, o.Rows), choose(columns, o.Rows, o.Cols)
	for n, value := range []float64{math.Inf(1), math.NaN(), math.Inf(-1)} {
		i, j := choose(n == 2, outer-1, n%outer), t.rng.IntN(inner)
		o.set(0, choose(columns, j, i), choose(columns, i, j), complex(value, 0))
	}
}

// multiplyOut replaces a right-hand side by A times it. A solver that inverts blocks of A does well
// when the solution is as large as it can be, and is found out when it is modest.
func (t *trial) multiplyOut(b *operand) {
	s := state{trial: t}
	sum := claim{terms: []term{t.sided(1, s.before("A").op(t.TransA), s.before(b.Name))}}
	products := sum.evaluate(window{interval{0, b.Rows}, interval{0, b.Cols}})
	b.EachStored(func(i, j int) { b.set(0, i, j, products.values[products.index(i, j)]) })
}
