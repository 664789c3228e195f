package lapack

import (
	"fmt"
	"math"
	"testing"

	"clblas/core/lapack"
	"clblas/core/stream"
	"clblas/internal/spec"
)

// eachWorkspace runs a test with wide blocks of reflectors, with narrow ones, and with none.
func (t *trial) eachWorkspace(name string, test func(*trial)) {
	for _, bytes := range []int64{t.workspace, 64 << 10, 0} {
		t.withWorkspace(bytes).each(fmt.Sprint(name, "/", bytes), test)
	}
}

func (t *trial) geqrf(matrix dense) (a, tau *operand) {
	a, tau = t.upload(matrix), t.newVectors(t.precision, min(matrix.size()), 1)
	t.call(func(s *stream.Stream) { lapack.Geqrf(s, a.Matrix, tau.Vector()) })
	return a, tau
}

func (o *operand) scalars() []complex128 { return o.download()[0].transposed()[0] }

// expectQR checks A = Q R, and that Q's first columns are orthonormal. R has been scaled by 2^exponent.
func (t *trial) expectQR(factors dense, exponent int, tau []complex128, a dense) {
	t.Helper()
	t.expectNear("Q R", factors.upper().scaled(-exponent).reflected(factors, tau), a, a.norm())
	t.expectOrthonormal(factors, tau)
	for j := range tau {
		if imag(factors[j][j]) != 0 {
			t.Fatalf("element %d of R's diagonal is %v", j, factors[j][j])
		}
	}
}

func (t *trial) expectOrthonormal(factors dense, tau []complex128) {
	t.Helper()
	q := identity(len(factors), len(tau)).reflected(factors, tau)
	t.expectNear("Q^H Q", q.adjoint().times(q), identity(len(tau), len(tau)), math.Sqrt(float64(len(factors))))
}

func TestQR(t *testing.T) {
	eachTarget(t, func(t *trial) {
		for _, size := range [][2]int{{1, 1}, {1, 7}, {7, 1}, {33, 33}, {40, 75}, {150, 140}, {600, 37}} {
			t.eachWorkspace(fmt.Sprint(size), func(t *trial) {
				matrix := t.draw(size[0], size[1])
				a, tau := t.geqrf(matrix)
				t.expectQR(a.download()[0], 0, tau.scalars(), matrix)
			})
		}
	})
}

// A column that is already reduced has H = I, and any other takes the sign opposite to its first element's.
func TestReflectorsAreLAPACKs(t *testing.T) {
	eachTarget(t, func(t *trial) {
		t.each("", func(t *trial) {
			a, tau := t.geqrf(dense{{-2, 1, 1}, {0, 3, 0}, {0, 4, 0}})
			t.expectNear("A", a.download()[0], dense{{-2, 1, 1}, {0, -5, 0}, {0, 0.5, 0}}, 1)
			t.expectNear("tau", tau.download()[0], dense{{0}, {1.6}, {0}}, 1)
		})
	})
}

func TestQRAtTheEndsOfTheRange(t *testing.T) {
	eachTarget(t, func(t *trial) {
		const m, n = 600, 5
		least, greatest := t.exponents()
		t.each("equal columns whose norms nearly overflow", func(t *trial) {
			matrix := tabulate(m, n, func(_, _ int) complex128 { return 1.5 })
			a, tau := t.geqrf(matrix.scaled(greatest - 7))
			t.expectQR(a.download()[0], greatest-7, tau.scalars(), matrix)
		})
		t.each("subnormal columns", func(t *trial) {
			a, tau := t.geqrf(t.draw(m, n).scaled(least - 20))
			t.expectOrthonormal(a.download()[0], tau.scalars())
		})
		t.each("rows of many sizes", func(t *trial) {
			matrix := t.rounded(t.draw(m, n).mapped(func(i, _ int, v complex128) complex128 {
				return v * complex(math.Ldexp(1, least*((i+m/2)%m)/m), 0)
			}))
			a, tau := t.geqrf(matrix)
			t.expectQR(a.download()[0], 0, tau.scalars(), matrix)
		})
	})
}

func TestOrmqr(t *testing.T) {
	eachTarget(t, func(t *trial) {
		t.eachWorkspace("", func(t *trial) {
			const m, k, n = 140, 135, 9
			a, tau := t.geqrf(t.draw(m, k))
			q, matrix := identity(m, m).reflected(a.download()[0], tau.scalars()), t.draw(m, n)
			for _, op := range ops {
				left, right := t.upload(matrix), t.upload(matrix.transposed())
				t.call(func(s *stream.Stream) {
					lapack.Ormqr(s, false, op, a.Matrix, tau.Vector(), left.Matrix)
					lapack.Ormqr(s, true, op, a.Matrix, tau.Vector(), right.Matrix)
				})
				t.expectNear(fmt.Sprint("op ", op, " on the left"), left.download()[0], operate(op, q).times(matrix), matrix.norm())
				t.expectNear(fmt.Sprint("op ", op, " on the right"), right.download()[0], matrix.transposed().times(operate(op, q)), matrix.norm())
			}
		})
	})
}

