package lapack

import (
	"math"
	"math/cmplx"
)

// dense is a matrix on the host, by rows.
type dense [][]complex128

func tabulate(rows, cols int, value func(i, j int) complex128) dense {
	d := make(dense, rows)
	for i := range d {
		d[i] = make([]complex128, cols)
		for j := range d[i] {
			d[i][j] = value(i, j)
		}
	}
	return d
}

func identity(rows, cols int) dense {
	return tabulate(rows, cols, func(i, j int) complex128 {
		if i == j {
			return 1
		}
		return 0
	})
}

func (d dense) size() (rows, cols int) { return len(d), len(d[0]) }

func (d dense) mapped(value func(i, j int, old complex128) complex128) dense {
	return tabulate(len(d), len(d[0]), func(i, j int) complex128 { return value(i, j, d[i][j]) })
}

// leading returns the block at the top left.
func (d dense) leading(rows, cols int) dense {
	return tabulate(rows, cols, func(i, j int) complex128 { return d[i][j] })
}

func (d dense) transposed() dense {
	return tabulate(len(d[0]), len(d), func(i, j int) complex128 { return d[j][i] })
}

func (d dense) adjoint() dense {
	return tabulate(len(d[0]), len(d), func(i, j int) complex128 { return cmplx.Conj(d[j][i]) })
}

// scaled multiplies by 2^exponent.
func (d dense) scaled(exponent int) dense {
	return d.mapped(func(_, _ int, v complex128) complex128 {
		return complex(math.Ldexp(real(v), exponent), math.Ldexp(imag(v), exponent))
	})
}

// upper replaces what is below the diagonal by zeros.
func (d dense) upper() dense {
	return d.mapped(func(i, j int, v complex128) complex128 {
		if i > j {
			return 0
		}
		return v
	})
}

// unitLower replaces the diagonal and what is above it by those of the identity.
func (d dense) unitLower() dense {
	return identity(d.size()).mapped(func(i, j int, v complex128) complex128 {
		if i > j {
			return d[i][j]
		}
		return v
	})
}

func (d dense) minus(other dense) dense {
	return d.mapped(func(i, j int, v complex128) complex128 { return v - other[i][j] })
}

func (d dense) times(other dense) dense {
	return tabulate(len(d), len(other[0]), func(i, j int) (sum complex128) {
		for k, row := range other {
			sum += d[i][k] * row[j]
		}
		return sum
	})
}

// norm returns the Frobenius norm.
func (d dense) norm() float64 {
	var squares float64
	for _, row := range d {
		for _, v := range row {
			squares += real(v)*real(v) + imag(v)*imag(v)
		}
	}
	return math.Sqrt(squares)
}

// reflected returns H_1 H_2 ... times the matrix, for the reflectors that are stored in a.
func (d dense) reflected(a dense, tau []complex128) dense {
	result, v := d.leading(d.size()), a.unitLower()
	for k := len(tau) - 1; k >= 0; k-- {
		for j := range result[0] {
			var dot complex128
			for i, row := range result {
				dot += cmplx.Conj(v[i][k]) * row[j]
			}
			for i, row := range result {
				row[j] -= tau[k] * v[i][k] * dot
			}
		}
	}
	return result
}
