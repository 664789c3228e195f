package conformance

import (
	"hash/crc32"
	"math"
	"math/rand/v2"

	"clblas/internal/spec"
)

// A sampler draws the cases of one routine.
type sampler struct {
	routine
	rng    *rand.Rand
	decks  map[string][]int
	shrink int
	cases  []*testCase
}

func newSampler(r routine, seed uint64, shrink int) *sampler {
	stream := uint64(crc32.ChecksumIEEE([]byte(r.Title())))
	return &sampler{routine: r, rng: rand.New(rand.NewPCG(seed, stream)), decks: map[string][]int{}, shrink: shrink}
}

// dealIndex draws below n as from a shuffled deck: every value comes once before any comes twice.
func (s *sampler) dealIndex(deck string, n int) int {
	if len(s.decks[deck]) == 0 {
		s.decks[deck] = s.rng.Perm(n)
	}
	card := s.decks[deck][0]
	s.decks[deck] = s.decks[deck][1:]
	return card
}

func deal[T any](s *sampler, deck string, cards ...T) T { return cards[s.dealIndex(deck, len(cards))] }

// flagChoices returns, for each flag that the routine takes, the ways of setting it.
func (r routine) flagChoices() [][]func(*testCase) {
	var choices [][]func(*testCase)
	boolean := func(parameter string, field func(*testCase) *bool) {
		if r.Takes(parameter) {
			choices = append(choices, []func(*testCase){func(*testCase) {}, func(c *testCase) { *field(c) = true }})
		}
	}
	boolean("order", func(c *testCase) *bool { return &c.RowMajor })
	boolean("side", func(c *testCase) *bool { return &c.Right })
	boolean("uplo", func(c *testCase) *bool { return &c.Lower })
	boolean("diag", func(c *testCase) *bool { return &c.Unit })
	for _, name := range r.Names(spec.TransposeFlag) {
		choices = append(choices, mapSlice(r.Transposes(), func(t spec.Transpose) func(*testCase) {
			return func(c *testCase) { *c.Transpose(name) = t }
		}))
	}
	return choices
}

// combinations counts the settings of all the routine's flags together.
func (r routine) combinations() int {
	count := 1
	for _, ways := range r.flagChoices() {
		count *= len(ways)
	}
	return count
}

// draw starts a case of the given sizes, with the next combination of flags and ordinary scalars.
// The routine ignores the sizes that it does not take.
func (s *sampler) draw(m, n, k int) *testCase {
	c := newCase(s.routine)
	c.seed = s.rng.Uint64()
	c.M, c.N, c.K = choose(s.Takes("m"), m, 0), n, choose(s.Takes("k") || s.Takes("nrhs"), k, 0)
	if s.Takes("kl") {
		c.KL, c.KU = deal(s, "kl", k, k, k/2, 0), deal(s, "ku", k, k+1, k/3, 0)
	}
	combination := s.dealIndex("flags", s.combinations())
	for _, ways := range s.flagChoices() {
		ways[combination%len(ways)](c)
		combination /= len(ways)
	}
	s.setScalars(c, s.scalar(), s.scalar())
	if s.Takes("cos") {
		c.Cos, c.Sin = s.realScalar(), s.realScalar()
	}
	c.values = s.cellValues()
	c.outOfOrder = deal(s, "queue", false, true)
	return c
}

// scalar draws a number that needs every bit of its type.
func (s *sampler) scalar() complex128 {
	part := func() float64 { return math.Copysign(0.5+s.rng.Float64(), signed(s.rng)) }
	return s.Precision.Sums().Round(complex(part(), part()))
}

func (s *sampler) realScalar() complex128 { return complex(real(s.scalar()), 0) }

func (s *sampler) setScalars(c *testCase, alpha, beta complex128) {
	fit := func(name string, v complex128) complex128 {
		if !s.Takes(name) {
			return 1
		}
		return choose(s.isComplex(name), v, complex(real(v), 0))
	}
	c.Alpha, c.Beta = fit("alpha", alpha), fit("beta", beta)
}

func (r routine) isComplex(scalar string) bool { return r.Param(scalar).Type(r.Precision).IsComplex() }

// cellValues draws the single numbers that the routine reads from buffers.
func (s *sampler) cellValues() []complex128 {
	weight := func() complex128 { return complex(magnitude(s.realScalar()), 0) }
	switch s.operation {
	case &rotgOp, &axpyQuotientOp, &scalQuotientOp:
		return []complex128{s.scalar(), s.scalar()}
	case &rotmgOp:
		return []complex128{weight(), weight(), s.realScalar(), s.realScalar()}
	case &rotmOp:
		return s.modifiedRotation(s.realScalar)
	default:
		return nil
	}
}

// add lays out a case's operands, and keeps it.
func (s *sampler) add(c *testCase, a arrangement) *testCase {
	s.arrange(c, a)
	c.number = len(s.cases)
	s.cases = append(s.cases, c)
	return c
}
