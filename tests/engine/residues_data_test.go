package engine

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"sync"

	"clblas/core/view"
)

// source draws the numbers of one type.
type source struct {
	*rand.Rand
	element view.Type
	k       int64 // the length of a line
}

// byPrecision returns the value that suits a type.
func byPrecision[T any](t view.Type, inSingle, inDouble T) T {
	if t.IsDouble() {
		return inDouble
	}
	return inSingle
}

// number makes an element from one draw for each of its parts.
func (s source) number(part func() float64) complex128 {
	if s.element.IsComplex() {
		return complex(part(), part())
	}
	return complex(part(), 0)
}

// Even a small number has a full mantissa, since it is drawn from 64 bits.
func uniform(s source, _, _ int64) complex128 {
	return s.number(func() float64 { return float64(int64(s.Uint64())) * 0x1p-63 })
}

func positive(s source, _, _ int64) complex128 {
	return s.number(func() float64 { return float64(s.Uint64()) * 0x1p-64 })
}

func normal(s source, _, _ int64) complex128 { return s.number(s.NormFloat64) }

// pattern gives element k of a line, which is a row of A or a column of B.
type pattern func(s source, line, k int64) complex128

// operands is the patterns of A and B.
type operands struct{ a, b pattern }

// times multiplies each part of a pattern's elements by a factor.
func times(p pattern, factor func(s source, line, k int64) float64) pattern {
	return func(s source, line, k int64) complex128 {
		v, f := p(s, line, k), factor(s, line, k)
		return complex(real(v)*f, imag(v)*f)
	}
}

// where scales the uniform elements that meet a condition by one factor, and the rest by another.
func where(condition func(s source, line, k int64) bool, met, otherwise float64) pattern {
	return times(uniform, func(s source, line, k int64) float64 {
		if condition(s, line, k) {
			return met
		}
		return otherwise
	})
}

func spread(phi float64) pattern {
	return times(uniform, func(s source, _, _ int64) float64 { return math.Exp(phi * s.NormFloat64()) })
}

// graded multiplies the operand by a diagonal matrix, whose exponents go evenly from one bound to its negative.
func graded(bound int64) pattern {
	return times(uniform, func(s source, _, k int64) float64 { return math.Ldexp(1, int(bound-2*bound*k/(s.k-1))) })
}

// either has a pattern for each precision.
func either(inSingle, inDouble pattern) pattern {
	return func(s source, line, k int64) complex128 {
		return byPrecision(s.element, inSingle, inDouble)(s, line, k)
	}
}

// paired has lines in which every second element nearly repeats the one before, times a sign. Plain sums of those
// stay small, and so are at their most accurate.
func paired(sign complex128) pattern {
	return func(s source, line, k int64) complex128 { return cancelling(sign)(s, line, k/2+k%2*(s.k/2)) }
}

// cancelling has lines whose second half nearly repeats the first, times a sign.
func cancelling(sign complex128) pattern {
	return func(s source, line, k int64) complex128 {
		seed := math.Float64bits(real(sign)) + uint64(line)
		repeatable := source{Rand: rand.New(rand.NewPCG(seed, uint64(k%(s.k/2)))), element: s.element}
		v := uniform(repeatable, line, k)
		if k < s.k/2 {
			return v
		}
		return sign*v + 1e-6*uniform(s, line, k)
	}
}

// lossy has ones that meet the other operand's tiny elements, all of which round down to zero. The rest of the sum is
// the product of the first elements. In double the error is only twice the bound, so the guard must be sharp.
func lossy(parity int64) pattern {
	return func(s source, _, k int64) complex128 {
		return s.number(func() float64 {
			switch {
			case k == 0:
				return byPrecision(s.element, 0.02, 0.48)
			case k%2 == parity:
				return 1
			}
			return 0.49 * byPrecision(s.element, 0x1p-29, 0x1p-53)
		})
	}
}

func integers(singleBits, doubleBits int) pattern {
	return func(s source, _, _ int64) complex128 {
		return s.number(func() float64 {
			return float64(int64(s.Uint64()) >> (63 - byPrecision(s.element, singleBits, doubleBits)))
		})
	}
}

func identity(_ source, line, k int64) complex128 {
	if line == k {
		return 1
	}
	return 0
}

