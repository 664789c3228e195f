// Division that neither overflows nor underflows on the way to a representable quotient.

#if COMPLEX
INLINE real largest_part(scalar a) { return fmax(fabs(a.x), fabs(a.y)); }

// The power of two that brings a near 1.
INLINE int exponent_of(scalar a) {
  const real size = largest_part(a);
  return size > 0 && size <= REAL_MAX ? ilogb(size) : 0;
}
INLINE scalar times_power(scalar a, int e) { return (scalar)(ldexp(a.x, e), ldexp(a.y, e)); }

// Kept out of line: it is long, and rarely reached.
__attribute__((noinline)) scalar divide(scalar a, scalar b) {
  if (b.y == 0) return a / b.x;
  if (isinf(b.x) || isinf(b.y)) return a * (real)0;
  const int ea = exponent_of(a), eb = exponent_of(b);
  a = times_power(a, -ea), b = times_power(b, -eb);
  return times_power(mul(a, conjugate_if(true, b)) / (b.x * b.x + b.y * b.y), ea - eb);
}
#else
INLINE scalar divide(scalar a, scalar b) { return a / b; }
#endif

// A solver divides on its critical path, so it prepares the reciprocals beforehand.
// The reciprocal is NaN where it would be too small to be accurate.
INLINE scalar reciprocal(scalar d) { return norm1(d) < 1 / (4 * REAL_MIN) ? divide(ONE, d) : (scalar)NAN; }

// a / d, given r = reciprocal(d). One step of refinement makes up for the rounding of r.
INLINE scalar quotient(scalar a, scalar d, scalar r) {
  const scalar q = mul(a, r), refined = madd(madd(-q, d, a), r, q);
  if (norm1(refined) <= REAL_MAX) return refined;
  return divide(a, d);
}
