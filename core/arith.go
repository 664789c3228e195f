package core

import (
	"math"
	"math/bits"
)

func ceilDiv(a, b int64) int64       { return (a + b - 1) / b }
func roundUp(a, b int64) int64       { return ceilDiv(a, b) * b }
func clamp(v, low, high int64) int64 { return max(low, min(v, high)) }
func log2(powerOfTwo int64) int32    { return int32(bits.TrailingZeros64(uint64(powerOfTwo))) }
func floorPowerOfTwo(v int64) int64  { return 1 << (bits.Len64(uint64(max(v, 1))) - 1) }
func ceilPowerOfTwo(v int64) int64   { return 1 << bits.Len64(uint64(max(v, 1)-1)) }

// choose is the conditional expression.
func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// flag is a truth value as a kernel takes it.
func flag(set bool) int32 { return choose[int32](set, 1, 0) }

// mulAdd returns a*b + c, or the largest value if that overflows. No buffer is so large, so an
// extent worked out with it cannot wrap round to one that fits.
func mulAdd(a, b, c uint64) uint64 {
	high, low := bits.Mul64(a, b)
	sum, carry := bits.Add64(low, c, 0)
	return choose(high|carry != 0, math.MaxUint64, sum)
}
