package lapack

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"clblas/core/lapack"
	"clblas/core/stream"
	"clblas/internal/spec"
)

// drawDefinite returns a Hermitian matrix whose diagonal is just large enough to make it positive definite.
func (t *trial) drawDefinite(n int) dense {
	a := t.draw(n, n)
	return t.rounded(a.mapped(func(i, j int, v complex128) complex128 {
		if i == j {
			return complex(real(v)+2+2*math.Sqrt(float64(n)), 0)
		}
		return (v + cmplx.Conj(a[j][i])) / 2
	}))
}

// potrf factors one triangle of each member.
func (t *trial) potrf(upper bool, members ...dense) (a, info *operand) {
	a = t.uploadAs(t.precision, t.storage, members, func(i, j int) bool { return i == j || i < j == upper })
	a.Matrix, info = a.Triangle(upper), t.newVectors(spec.Index, 1, len(members))
	t.call(func(s *stream.Stream) { lapack.Potrf(s, a.Matrix, info.Vector()) })
	return a, info
}

func (t *trial) expectCholesky(upper bool, factor, a dense) {
	if t.Helper(); upper {
		factor = factor.adjoint()
	}
	t.expectNear("L L^H", factor.times(factor.adjoint()), a, a.norm())
}

func TestCholesky(t *testing.T) {
	eachTarget(t, func(t *trial) {
		for i, n := range []int{1, 2, 31, 64, 65, 129, 150} {
			upper := i%2 == 0
			t.each(fmt.Sprint(n), func(t *trial) {
				members, sides := []dense{t.drawDefinite(n), t.drawDefinite(n)}, t.drawBatch(2, n, 3)
				a, info := t.potrf(upper, members...)
				b := t.upload(sides...)
				t.call(func(s *stream.Stream) { lapack.Potrs(s, a.Matrix, b.Matrix) })
				for member, x := range b.download() {
					t.expectInfo(info, member, 0)
					t.expectCholesky(upper, a.download()[member], members[member])
					t.expectNear("A X", members[member].times(x), sides[member], members[member].norm()*x.norm())
				}
			})
		}
	})
}

// The commands after a failure must not divide by zero or overflow, since the host may trap that.
func TestNothingGrowsAfterAFailure(t *testing.T) {
	eachTarget(t, func(t *trial) {
		t.each("", func(t *trial) {
			const n = 260
			a, info := t.potrf(false, tabulate(n, n, func(_, _ int) complex128 { return 4 }))
			t.expectInfo(info, 0, 2)
			for i, row := range a.download()[0] {
				if j := slices.IndexFunc(row[:i], func(v complex128) bool { return !(cmplx.Abs(v) <= 4) }); j >= 0 {
					t.Fatalf("element (%d, %d) became %v", i, j, row[j])
				}
			}
		})
	})
}

// Each member keeps its own first failure, through the later panels.
func TestIndefiniteMembers(t *testing.T) {
	eachTarget(t, func(t *trial) {
		t.each("", func(t *trial) {
			const n = 150
			failures, diagonals := []int{1, 0, 70, 129, 150}, []complex128{0, 0, -1, cmplx.NaN(), -1}
			var members []dense
			for member, failure := range failures {
				a := t.drawDefinite(n)
				if members = append(members, a); failure > 0 {
					a[failure-1][failure-1], a[n-1][n-1] = diagonals[member], -1
				}
			}
			a, info := t.potrf(false, members...)
			for member, failure := range failures {
				if t.expectInfo(info, member, failure); failure > 1 {
					t.expectCholesky(false, a.download()[member].leading(failure-1, failure-1), members[member].leading(failure-1, failure-1))
				}
			}
		})
	})
}
