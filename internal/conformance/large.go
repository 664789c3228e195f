package conformance

// The largest operands that the host makes and checks whole. A larger one is filled on the device,
// and the results are sampled. gemm's kernels serve all of level 3, and get the closest look.
const (
	hostElements     = 9e6
	hostGemmElements = 18e6
)

// large draws the cases that need a GPU.
func (s *sampler) large() {
	switch {
	case !s.takes("n"):
	case s.takes("batch"):
		s.largeBatches()
	case s.level == 1:
		s.largeVectors()
	case s.level == 2:
		s.largeLevelTwo()
	default:
		s.largeLevelThree()
	}
	if s.takes("n") {
		s.farOperands()
		s.hugeOperands()
		s.largeKnownFaults()
		s.accuracyStudy()
	}
	for _, c := range s.cases {
		c.hostLimit = s.count(choose[int64](s.name == "gemm", hostGemmElements, hostElements))
		if a := c.shapes(c)[0]; s.solves && a.volume() > c.hostLimit {
			c.unit = true // a repeating pattern cannot keep the diagonal away from zero
		}
	}
}

// side shrinks one dimension of a matrix.
func (s *sampler) side(n int) int { return min(n, max(2, n/s.shrink)) }

// count shrinks a number of elements.
func (s *sampler) count(n int64) int { return int(max(2, n/int64(s.shrink*s.shrink))) }

func (s *sampler) drawLarge(m, n, k int) *testCase {
	c := s.draw(s.side(m), s.side(n), s.side(k))
	if deal(s, "overwrite", false, false, true) {
		s.setScalars(c, c.alpha, 0)
	}
	return c
}

func (s *sampler) largeVectors() {
	// Rounding errors in so long a sum would hide a lost element, so sums get exact data.
	kind := choose(s.operation == &dotOp || s.operation == &asumOp, integers, uniform)
	s.add(s.drawData(kind, 0, s.count(1<<20), 0), tight).repeated = true
	s.add(s.drawData(kind, 0, s.count(1<<20+77), 0), shifted)
	s.add(s.draw(0, s.count(400009), 0), scattered).repeated = true
	if s.takes("R") {
		s.add(s.drawData(sparse, 0, s.count(1<<27+5), 0), tight)
	} else {
		s.add(s.draw(0, s.count(1<<26+5), 0), tight)
	}
}

func (s *sampler) largeLevelTwo() {
	sizes := [][3]int{{1536, 1536}, {1101, 1099}, {8192, 8192}, {9001, 8999}}
	switch {
	case s.form == band:
		sizes = [][3]int{{100003, 100001, 3}, {20000, 20000, 40}, {2501, 2499, 300}, {1536, 1536, 1024}}
	case s.takes("m"):
		sizes = append(sizes, [3]int{200003, 9}, [3]int{9, 200003}, [3]int{64, 32768}, [3]int{32768, 64})
	}
	for _, size := range sizes {
		c := s.drawLarge(size[0], size[1], size[2])
		s.add(c, s.suited(c)).repeated = size[0]*size[1] < 2e6
	}
}

// suited keeps round sizes aligned, so that they reach the fastest kernels.
func (s *sampler) suited(c *testCase) arrangement {
	if (c.m|c.n)%2 == 0 {
		return deal(s, "round", tight, aligned)
	}
	return deal(s, "odd", shifted, tight, scattered)
}

