package conformance

import (
	"strings"

	"clblas/internal/spec"
)

// The largest operands that the host makes and checks whole. A larger one is filled on the device,
// and the results are sampled. gemm's kernels serve all of level 3, and get the closest look.
const (
	hostElements     = 9e6
	hostGemmElements = 18e6
)

// large draws the cases that need a GPU.
func (s *sampler) large() {
	switch {
	case !s.Takes("n"):
	case s.Takes("batch"):
		s.largeBatches()
	case s.Level == 1:
		s.largeVectors()
	case s.Level == 2:
		s.largeLevelTwo()
	default:
		s.largeLevelThree()
	}
	if s.Takes("n") {
		s.farOperands()
		s.hugeOperands()
		s.largeKnownFaults()
		s.accuracyStudy()
	}
	for _, c := range s.cases {
		c.hostLimit = s.count(choose[int64](s.Name == "gemm", hostGemmElements, hostElements))
		if a := c.Shapes()[0]; s.solves && a.Volume()*c.Batch > c.hostLimit {
			c.Unit = true // a repeating pattern cannot keep the diagonal away from zero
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
		s.setScalars(c, c.Alpha, 0)
	}
	return c
}

func (s *sampler) largeVectors() {
	// Rounding errors in so long a sum would hide a lost element, so sums get exact data.
	kind := choose(s.operation == &dotOp || s.operation == &asumOp || s.operation == &sumOp, integers, uniform)
	s.add(s.drawData(kind, 0, s.count(1<<20), 0), tight).repeated = true
	s.add(s.drawData(kind, 0, s.count(1<<20+77), 0), shifted)
	s.add(s.draw(0, s.count(400009), 0), scattered).repeated = true
	if s.Takes("R") && s.operation != &iaminOp { // whose answer in sparse data is always near the start
		s.add(s.drawData(sparse, 0, s.count(1<<27+5), 0), tight)
	} else {
		s.add(s.draw(0, s.count(1<<26+5), 0), tight)
	}
}

func (s *sampler) largeLevelTwo() {
	sizes := [][3]int{{1536, 1536}, {1101, 1099}, {8192, 8192}, {9001, 8999}}
	switch {
	case s.Storage() == spec.Band:
		sizes = [][3]int{{100003, 100001, 3}, {20000, 20000, 40}, {2501, 2499, 300}, {1536, 1536, 1024}}
	case s.Takes("m"):
		sizes = append(sizes, [3]int{200003, 9}, [3]int{9, 200003}, [3]int{64, 32768}, [3]int{32768, 64})
	}
	for _, size := range sizes {
		c := s.drawLarge(size[0], size[1], size[2])
		s.add(c, s.suited(c)).repeated = size[0]*size[1] < 2e6
	}
}

// suited lays out a case of round sizes with aligned operands, so that it reaches the fastest kernels.
func (s *sampler) suited(c *testCase) arrangement {
	if (c.M|c.N)%2 == 0 {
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
			c.TransA, c.TransB = choose(i&2 == 0, spec.NoTrans, max(spec.Trans, c.TransA)), choose(i&4 == 0, spec.NoTrans, max(spec.Trans, c.TransB))
			c.RowMajor = s.Precision.IsComplex()
		}
		c.repeated, c.delayed = i == 0 || c.K > 8*c.N, i == 1
		s.add(c, s.suited(c))
	}
	if s.Structure() == spec.Triangular {
		s.add(s.drawData(oneInfinity, s.side(2048), s.side(2048), 0), tight)
	}
}

func (s *sampler) largeBatches() {
	for _, size := range [][4]int{{32, 32, 32, 10000}, {128, 128, 128, 400}, {3, 5, 4, 100003}, {17, 33, 9, 70001}, {1024, 1024, 1024, 3}} {
		c := s.draw(size[0], size[1], size[2])
		if c.Batch = size[3]; c.Batch > 3 {
			c.Batch = s.count(int64(c.Batch))
		} else {
			c.M, c.N, c.K = s.side(c.M), s.side(c.N), s.side(c.K)
		}
		s.add(c, choose(c.M%2 == 0, tight, shifted))
	}
}

