package blas

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/elementwise"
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
	// The one-pass kernels cost as much for a band as for a triangle.
	onePass := alpha != 0 && y.Batch == 1 && a.HasContiguousColumns() && a.Below+a.Above >= a.Rows/2
	if onePass && hemvInOnePass(s, alpha, a.With(view.Hermitian), x, beta, y) {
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

func symvItemCols(t view.Type) int64 { return 16 / t.Parts() }

func symvBuild(d *arch.Device, t view.Type) kernels.Build[kernels.SymvArgs] {
	if d.CPU {
		return kernels.SymvCPU.Build(t, d.Group, kernels.NoOptions{})
	}
	return kernels.Symv.Build(t, d.Group, kernels.SymvOptions{ItemCols: symvItemCols(t)})
}

// hemvInOnePass reads the triangle once, if it can have the workspace.
func hemvInOnePass(s *stream.Stream, alpha complex128, a view.Matrix, x view.Vector, beta complex128, y view.Vector) bool {
	d, n := s.Device.Device, a.Rows
	kernel := stream.Fit(s, symvBuild(d, a.Type))
	share := arith.Clamp(n*n/cpuGrain, 1, d.Units)
	terms, groups := share, share // The kernel leaves that many vectors of partial sums.
	if !d.CPU {
		strip := symvItemCols(a.Type) * min(kernel.Group(), 4)
		share = arith.Clamp(arith.FloorPow2(n*n/(strip*d.Units*16)), 64, 2048)
		strips, bands := arith.CeilDiv(n, strip), arith.CeilDiv(n, share)
		terms, groups = strips+bands, strips*bands
	}
	partials := s.Borrow(terms * n * a.Type.Scalar().Size())
	if partials == 0 {
		return false
	}
	kernel.FollowedIf(true).Run(groups, &kernels.SymvArgs{N: n, Share: share, A: a, X: x, Partials: partials})
	elementwise.Combine(s, alpha, partials, terms, beta, y.Column())
	s.GiveBack(partials)
	return true
}