func TestOrgqr(t *testing.T) {
	eachTarget(t, func(t *trial) {
		for _, size := range [][3]int{{1, 1, 1}, {9, 6, 0}, {9, 6, 2}, {35, 35, 35}, {150, 140, 129}} {
			t.eachWorkspace(fmt.Sprint(size), func(t *trial) {
				m, n, k := size[0], size[1], size[2]
				a, tau := t.geqrf(t.draw(m, n))
				want := identity(m, n).reflected(a.download()[0], tau.scalars()[:k])
				t.call(func(s *stream.Stream) { lapack.Orgqr(s, int64(k), a.Matrix, tau.Vector()) })
				t.expectNear("Q", a.download()[0], want, want.norm())
			})
		}
	})
}

func (t *trial) gels(matrix, side dense) (a, tau, b, info *operand) {
	a, tau, b, info = t.upload(matrix), t.newVectors(t.precision, len(matrix[0]), 1), t.upload(side), t.newVectors(spec.Index, 1, 1)
	t.call(func(s *stream.Stream) { lapack.Gels(s, a.Matrix, tau.Vector(), b.Matrix, info.Vector()) })
	return a, tau, b, info
}

// The residual is orthogonal to A, and Q takes B's last rows to it.
func TestGels(t *testing.T) {
	eachTarget(t, func(t *trial) {
		const m, n, sides = 90, 40, 6
		least, greatest := t.exponents()
		for _, exponents := range [][2]int{{0, 0}, {greatest - 4, greatest - 4}, {least + 8, least + 8}, {greatest - 4, 20}, {-20, least + 8}} {
			t.each(fmt.Sprint(exponents), func(t *trial) {
				ofA, ofB := exponents[0], exponents[1]
				matrix, side := t.rounded(t.draw(m, n).scaled(ofA)).scaled(-ofA), t.rounded(t.draw(m, sides).scaled(ofB)).scaled(-ofB)
				a, tau, b, info := t.gels(matrix.scaled(ofA), side.scaled(ofB))
				t.expectInfo(info, 0, 0)
				t.expectQR(a.download()[0], ofA, tau.scalars(), matrix)

				residual := side.minus(matrix.times(b.download()[0].leading(n, sides).scaled(ofA - ofB)))
				t.expectNear("A^H (B - A X)", matrix.adjoint().times(residual), identity(n, sides).minus(identity(n, sides)), matrix.norm()*side.norm())
				rest := b.download()[0].scaled(-ofB)
				for _, row := range rest[:n] {
					clear(row)
				}
				t.expectNear("the last rows", rest.reflected(a.download()[0], tau.scalars()), residual, side.norm())
			})
		}
	})
}

func TestGelsAtItsLimits(t *testing.T) {
	eachTarget(t, func(t *trial) {
		least, greatest := t.exponents()
		// Unless they were scaled, the first would overflow and the second lose its digits.
		for _, exponent := range []int{greatest, least - 20} {
			t.each(fmt.Sprint(exponent), func(t *trial) {
				matrix := dense{{1, 1}, {1, -1}, {1, 1}, {1, 0}, {1, 0}}
				_, _, b, _ := t.gels(matrix.scaled(exponent), matrix.times(dense{{1}, {0.5}}).scaled(exponent))
				t.expectNear("X", b.download()[0].leading(2, 1), dense{{1}, {0.5}}, 1)
			})
		}
		t.each("zero columns", func(t *trial) {
			matrix := dense{{1, 0, 0}, {2, 0, 0}, {3, 0, 0}}
			a, tau, b, info := t.gels(matrix, t.draw(3, 1))
			t.expectInfo(info, 0, 2)
			t.expectQR(a.download()[0], 0, tau.scalars(), matrix)
			if norm := b.download()[0].norm(); !(norm < 10) {
				t.Errorf("the norm of B is %v, so the solve divided by zero, which a host may trap", norm)
			}
		})
		t.each("all zeros", func(t *trial) {
			_, _, b, info := t.gels(dense{{0}, {0}}, t.draw(2, 1))
			t.expectInfo(info, 0, 0)
			t.expectNear("B", b.download()[0], dense{{0}, {0}}, 1)
		})
	})
}