// farOperands puts elements past 4 GiB by an offset, and past index 2³² by a step. Only the pages
// that hold them are moved. Each case takes much of the device, so the precisions share the work.
func (s *sampler) farOperands() {
	if s.Precision == spec.Half || strings.HasSuffix(s.Prefixes, s.Prefix) {
		_, l, p := s.addFar()
		p.Off = s.count(choose(l.Elem == spec.Half, 1<<32, 1<<32/int64(l.Elem.Size()))) + 1001
	}
	if s.Precision != spec.Single && s.Precision != spec.Half || s.Storage() == spec.Packed {
		return
	}
	far := s.count(1<<32) + 1001
	switch c, l, p := s.addFar(); {
	case c.Batch > 1:
		p.Stride = max(p.Stride, far/(c.Batch-1))
	case l.Storage == spec.Cells:
		p.Off = far
	case l.Storage == spec.Vector:
		p.Inc = (1 + far/(l.Rows-1)) * choose(s.Takes("Y"), deal(s, "far sign", 1, -1), 1)
	default:
		p.LD = max(p.LD, 1+far/(l.Lines()-1))
	}
}

// addFar adds a small case, and picks the operand to move: any, but in level 2 mostly the matrix.
func (s *sampler) addFar() (*testCase, *spec.Layout, *spec.Position) {
	c := s.draw(70, 66, 20)
	c.Batch = s.smallBatch(3)
	layouts := s.add(c, shifted).Layouts()
	i := choose(s.Level == 2 && s.rng.IntN(3) > 0, 0, s.rng.IntN(len(layouts)))
	return c, &layouts[i], &c.Positions[i]
}

// hugeOperands has an operand of more than 2³¹ or 2³² elements, all in use.
func (s *sampler) hugeOperands() {
	past31, past32 := s.count(1<<31+1003), s.count(1<<32+1003)
	const root31, root32, packed32 = 46411, 65601, 92801
	switch s.Title() {
	case "Haxpy", "Haxpby", "Sscal", "Hcopy":
		s.add(s.draw(0, past32, 0), shifted)
	case "Saxpy", "Srot":
		s.add(s.draw(0, past31, 0), tight)
	case "Hdot", "Sasum", "Snrm2":
		s.add(s.drawData(sparse, 0, past32, 0), tight)
	case "iSamax", "Sdot": // an index has 32 bits
		s.add(s.drawData(sparse, 0, past31+past31/2, 0), tight)
	case "Sgemv", "Hgemv":
		for _, t := range []spec.Transpose{spec.NoTrans, spec.Trans} {
			c := s.drawLarge(root32, root32, 0)
			c.RowMajor, c.TransA = false, t
			s.add(c, tight)
		}
	case "Sger", "Ssymv", "Strmv", "Hgeam", "Hdgmm", "Hsconvert":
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
		c.Right = false
		s.add(c, tight)
	case "SgemmStridedBatched":
		c := s.draw(64, 64, 2)
		c.Batch = past32/4096 + 1
		s.add(c, tight)
	}
}

// largeKnownFaults has the sizes at which other OpenCL BLAS libraries have failed on a GPU.
func (s *sampler) largeKnownFaults() {
	add := func(m, n, k int, b spec.Transpose) *testCase {
		c := s.drawLarge(m, n, k)
		c.RowMajor, c.TransA, c.TransB = false, spec.NoTrans, b
		return s.add(c, tight)
	}
	if s.Title() == "Sgemm" {
		for _, size := range [][3]int{{4882, 4882, 4882}, {6102, 6102, 6102}, {4000, 8000, 6000}, {8, 3200, 3200}, {128, 361, 1152}} {
			add(size[0], size[1], size[2], spec.NoTrans)
		}
		add(5120, 5120, 5120, spec.Trans)
		add(400, 1100000, 400, spec.NoTrans).crowded = true
		add(8192, 8192, 8192, spec.Trans).crowded = true
	}
}

// accuracyStudy measures single precision, which on some devices is a sum of narrower products, on
// data that could expose that.
func (s *sampler) accuracyStudy() {
	if s.Title() != "Sgemm" && s.Title() != "Cgemm" {
		return
	}
	add := func(kind dataKind, n, k int) *testCase {
		c := s.drawData(kind, s.side(n), s.side(n), s.side(k))
		c.RowMajor, c.TransA, c.TransB, c.study = false, spec.Trans, spec.NoTrans, true
		s.setScalars(c, 1, 0)
		return s.add(c, tight)
	}
	for _, kind := range []dataKind{uniform, positive, wide, cancelling, integers} {
		add(kind, 1536, 1536).strictToo = true
		if s.Precision == spec.Single {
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
		if s.Precision == spec.Single || e[0] == 128 || e[0] == -130 {
			add(uniform, 2048, 1024).exponents = [3]int{e[0], e[1], e[0] + e[1]}
		}
	}
}
