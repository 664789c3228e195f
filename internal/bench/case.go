// Package bench times calls to the built library, and the same calls to other
// BLAS libraries in the same run.
package bench

import (
	"fmt"
	"math/cmplx"
	"strconv"
	"strings"
)

// The flags of a call, with clBLAS's values.
type (
	order     int
	transpose int
	uplo      int
	diag      int
	side      int
)

const (
	rowMajor, columnMajor     order     = 0, 1
	noTrans, trans, conjTrans transpose = 0, 1, 2
	upper, lower              uplo      = 0, 1
	unit, nonUnit             diag      = 0, 1
	left, right               side      = 0, 1
)

// A Case is one call to time. Parse makes it from its text.
type Case struct {
	Text string

	*routine
	name      string
	precision precision

	order          order
	transA, transB transpose
	uplo           uplo
	diag           diag
	side           side
	m, n, k        int64
	kl, ku         int64
	batch          int64 // 0 for a routine that is not batched
	alpha, beta    complex128
	a, b, c, x, y  placement
	exchanged      bool // A and B, or x and y, take each other's buffers
}

// A placement puts an operand in its buffer. The step is a leading dimension
// or an increment, and 0 stands for the smallest.
type placement struct{ offset, step int64 }

func (c *Case) placement(operand string) *placement {
	return map[string]*placement{"A": &c.a, "B": &c.b, "C": &c.c, "x": &c.x, "y": &c.y}[operand]
}

func (c *Case) size(name rune) *int64 { return map[rune]*int64{'m': &c.m, 'n': &c.n, 'k': &c.k}[name] }

// shape returns the rows and columns of an operand as it is stored.
func (c *Case) shape(operand string) (rows, columns int64) {
	flipped := func(t transpose, rows, columns int64) (int64, int64) {
		if t != noTrans {
			return columns, rows
		}
		return rows, columns
	}
	switch {
	case operand == "x" || operand == "y":
		return c.length(operand), 1
	case c.form == product && operand == "A":
		return flipped(c.transA, c.m, c.k)
	case c.form == product && operand == "B":
		return flipped(c.transB, c.k, c.n)
	case c.form == sided && operand == "A":
		return c.sideOrder(), c.sideOrder()
	case c.form == rank && operand != "C":
		return flipped(c.transA, c.n, c.k)
	case c.form == rank || c.form == square:
		return c.n, c.n
	}
	return c.m, c.n
}

func (c *Case) length(vector string) int64 {
	isX := vector == "x"
	if c.form == outer && isX || c.form == matVec && isX == (c.transA != noTrans) {
		return c.m
	}
	return c.n
}

func (c *Case) sideOrder() int64 {
	if c.side == right {
		return c.n
	}
	return c.m
}

func (c *Case) bandWidth() int64 {
	if c.form == matVec {
		return c.kl + c.ku + 1
	}
	return c.k + 1
}

// Flops returns the number of real operations in the call, and its formula.
func (c *Case) Flops() (count float64, formula string) {
	terms := strings.Split(c.flops, "*")
	count, _ = strconv.ParseFloat(terms[0], 64)
	switch {
	case !c.precision.complex():
	case c.has("result") && !c.has("y"), c.family == "rot": // the parts are handled as reals
		count *= 2
	default:
		count *= 4
	}
	terms[0] = fmt.Sprintf("%.1f", count)
	values := map[string]int64{"M": c.m, "N": c.n, "K": c.k, "S": c.sideOrder(), "W": c.bandWidth()}
	for _, term := range terms[1:] {
		count *= float64(values[term])
	}
	formula = strings.Replace(strings.Join(terms, "*"), "S", "MN"[c.side:c.side+1], 1)
	return count * float64(max(c.batch, 1)), formula
}

// work returns what a rate is counted in: operations for level 3, and below
// it, where memory is the limit, the bytes that must be read and written.
func (c *Case) work() (amount float64, unit string) {
	if c.level3() {
		flops, _ := c.Flops()
		return flops, "GFLOP/s"
	}
	for _, o := range c.operands() {
		overwritten := c.family == "copy" || c.has("beta") && c.beta == 0 || o.name == "result"
		passes := 1.0
		if o.written && !overwritten {
			passes = 2
		}
		amount += passes * float64(o.used*o.precision.size()*max(c.batch, 1))
	}
	return amount, "GB/s"
}

// inOrder restates a case on the transposed operands, for a library that has
// only the other order. Some complex cases of level 2 then also need their
// vectors conjugated, before and after.
func (c *Case) inOrder(o order) (restated *Case, conjugated bool) {
	if c.order == o {
		return c, false
	}
	t := *c
	t.order, t.uplo = o, 1-c.uplo
	if strings.HasPrefix(sizes[c.form], "mn") {
		t.m, t.n, t.kl, t.ku = c.n, c.m, c.ku, c.kl
	}
	switch {
	case c.form == product: // Cᵀ = Bᵀ·Aᵀ
		t.transA, t.transB, t.a, t.b, t.exchanged = c.transB, c.transA, c.b, c.a, true
	case c.form == outer: // Aᵀ += y·xᵀ
		t.x, t.y, t.exchanged = c.y, c.x, true
	case c.form == sided:
		t.side = 1 - c.side
	case c.transA != noTrans:
		t.transA = noTrans
	case c.hermitian():
		t.transA = conjTrans
	default:
		t.transA = trans
	}
	conjugated = !c.level3() && c.precision.complex() && (c.hermitian() || c.family == "gerc" || c.transA == conjTrans)
	if conjugated && c.form != outer || c.family == "her2k" {
		t.alpha, t.beta = cmplx.Conj(c.alpha), cmplx.Conj(c.beta)
	}
	return &t, conjugated
}
