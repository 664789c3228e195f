// C = alpha * (A .* F) + beta * B, element by element, where `terms` says which parts there are. Any of the
// three may be C itself. This is geam with no transposition, hadamard, dgmm, axpby and the routines whose
// alpha is a quotient. They are all bound by memory, so one program serves, and branches at no cost.

#include "common/divide.cl"
#include "matrix/stripes.cl"

enum {
  HAS_A = 1,
  HAS_F = 2,
  HAS_B = 4,
  HAS_NUMERATOR = 8,    // alpha is multiplied by a scalar in a buffer,
  HAS_DENOMINATOR = 16, // and divided by another.
  REAL_QUOTIENT = 32,   // Those two are real, whatever the matrices are.
};

typedef struct { long terms, numeratorOffset, denominatorOffset; } BlendTerms;

INLINE scalar scalar_at(global const real *p, long offset, bool isReal) {
#if COMPLEX
  return isReal ? (scalar)(p[offset], 0) : (scalar)(p[2 * offset], p[2 * offset + 1]);
#else
  return p[offset];
#endif
}

// A numerator of 0 gives 0 even over 0, which is where an iteration ends if it converges exactly.
INLINE scalar quotient_of(BlendTerms t, global const real *numerator, global const real *denominator) {
  const scalar above = t.terms & HAS_NUMERATOR ? scalar_at(numerator, t.numeratorOffset, t.terms & REAL_QUOTIENT) : ONE;
  const bool divides = t.terms & HAS_DENOMINATOR && !is_zero(above);
  return divide(above, divides ? scalar_at(denominator, t.denominatorOffset, t.terms & REAL_QUOTIENT) : ONE);
}

INLINE wide read_run(global const stored *p, Layout m, Stripes s, long i, long j, long count) {
  const wide value = load_run(p + m.offset + i * m.rowStride + j * m.colStride, m.rowStride * (1 << s.spacingBits), count);
  return conjugate_wide_if(m.flags & CONJUGATED, value);
}

KERNEL blend(Stripes stripes, BlendTerms has, scalar alpha, global const real *numerator, global const real *denominator,
             global const stored *a, Layout aLayout, global const stored *f, Layout fLayout,
             scalar beta, global const stored *b, Layout bLayout, global stored *c, Layout cLayout) {
  if (has.terms & (HAS_NUMERATOR | HAS_DENOMINATOR)) {
    alpha = scale(alpha, quotient_of(has, numerator, denominator));
    if (is_zero(alpha) && has.terms & HAS_B) return; // It is an axpy, with nothing to add.
  }
  const Share mine = share_of(stripes);
  for (long j = mine.left; j < mine.right; j += mine.across)
    for (long i = mine.top; i < mine.bottom; i += mine.down) {
      const long count = run_length(stripes, mine, i);
      wide value = 0, factor = 0, addend = 0;
      if (has.terms & HAS_A) value = read_run(a, aLayout, stripes, i, j, count);
      if (has.terms & HAS_F) factor = read_run(f, fLayout, stripes, i, j, count);
      if (has.terms & HAS_B) addend = read_run(b, bLayout, stripes, i, j, count);

      if (has.terms & HAS_F) value = madd_lanes(value, factor, -0.0f); // Adding -0 changes nothing, not even a zero's sign.
      if (has.terms & HAS_A) value = scale_wide(alpha, value);
      if (has.terms & HAS_B) value += scale_wide(beta, addend);
      global stored *to = c + cLayout.offset + i * cLayout.rowStride + j * cLayout.colStride;
      store_run(to, cLayout.rowStride * (1 << stripes.spacingBits), count, value);
    }
}
