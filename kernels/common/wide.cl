// Vectors of WIDTH reals, which hold SPAN scalars with their parts interleaved.

#include "common/scalar.cl"

#define SPAN (WIDTH / PARTS)
typedef JOIN(REAL, WIDTH) wide;
typedef union { wide all; scalar at[SPAN]; real part[WIDTH]; } Lanes;

#if CPU // a CPU loads a vector from any address; a GPU needs it aligned
typedef wide stored_wide __attribute__((aligned(sizeof(real))));
#define LOAD_FP16 vload_half
#define STORE_FP16 vstore_half
INLINE bool is_aligned(global const stored *p) { return true; }
#else
typedef wide stored_wide;
#define LOAD_FP16 vloada_half
#define STORE_FP16 vstorea_half
INLINE bool is_aligned(global const stored *p) { return (size_t)p % (WIDTH * BITS / 8) == 0; }
#endif

#if BITS == 16
INLINE wide load_wide(global const stored *p) { return JOIN(LOAD_FP16, WIDTH)(0, p); }
INLINE void store_wide(global stored *p, wide v) { JOIN(STORE_FP16, WIDTH)(v, 0, p); }
#else
INLINE wide load_wide(global const stored *p) { return *(global const stored_wide *)p; }
INLINE void store_wide(global stored *p, wide v) { *(global stored_wide *)p = v; }
#endif

// Loads up to `count` scalars that lie `step` apart, and pads the other lanes.
INLINE wide gather_padded(global const stored *p, long step, long count, scalar padding) {
  Lanes v;
  UNROLL for (int e = 0; e < SPAN; e++) v.at[e] = e < count ? load(p, e * step) : padding;
  return v.all;
}

INLINE wide gather(global const stored *p, long step, long count) { return gather_padded(p, step, count, ZERO); }

INLINE void scatter(global stored *p, long step, long count, wide value) {
  const Lanes v = {value};
  UNROLL for (int e = 0; e < SPAN; e++)
    if (e < count) store(p, e * step, v.at[e]);
}

INLINE scalar sum_lanes(wide value) {
  const Lanes v = {value};
  scalar sum = v.at[0];
  UNROLL for (int e = 1; e < SPAN; e++) sum += v.at[e];
  return sum;
}

#if COMPLEX
INLINE wide interleave(wide re, wide im) {
  wide v;
  v.even = re.even;
  v.odd = im.odd;
  return v;
}

INLINE wide times_i(wide a) {
  wide v;
  v.even = -a.odd;
  v.odd = a.even;
  return v;
}

INLINE wide conjugate_wide_if(bool wanted, wide a) { return a * interleave((wide)1, (wide)(wanted ? -1 : 1)); }
INLINE wide madd_wide(scalar a, wide b, wide c) { return a.y * times_i(b) + (a.x * b + c); }
INLINE wide mul_wide(scalar a, wide b) { return a.y * times_i(b) + a.x * b; }
INLINE wide scale_wide(scalar factor, wide a) { return factor.y == 0 ? factor.x * a : mul_wide(factor, a); }
INLINE wide madd_lanes(wide a, wide b, wide c) {
  wide re = a, im = a;
  re.odd = a.even;
  im.even = a.odd;
  return im * times_i(b) + (re * b + c);
}
#else
INLINE wide conjugate_wide_if(bool wanted, wide a) { return a; }
INLINE wide madd_wide(scalar a, wide b, wide c) { return a * b + c; }
INLINE wide mul_wide(scalar a, wide b) { return a * b; }
INLINE wide scale_wide(scalar factor, wide a) { return factor * a; }
INLINE wide madd_lanes(wide a, wide b, wide c) { return a * b + c; }
#endif