// ordinaryData must go by residues.
var ordinaryData = map[string]operands{
	"uniform":    {uniform, uniform},
	"normal":     {normal, normal},
	"positive":   {positive, positive},
	"cancelling": {cancelling(1), cancelling(-1)},
}

var (
	onDiagonal = func(_ source, line, k int64) bool { return line == k }
	inLower    = func(_ source, line, k int64) bool { return k <= line }
	inUpper    = func(_ source, line, k int64) bool { return k >= line }
	seldom     = func(s source, _, _ int64) bool { return s.IntN(20) == 0 }
	inColumn1  = func(_ source, _, k int64) bool { return k == 1 }
)

// hardData breaks the bound unless the guard refuses it.
var hardData = map[string]operands{
	"every rounding one way":       {lossy(0), lossy(1)},
	"exponents spread by 8":        {spread(8), spread(8)},
	"A D times the inverse of D B": {either(graded(30), graded(400)), either(graded(-30), graded(-400))},
	"one huge entry in a row":      {either(where(inColumn1, 0x1p40, 1), where(inColumn1, 0x1p70, 1)), where(inColumn1, 0, 1)},
	"graded times diagonal":        {spread(4), where(onDiagonal, 1, 0)},
}

// otherData may go either way.
func otherData() map[string]operands {
	data := map[string]operands{
		"triangular":  {where(inLower, 1, 0), where(inUpper, 1, 0)},
		"diagonal":    {where(onDiagonal, 1, 0), uniform},
		"mostly zero": {where(seldom, 1, 0), where(seldom, 1, 0)},
		"tiny imaginary parts": {uniform, func(s source, line, k int64) complex128 {
			v := uniform(s, line, k)
			return complex(real(v), byPrecision(s.element, 1e-9, 1e-30)*imag(v))
		}},
	}
	for _, phi := range []float64{0.5, 1, 2, 4} {
		data[fmt.Sprint("exponents spread by ", phi)] = operands{spread(phi), spread(phi)}
	}
	// Somewhere among these, the guard changes its mind.
	for bound := int64(2); bound <= 14; bound += 2 {
		data[fmt.Sprint("graded to 2^", bound)] = operands{graded(bound), graded(-bound)}
	}
	return data
}

// exactSum adds up products with twice a double's precision, and their magnitudes too.
type exactSum struct{ high, low, magnitudes float64 }

func (e *exactSum) add(a, b float64) {
	product := float64(a * b)
	sum := e.high + product
	added := sum - e.high
	e.low += (e.high - (sum - added)) + (product - added) + math.FMA(a, b, -product)
	e.high, e.magnitudes = sum, e.magnitudes+math.Abs(product)
}

// accuracy compares a result with the exact product.
type accuracy struct {
	worst float64 // the largest error in a real or an imaginary part, over K u times the sum of its products' magnitudes
	norm  float64 // of all the errors
}

func (a *accuracy) include(other accuracy) {
	a.worst, a.norm = max(a.worst, other.worst), math.Hypot(a.norm, other.norm)
}

// accuracyOf judges the rows side by side, since that is most of the long form's time.
func accuracyOf(got, a, b dense, roundoff float64) (found accuracy) {
	columns, rows := b.transposed(), make([]accuracy, got.rows)
	var judges sync.WaitGroup
	for i := range got.rows {
		judges.Go(func() {
			for j, element := range got.row(0, i) {
				rows[i].include(accuracyOfSum(element, a.row(0, i), columns.row(0, int64(j)), roundoff))
			}
		})
	}
	judges.Wait()
	for _, row := range rows {
		found.include(row)
	}
	return found
}

func accuracyOfSum(got complex128, row, column []complex128, roundoff float64) (found accuracy) {
	var re, im exactSum
	for k, x := range row {
		y := column[k]
		re.add(real(x), real(y))
		if imag(x) != 0 || imag(y) != 0 {
			re.add(-imag(x), imag(y))
			im.add(real(x), imag(y))
			im.add(imag(x), real(y))
		}
	}
	wrong := got - complex(re.high, im.high) - complex(re.low, im.low)
	found.norm = cmplx.Abs(wrong)
	for _, part := range [][2]float64{{real(wrong), re.magnitudes}, {imag(wrong), im.magnitudes}} {
		if part[0] != 0 {
			found.worst = max(found.worst, math.Abs(part[0])/(float64(len(row))*roundoff*part[1]))
		}
	}
	return found
}
