// Constructs the plane rotation that turns (a, b) into (r, 0). One work-item does it.
// Inputs are brought near 1 by powers of two, which is exact, so no square leaves the range.

KERNEL rotg(global stored *pa, Vector av, global stored *pb, Vector bv, global real *pc, Vector cv, global stored *ps, Vector sv) {
  const scalar a = pa[av.off], b = pb[bv.off];
  scalar r = a, s = ZERO;
  real c = 1;
#if COMPLEX
  if (!is_zero(b)) {
    const int ea = exponent_of(a), eb = exponent_of(b), e = is_zero(a) ? eb : max(ea, eb);
    const scalar f = times_power(a, -ea), g = times_power(b, -eb);
    const real sizeF = hypot(f.x, f.y), sizeG = hypot(g.x, g.y);
    const real size = hypot(ldexp(sizeF, ea - e), ldexp(sizeG, eb - e));
    const scalar phase = is_zero(a) ? ONE : f / sizeF;
    c = ldexp(sizeF / size, ea - e);
    s = times_power(mul(phase, conjugate_if(true, g)) / size, eb - e);
    r = times_power(phase * size, e);
  }
#else
  real z = 0; // one number from which c and s can be recovered
  if (b != 0 && a == 0) {
    r = b, c = 0, s = z = 1;
  } else if (b != 0) {
    const real larger = fabs(a) > fabs(b) ? a : b;
    const int e = isfinite(larger) ? ilogb(larger) : 0;
    const real f = ldexp(a, -e), g = ldexp(b, -e), size = copysign(sqrt(f * f + g * g), larger);
    r = ldexp(size, e), c = f / size, s = g / size;
    z = fabs(a) > fabs(b) ? s : c != 0 ? 1 / c : 1;
  }
  pb[bv.off] = z;
#endif
  pa[av.off] = r, pc[cv.off] = c, ps[sv.off] = s;
}
