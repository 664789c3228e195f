// Package arith has the integer arithmetic of tiles and grids.
package arith

import "math/bits"

// CeilDiv returns a / b, rounded up.
func CeilDiv(a, b int64) int64 { return (a + b - 1) / b }

// RoundUp returns the least multiple of b that is at least a.
func RoundUp(a, b int64) int64 { return CeilDiv(a, b) * b }

// Clamp brings v within the limits. If they cross, the lower one wins.
func Clamp(v, low, high int64) int64 { return max(low, min(v, high)) }

// Log2 returns the exponent of a power of two.
func Log2(powerOfTwo int64) int32 { return int32(bits.TrailingZeros64(uint64(powerOfTwo))) }

// FloorPow2 returns the largest power of two that is at most v, and 1 if there is none.
func FloorPow2(v int64) int64 { return 1 << (bits.Len64(uint64(max(v, 1))) - 1) }

// CeilPow2 returns the least power of two that is at least v.
func CeilPow2(v int64) int64 { return 1 << bits.Len64(uint64(max(v, 1)-1)) }
