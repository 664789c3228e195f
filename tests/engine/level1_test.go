package engine

import (
	"math"
	"math/cmplx"
	"testing"

	"clblas/core/blas"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/internal/spec"
)

// vectorLength draws a length. In the long form it may be one that several groups must reduce.
func (d *drawing) vectorLength() int64 { return d.size("n", byForm[int64](3000, 140000)) }

func (t *trial) readVector(v view.Vector) dense         { return t.read(v.Column()) }
func (t *trial) expectVector(v view.Vector, want dense) { t.expect(v.Column(), want) }

// setVector gives every member of a vector the same values.
func (t *trial) setVector(v view.Vector, values ...complex128) {
	t.set(v.Column(), func(_, i, _ int64) complex128 { return values[i] })
}

func TestScal(t *testing.T) {
	check(t, allTypes, func(d *drawing) {
		alpha, x := d.scalar("alpha"), d.output("x", d.vectorLength())
		d.expectVector(x, d.readVector(x).scaled(alpha))
		d.run(func(s *stream.Stream) { blas.Scal(s, alpha, x) })
	})
}

func TestRealScal(t *testing.T) {
	check(t, view.Type.IsComplex, func(d *drawing) {
		alpha, x := real(d.scalar("alpha")), d.output("x", d.vectorLength())
		d.expectVector(x, d.readVector(x).scaled(complex(alpha, 0)))
		d.run(func(s *stream.Stream) { blas.RealScal(s, alpha, x) })
	})
}

func TestCopy(t *testing.T) {
	check(t, allTypes, func(d *drawing) {
		n := d.vectorLength()
		x, y := d.input("x", n), d.output("y", n)
		d.expectVector(y, d.readVector(x))
		d.run(func(s *stream.Stream) { blas.Copy(s, x, y) })
	})
}

func TestAxpy(t *testing.T) {
	check(t, allTypes, func(d *drawing) {
		n := d.vectorLength()
		alpha, x, y := d.scalar("alpha"), d.input("x", n), d.output("y", n)
		d.expectVector(y, combination(alpha, d.readVector(x), 1, d.readVector(y)))
		d.run(func(s *stream.Stream) { blas.Axpy(s, alpha, x, y) })
	})
}

// transformedPair draws x and y, and expects each pair of their elements to be multiplied by h.
func (d *drawing) transformedPair(h [2][2]complex128) (x, y view.Vector) {
	n := d.vectorLength()
	x, y = d.output("x", n), d.output("y", n)
	d.expectVector(x, combination(h[0][0], d.readVector(x), h[0][1], d.readVector(y)))
	d.expectVector(y, combination(h[1][0], d.readVector(x), h[1][1], d.readVector(y)))
	return x, y
}

func TestSwap(t *testing.T) {
	check(t, withoutHalf, func(d *drawing) {
		x, y := d.transformedPair([2][2]complex128{{0, 1}, {1, 0}})
		d.run(func(s *stream.Stream) { blas.Swap(s, x, y) })
	})
}

func TestRot(t *testing.T) {
	check(t, withoutHalf, func(d *drawing) {
		const cosine, sine = 0.5, -3
		x, y := d.transformedPair([2][2]complex128{{cosine, sine}, {-sine, cosine}})
		d.run(func(s *stream.Stream) { blas.Rot(s, x, y, cosine, sine) })
	})
}

// rotmParameters draws the five contiguous parameters of a modified Givens transformation.
func (d *drawing) rotmParameters(output bool) view.Vector {
	column := view.Contiguous(0, d.element, 5).Column()
	d.place("param", &column, 5, output)
	return column.Vector()
}

func TestRotm(t *testing.T) {
	check(t, realTypes, func(d *drawing) {
		n := d.vectorLength()
		x, y, param := d.output("x", n), d.output("y", n), d.rotmParameters(false)
		flag := param
		flag.N = 1
		d.setVector(flag, -1) // All of H is stored.
		p, oldX, oldY := d.readVector(param), d.readVector(x), d.readVector(y)
		for row, v := range []view.Vector{x, y} {
			d.expectVector(v, tabulate(d.batch, n, 1, func(member, i, _ int64) complex128 {
				return p.at(member, int64(1+row), 0)*oldX.at(member, i, 0) + p.at(member, int64(3+row), 0)*oldY.at(member, i, 0)
			}))
		}
		d.run(func(s *stream.Stream) { blas.Rotm(s, x, y, param) })
	})
}

// constant returns the same column for every member.
func constant(values ...complex128) dense {
	return dense{batch: 1, rows: int64(len(values)), cols: 1, values: values}
}

