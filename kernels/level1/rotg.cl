// Constructs the plane rotation that turns (a, b) into (r, 0). One work-item does it.
// Inputs are brought near 1 by powers of two, which is exact, so no square leaves the range.

#include "common/divide.cl"
#include "common/view.cl"

typedef struct { scalar r; real c; scalar s; } Rotation;

INLINE real hypotenuse(real a, real b) { return sqrt(a * a + b * b); }

#if COMPLEX
INLINE Rotation rotation_of(scalar a, scalar b) {
  if (is_zero(b)) return (Rotation){a, 1, ZERO};
  const int ea = exponent_of(a), eb = exponent_of(b), e = is_zero(a) ? eb : max(ea, eb);
  const scalar f = times_power(a, -ea), g = times_power(b, -eb);
  const real sizeF = hypotenuse(f.x, f.y), sizeG = hypotenuse(g.x, g.y);
  const real size = hypotenuse(ldexp(sizeF, ea - e), ldexp(sizeG, eb - e));
  const scalar phase = is_zero(a) ? ONE : f / sizeF;
  const scalar s = times_power(mul(phase, conjugate_if(true, g)) / size, eb - e);
  return (Rotation){times_power(phase * size, e), ldexp(sizeF / size, ea - e), s};
}
#else
INLINE Rotation rotation_of(real a, real b) {
  if (b == 0) return (Rotation){a, 1, 0};
  if (a == 0) return (Rotation){b, 0, 1};
  const real larger = fabs(a) > fabs(b) ? a : b;
  const int e = exponent_of(larger);
  const real f = ldexp(a, -e), g = ldexp(b, -e), size = copysign(hypotenuse(f, g), larger);
  return (Rotation){ldexp(size, e), f / size, g / size};
}

// The one number from which c and s can be recovered.
INLINE real encoded(Rotation h, real a, real b) {
  if (b == 0) return 0;
  if (fabs(a) > fabs(b)) return h.s;
  return h.c != 0 ? 1 / h.c : 1;
}
#endif

KERNEL rotg(global stored *a, VectorLayout aLayout, global stored *b, VectorLayout bLayout,
            global real *cosine, VectorLayout cosineLayout, global stored *sine, VectorLayout sineLayout) {
  const scalar f = load(a, aLayout.offset), g = load(b, bLayout.offset);
  const Rotation h = rotation_of(f, g);
#if !COMPLEX
  store(b, bLayout.offset, encoded(h, f, g));
#endif
  store(a, aLayout.offset, h.r);
  cosine[cosineLayout.offset] = h.c;
  store(sine, sineLayout.offset, h.s);
}
