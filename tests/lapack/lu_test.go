package lapack

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"clblas/core/lapack"
	"clblas/core/stream"
	"clblas/internal/spec"
)

func (t *trial) getrf(members ...dense) (a, pivots, info *operand) {
	a = t.upload(members...)
	pivots, info = t.newVectors(spec.Index, min(members[0].size()), len(members)), t.newVectors(spec.Index, 1, len(members))
	t.call(func(s *stream.Stream) { lapack.Getrf(s, a.Matrix, pivots.Vector(), info.Vector()) })
	return a, pivots, info
}

// expectLU checks P A = L U, and that each pivot was the largest of its column. U has been scaled by 2^exponent.
func (t *trial) expectLU(factors dense, exponent int, pivots []int, a dense) {
	t.Helper()
	m, n := a.size()
	permuted := slices.Clone(a)
	for k, pivot := range pivots {
		if pivot <= k || pivot > m {
			t.Fatalf("pivot %d is %d", k+1, pivot)
		}
		permuted[k], permuted[pivot-1] = permuted[pivot-1], permuted[k]
	}
	l, u := factors.leading(m, len(pivots)).unitLower(), factors.leading(len(pivots), n).upper().scaled(-exponent)
	t.expectNear("L U", l.times(u), permuted, a.norm())
	size := func(v complex128) float64 { return math.Abs(real(v)) + math.Abs(imag(v)) }
	for i, row := range l {
		for j, multiplier := range row {
			if size(multiplier*u[j][j]) > 1.0001*size(u[j][j]) {
				t.Fatalf("row %d had a better pivot for column %d", i, j)
			}
		}
	}
}

// tooTall returns a height that no group can hold in its registers.
func (t *trial) tooTall() int {
	return max(300, int(t.config.Device.Group*128/t.element.Size())+40)
}

func TestLU(t *testing.T) {
	eachTarget(t, func(t *trial) {
		tall := t.tooTall()
		sizes := [][2]int{{1, 1}, {1, 5}, {5, 1}, {31, 31}, {20, 70}, {60, 60}, {150, 150}, {tall / 5, 21}, {tall/3 + 1, 11}, {tall, 35}}
		for _, size := range sizes {
			test := func(t *trial) {
				members := t.drawBatch(2, size[0], size[1])
				a, pivots, info := t.getrf(members...)
				for member, factors := range a.download() {
					t.expectInfo(info, member, 0)
					t.expectLU(factors, 0, pivots.integers(member), members[member])
				}
			}
			if t.each(fmt.Sprint(size), test); size[0] == tall {
				t.withWorkspace(0).each("no workspace", test)
			}
		}
	})
}

// Of equal candidates, the pivot is the first in the order that the earlier interchanges have made.
func TestTiesAndZeroColumns(t *testing.T) {
	eachTarget(t, func(t *trial) {
		for _, m := range []int{30, t.tooTall() / 3, t.tooTall()} {
			t.each(fmt.Sprint(m), func(t *trial) {
				a := tabulate(m, 18, func(_, _ int) complex128 { return 0 })
				a[m-1][0] = 1               // This moves row 1 to the end,
				a[0][1], a[m-2][1] = 1, -1  // where it loses a tie.
				a[9][2], a[m-3][2] = -2, 2  // The later columns are zeros,
				a[m-4][17], a[0][17] = 3, 1 // but for the last.
				factored, pivots, info := t.getrf(a)
				t.expectInfo(info, 0, 4)
				want := []int{m, m - 1, 10, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, m - 3}
				if got := pivots.integers(0); !slices.Equal(got, want) {
					t.Errorf("the pivots are %v, want %v", got, want)
				}
				t.expectLU(factored.download()[0], 0, want, a)
			})
		}
	})
}

// The reciprocal of such a pivot overflows or is subnormal.
func TestPivotsAtTheEndsOfTheRange(t *testing.T) {
	eachTarget(t, func(t *trial) {
		least, greatest := t.exponents()
		for _, m := range []int{20, t.tooTall()} {
			for _, exponent := range []int{least - 10, greatest} {
				t.each(fmt.Sprint(m, "/", exponent), func(t *trial) {
					a := t.rounded(t.draw(m, 1).scaled(exponent))
					factored, pivots, info := t.getrf(a)
					t.expectInfo(info, 0, 0)
					t.expectLU(factored.download()[0], exponent, pivots.integers(0), a.scaled(-exponent))
				})
			}
		}
	})
}

func operate(op lapack.Op, a dense) dense {
	return [...]dense{lapack.NoTrans: a, lapack.Trans: a.transposed(), lapack.ConjTrans: a.adjoint()}[op]
}

var ops = []lapack.Op{lapack.NoTrans, lapack.Trans, lapack.ConjTrans}

// The members of B share one factorization.
func TestGetrs(t *testing.T) {
	eachTarget(t, func(t *trial) {
		t.each("", func(t *trial) {
			const n = 150
			matrix, sides := t.draw(n, n), t.drawBatch(2, n, 11)
			a, pivots, _ := t.getrf(matrix)
			a.Batch, a.BatchStride, pivots.Batch, pivots.BatchStride = 2, 0, 2, 0
			for _, op := range ops {
				b := t.upload(sides...)
				t.call(func(s *stream.Stream) { lapack.Getrs(s, op, a.Matrix, pivots.Vector(), b.Matrix) })
				for member, x := range b.download() {
					t.expectNear(fmt.Sprint("op ", op), operate(op, matrix).times(x), sides[member], matrix.norm()*x.norm())
				}
			}
		})
	})
}

// A caller's pivots may name any row, many times, or none. With A = I, the solve only interchanges.
func TestGetrsWithAnyPivots(t *testing.T) {
	eachTarget(t, func(t *trial) {
		t.each("", func(t *trial) { t.solveWithWildPivots(150, 11) })
	})
}

// In contiguous columns, a GPU composes this many interchanges into two tables of moves.
func TestGetrsWithManyPivots(t *testing.T) {
	eachTarget(t, func(t *trial) { t.solveWithWildPivots(530, 1) })
}

func (t *trial) solveWithWildPivots(n, sides int) {
	wild := []float64{0, float64(n + 1), math.MaxInt32, 1 << 31, math.MaxUint32}
	values := tabulate(n, 1, func(k, _ int) complex128 {
		if k%7 == 0 {
			return complex(wild[k%len(wild)], 0)
		}
		return complex(float64(1+t.random.IntN(n)), 0)
	})
	a, pivots, side := t.upload(identity(n, n)), t.uploadAs(spec.Index, byColumns, []dense{values}, everywhere), t.draw(n, sides)
	want := slices.Clone(side)
	for k, pivot := range pivots.integers(0) {
		if pivot >= 1 && pivot <= n {
			want[k], want[pivot-1] = want[pivot-1], want[k]
		}
	}
	b := t.upload(side)
	t.call(func(s *stream.Stream) { lapack.Getrs(s, lapack.NoTrans, a.Matrix, pivots.Vector(), b.Matrix) })
	t.expectNear("P B", b.download()[0], want, 1)
	t.call(func(s *stream.Stream) { lapack.Getrs(s, lapack.Trans, a.Matrix, pivots.Vector(), b.Matrix) })
	t.expectNear("P^T P B", b.download()[0], side, 1)
}
