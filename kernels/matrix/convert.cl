// Copies a real matrix to or from one of a narrower type, of NARROW_BITS, and rounds to the nearest.
// The columns of both are contiguous.

#include "matrix/stripes.cl"

#define TO_WIDE JOIN(convert_, JOIN(REAL, WIDTH))

#if NARROW_BITS == 16
typedef half narrow;
INLINE real load_narrow(global const narrow *p) { return vload_half(0, p); }
INLINE void store_narrow(global narrow *p, real v) { vstore_half(v, 0, p); }
INLINE wide load_narrow_vector(global const narrow *p) { return TO_WIDE(JOIN(LOAD_FP16, WIDTH)(0, p)); }
INLINE void store_narrow_vector(global narrow *p, wide v) { JOIN(STORE_FP16, WIDTH)(v, 0, p); }
#else
typedef float narrow;
typedef JOIN(float, WIDTH) narrow_vector __attribute__((aligned(CPU ? 4 : 4 * WIDTH)));
INLINE real load_narrow(global const narrow *p) { return *p; }
INLINE void store_narrow(global narrow *p, real v) { *p = v; }
INLINE wide load_narrow_vector(global const narrow *p) { return TO_WIDE(*(global const narrow_vector *)p); }
INLINE void store_narrow_vector(global narrow *p, wide v) { *(global narrow_vector *)p = JOIN(convert_float, WIDTH)(v); }
#endif

INLINE bool is_narrow_vector(global const narrow *p, long step, long count) {
  return step == 1 && count >= SPAN && (CPU || (size_t)p % (WIDTH * NARROW_BITS / 8) == 0);
}

INLINE wide load_narrow_run(global const narrow *p, long step, long count) {
  if (is_narrow_vector(p, step, count)) return load_narrow_vector(p);
  Lanes v;
  OVER_LANES for (int e = 0; e < SPAN; e++) v.at[e] = e < count ? load_narrow(p + e * step) : ZERO;
  return v.all;
}

INLINE void store_narrow_run(global narrow *p, long step, long count, wide value) {
  Lanes v;
  v.all = value;
  if (is_narrow_vector(p, step, count)) {
    store_narrow_vector(p, value);
  } else {
    OVER_LANES for (int e = 0; e < SPAN; e++)
      if (e < count) store_narrow(p + e * step, v.at[e]);
  }
}

KERNEL convert(Stripes stripes, int narrows, global stored *wider, Layout widerLayout, global narrow *narrower, Layout narrowerLayout) {
  const Share mine = share_of(stripes);
  const long step = 1 << stripes.spacingBits;
  for (long j = mine.left; j < mine.right; j += mine.across)
    for (long i = mine.top; i < mine.bottom; i += mine.down) {
      const long count = run_length(stripes, mine, i);
      global stored *p = wider + widerLayout.offset + i + j * widerLayout.colStride;
      global narrow *q = narrower + narrowerLayout.offset + i + j * narrowerLayout.colStride;
      if (narrows) store_narrow_run(q, step, count, load_run(p, step, count));
      else store_run(p, step, count, load_narrow_run(q, step, count));
    }
}
