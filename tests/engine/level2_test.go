package engine

import (
	"math/cmplx"
	"testing"

	"clblas/core/blas"
	"clblas/core/stream"
	"clblas/core/view"
)

// level2Size draws a dimension of a matrix that meets a vector.
func (d *drawing) level2Size(label string) int64 { return d.size(label, byForm[int64](70, 600)) }

// expectProduct expects C = alpha A B + beta C, given the values of A B.
func (t *trial) expectProduct(alpha complex128, ab dense, beta complex128, c view.Matrix) {
	t.spoilIfUnread(beta, c)
	t.expect(c, combination(alpha, ab, beta, t.read(c)))
}

func TestGemv(t *testing.T) {
	check(t, allTypes, func(d *drawing) {
		m, n, alpha, beta := d.level2Size("m"), d.level2Size("n"), d.scalar("alpha"), d.scalar("beta")
		a, x, y := d.matrix("A", anyInput, m, n), d.input("x", n), d.output("y", m)
		d.expectProduct(alpha, product(d.read(a), d.readVector(x)), beta, y.Column())
		d.run(func(s *stream.Stream) { blas.Gemv(s, alpha, a, x, beta, y) })
	})
}

func TestHemv(t *testing.T) {
	hermitian := kind{storages: triangles, structures: []view.Structure{0, view.Hermitian, view.Mirrored | view.Hermitian}, onDiagonal: true}
	check(t, withoutHalf, func(d *drawing) {
		n, alpha, beta := d.level2Size("n"), d.scalar("alpha"), d.scalar("beta")
		a, x, y := d.matrix("A", hermitian, n, n), d.input("x", n), d.output("y", n)
		half := a.With(view.Hermitian)
		half.Flags &^= view.Mirrored
		stored := d.read(half)
		whole := tabulate(a.Batch, n, n, func(member, i, j int64) complex128 {
			if isStored(&a, i, j) {
				return stored.at(member, i, j)
			}
			return cmplx.Conj(stored.at(member, j, i))
		})
		d.expectProduct(alpha, product(whole, d.readVector(x)), beta, y.Column())
		d.run(func(s *stream.Stream) { blas.Hemv(s, alpha, a, x, beta, y) })
	})
}

func TestGer(t *testing.T) {
	check(t, withoutHalf, func(d *drawing) {
		m, n, alpha, conjugate := d.level2Size("m"), d.level2Size("n"), d.scalar("alpha"), d.flip("conjugate")
		x, y, a := d.input("x", m), d.input("y", n), d.matrix("A", anyOutput, m, n)
		row := y.Column().T()
		if conjugate {
			row = row.Conj()
		}
		d.expectProduct(alpha, product(d.readVector(x), d.read(row)), 1, a)
		d.run(func(s *stream.Stream) { blas.Ger(s, alpha, x, y, conjugate, a) })
	})
}

// hermitianSum returns alpha A B^H + conj(alpha) B A^H.
func (t *trial) hermitianSum(alpha complex128, a, b view.Matrix) dense {
	return combination(alpha, product(t.read(a), t.read(b.H())), cmplx.Conj(alpha), product(t.read(b), t.read(a.H())))
}

// hermitianOutput draws one triangle of a Hermitian matrix, whose view does not say that it is one.
func (d *drawing) hermitianOutput(name string, n int64) view.Matrix {
	m := d.matrix(name, triangleOutput, n, n)
	d.fill(m.With(view.Hermitian))
	return m
}

func TestHer2(t *testing.T) {
	check(t, withoutHalf, func(d *drawing) {
		n, alpha := d.level2Size("n"), d.scalar("alpha")
		x, y, a := d.input("x", n), d.input("y", n), d.hermitianOutput("A", n)
		d.expectProduct(1, d.hermitianSum(alpha, x.Column(), y.Column()), 1, a)
		d.run(func(s *stream.Stream) { blas.Her2(s, alpha, x, y, a) })
	})
}
