package api

import (
	"math"
	"math/bits"
)

// choose is the conditional expression.
func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// mulAdd returns a*b + c, or the largest value if that overflows. No buffer is so large, so an
// extent worked out with it cannot wrap round to one that fits.
func mulAdd(a, b, c uint64) uint64 {
	high, low := bits.Mul64(a, b)
	sum, carry := bits.Add64(low, c, 0)
	return choose(high|carry != 0, math.MaxUint64, sum)
}