func (s *sampler) largeLevelThree() {
	var sizes [][3]int
	for range choose(s.operation == &gemmOp, 4, 2) {
		sizes = append(sizes, [3]int{1024, 1152, 1024}, [3]int{1031, 1101, 1067})
	}
	sizes = append(sizes, [3]int{2048, 2048, 1024}, deal(s, "top", [3]int{4096, 4096, 4096}, [3]int{4097, 4099, 4101}))
	switch s.operation {
	case &gemmOp:
		sizes = append(sizes, [3]int{2049, 2047, 1001}, [3]int{64, 64, 65536}, [3]int{33, 47, 100003}, [3]int{8192, 32, 8192},
			[3]int{31, 8191, 8193}, [3]int{2048, 2048, 8}, [3]int{512, 512, 512}, [3]int{500, 700, 300}, [3]int{256, 256, 8192})
	case &syrkOp:
		sizes = append(sizes, [3]int{0, 64, 32768}, [3]int{0, 2051, 19})
	default:
		sizes = append(sizes, [3]int{2051, 17}, [3]int{17, 2051})
	}
	for i, size := range sizes {
		c := s.drawLarge(size[0], size[1], size[2])
		if s.operation == &gemmOp && i < 8 { // each pair of transpositions, aligned and odd
			c.transA, c.transB = choose(i&2 == 0, noTrans, max(trans, c.transA)), choose(i&4 == 0, noTrans, max(trans, c.transB))
			c.rowMajor = s.precision.complex
		}
		c.repeated, c.gated = i == 0 || c.k > 8*c.n, i == 1
		s.add(c, s.suited(c))
	}
	if s.structure == triangular {
		s.add(s.drawData(oneInfinity, s.side(2048), s.side(2048), 0), tight)
	}
}

func (s *sampler) largeBatches() {
	for _, size := range [][4]int{{32, 32, 32, 10000}, {128, 128, 128, 400}, {3, 5, 4, 100003}, {17, 33, 9, 70001}, {1024, 1024, 1024, 3}} {
		c := s.draw(size[0], size[1], size[2])
		if c.batch = size[3]; c.batch > 3 {
			c.batch = s.count(int64(c.batch))
		} else {
			c.m, c.n, c.k = s.side(c.m), s.side(c.n), s.side(c.k)
		}
		s.add(c, choose(c.m%2 == 0, tight, shifted))
	}
}

// farOperands puts elements past 4 GiB by an offset, and past index 2³² by a step. Only the pages
// that hold them are moved. Each case takes much of the device, so the precisions share the work.
func (s *sampler) farOperands() {
	if s.precision == precH || s.precision.letter == s.precisions[len(s.precisions)-1:] {
		_, l, p := s.addFar()
		p.off = s.count(choose(l.elem == precH, 1<<32, 1<<32/int64(l.elem.size()))) + 1001
	}
	if s.precision != precS && s.precision != precH || s.form == packed {
		return
	}
	far := s.count(1<<32) + 1001
	switch c, l, p := s.addFar(); {
	case c.batch > 1:
		p.stride = max(p.stride, far/(c.batch-1))
	case l.form == cells:
		p.off = far
	case l.form == vector:
		p.inc = (1 + far/(l.rows-1)) * choose(s.takes("Y"), deal(s, "far sign", 1, -1), 1)
	default:
		p.ld = max(p.ld, 1+far/(l.lines()-1))
	}
}

// addFar adds a small case, and picks the operand to move: any, but in level 2 mostly the matrix.
func (s *sampler) addFar() (*testCase, *layout, *position) {
	c := s.draw(70, 66, 20)
	c.batch = choose(s.takes("batch"), 3, 1)
	layouts := s.add(c, shifted).layouts()
	i := choose(s.level == 2 && s.rng.IntN(3) > 0, 0, s.rng.IntN(len(layouts)))
	return c, &layouts[i], &c.positions[i]
}

