package gemm

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// residues is the method that computes a product from exact products of bytes, by the Chinese remainder
// theorem. kernels/residues/layout.cl shows its passes.
//
// Its guard refuses each tile of C that might be less accurate than plain sums promise. Kernels that
// stand by then compute those, with no word to the host.
type residues struct{}

func (residues) String() string { return "residues" }

// longestResidueK keeps a sum of products of bytes below 2^31. Floats have fewer bits to spare, and a longer line
// would leave its elements too few.
func longestResidueK(t view.Type) int64 {
	if t.IsDouble() {
		return 1 << 15
	}
	return 1 << 13
}

// placesOf lays out the workspace for a shape, and returns its size.
func placesOf(s *Shape) (places kernels.Places, bytes int64) {
	take := func(size int64) (start int64) {
		start, bytes = bytes, bytes+arith.RoundUp(size, cacheLine)
		return start
	}
	planes, tiles := kernels.Planes(s.Type), flagCount(s)
	operand := func(lines int64) kernels.Packed {
		rows, stages := packedRows(lines), planes*arith.CeilDiv(s.K, kernels.ResidueStage)
		return kernels.Packed{Stages: stages, Lines: take(rows * kernels.LineBytes), Planes: take(rows * stages * kernels.ResidueStage)}
	}
	take(8 * (1 + tiles))               // the flags
	places.List = take(4 * (2 + tiles)) // their number, the tiles, and the count of tasks begun
	places.A, places.B = operand(s.M), operand(s.N)
	places.Sums = take(planes * tiles * kernels.FlagM * kernels.FlagN)
	return places, bytes
}

// packedRows adds the zero lines that fill an operand's last strip.
func packedRows(lines int64) int64 { return arith.RoundUp(lines, kernels.FlagN) }

// flagCount returns the tiles of C, with those that lie outside its triangle.
func flagCount(s *Shape) int64 {
	return arith.CeilDiv(s.M, kernels.FlagM) * arith.CeilDiv(s.N, kernels.FlagN)
}

// fits says whether a shape can go in one piece.
func (residues) fits(r *Request) bool {
	_, bytes := placesOf(&r.Shape)
	return r.K <= longestResidueK(r.Type) && bytes <= r.Device.LargestBlock
}

// cut returns the dimension to bisect, in a shape that does not fit.
func (residues) cut(s *Shape) dimension {
	if s.K > longestResidueK(s.Type) {
		return alongK
	}
	return longestOf(s.M, s.N, s.K)
}

func (m residues) propose(plans []Plan, r Request) []Plan {
	const leastK = 2            // The result's own rounding may take as much as two of plain sums'.
	const leastBlock = 32 << 20 // In less, the panels would be too small to be worth their launches.
	if r.OneKernel || r.Strict || r.Batch > 1 || r.K < leastK || r.Device.LargestBlock < leastBlock {
		return plans
	}
	// A kernel that stands by is slow to read a mirror image, so the method expand writes that out first.
	if (r.A.Mirrored || r.B.Mirrored) && !r.Device.TakesResidues {
		return plans
	}
	for choice, tile := range r.tilesOf(arch.ByteKernels...) {
		plan := Plan{Method: m, Tile: tile, Splits: 1, Choice: choice}
		plan.Launches, plan.DeviceTime = m.model(r, tile)
		if _, canStandBy := Best(standbyFor(r)); canStandBy {
			plans = append(plans, plan)
		}
	}
	return plans
}

// model returns the launches and the device's time, if the guard lets every tile through.
func (m residues) model(r Request, t *arch.Tile) (launches int64, time float64) {
	if !m.fits(&r) {
		length := [...]*int64{alongM: &r.M, alongN: &r.N, alongK: &r.K}[m.cut(&r.Shape)]
		*length = middleOf(*length)
		launches, time = m.model(r, t)
		return 2 * launches, 2 * time
	}
	const sampled = 8        // The guard reads one element in 8.
	const efficiency = 0.8   // of the passes, beside a plain copy
	const walkedPerWait = 32 // A line is measured by a few items, which wait for memory once for so much of K.
	planes, size, passes := kernels.Planes(r.Type), r.Type.Size(), int64(10)
	if !r.Type.IsDouble() {
		passes += 3 // Three terms stand by too.
	}
	multiply := func(tasks, k int64) float64 {
		return float64(arith.CeilDiv(tasks, r.Device.Units)) * (float64(t.M*t.N*arith.RoundUp(k, t.K))/t.Cost.Rate + t.Cost.Store)
	}
	tiles := r.tiles(t.M, t.N)
	moved := (r.M+r.N)*r.K*(2*size+planes) + tiles*t.M*t.N*(planes+size*r.C.passes())
	time = multiply(flagCount(&r.Shape), r.K/sampled) + multiply(tiles*planes, r.K)
	time += max(r.passTime(float64(moved)/efficiency), m.doublesTime(&r, tiles*t.M*t.N)) + float64(r.K/walkedPerWait)*r.Costs().MemoryLatency
	return passes, time + float64(passes-1)*r.passTime(0)
}

