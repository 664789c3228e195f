package conformance

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"clblas/internal/spec"
)

// A state is one member of a trial's batch, after the call.
type state struct {
	*trial
	member int
}

func (s *state) before(name string) view {
	o := s.operand(name)
	return o.view(o.before, s.member, o.exponent)
}

func (s *state) after(name string) view {
	o := s.operand(name)
	exponent := o.exponent
	if s.solves {
		exponent -= s.operands[0].exponent
	}
	return o.view(o.after, s.member, exponent)
}

// claim says that an operand is now the sum of the terms. A term with a zero factor is not read.
func (s *state) claim(name string, terms ...term) claim {
	o, sums := s.operand(name), formatOf(s.Precision.Sums())
	c := claim{
		subject: name, observed: s.after(name), complex: s.Precision.IsComplex(), roundoff: sums.roundoff,
		terms:     slices.DeleteFunc(terms, func(t term) bool { return t.factor == 0 }),
		underflow: math.Ldexp(formatOf(o.Elem).tiny, -o.exponent),
	}
	if s.dataKind().exact() {
		return c
	}
	c.roundings = s.roundings(c.k())
	if o.Elem == spec.Half {
		c.storage = formatOf(o.Elem).roundoff
		c.underflow /= c.roundings // only the final store is in half precision
	}
	return c
}

// roundings bounds the error of a scaled sum of n products, in units of roundoff.
func (c *testCase) roundings(n int) float64 {
	// In any order of summation the error is at most n units. With random data, errors of either
	// sign cancel, and the far tighter probabilistic bound holds (Higham and Mary, 2019).
	sum := float64(n)
	if c.dataKind() == uniform {
		sum = min(sum, 16+2*math.Sqrt(sum))
	}
	total := sum + 3 // alpha, beta and their sum
	if c.Precision.IsComplex() {
		total += 4 // each product is itself a sum of two
	}
	return choose(c.Precision.Width() == 8, 2*total, total) // the reference rounds as much
}

func (s *state) becomes(name string, terms ...term) []claim { return []claim{s.claim(name, terms...)} }

// updates adds beta times the operand's old value to the terms.
func (s *state) updates(name string, terms ...term) []claim {
	return s.becomes(name, append(terms, scaled(s.Beta, s.before(name)))...)
}

func (s *state) equals(name string, v view) claim {
	c := s.claim(name, scaled(1, v))
	c.roundings, c.storage = 0, 0
	return c
}

// hostWork is about the most multiplications that the host spends on one case.
const hostWork = 2e7

// judge checks the values of the outputs.
func (t *trial) judge() (accuracy, error) {
	var measured accuracy
	if t.idle() {
		return measured, nil
	}
	rng := rand.New(rand.NewPCG(t.seed, 1))
	members := t.sampleMembers(rng)
	for _, member := range members {
		if err := (&state{t, member}).judgeMember(rng, hostWork/float64(len(members)), &measured); err != nil {
			return measured, choose(t.Batch > 1, fmt.Errorf("in member %d, %w", member, err), err)
		}
	}
	return measured, nil
}

func (s *state) judgeMember(rng *rand.Rand, work float64, measured *accuracy) error {
	if s.verify != nil {
		return s.verify(s)
	}
	for _, c := range s.claims(s) {
		if err := s.check(&c, rng, work, measured); err != nil {
			return err
		}
	}
	return s.checkRealDiagonal()
}

// sampleMembers returns the whole of a small batch, and the ends and a sample of a large one.
func (t *trial) sampleMembers(rng *rand.Rand) []int {
	const overhead = 1000
	size := float64(max(1, t.M))*float64(t.N)*float64(max(1, t.K)) + overhead
	if t.Level == spec.Factorizations {
		size = 8*math.Pow(float64(max(t.M, t.N)), 3) + overhead
	}
	members := make([]int, min(t.Batch, max(16, int(5*hostWork/size))))
	for i := range members {
		members[i] = choose(len(members) == t.Batch || i == 0, i, rng.IntN(t.Batch))
	}
	members[len(members)-1] = t.Batch - 1
	return members
}

// check compares every element if that takes no more than work, and otherwise a sample of them and
// a projection of them all.
func (t *trial) check(c *claim, rng *rand.Rand, work float64, measured *accuracy) error {
	thin := c.observed.cols == 1 && c.observed.rows > 1000 // the projection is then the same test, and cheaper
	if c.work() <= max(work, 1e5) && !thin || c.observed.rows*c.observed.cols <= 64 {
		return c.compare(c.tiles(), measured)
	}
	if err := c.compare(c.samples(rng, choose(t.study, 4*work, work/4)), measured); err != nil {
		return err
	}
	if !t.dataKind().finite() || slices.ContainsFunc(t.operands, func(o *operand) bool { return o.patterned }) {
		return nil
	}
	return c.compareProjection(rng)
}

// checkRealDiagonal confirms that an update of a Hermitian matrix left its diagonal exactly real.
func (t *trial) checkRealDiagonal() error {
	for _, o := range t.operands {
		if o.Structure != spec.Hermitian || o.Role == spec.Source {
			continue
		}
		for i := 0; i < o.Rows; i += choose(o.patterned, 1+o.Rows/64, 1) {
			if v := o.Elem.Load(o.after.peek(o.byteOffset(0, i, i))); imag(v) != 0 {
				return fmt.Errorf("%s at (%d,%d) is %v, want it real", o.Name, i, i, v)
			}
		}
	}
	return nil
}

// near compares one number with its reference, to within some units of roundoff.
func (s *state) near(name string, index int, want complex128, roundings float64) error {
	o := s.operand(name)
	c := claim{
		complex: o.Elem.IsComplex(), roundings: roundings, roundoff: formatOf(o.Elem).roundoff,
		underflow: math.Ldexp(formatOf(o.Elem).tiny, -o.exponent),
	}
	got, bound := s.after(name).at(index, 0), c.bound(0, max(math.Abs(real(want)), math.Abs(imag(want))))
	if !c.agree(got, want, bound) {
		return fmt.Errorf("%s[%d] is %v, want %v within %.3g", name, index, got, want, bound)
	}
	return nil
}

// kept confirms that one element of an output has its old bits.
func (s *state) kept(name string, index int) error {
	o := s.operand(name)
	at, size := o.byteOffset(0, index, 0), o.Elem.Size()
	if !slices.Equal(o.before.peek(at)[:size], o.after.peek(at)[:size]) {
		return fmt.Errorf("%s[%d] changed to %v, and must not be written", name, index, s.after(name).at(index, 0))
	}
	return nil
}
