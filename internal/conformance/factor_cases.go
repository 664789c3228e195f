package conformance

import (
	"math"

	"clblas/internal/spec"
)

// drawFactorization starts a case from the sizes of A, which it makes legal, and the number of right-hand
// sides. A square A has the order m.
func (s *sampler) drawFactorization(m, n, sides int) *testCase {
	switch s.operation {
	case &potrfOp, &potrsOp, &getrsOp:
		return s.draw(0, m, sides)
	case &ormqrOp:
		c := s.draw(max(m, n), sides, min(m, n))
		if c.Right {
			c.M, c.N = c.N, c.M
		}
		return c
	case &orgqrOp:
		return s.draw(max(m, n), min(m, n), deal(s, "reflectors", min(m, n), min(m, n), (min(m, n)+1)/2, 1))
	case &gelsOp:
		return s.draw(max(m, n), min(m, n), sides)
	}
	return s.draw(m, n, 0)
}

func (s *sampler) isOblong() bool { return s.Takes("m") }

// quickFactorizations draws a case within one panel, one of several, and one with a tall panel or one side.
func (s *sampler) quickFactorizations() {
	tall, several := choose(s.isOblong() && !s.Takes("batch"), 1100, 21), choose(s.Takes("batch"), [3]int{18, 10, 9}, [3]int{35, 18, 9})
	for i, size := range [][3]int{{7, 9, 3}, several, {tall, 3, 1}} {
		c := s.drawFactorization(size[0], size[1], size[2])
		c.Batch = s.smallBatch(2)
		s.add(c, []arrangement{scattered, tight, shifted}[i]).guard = choose(i == 2, 16, 0)
	}
}

// orders lie on both sides of the widths of panels and blocks.
var orders = []int{1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257}

// heights lie on both sides of the rows at which a panel changes its kernel.
var heights = []int{511, 512, 513, 1024, 1025, 2048, 2049, 4096, 4097}

func (s *sampler) fullFactorizations() {
	add := func(m, n int) {
		c := s.drawFactorization(m, n, deal(s, "sides", 1, 1, 2, 7, 8, 33, 70))
		s.addSwept(c, deal(s, "arrangement", tight, aligned, shifted, scattered, scattered, shared, interleaved))
	}
	for _, n := range orders {
		add(n, n)
		if s.isOblong() {
			add(n, deal(s, "other order", orders...))
		}
	}
	switch {
	case s.Takes("batch"):
	case s.isOblong():
		for _, m := range heights {
			add(m, deal(s, "width", 3, 17, 40))
		}
		add(9, 1025)
		add(530, 300)
	default:
		add(530, 530)
	}
	s.hardFactorizations()
}

// hardFactorizations tries ill-conditioned matrices, the scales of LAPACK's tests, and breakdowns.
func (s *sampler) hardFactorizations() {
	add := func(kind dataKind, m, n int) *testCase {
		c := s.drawFactorization(m, n, deal(s, "hard sides", 1, 9))
		c.data, c.Batch = kind, s.smallBatch(3)
		return s.add(c, deal(s, "hard", tight, shifted))
	}
	f := formatOf(s.Precision)
	extreme := (f.top + math.Ilogb(f.roundoff)) &^ 1 // It is even, so that a Cholesky factor has half of it.
	for _, size := range [][2]int{{5, 5}, {30, 30}, {100, 70}} {
		if s.operation != &orgqrOp {
			add(uniform, size[0], size[1]).scale = extreme
			add(uniform, size[0], size[1]).scale = -extreme
		}
		if s.operation != &orgqrOp && s.operation != &ormqrOp {
			add(illPosed, size[0], size[1])
			add(barelyRegular, size[0], size[1])
		}
	}
	for _, kind := range breakdowns[s.operation] {
		for _, at := range [][2]int{{1, 1}, {6, 1}, {6, 4}, {32, 32}, {70, 17}, {70, 33}, {140, 129}, {140, 140}} {
			add(kind, at[0]+choose(s.isOblong(), deal(s, "extra rows", 0, 9), 0), at[0]).broken = at[1]
		}
	}
}

var breakdowns = map[*operation][]dataKind{
	&potrfOp: {singular, indefinite, oneNaN}, &getrfOp: {singular, lowRank, oneNaN}, &geqrfOp: {lowRank}, &gelsOp: {singular, lowRank},
}

func (s *sampler) largeFactorizations() {
	sizes := [][4]int{{1024, 1024, 1, 1}, {2049, 2049, 40, 1}, {4096, 4096, 8, 1}}
	switch {
	case s.Takes("batch"):
		sizes = [][4]int{{32, 32, 1, 4000}, {128, 128, 3, 300}, {5, 5, 2, 100003}, {700, 700, 9, 3}}
	case s.isOblong():
		sizes = append(sizes, [4]int{20011, 300, 5, 1}, [4]int{300, 9001, 130, 1}, [4]int{300007, 9, 1, 1})
	}
	for i, size := range sizes {
		c := s.drawFactorization(s.side(size[0]), s.side(size[1]), size[2])
		c.Batch, c.repeated, c.delayed = choose(size[3] > 3, s.count(int64(size[3])), size[3]), i < 2, i == 0
		s.add(c, s.suited(c))
	}
	if kinds := breakdowns[s.operation]; kinds != nil {
		c := s.drawFactorization(s.side(1500), s.side(1500), 2)
		c.data, c.broken = kinds[0], c.N*2/3
		s.add(c, tight)
	}
	if s.Precision == spec.Single { // an offset past 2³² elements
		c := s.drawFactorization(70, 66, 20)
		c.Batch = s.smallBatch(3)
		s.add(c, shifted).Positions[0].Off = s.count(1<<32) + 1001
	}
}