// doublesTime returns the time of the passes' own arithmetic in double, for some elements of C. It counts
// where doubles are slow. Their rate is taken to be that of the portable kernel's first tile.
func (residues) doublesTime(r *Request, elements int64) float64 {
	const perInput, perResult = 12, 25 // operations on each part, besides those on the planes
	parts := r.Type.Parts()
	operations := (r.M+r.N)*r.K*parts*perInput + elements*(parts*perResult+kernels.Planes(r.Type)*(1+3*parts))
	for _, tile := range r.tilesOf(arch.Portable) {
		return float64(operations) / (tile.Cost.Rate * float64(parts*parts*r.Device.Units))
	}
	return 0
}

// standbyFor asks for a plain kernel whose tiles each lie within one flag's part of C.
func standbyFor(r Request) Request {
	r.OneKernel = true
	for i, tile := range r.Device.Tiles[r.Type] {
		if kernels.FlagM%tile.M != 0 || kernels.FlagN%tile.N != 0 {
			r.Excluded |= 1 << i
		}
	}
	return r
}

func (m residues) run(s *stream.Stream, j job) bool {
	builds := m.builds(j.Type, j.plan.Tile)
	keys := builds.keys()
	s.Device.BuildAll(keys[:], nil)
	k := residueKernels{
		measure: stream.Load(s, builds.measure), judge: stream.Load(s, builds.judge), list: stream.Load(s, builds.list),
		pack: stream.Load(s, builds.pack), multiply: stream.Load(s, builds.multiply), join: stream.Load(s, builds.join),
	}
	switch {
	case !k.work():
		return false
	case !m.fits(&j.Request):
		multiplyBisected(s, &j.Product, m.cut(&j.Shape))
	default:
		runInPanels(s, j.Product, j.plan, func(panel job) bool { return k.runWhole(s, &panel) }, k.work)
	}
	return true
}

type residueBuilds struct {
	measure  kernels.Build[kernels.LinesArgs]
	judge    kernels.Build[kernels.JudgeTilesArgs]
	list     kernels.Build[kernels.TilesArgs]
	pack     kernels.Build[kernels.PackResiduesArgs]
	multiply kernels.Build[kernels.GemmBytesArgs]
	join     kernels.Build[kernels.JoinResiduesArgs]
}

func (residues) builds(t view.Type, tile *arch.Tile) residueBuilds {
	const group = kernels.ResidueGroup
	var none kernels.NoOptions
	builds := residueBuilds{
		measure: kernels.MeasureLines.Build(t, group, none), judge: kernels.JudgeTiles.Build(t, group, none),
		list: kernels.ListTiles.Build(t, group, none), pack: kernels.PackResidues.Build(t, group, none),
		multiply: kernels.GemmBytes.Build(t, group, none), join: kernels.JoinResidues.Build(t, group, none),
	}
	switch tile.Kernel {
	case arch.BytesMMA:
		builds.multiply = kernels.GemmBytesMMA.Build(t, tile.Group(), warpOptions(tile))
	case arch.BytesWGMMA:
		builds.multiply = kernels.GemmBytesWGMMA.Build(t, tile.Group()+producerWarp, kernels.GemmBytesWGMMAOptions{Stages: tile.Stages})
	}
	return builds
}

func (b *residueBuilds) keys() [6]kernels.Key {
	return [...]kernels.Key{b.measure.Key, b.judge.Key, b.list.Key, b.pack.Key, b.multiply.Key, b.join.Key}
}

func (m residues) programs(d *arch.Device, t view.Type) (keys []kernels.Key) {
	for _, tile := range tilesOf(d, t, arch.ByteKernels...) {
		builds := m.builds(t, tile)
		own := builds.keys()
		keys = append(keys, own[:]...)
	}
	return keys
}
