// Package bench times calls to the built library, and the same calls to other
// BLAS libraries in the same run.
package bench

import (
	"math/cmplx"
	"slices"
	"strings"

	"clblas/internal/spec"
)

// A Case is one call to time. Parse makes it from its text.
type Case struct {
	Text string
	spec.Call
	data string // one of the distributions, or none for uniform
}

// netlibName is the routine's name in netlib, which has no batches: sgemm, dznrm2, isamax.
func (c *Case) netlibName() string {
	return strings.ToLower(strings.TrimSuffix(c.Title(), "StridedBatched"))
}

// sizes names the sizes that follow the routine in a case's text. The width of a band and the
// count of a batch are settings.
func (c *Case) sizes() []string {
	return slices.DeleteFunc(c.Names(spec.Size), func(name string) bool {
		return name != "m" && name != "n" && name != "nrhs" && (name != "k" || c.Storage() == spec.Band)
	})
}

func (c *Case) findsIndex() bool { return c.Operation == "amax" || c.Operation == "amin" }

// bytes is the size of the buffer that an operand needs.
func (c *Case) bytes(l *spec.Layout) int { return l.End(c.Batch) * l.Elem.Size() }

// work returns what a rate is counted in: operations for level 3, and below
// it, where memory is the limit, the bytes that must be read and written.
func (c *Case) work() (amount float64, unit string) {
	if c.Level < 3 {
		return c.Traffic(), "GB/s"
	}
	operations, _ := c.Operations()
	return operations, "GFLOP/s"
}

// inOrder restates a case on the transposed operands, for a library that has
// only the other order. Some complex cases of level 2 then also need their
// vectors conjugated, before and after.
func (c *Case) inOrder(rowMajor bool) (restated *Case, conjugated bool) {
	if c.RowMajor == rowMajor || !c.Takes("order") {
		return c, false
	}
	t, hermitian := *c, c.Structure() == spec.Hermitian
	t.RowMajor, t.Lower, t.Positions = rowMajor, !c.Lower, slices.Clone(c.Positions)
	if c.Takes("m") {
		t.M, t.N, t.KL, t.KU = c.N, c.M, c.KU, c.KL
	}
	outerProduct := c.Operation == "ger" && c.Structure() == spec.General
	switch {
	case c.Operation == "gemm": // Cᵀ = Bᵀ·Aᵀ
		t.TransA, t.TransB = c.TransB, c.TransA
		t.Positions[0], t.Positions[1] = c.Positions[1], c.Positions[0]
	case outerProduct: // Aᵀ += y·xᵀ
		t.Positions[1], t.Positions[2] = c.Positions[2], c.Positions[1]
	case c.Takes("side"):
		t.Right = !c.Right
	case c.Elementwise():
		return &t, false
	case c.TransA != spec.NoTrans:
		t.TransA = spec.NoTrans
	case hermitian:
		t.TransA = spec.ConjTrans
	default:
		t.TransA = spec.Trans
	}
	conjugated = c.Level == 2 && c.Precision.IsComplex() && (hermitian || c.Conjugates || c.TransA == spec.ConjTrans)
	if conjugated && !outerProduct || c.Name == "her2k" {
		t.Alpha, t.Beta = cmplx.Conj(c.Alpha), cmplx.Conj(c.Beta)
	}
	return &t, conjugated
}
