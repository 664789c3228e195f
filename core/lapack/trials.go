package lapack

import (
	"clblas/core/cl"
	"clblas/core/elementwise"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// The trials of the vendor kernels. Each matrix is made from factors that its factorization finds with no rounding.

func init() {
	stream.Trials[&kernels.PotrfChained.Definition] = tryPotrf
	stream.Trials[&kernels.GetrfJoint.Definition] = tryGetrf
	stream.Trials[&kernels.GeqrfJoint.Definition] = tryGeqrf
}

// tryFactorization compares the factors of a matrix of integers. The function also gets a vector to write to.
func tryFactorization(t *stream.Trial, element view.Type, m, n int64, at func(i, j int64) int,
	factor func(s *stream.Stream, a view.Matrix, scratch view.Vector)) {
	parts := int64(0)
	given := t.Integers(element, m*n, func(index int64) int {
		if parts++; (parts-1)%element.Parts() == 1 { // an imaginary part
			return 0
		}
		return at(index%m, index/m)
	})
	scratch := view.Contiguous(t.Integers(element, n+1, t.Within(0)), element, n+1)
	t.Compare(element, m*n, func(s *stream.Stream, result cl.Mem) {
		a := view.Dense(result, element, m, n)
		elementwise.Copy(s, view.Dense(given, element, m, n), a)
		factor(s, a, scratch)
	})
}

// scattered returns -1, 0 or 1, in no pattern that a kernel's blocks would share.
func scattered(i, j int64) int { return int((i*i+5*i*j+3*j)%31%3) - 1 }

// product returns an element of L U, whose parts off the diagonal are scattered.
func product(i, j int64, diagonal int) (sum int) {
	element := func(i, k int64) int {
		if i == k {
			return diagonal
		}
		return scattered(i, k)
	}
	for k := range min(i, j) + 1 {
		sum += element(i, k) * element(j, k)
	}
	return sum
}

// A batch has a program of its own. Its members lie side by side.
func tryPotrf(t *stream.Trial, key kernels.Key) {
	const n = 150
	members := int64(1)
	if key != chainBuild(t.Described(), key.Type, false).Key {
		members = 2
	}
	tryFactorization(t, key.Type, n, members*n, func(i, j int64) int { return product(i, j%n, 1) },
		func(s *stream.Stream, a view.Matrix, info view.Vector) {
			a = a.Block(0, 0, n, n)
			a.Batch, a.BatchStride = members, n*n
			Potrf(s, a.Triangle(false), info)
		})
}

// The multipliers are 0 or a half, so the pivots must undo the shuffle of the rows.
func tryGetrf(t *stream.Trial, key kernels.Key) {
	const shuffle = 1009 // a prime above the number of rows
	m := key.Group - 3
	if key.Chosen.(kernels.GetrfJointOptions).Joint {
		m += 2 * key.Group
	}
	n := min(m, 70)
	tryFactorization(t, key.Type, m, n, func(i, j int64) int { return product((i+1)*shuffle%m, j, 2) },
		func(s *stream.Stream, a view.Matrix, scratch view.Vector) { Getrf(s, a, scratch, from(scratch, n)) })
}

// Every fourth column is reduced already. The others have a zero on the diagonal, and below it four ones in rows
// of their own, which lie in different groups.
func tryGeqrf(t *stream.Trial, key kernels.Key) {
	const n, apart = 32, 200
	tryFactorization(t, key.Type, n+4*apart, n, func(i, j int64) int {
		switch owner := (i - n) % apart; {
		case i < n && i%4 == 0 && i <= j:
			return 2 + scattered(i, j)
		case i < n || owner%4 == 0 || owner > j:
			return 0
		case owner == j:
			return 1
		default:
			return scattered(owner, j)
		}
	}, Geqrf)
}
