package conformance

import "clblas/internal/spec"

// quick draws three small cases: a thin one, one that suits vector loads, and one that does not.
func (s *sampler) quick() {
	sizes := map[int][3][3]int{
		1: {{0, 9}, {0, 1100}, {0, 1101}},
		2: {{69, 9, 3}, {68, 72, 40}, {67, 70, 11}},
		3: {{67, 9, 7}, {36, 40, 12}, {35, 37, 19}},
	}[s.Level]
	for i, a := range []arrangement{scattered, tight, shifted} {
		c := s.draw(sizes[i][0], sizes[i][1], sizes[i][2])
		c.Batch = s.smallBatch(2)
		if a == scattered {
			c.Right = false // so that the structured matrix is the long one
		}
		if a == tight {
			s.setScalars(c, c.Alpha, 0)
		}
		s.add(c, a).guard = choose(a == shifted, 16, 0)
	}
}

// smallBatch returns the usual count of a small batch. A list must be longer, not to pass for strided batches.
func (s *sampler) smallBatch(usual int) int {
	return choose(s.Listed, 5, choose(s.Takes("batch"), usual, 1))
}

// full sweeps the routine, and then holds it to the promises made of it.
func (s *sampler) full() {
	for range max(36, s.combinations()) {
		c := s.draw(s.sizes())
		s.addSwept(c, deal(s, "arrangement", tight, aligned, shifted, scattered, scattered, scattered, shared, aliased, interleaved))
	}
	for _, sizes := range s.switchSizes() {
		s.addSwept(s.draw(sizes[0], sizes[1], sizes[2]), deal(s, "switch", tight, aligned, shifted, scattered))
	}
	s.specialScalars()
	s.promises()
	s.knownFaults()
}

func (s *sampler) addSwept(c *testCase, a arrangement) {
	if s.Takes("batch") {
		c.Batch = choose(c.M*c.N*max(1, c.K) > 20000, s.smallBatch(2), deal(s, "batch", 1, 2, 3, 7, 33))
	}
	if deal(s, "overwrite", false, false, false, true) {
		s.setScalars(c, c.Alpha, 0)
	}
	c.delayed = deal(s, "delayed", false, false, true)
	c.repeated = deal(s, "repeated", false, true)
	s.add(c, a)
}

// edges lie on both sides of the vector widths and tile sizes.
var edges = []int{1, 2, 3, 4, 5, 7, 8, 9, 12, 13, 15, 16, 17, 24, 31, 32, 33, 47, 48, 49, 63, 64, 65, 96, 127, 128, 129}

func (s *sampler) sizes() (m, n, k int) {
	m, n, k = deal(s, "m", edges...), deal(s, "n", edges...), deal(s, "k", edges...)
	switch {
	case s.Level == 1:
		n += deal(s, "groups", 0, 0, 128, 256, 896)
	case s.Storage() == spec.Band:
		k = deal(s, "band", 0, 1, 2, 3, 7, 15, 16, 17, 31, 32, 33, 70)
	}
	return m, n, k
}

// switchSizes lie on both sides of the points where a routine changes kernel, splits or recurses.
func (s *sampler) switchSizes() [][3]int {
	square := func(k int, orders ...int) [][3]int {
		return mapSlice(orders, func(n int) [3]int { return [3]int{n, n, k} })
	}
	switch {
	case !s.Takes("n"):
		return nil
	case s.Level == 1:
		return square(0, 1023, 1024, 1025, 2047, 2049, 4095, 4096, 4097, 8193, 16384, 16387, 65536, 70001)
	case s.Storage() == spec.Band:
		return [][3]int{{255, 257, 2}, {600, 513, 40}, {300, 300, 310}, {1100, 1025, 130}, {5000, 4097, 5}, {40, 700, 33}}
	case s.Level == 2 && s.Takes("m"):
		return append(square(0, 255, 256, 257),
			[3]int{1025, 130}, [3]int{130, 1024}, [3]int{3, 9001}, [3]int{9001, 3}, [3]int{8, 8192}, [3]int{8192, 8},
			[3]int{1, 5000}, [3]int{5000, 1}, [3]int{2049, 65}, [3]int{65, 2049})
	case s.Level == 2:
		return square(0, 255, 256, 257, 300, 511, 512, 513, 1030, 1501)
	case s.operation == &gemmOp:
		return [][3]int{
			{255, 257, 33}, {256, 256, 64}, {257, 255, 31}, {520, 49, 17}, {50, 520, 16}, {70, 60, 511}, {64, 64, 512},
			{49, 13, 513}, {16, 16, 4096}, {9, 20, 5001}, {1, 1, 3000}, {1, 700, 300}, {700, 1, 300}, {600, 530, 40},
			{1030, 8, 260}, {8, 1030, 260},
		}
	case s.operation == &syrkOp:
		return [][3]int{{0, 255, 33}, {0, 256, 64}, {0, 257, 17}, {0, 520, 9}, {0, 49, 513}, {0, 64, 512}, {0, 17, 4100}}
	default: // either side may be the triangle's
		return [][3]int{{255, 17}, {17, 255}, {256, 64}, {64, 256}, {257, 130}, {130, 257}, {530, 9}, {9, 530}, {1, 300}, {300, 1}}
	}
}

// specialScalars tries the values for which a routine must skip a read, or may skip arithmetic.
func (s *sampler) specialScalars() {
	if !s.Takes("alpha") {
		return
	}
	ordinary := s.scalar()
	pairs := [][2]complex128{{0, ordinary}, {0, 1}, {1, 1}, {-1, ordinary}, {1 + 1i, 1 - 1i}}
	if s.Takes("beta") {
		pairs = append(pairs, [2]complex128{0, 0}, [2]complex128{1, 0}, [2]complex128{ordinary, 1})
	}
	if s.isComplex("alpha") { // a test of the real part alone would take these for zero
		pairs = append(pairs, [2]complex128{2i, -1i})
	}
	for _, pair := range pairs {
		c := s.draw(s.sizes())
		c.Batch = s.smallBatch(3)
		s.setScalars(c, pair[0], pair[1])
		c.delayed = deal(s, "special delayed", false, true)
		s.add(c, deal(s, "special", aligned, scattered, scattered))
	}
	if s.operation == &gemmOp {
		for _, beta := range []complex128{0, 1, ordinary} {
			c := s.draw(19, 35, 0)
			c.Batch = s.smallBatch(3)
			s.setScalars(c, c.Alpha, beta)
			s.add(c, scattered).delayed = true
		}
	}
}
