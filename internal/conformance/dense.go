package conformance

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// A dense is a matrix on the host, row by row. The factorizations are judged by norms of such matrices.
type dense struct {
	rows, cols int
	values     []complex128
}

func newDense(rows, cols int, at func(i, j int) complex128) dense {
	d := dense{rows, cols, make([]complex128, rows*cols)}
	for i := range rows {
		for j := range cols {
			d.values[i*cols+j] = at(i, j)
		}
	}
	return d
}

// denseOf writes a view out, with its structural zeros.
func denseOf(v view) dense {
	return newDense(v.rows, v.cols, func(i, j int) complex128 {
		if !v.has(i, j) {
			return 0
		}
		return v.at(i, j)
	})
}

func denseIdentity(rows, cols int) dense {
	return newDense(rows, cols, func(i, j int) complex128 { return choose[complex128](i == j, 1, 0) })
}

func (d dense) at(i, j int) complex128 { return d.values[i*d.cols+j] }
func (d dense) row(i int) []complex128 { return d.values[i*d.cols : (i+1)*d.cols] }

// leading returns the block at the top left.
func (d dense) leading(rows, cols int) dense { return newDense(rows, cols, d.at) }

// padded adds rows of zeros, up to the given number.
func (d dense) padded(rows int) dense {
	p := dense{rows, d.cols, make([]complex128, rows*d.cols)}
	copy(p.values, d.values)
	return p
}

func (d dense) mapped(f func(i, j int, v complex128) complex128) dense {
	return newDense(d.rows, d.cols, func(i, j int) complex128 { return f(i, j, d.at(i, j)) })
}

// shifted multiplies by 2^exponent.
func (d dense) shifted(exponent int) dense {
	return d.mapped(func(_, _ int, v complex128) complex128 { return shift(v, exponent) })
}

// upper returns the first rows, with zeros below the diagonal.
func (d dense) upper(rows int) dense {
	return newDense(rows, d.cols, func(i, j int) complex128 { return choose(i <= j, d.at(i, j), 0) })
}

// unitLower returns the first columns, with ones on the diagonal and zeros above it.
func (d dense) unitLower(cols int) dense {
	return newDense(d.rows, cols, func(i, j int) complex128 { return choose(i > j, d.at(i, j), choose[complex128](i == j, 1, 0)) })
}

func (d dense) conjugate() dense {
	return d.mapped(func(_, _ int, v complex128) complex128 { return cmplx.Conj(v) })
}

func (d dense) adjoint() dense {
	return newDense(d.cols, d.rows, func(i, j int) complex128 { return cmplx.Conj(d.at(j, i)) })
}

func (d dense) minus(other dense) dense {
	return d.mapped(func(i, j int, v complex128) complex128 { return v - other.at(i, j) })
}

func (d dense) times(other dense) dense {
	p := dense{d.rows, other.cols, make([]complex128, d.rows*other.cols)}
	if len(p.values) > 0 && d.cols > 0 {
		gonum.Implementation{}.Zgemm(blas.NoTrans, blas.NoTrans, d.rows, other.cols, d.cols,
			1, d.values, d.cols, other.values, other.cols, 0, p.values, p.cols)
	}
	return p
}

// columnNorms returns the 1-norm of each column.
func (d dense) columnNorms() []float64 {
	norms := make([]float64, d.cols)
	for at, v := range d.values {
		norms[at%d.cols] += cmplx.Abs(v)
	}
	return norms
}

// norm returns the 1-norm, which is not finite if any element is not.
func (d dense) norm() (largest float64) {
	for _, norm := range d.columnNorms() {
		largest = max(largest, norm)
	}
	return largest
}

// interchange swaps rows in place, as LAPACK's pivots say. Backwards, it undoes that.
func (d dense) interchange(pivots []int, backwards bool) dense {
	for step := range pivots {
		i := choose(backwards, len(pivots)-1-step, step)
		for j, other := 0, d.row(pivots[i]-1); j < d.cols; j++ {
			d.row(i)[j], other[j] = other[j], d.row(i)[j]
		}
	}
	return d
}

// A reflectors is the unitary matrix Q = H(1) H(2) ..., where H(j) = I - tau(j) v vᴴ, and v is column j.
type reflectors struct {
	vectors dense
	tau     []complex128
}

// times returns Q c, or with adjoint Qᴴ c.
func (q reflectors) times(c dense, adjoint bool) dense {
	var reference gonum.Implementation
	c, v := c.leading(c.rows, c.cols), q.vectors
	w := make([]complex128, c.cols)
	for step := range q.tau {
		j := choose(adjoint, step, len(q.tau)-1-step)
		column, tau := v.values[j*v.cols+j:], choose(adjoint, cmplx.Conj(q.tau[j]), q.tau[j])
		reference.Zgemv(blas.ConjTrans, c.rows-j, c.cols, 1, c.values[j*c.cols:], c.cols, column, v.cols, 0, w, 1)
		reference.Zgerc(c.rows-j, c.cols, -tau, column, v.cols, w, 1, c.values[j*c.cols:], c.cols)
	}
	return c
}

// probe returns the columns by which both sides of an equation between matrices of n columns are
// multiplied. For a small n it is the identity. For a large one it is a sample of that, and some
// columns of random signs, which cost little and still show a single wrong element anywhere.
func probe(rng *rand.Rand, n int) dense {
	const whole, sampled, signed = 130, 12, 4
	if n <= whole {
		return denseIdentity(n, n)
	}
	chosen := append([]int{0, n - 1}, rng.Perm(n)[:sampled-2]...)
	size := complex(1/math.Sqrt(float64(n)), 0)
	return newDense(n, sampled+signed, func(i, j int) complex128 {
		if j < sampled {
			return choose[complex128](i == chosen[j], 1, 0)
		}
		return choose(rng.IntN(2) == 0, size, -size)
	})
}
