// Package fit finds the costs in the gemm planner's model. It times the plans of many products on a
// device, and then adjusts the costs until the model agrees with those times.
package fit

import (
	"clblas/core/cl"
	"clblas/core/gemm"
	"clblas/core/view"
	"clblas/internal/bench"
	"clblas/internal/spec"
)

// problem is a gemm or symm of the benchmark, in some type, with no buffers yet.
type problem struct {
	call    *spec.Call
	element view.Type
}

// problemsOf takes each gemm and symm among some cases in each of the types, whatever its own.
func problemsOf(cases []*bench.Case, types []view.Type, bufferBytes int64) (problems []problem) {
	for _, t := range types {
		for _, c := range cases {
			isSymm := c.Operation == "symm" && t != view.Half
			if p := (problem{&c.Call, t}); (c.Operation == "gemm" || isSymm) && p.isQuick() && p.fits(bufferBytes) {
				problems = append(problems, p)
			}
		}
	}
	return problems
}

// fits says whether the inputs fit a buffer of some size, and the result does too.
func (p problem) fits(bytes int64) bool {
	product := p.product(0, 0)
	b, c := &product.B, &product.C
	return max(b.Offset+b.Rows*b.Cols*b.Batch, c.Rows*c.Cols*c.Batch+margin)*p.element.Size() <= bytes
}

// isQuick says whether the problem takes a large GPU at most about a millisecond.
func (p problem) isQuick() bool {
	product := p.product(0, 0)
	a, c := &product.A, &product.C
	most := 2e10 / float64(p.element.Parts()*p.element.Parts())
	if p.element == view.Half {
		most *= 10
	}
	return float64(c.Rows*c.Cols*c.Batch)*float64(a.Cols) <= most
}

// product lays A and then B in one buffer, and C in another.
func (p problem) product(inputs, result cl.Mem) gemm.Product {
	call := p.call
	matrix := func(mem cl.Mem, rows, cols int, trans spec.Transpose) view.Matrix {
		m := view.Dense(mem, p.element, int64(rows), int64(cols))
		if trans != spec.NoTrans {
			m = view.Dense(mem, p.element, int64(cols), int64(rows)).T()
		}
		if m.Batch = int64(call.Batch); m.Batch > 1 {
			m.BatchStride = m.Rows * m.Cols
		}
		return m
	}
	k := call.K
	if call.Takes("side") {
		k = map[bool]int{false: call.M, true: call.N}[call.Right]
	}
	a, b := matrix(inputs, call.M, k, call.TransA), matrix(inputs, k, call.N, call.TransB)
	b.Offset = (a.Rows*a.Cols*a.Batch + 127) &^ 127
	if call.Takes("side") {
		square := map[bool]*view.Matrix{false: &a, true: &b}[call.Right]
		*square = square.Triangle(!call.Lower).With(view.Mirrored | view.Hermitian)
	}
	return gemm.Product{Alpha: 1, A: a, B: b, Beta: call.Beta, C: matrix(result, call.M, call.N, spec.NoTrans)}
}