// hugeOperands has an operand of more than 2³¹ or 2³² elements, all in use.
func (s *sampler) hugeOperands() {
	past31, past32 := s.count(1<<31+1003), s.count(1<<32+1003)
	const root31, root32, packed32 = 46411, 65601, 92801
	switch s.title() {
	case "Haxpy", "Sscal", "Hcopy":
		s.add(s.draw(0, past32, 0), shifted)
	case "Saxpy", "Srot":
		s.add(s.draw(0, past31, 0), tight)
	case "Hdot", "Sasum", "Snrm2":
		s.add(s.drawData(sparse, 0, past32, 0), tight)
	case "iSamax", "Sdot": // an index has 32 bits
		s.add(s.drawData(sparse, 0, past31+past31/2, 0), tight)
	case "Sgemv", "Hgemv":
		for _, t := range []transpose{noTrans, trans} {
			c := s.drawLarge(root32, root32, 0)
			c.rowMajor, c.transA = false, t
			s.add(c, tight)
		}
	case "Sger", "Ssymv", "Strmv":
		s.add(s.drawLarge(root32, root32, 0), tight)
	case "Dgemv", "Dsyr", "Strsv":
		s.add(s.drawLarge(root31, root31, 0), tight)
	case "Sspmv", "Sspr":
		s.add(s.drawLarge(0, packed32, 0), tight)
	case "Sgemm", "Hgemm":
		s.add(s.drawLarge(root32, root32, 24), tight)
		s.add(s.drawLarge(root32, 40, root32), tight)
		s.add(s.drawLarge(root31, root31, 320), aligned)
	case "Dgemm":
		s.add(s.drawLarge(40, root31, root31), aligned)
	case "Ssyrk":
		s.add(s.drawLarge(0, root32, 24), tight)
	case "Strsm", "Strmm":
		c := s.draw(40, past32/40, 0)
		c.right = false
		s.add(c, tight)
	case "SgemmStridedBatched":
		c := s.draw(64, 64, 2)
		c.batch = past32/4096 + 1
		s.add(c, tight)
	}
}

// largeKnownFaults has the sizes at which other OpenCL BLAS libraries have failed on a GPU.
func (s *sampler) largeKnownFaults() {
	add := func(m, n, k int, b transpose) *testCase {
		c := s.drawLarge(m, n, k)
		c.rowMajor, c.transA, c.transB = false, noTrans, b
		return s.add(c, tight)
	}
	if s.title() == "Sgemm" {
		for _, size := range [][3]int{{4882, 4882, 4882}, {6102, 6102, 6102}, {4000, 8000, 6000}, {8, 3200, 3200}, {128, 361, 1152}} {
			add(size[0], size[1], size[2], noTrans)
		}
		add(5120, 5120, 5120, trans)
		add(400, 1100000, 400, noTrans).crowded = true
		add(8192, 8192, 8192, trans).crowded = true
	}
}

// accuracyStudy measures single precision, which on some devices is a sum of narrower products, on
// data that could expose that.
func (s *sampler) accuracyStudy() {
	if s.title() != "Sgemm" && s.title() != "Cgemm" {
		return
	}
	add := func(kind dataKind, n, k int) *testCase {
		c := s.drawData(kind, s.side(n), s.side(n), s.side(k))
		c.rowMajor, c.transA, c.transB, c.study = false, trans, noTrans, true
		s.setScalars(c, 1, 0)
		return s.add(c, tight)
	}
	for _, kind := range []dataKind{uniform, positive, wide, cancelling, integers} {
		add(kind, 1536, 1536).strictToo = true
		if s.precision == precS {
			add(kind, 2048, 2048).strictToo = true
			add(kind, 2048, 256).strictToo = true
			for _, size := range [][2]int{{2048, 1}, {2048, 16}, {1536, 32768}, {1024, 1000000}, {64, 1000000}} {
				add(kind, size[0], size[1])
			}
		}
	}
	add(identity, 2048, 2048)
	add(specials, 2048, 2048)
	// Near overflow; subnormal factors; factors whose low-order bits are subnormal; subnormal results.
	for _, e := range [][2]int{{128, -20}, {-20, 128}, {60, 60}, {-130, 100}, {100, -130}, {-118, 60}, {-70, -70}} {
		if s.precision == precS || e[0] == 128 || e[0] == -130 {
			add(uniform, 2048, 1024).exponents = [3]int{e[0], e[1], e[0] + e[1]}
		}
	}
}
