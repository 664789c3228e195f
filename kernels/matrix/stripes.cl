// How a group walks its patch of a matrix, for the kernels that take each element on its own. The items
// stand in stripes of 2^laneBits, each of which goes down a column. An item takes SPAN rows at a time.
//
//     in vectors          spread out       Where columns consist of aligned vectors, an item's rows are
//     |0 0 0 0|1 1 1 1|   |0 1 0 1 0 1 0 1|    adjacent. Elsewhere they lie a stripe apart, so that
//                                              neighbouring items still take neighbouring elements.

#include "common/view.cl"
#include "common/wide.cl"

typedef struct {
  long rows, cols;
  long height, width; // of a group's patch
  int laneBits;
  int spacingBits; // An item's rows lie 2^spacingBits apart. It is 0, or laneBits.
} Stripes;

// The places at which one item begins its runs of SPAN rows.
typedef struct {
  long top, bottom, down;
  long left, right, across;
} Share;

INLINE Share share_of(Stripes s) {
  const long patchesDown = (s.rows + s.height - 1) / s.height;
  const long column = s.cols > s.width ? group_index() / patchesDown : 0;
  const long top = (group_index() - column * patchesDown) * s.height, left = column * s.width;
  const uint lane = item_index() & ((1 << s.laneBits) - 1);
  Share mine;
  mine.top = top + (s.spacingBits ? lane : lane * SPAN);
  mine.bottom = min(s.rows, top + s.height);
  mine.down = SPAN << s.laneBits;
  mine.left = left + (item_index() >> s.laneBits);
  mine.right = min(s.cols, left + s.width);
  mine.across = GROUP >> s.laneBits;
  return mine;
}

// How many rows exist of a run that begins at row i. It may be more than SPAN.
INLINE long run_length(Stripes s, Share mine, long i) { return ((mine.bottom - i - 1) >> s.spacingBits) + 1; }

INLINE bool is_vector(global const stored *p, long step, long count) { return step == 1 && count >= SPAN && is_aligned(p); }

// A GPU keeps the lanes of a run in registers only if their loop is unrolled. A CPU's run is long, and
// unrolling it would double the time to compile.
#if CPU
#define OVER_LANES LOOP
#else
#define OVER_LANES UNROLL
#endif

// These two move a run whose elements lie `step` apart.

INLINE wide load_run(global const stored *p, long step, long count) {
  if (is_vector(p, step, count)) return load_wide(p);
  Lanes v;
  OVER_LANES for (int e = 0; e < SPAN; e++) v.at[e] = e < count ? load(p, e * step) : PADDING;
  return v.all;
}

INLINE void store_run(global stored *p, long step, long count, wide value) {
  Lanes v;
  v.all = value;
  if (is_vector(p, step, count)) {
    store_wide(p, value);
  } else {
    OVER_LANES for (int e = 0; e < SPAN; e++)
      if (e < count) store(p, e * step, v.at[e]);
  }
}
