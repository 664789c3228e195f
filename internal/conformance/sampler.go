package conformance

import (
	"hash/crc32"
	"math"
	"math/rand/v2"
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
	stream := uint64(crc32.ChecksumIEEE([]byte(r.title())))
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
		if r.takes(parameter) {
			choices = append(choices, []func(*testCase){func(*testCase) {}, func(c *testCase) { *field(c) = true }})
		}
	}
	transposition := func(parameter string, field func(*testCase) *transpose) {
		if r.takes(parameter) {
			choices = append(choices, mapSlice(r.transposes(), func(t transpose) func(*testCase) {
				return func(c *testCase) { *field(c) = t }
			}))
		}
	}
	boolean("order", func(c *testCase) *bool { return &c.rowMajor })
	boolean("side", func(c *testCase) *bool { return &c.right })
	boolean("uplo", func(c *testCase) *bool { return &c.lower })
	boolean("diag", func(c *testCase) *bool { return &c.unit })
	transposition("transA", func(c *testCase) *transpose { return &c.transA })
	transposition("transB", func(c *testCase) *transpose { return &c.transB })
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
	c.m, c.n, c.k = choose(s.takes("m"), m, 0), n, choose(s.takes("k"), k, 0)
	if s.takes("kl") {
		c.kl, c.ku = deal(s, "kl", k, k, k/2, 0), deal(s, "ku", k, k+1, k/3, 0)
	}
	combination := s.dealIndex("flags", s.combinations())
	for _, ways := range s.flagChoices() {
		ways[combination%len(ways)](c)
		combination /= len(ways)
	}
	s.setScalars(c, s.scalar(), s.scalar())
	c.values = s.rotation()
	c.outOfOrder = deal(s, "queue", false, true)
	return c
}

// scalar draws a number that needs every bit of its type.
func (s *sampler) scalar() complex128 {
	part := func() float64 { return math.Copysign(0.5+s.rng.Float64(), signed(s.rng)) }
	return s.precision.sums().round(complex(part(), part()))
}

func (s *sampler) setScalars(c *testCase, alpha, beta complex128) {
	fit := func(parameter string, v complex128, isReal bool) complex128 {
		v = choose(isReal || !s.precision.complex, complex(real(v), 0), v)
		return choose(s.takes(parameter), v, 1)
	}
	c.alpha, c.beta = fit("alpha", alpha, s.realAlpha), fit("beta", beta, s.realBeta)
}

// rotation draws the inputs of a routine that makes or applies a rotation.
func (s *sampler) rotation() []complex128 {
	number := func() complex128 { return complex(real(s.scalar()), 0) }
	weight := func() complex128 { return complex(magnitude(number()), 0) }
	switch s.operation {
	case &rotOp:
		return []complex128{number(), number()}
	case &rotgOp:
		return []complex128{s.scalar(), s.scalar()}
	case &rotmgOp:
		return []complex128{weight(), weight(), number(), number()}
	case &rotmOp:
		return s.modifiedRotation(number)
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
