package blas

import (
	"cmp"

	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// Hemv computes y = alpha A x + beta y, where A is one triangle of a Hermitian matrix, or of a real
// symmetric one.
func Hemv(s *stream.Stream, alpha complex128, a view.Matrix, x view.Vector, beta complex128, y view.Vector) {
	a.Flags &^= view.Mirrored      // The mirror image is added here.
	if !a.HasContiguousColumns() { // A is its own conjugate transpose.
		a = a.H()
	}
	p := kernels.MatrixVector{Alpha: alpha, A: a.With(view.Hermitian), X: x, Beta: beta, Y: y}
	if alpha != 0 && a.HasContiguousColumns() && (hemvByMirroredGemv(s, p) || hemvInOnePass(s, &p)) {
		return
	}
	// A is its stored triangle, plus the mirror image of that without the diagonal.
	stored, mirror := a, a.H()
	if a.Type.IsComplex() {
		stored = a.With(view.Hermitian)
	}
	if a.Above == 0 {
		mirror.Below = -1
	} else {
		mirror.Above = -1
	}
	Gemv(s, alpha, stored, x, beta, y)
	if a.Below+a.Above > 0 {
		Gemv(s, alpha, mirror, x, 1, y)
	}
}

// hemvByMirroredGemv reads the triangle twice, in one launch with no workspace. On a GPU that is the
// quickest way for a matrix that lies well within the cache.
func hemvByMirroredGemv(s *stream.Stream, p kernels.MatrixVector) bool {
	a := &p.A
	bytes := a.Rows * min(2*a.Bandwidth(), a.Cols) * p.Y.Batch * a.Type.Size()
	if s.Device.CPU || bytes > s.Device.Cache()/2 {
		return false
	}
	p.A = a.With(view.Mirrored)
	kernel, planner := loadGemv(s, &p, unfused)
	plan := planner.unsplit()
	return runGemv(kernel, &plan, &partialSums{}, &p)
}

// hemvInOnePass reads the triangle once, if it can have the workspace. That costs as much for a band as for
// a whole triangle.
func hemvInOnePass(s *stream.Stream, p *kernels.MatrixVector) bool {
	switch {
	case p.Y.Batch > 1 || p.A.Below+p.A.Above < p.A.Rows/2:
		return false
	case s.Device.CPU:
		return hemvOnCPU(s, p)
	}
	return hemvOnGPU(s, p, fused) || hemvOnGPU(s, p, unfused)
}

// symvOptions sizes a work-item's patch, and tiles whose side is 64 or 128.
func symvOptions(d *arch.Device, t view.Type, fused bool) kernels.SymvOptions {
	const patchBytes, leastSide, mostTileBytes = 128, 64, 128 << 10
	rows := 4 / t.Parts() // A complex row's sum and factor take twice the registers.
	cols := cmp.Or(d.Family.Registers.SymvPatch[t], patchBytes) / (rows * t.Size())
	for cols*d.Group*t.Size() > d.LocalMemory()/2 {
		cols /= 2
	}
	options := kernels.SymvOptions{ItemRows: rows, ItemCols: cols, LeastLanes: leastSide / rows, MostLanes: leastSide / rows, Fused: fused}
	if 4*leastSide*leastSide*t.Size() <= mostTileBytes {
		options.MostLanes *= 2
	}
	return options
}

func symvBuild(d *arch.Device, t view.Type, fused bool) kernels.Build[kernels.SymvArgs] {
	return kernels.Symv.Build(t, d.Group, symvOptions(d, t, fused)).WithRegisters(d.Family.Registers.Symv)
}

// hemvOnGPU takes the largest tiles of which there are enough to fill the device.
func hemvOnGPU(s *stream.Stream, p *kernels.MatrixVector, fused bool) bool {
	d, t, n := s.Device.Device, p.A.Type, p.A.Rows
	kernel := loadSumming(s, symvBuild(d, t, fused))
	if !kernel.Exists() {
		return false
	}
	options := symvOptions(d, t, fused)
	lanes := options.MostLanes
	for lanes > options.LeastLanes && tilesInTriangle(arith.CeilDiv(n, lanes*options.ItemRows)) < 2*d.Units {
		lanes /= 2
	}
	lanes = min(lanes, kernel.Group())
	tiles := arith.CeilDiv(n, lanes*options.ItemRows) // to a side

	sums := partialSums{stream: s, fused: fused}
	defer sums.giveBack()
	if !sums.borrow(&p.Y, tiles+1, tiles) {
		return false
	}
	args := kernels.SymvArgs{N: n, Lanes: int32(lanes), MatrixVector: *p, PartialSums: sums.PartialSums}
	return runSumming(kernel, tilesInTriangle(tiles), &args, &sums, p)
}

// tilesInTriangle returns the number of tiles in a triangle with that many to a side.
func tilesInTriangle(side int64) int64 { return side * (side + 1) / 2 }

func symvCPUBuild(d *arch.Device, t view.Type) kernels.Build[kernels.SymvCPUArgs] {
	return kernels.SymvCPU.Build(t, d.Group, kernels.NoOptions{})
}

func hemvOnCPU(s *stream.Stream, p *kernels.MatrixVector) bool {
	d, n := s.Device.Device, p.A.Rows
	kernel := stream.Fit(s, symvCPUBuild(d, p.A.Type))
	groups := arith.Clamp(n*n/cpuGrain, 1, d.Units)
	sums := partialSums{stream: s}
	defer sums.giveBack()
	if !sums.borrow(&p.Y, groups, 0) {
		return false
	}
	args := kernels.SymvCPUArgs{N: n, Share: groups, A: p.A, X: p.X, Partials: sums.Partials}
	return runSumming(kernel, groups, &args, &sums, p)
}
