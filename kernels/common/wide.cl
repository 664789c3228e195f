// Vectors of WIDTH reals, which hold SPAN scalars with their parts interleaved.

#include "common/scalar.cl"

#define SPAN (WIDTH / PARTS)
typedef JOIN(REAL, WIDTH) wide;

// Mesa keeps a union in scratch memory, so a portable kernel uses lane_of and wide_of instead.
typedef union { wide all; scalar at[SPAN]; real part[WIDTH]; } Lanes;

// As many scalars of an array as have 2, 4, 8 or 16 reals between them.
#if COMPLEX
#define LIST_2(at, i) at[(i) / 2]
#else
#define LIST_2(at, i) at[i], at[i + 1]
#endif
#define LIST_4(at, i) LIST_2(at, i), LIST_2(at, i + 2)
#define LIST_8(at, i) LIST_4(at, i), LIST_4(at, i + 4)
#define LIST_16(at, i) LIST_8(at, i), LIST_8(at, i + 8)

// Scalar number e of a vector.
INLINE scalar lane_of(wide v, const int e) {
  real parts[WIDTH];
  JOIN(vstore, WIDTH)(v, 0, parts);
#if COMPLEX
  return (scalar)(parts[2 * e], parts[2 * e + 1]);
#else
  return parts[e];
#endif
}

// These turn a vector into an array of SPAN scalars, and back.
INLINE void unpack(wide v, scalar *at) {
  UNROLL for (int e = 0; e < SPAN; e++) at[e] = lane_of(v, e);
}
INLINE wide wide_of(const scalar *at) { return (wide)(JOIN(LIST_, WIDTH)(at, 0)); }

// The vector that has a scalar in its first lane, and zeros in the rest.
INLINE wide widened(scalar a) {
  wide v = 0;
#if COMPLEX
  v.s01 = a;
#else
  v.s0 = a;
#endif
  return v;
}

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
  scalar at[SPAN];
  UNROLL for (int e = 0; e < SPAN; e++) at[e] = e < count ? load(p, e * step) : padding;
  return wide_of(at);
}

INLINE wide gather(global const stored *p, long step, long count) { return gather_padded(p, step, count, ZERO); }

INLINE void scatter(global stored *p, long step, long count, wide value) {
  UNROLL for (int e = 0; e < SPAN; e++)
    if (e < count) store(p, e * step, lane_of(value, e));
}

INLINE scalar sum_lanes(wide value) {
  scalar sum = lane_of(value, 0);
  UNROLL for (int e = 1; e < SPAN; e++) sum += lane_of(value, e);
  return sum;
}

#if COMPLEX
INLINE wide interleave(wide re, wide im) {
  wide v;
  v.even = re.even;
  v.odd = im.odd;
  return v;
}

// Exchanges the real and imaginary parts. Of a real vector, it gives 0.
INLINE wide other_parts(wide a) {
  wide v;
  v.even = a.odd;
  v.odd = a.even;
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
INLINE wide other_parts(wide a) { return 0; }
INLINE wide conjugate_wide_if(bool wanted, wide a) { return a; }
INLINE wide madd_wide(scalar a, wide b, wide c) { return a * b + c; }
INLINE wide mul_wide(scalar a, wide b) { return a * b; }
INLINE wide scale_wide(scalar factor, wide a) { return factor * a; }
INLINE wide madd_lanes(wide a, wide b, wide c) { return a * b + c; }
#endif
