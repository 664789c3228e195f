package elementwise

import (
	"cmp"

	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// The routines here take plain matrices, as Matrix.IsPlain says, and an output that is not conjugated.
// An input may be the output itself. A zero alpha or beta leaves its matrices unread.

// Add computes C = alpha A + beta B.
func Add(s *stream.Stream, alpha complex128, a view.Matrix, beta complex128, b, c view.Matrix) {
	if alpha == 0 || beta != 0 && crosses(&b, &c) && !crosses(&a, &c) {
		alpha, a, beta, b = beta, b, alpha, a
	}
	switch {
	case alpha == 1 && beta == 0 && a == c:
	case alpha != 0 && crosses(&a, &c) && (beta == 0 || b.HasContiguousRows() || b.HasContiguousColumns()):
		transpose(s, alpha, a, beta, b, c)
	default:
		blend(s, &kernels.BlendArgs{Has: terms(alpha, beta, kernels.HasA), Alpha: alpha, A: a, Beta: beta, B: b, C: c})
	}
}

// Multiply computes C = alpha (A .* F) + beta C, where .* multiplies element by element.
func Multiply(s *stream.Stream, alpha complex128, a, f view.Matrix, beta complex128, c view.Matrix) {
	if alpha == 0 {
		Add(s, 0, c, beta, c, c)
		return
	}
	blend(s, &kernels.BlendArgs{Has: terms(alpha, beta, kernels.HasA|kernels.HasF), Alpha: alpha, A: a, F: f, Beta: beta, B: c, C: c})
}

// Quotient is Alpha times one scalar on the device over another. Either is 1 if it has no buffer.
// They have one type, which may be real for complex matrices. A numerator of 0 makes the quotient 0.
type Quotient struct {
	Alpha                  complex128
	Numerator, Denominator view.Vector
}

// AddQuotient computes C = q A + C. If q turns out to be 0, it does nothing.
func AddQuotient(s *stream.Stream, q *Quotient, a, c view.Matrix) {
	if q.Alpha != 0 {
		q.blend(s, &kernels.BlendArgs{Has: terms(1, 1, kernels.HasA), A: a, Beta: 1, B: c, C: c})
	}
}

// ScaleByQuotient computes C = q C. It multiplies even by 0, which keeps a NaN.
func ScaleByQuotient(s *stream.Stream, q *Quotient, c view.Matrix) {
	q.blend(s, &kernels.BlendArgs{Has: terms(1, 0, kernels.HasA), A: c, C: c})
}

func (q *Quotient) blend(s *stream.Stream, args *kernels.BlendArgs) {
	describe := func(scalar *view.Vector, bit int64) (offset int64) {
		if scalar.Mem == 0 || q.Alpha == 0 {
			return 0
		}
		if args.Has.Terms |= bit; !scalar.Type.IsComplex() {
			args.Has.Terms |= kernels.RealQuotient
		}
		return scalar.Offset
	}
	args.Alpha, args.Numerator, args.Denominator = q.Alpha, q.Numerator.Mem, q.Denominator.Mem
	args.Has.NumeratorOffset = describe(&q.Numerator, kernels.HasNumerator)
	args.Has.DenominatorOffset = describe(&q.Denominator, kernels.HasDenominator)
	blend(s, args)
}

// terms returns the parts of a blend that are left by its scalars, given those that alpha multiplies.
func terms(alpha, beta complex128, product int64) (has kernels.BlendTerms) {
	if alpha != 0 {
		has.Terms |= product
	}
	if beta != 0 {
		has.Terms |= kernels.HasB
	}
	return has
}

func blendBuild(d *arch.Device, t view.Type) kernels.Build[kernels.BlendArgs] {
	return kernels.Blend.Build(t, d.Group, kernels.NoOptions{})
}

func blend(s *stream.Stream, args *kernels.BlendArgs) {
	// C stands in for the parts that are left out, since a compiler may move a load ahead of its condition.
	c, inputs := &args.C, [...]*view.Matrix{&args.A, &args.F, &args.B}
	for i, bit := range [...]int64{kernels.HasA, kernels.HasF, kernels.HasB} {
		if args.Has.Terms&bit == 0 {
			*inputs[i] = *c
		}
	}
	args.Numerator, args.Denominator = cmp.Or(args.Numerator, c.Mem), cmp.Or(args.Denominator, c.Mem)
	straighten(c, &args.A, &args.F, &args.B)

	kernel := stream.Fit(s, blendBuild(s.Device.Device, c.Type))
	var groups int64
	args.Stripes, groups = stripesOf(s, c, kernel.Group(), s.Device.Span(c.Type))
	for range c.Batch {
		kernel.Run(groups, args)
		for _, m := range [...]*view.Matrix{c, &args.A, &args.F, &args.B} {
			m.Offset += m.BatchStride
		}
	}
}

// crosses says whether an input's lines run across the output's, and both are long enough to be worth a tile.
func crosses(in, out *view.Matrix) bool {
	const shortest = 4
	return min(out.Rows, out.Cols) >= shortest && in.HasContiguousColumns() != out.HasContiguousColumns() &&
		in.HasContiguousRows() != out.HasContiguousRows() && out.HasContiguousColumns() != out.HasContiguousRows()
}

// tileSide gives a tile lines of 256 bytes or more, unless they are of halves or local memory is small.
func tileSide(d *arch.Device, t view.Type) int64 {
	const most = 20 << 10 // bytes, so that many groups share a compute unit
	side := int64(64)
	for side*(side+1)*t.Scalar().Size() > min(most, d.LocalMemory()) {
		side /= 2
	}
	return side
}

func transposeBuild(d *arch.Device, t view.Type) kernels.Build[kernels.TransposeArgs] {
	side := tileSide(d, t)
	return kernels.Transpose.Build(t, min(d.Group, side*side), kernels.TransposeOptions{Side: side})
}

// transpose is Add for an A that crosses C.
func transpose(s *stream.Stream, alpha complex128, a view.Matrix, beta complex128, b, c view.Matrix) {
	if beta == 0 {
		b = c
	}
	if !c.HasContiguousColumns() {
		a, b, c = a.T(), b.T(), c.T()
	}
	kernel, side := stream.Fit(s, transposeBuild(s.Device.Device, c.Type)), tileSide(s.Device.Device, c.Type)
	for i := range c.Batch {
		kernel.Run(arith.CeilDiv(c.Rows, side)*arith.CeilDiv(c.Cols, side), &kernels.TransposeArgs{
			Rows: c.Rows, Cols: c.Cols, BTurns: !b.HasContiguousColumns(), Alpha: alpha, A: a.Member(i), Beta: beta, B: b.Member(i), C: c.Member(i),
		})
	}
}
