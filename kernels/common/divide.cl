// Division that neither overflows nor underflows on the way to a representable quotient.

#include "common/scalar.cl"

// The power of two that brings a near 1, or a subnormal a well within the range. PoCL's ilogb, like its
// hypot, can raise an overflow on the way to a right result.
INLINE int exponent_of(scalar a) {
  const real size = largest_part(a);
  return size > 0 && size <= REAL_MAX ? (int)(bits_of(size) / DOUBLING) - (int)(bits_of(1) / DOUBLING) : 0;
}

#if COMPLEX
INLINE scalar times_power(scalar a, int e) { return (scalar)(ldexp(a.x, e), ldexp(a.y, e)); }

// Kept out of line: it is long, and rarely reached.
__attribute__((noinline)) scalar divide(scalar a, scalar b) {
  if (b.y == 0) return a / b.x;
  if (isinf(b.x) || isinf(b.y)) return a * (real)0;
  const int ea = exponent_of(a), eb = exponent_of(b);
  a = times_power(a, -ea);
  b = times_power(b, -eb);
  return times_power(mul(a, conjugate_if(true, b)) / (b.x * b.x + b.y * b.y), ea - eb);
}
INLINE bool is_finite(scalar a) { return isfinite(a.x) && isfinite(a.y); }
INLINE scalar signed_as(scalar a, scalar model) { return a; } // The parts of a complex zero come from sums.
#else
INLINE scalar divide(scalar a, scalar b) { return a / b; }
INLINE bool is_finite(scalar a) { return isfinite(a); }
INLINE scalar signed_as(scalar a, scalar model) { return copysign(a, model); }
#endif

// A solver divides on its critical path, so it prepares the reciprocals beforehand.
// The reciprocal is NaN where it would overflow, or be too small to be accurate.
INLINE scalar reciprocal(scalar d) {
  return largest_part(d) >= REAL_MIN && largest_part(d) < 1 / (4 * REAL_MIN) ? divide(ONE, d) : (scalar)NAN;
}

// a / d, given r = reciprocal(d); one step of refinement makes up for the rounding of r.
// A result that is not finite cannot be trusted: the caller must then divide in earnest.
INLINE scalar quick_quotient(scalar a, scalar d, scalar r) {
  const scalar q = mul(a, r);
  return madd(madd(-q, d, a), r, q);
}

// a / d with no overflow on the way, for a device whose host may trap one.
INLINE scalar careful_quotient(scalar a, scalar d, scalar r) {
  const real moderate = 0x1p60f;
  const bool safe = largest_part(a) < moderate && largest_part(d) < moderate && largest_part(d) > 1 / moderate;
  return safe ? quick_quotient(a, d, r) : divide(a, d);
}

// Solves a tiny triangle of order n in one item's registers. Its element (i, k) is minus
// negated[k * pitch + i], for `reach` diagonals below the pivots.
INLINE void substitute(const int n, scalar *x, local const scalar *negated, const int pitch, int reach,
                       local const scalar *pivots, local const scalar *reciprocals) {
  scalar found[8], check = ZERO;
  UNROLL for (int i = 0; i < n; i++) found[i] = x[i];
  UNROLL for (int k = 0; k < n; k++) {
    const scalar quotient = quick_quotient(found[k], pivots[k], reciprocals[k]);
    check += quotient;
    UNROLL for (int i = k + 1; i < n; i++) found[i] = madd(negated[k * pitch + i], quotient, found[i]);
    found[k] = signed_as(quotient, mul(found[k], reciprocals[k])); // Refinement loses the sign of a zero.
  }
  if (!is_finite(check)) {
    LOOP for (int k = 0; k < n; k++) {
      const scalar exact = divide(x[0], pivots[k]);
      UNROLL for (int i = 1; i < n; i++) x[i - 1] = k + i < n && i <= reach ? madd(negated[k * pitch + k + i], exact, x[i]) : x[i];
      shift(found, n, 1);
      found[n - 1] = exact;
    }
  }
  UNROLL for (int i = 0; i < n; i++) x[i] = found[i];
}
