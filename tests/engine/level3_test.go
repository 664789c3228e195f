package engine

import (
	"testing"

	"clblas/core/blas"
	"clblas/core/stream"
	"clblas/core/view"
)

// level3Size draws M or N. In the short form the GPU shape keeps to its smallest tile, to build few programs.
func (d *drawing) level3Size(label string) int64 {
	if d.rig.Device.CPU {
		return d.size(label, byForm[int64](70, 300))
	}
	return d.size(label, byForm[int64](16, 300))
}

func (d *drawing) innerSize() int64 { return d.size("k", byForm[int64](100, 400)) }

func TestGemm(t *testing.T) {
	check(t, allTypes, func(d *drawing) {
		m, n, k, alpha, beta := d.level3Size("m"), d.level3Size("n"), d.innerSize(), d.scalar("alpha"), d.scalar("beta")
		a, b, c := d.matrix("A", anyInput, m, k), d.matrix("B", anyInput, k, n), d.matrix("C", anyOutput, m, n)
		d.expectProduct(alpha, product(d.read(a), d.read(b)), beta, c)
		d.run(func(s *stream.Stream) { blas.Gemm(s, alpha, a, b, beta, c) })
	})
}

func TestSyr2k(t *testing.T) {
	check(t, withoutHalf, func(d *drawing) {
		n, k, alpha, beta := d.level3Size("n"), d.innerSize(), d.scalar("alpha"), d.scalar("beta")
		a, b, c := d.matrix("A", anyInput, n, k), d.matrix("B", anyInput, n, k), d.matrix("C", triangleOutput, n, n)
		ab := product(d.read(a), d.read(b.T()))
		d.expectProduct(alpha, combination(1, ab, 1, ab.transposed()), beta, c)
		d.run(func(s *stream.Stream) { blas.Syr2k(s, alpha, a, b, beta, c) })
	})
}

func TestHer2k(t *testing.T) {
	check(t, withoutHalf, func(d *drawing) {
		n, k, alpha, beta := d.level3Size("n"), d.innerSize(), d.scalar("alpha"), complex(real(d.scalar("beta")), 0)
		a, b, c := d.matrix("A", anyInput, n, k), d.matrix("B", anyInput, n, k), d.hermitianOutput("C", n)
		d.expectProduct(1, d.hermitianSum(alpha, a, b), beta, c)
		d.run(func(s *stream.Stream) { blas.Her2k(s, alpha, a, b, beta, c) })
	})
}

// triangularOperands draws A and B. One column makes the routine trmv or trsv. The order goes beyond that
// of a leaf of the recursion.
func (d *drawing) triangularOperands() (a, b view.Matrix) {
	m, n := d.size("m", byForm[int64](140, 600)), int64(1)
	if d.flip("B is a matrix") {
		n = d.level3Size("n")
	}
	return d.matrix("A", triangularInput, m, m), d.matrix("B", fullOutput, m, n)
}

func TestTrmm(t *testing.T) {
	check(t, withoutHalf, func(d *drawing) {
		alpha := d.scalar("alpha")
		a, b := d.triangularOperands()
		d.spoilIfUnread(alpha, b)
		d.expect(b, product(d.read(a), d.read(b)).scaled(alpha))
		d.run(func(s *stream.Stream) { blas.Trmm(s, alpha, a, b) })
	})
}

// B is A times a matrix of integers, and dividing by A's diagonal is exact, so every step of the solve is.
func TestTrsm(t *testing.T) {
	check(t, withoutHalf, func(d *drawing) {
		alpha := d.scalar("alpha")
		a, b := d.triangularOperands()
		diagonal, phase := a, complex128(1)
		if diagonal.Below, diagonal.Above = 0, 0; d.element.IsComplex() {
			phase = 1i
		}
		d.set(diagonal, func(_, _, _ int64) complex128 { return phase * d.number(view.Single) })
		solution := d.read(b)
		d.set(b, product(d.read(a), solution).at)
		d.spoilIfUnread(alpha, b)
		d.expect(b, solution.scaled(alpha))
		d.run(func(s *stream.Stream) { blas.Trsm(s, alpha, a, b) })
	})
}