// With b = 0 the rotation is the identity, which is exact.
func TestRotg(t *testing.T) {
	check(t, withoutHalf, func(d *drawing) {
		a, b, sine := d.output("a", 1), d.output("b", 1), d.output("sine", 1)
		cosine := d.vector("cosine", d.element.Real(), 1, true)
		d.setVector(b, 0)
		d.expectVector(cosine, constant(1))
		d.expectVector(sine, constant(0))
		d.run(func(s *stream.Stream) { blas.Rotg(s, a, b, cosine, sine) })
	})
}

// With all four inputs 1, H is [1 1; -1 1], which halves the weights and doubles x1.
func TestRotmg(t *testing.T) {
	check(t, realTypes, func(d *drawing) {
		d1, d2, x1, y1, param := d.output("d1", 1), d.output("d2", 1), d.output("x1", 1), d.input("y1", 1), d.rotmParameters(true)
		for _, v := range []view.Vector{d1, d2, x1, y1} {
			d.setVector(v, 1)
		}
		d.setVector(param, 9, 9, 9, 9, 9)
		d.expectVector(d1, constant(0.5))
		d.expectVector(d2, constant(0.5))
		d.expectVector(x1, constant(2))
		d.expectVector(param, constant(1, 1, 9, 9, 1))
		d.run(func(s *stream.Stream) { blas.Rotmg(s, d1, d2, x1, y1, param) })
	})
}

func TestDot(t *testing.T) {
	check(t, allTypes, func(d *drawing) {
		n, conjugate := d.vectorLength(), d.flip("conjugate")
		x, y, result := d.input("x", n), d.input("y", n), d.vector("result", d.element.Scalar(), 1, true)
		row := d.readVector(x).transposed()
		if conjugate {
			row = row.mapped(cmplx.Conj)
		}
		d.expectVector(result, product(row, d.readVector(y)))
		d.run(func(s *stream.Stream) { blas.Dot(s, conjugate, x, y, result) })
	})
}

func norm1(z complex128) float64 { return math.Abs(real(z)) + math.Abs(imag(z)) }

// expectMeasure expects one real number for each member of x.
func (t *trial) expectMeasure(result, x view.Vector, measure func(elements []complex128) float64) {
	rows := t.readVector(x).transposed()
	t.expectVector(result, tabulate(x.Batch, 1, 1, func(member, _, _ int64) complex128 { return complex(measure(rows.row(member, 0)), 0) }))
}

func TestAsum(t *testing.T) {
	check(t, allTypes, func(d *drawing) {
		x, result := d.input("x", d.vectorLength()), d.vector("result", d.element.Real(), 1, true)
		d.expectMeasure(result, x, func(elements []complex128) (sum float64) {
			for _, z := range elements {
				sum += norm1(z)
			}
			return sum
		})
		d.run(func(s *stream.Stream) { blas.Asum(s, x, result) })
	})
}

// Each member has four equal powers of two among zeros, so that its norm is a power of two as well.
func TestNrm2(t *testing.T) {
	check(t, withoutHalf, func(d *drawing) {
		x, result := d.input("x", d.vectorLength()+3), d.vector("result", d.element.Real(), 1, true)
		spacing := x.N / 4
		d.set(x.Column(), func(member, i, _ int64) complex128 {
			if fromEnd := x.N - 1 - i; fromEnd%spacing == 0 && fromEnd/spacing < 4 {
				return complex(float64(int(1)<<member), 0)
			}
			return 0
		})
		d.expectMeasure(result, x, func(elements []complex128) float64 { return 2 * real(elements[x.N-1]) })
		d.run(func(s *stream.Stream) { blas.Nrm2(s, x, result) })
	})
}

func TestIamax(t *testing.T) {
	check(t, withoutHalf, func(d *drawing) {
		x, result := d.input("x", d.vectorLength()), d.vector("result", view.Single, 1, true)
		d.set(x.Column(), func(_, _, _ int64) complex128 { return d.number(d.element) * complex(float64(d.random.Int64N(x.N)), 0) })
		d.setVector(result, 0)
		d.bufferOf(result.Column()).precision = spec.Index
		d.expectMeasure(result, x, func(elements []complex128) float64 {
			largest := 0
			for i, z := range elements {
				if norm1(z) > norm1(elements[largest]) {
					largest = i
				}
			}
			return float64(largest + 1)
		})
		d.run(func(s *stream.Stream) { blas.Iamax(s, x, result) })
	})
}
