// The level-1 routines that reduce vectors to one value. OP names the routine, and supplies:
//   Running, what an item keeps as it goes;  take(), which adds SPAN elements to it;
//   Total, what is kept of a whole chunk;    NO_TOTAL, add_lanes(), merge() and finish().
// The order of the sums depends only on n and the increments' being 1, never on timing.

#include "common/view.cl"
#include "common/wide.cl"
#include "nvidia/counter.cl"

#define DOT 0
#define ASUM 1
#define NRM2 2
#define IAMAX 3
#define SUM 4
#define IAMIN 5

#define AHEAD 4 // vectors that an item loads before it uses the first

#if OP == DOT || OP == SUM
typedef wide Running;
typedef scalar Total;
#define NO_TOTAL ZERO
INLINE void take(Running *r, wide x, wide y, long i, int step) { *r = OP == DOT ? madd_lanes(x, y, *r) : *r + x; }
INLINE void add_lanes(Total *t, const Running *r) { *t += sum_lanes(*r); }
INLINE Total merge(Total a, Total b) { return a + b; }
INLINE void finish(Total sum, long n, global void *out, long off) {
  UNROLL for (int e = 0; e < PARTS; e++) ((global real *)out)[off * PARTS + e] = ((real *)&sum)[e];
}

#elif OP == ASUM
typedef wide Running;
typedef real Total;
#define NO_TOTAL 0
INLINE void take(Running *r, wide x, wide y, long i, int step) { *r += fabs(x); }
INLINE void add_lanes(Total *t, const Running *r) { *t += norm1(sum_lanes(*r)); }
INLINE Total merge(Total a, Total b) { return a + b; }
INLINE void finish(Total sum, long n, global void *out, long off) { ((global real *)out)[off] = sum; }

#elif OP == NRM2
// Blue's method: small, middling and large values are squared in three sums, each with its own
// scale. The limits leave room for 2^40 terms in each.
#if BITS == 64
#define SMALL 0x1p-480
#define LARGE 0x1p+480
#define SCALE 0x1p+600
#else
#define SMALL 0x1p-50f
#define LARGE 0x1p+43f
#define SCALE 0x1p+90f
#endif
typedef struct { wide small, middle, large; } Running;
typedef struct { real small, middle, large; } Total;
#define NO_TOTAL {0, 0, 0}
INLINE void take(Running *r, wide x, wide y, long i, int step) {
  const wide size = fabs(x), zero = 0, low = 2 * SMALL, high = LARGE / 2;
  const wide middle = size < SMALL || size > LARGE ? zero : size; // NaN goes here
  r->middle += middle * middle;
  if (CPU && all(middle == size)) return;
  // On a CPU, which may trap overflow, a lane is clamped before it is scaled for a sum that is not its own.
  const wide small = size < SMALL ? (HOST_MEMORY ? MIN(size, low) : size) * SCALE : zero;
  const wide large = size > LARGE ? (HOST_MEMORY ? MAX(size, high) : size) * (1 / SCALE) : zero;
  r->small += small * small;
  r->large += large * large;
}
INLINE void add_lanes(Total *t, const Running *r) {
  t->small += norm1(sum_lanes(r->small));
  t->middle += norm1(sum_lanes(r->middle));
  t->large += norm1(sum_lanes(r->large));
}
INLINE Total merge(Total a, Total b) { return (Total){a.small + b.small, a.middle + b.middle, a.large + b.large}; }
INLINE void finish(Total t, long n, global void *out, long off) {
  // The largest sum that has any terms takes in the next, which is brought to its scale.
  const real down = 1 / SCALE, lesser = t.middle != 0 ? t.middle + t.small * down * down : t.small;
  const real squares = t.large > 0 ? t.large + t.middle * down * down : lesser;
  ((global real *)out)[off] = sqrt(squares) * (t.large > 0 ? SCALE : t.middle != 0 ? 1 : down);
}

#else
// Sizes are compared by their bits, which are in the same order. The sign's bit is spare, and makes
// room for a sum of two parts that would overflow, and above that for NaN. For IAMIN the order of the
// numbers is reversed, and NaN still wins.
typedef JOIN(REAL_BITS, WIDTH) wide_bits;
#define bits_of_wide JOIN(AS_BITS, WIDTH)

INLINE wide_bits sizes_of(wide x) {
#if COMPLEX // Neither sum can overflow, so a compiler may take both.
  const wide part = fabs(x), other = fabs(times_i(x)), one = 1, one_half = 0.5f;
  const wide size = one_half * part + one_half * other, plain = MIN(part, one) + MIN(other, one);
  const wide_bits bits = size < one_half ? bits_of_wide(plain) : bits_of_wide(size) + DOUBLING;
#else
  const wide size = fabs(x);
  const wide_bits bits = bits_of_wide(size);
#endif
  return size == size ? (OP == IAMIN ? ~bits - 1 : bits) : ~(wide_bits)0;
}

// Each lane keeps its own winner. Index 0 wins if nothing is above zero.
typedef struct { wide_bits size, index; real bar; } Running;
typedef struct { real_bits size; uint index; } Total;
#define NO_TOTAL {0, 0}
INLINE void take(Running *r, wide x, wide y, long i, int step) {
  real_bits places[WIDTH];
  UNROLL for (int e = 0; e < WIDTH; e++) places[e] = e / PARTS * step;
  const wide_bits size = sizes_of(x);
  r->index = size > r->size ? JOIN(vload, WIDTH)(0, places) + (real_bits)i : r->index;
  r->size = MAX(size, r->size);
}
INLINE bool beats(real_bits size, uint index, const Total *t) { return size > t->size || (size == t->size && index < t->index); }
INLINE Total merge(Total a, Total b) { return beats(b.size, b.index, &a) ? b : a; }
INLINE void add_lanes(Total *t, const Running *r) {
  real_bits size[WIDTH], index[WIDTH];
  JOIN(vstore, WIDTH)(r->size, 0, size);
  JOIN(vstore, WIDTH)(r->index, 0, index);
  UNROLL for (int e = 0; e < WIDTH; e += PARTS) {
    const bool wins = beats(size[e], index[e], t);
    t->size = wins ? size[e] : t->size;
    t->index = wins ? index[e] : t->index;
  }
}
INLINE void finish(Total t, long n, global void *out, long off) { ((global uint *)out)[off] = n == 0 ? 0 : t.index + 1; }

// In iamax, a CPU passes over the vectors that are clearly too small to win, as nearly all are. The bar is finite, and
// lies below the largest size so far by more than any rounding. No step here can overflow.
INLINE bool clears_bar(const wide *u, real *bar) {
  wide_bits below = ~(wide_bits)0;
  UNROLL for (int a = 0; a < AHEAD; a++) below &= bits_of_wide(fabs(u[a]) < *bar - other_parts(fabs(u[a])));
  if (all(below != 0)) return false;
  UNROLL for (int a = 0; a < AHEAD; a++)
    UNROLL for (int e = 0; e < SPAN; e++) {
      const real half_size = norm1((real)0.4999f * lane_of(u[a], e)) - REAL_MIN;
      if (half_size > *bar / 2) *bar = 2 * MIN(half_size, REAL_MAX / 2);
    }
  return true;
}
#endif

INLINE wide load_contiguous(global const stored *p, const bool aligned) { return aligned ? load_wide(p) : gather(p, 1, SPAN); }

INLINE void load_ahead(wide *u, wide *v, global const stored *x, global const stored *y, const bool aligned) {
  UNROLL for (int a = 0; a < AHEAD; a++) {
    u[a] = load_contiguous(x + a * GROUP * SPAN, aligned);
    v[a] = OP == DOT ? load_contiguous(y + a * GROUP * SPAN, aligned) : 0;
  }
}

// One item's part of a range of elements.
INLINE Total scan(global const stored *x, long incx, global const stored *y, long incy, bool conjugate, Range r) {
  Running running[AHEAD] = {0};
  if (incx == 1 && incy == 1)
    for (; r.first + AHEAD * GROUP * SPAN <= r.end; r.first += AHEAD * GROUP * SPAN) {
      const long i = r.first + item_index() * SPAN;
      wide u[AHEAD], v[AHEAD];
      if (is_aligned(x) && is_aligned(y)) load_ahead(u, v, x + i, y + i, true);
      else load_ahead(u, v, x + i, y + i, false);
#if CPU && OP == IAMAX
      if (!clears_bar(u, &running[0].bar)) continue;
#endif
      UNROLL for (int a = 0; a < AHEAD; a++)
        take(&running[CPU ? a : 0], conjugate_wide_if(OP == DOT && conjugate, u[a]), v[a], i + a * GROUP * SPAN, 1);
    }
  for (long i = r.first + item_index(); i < r.end; i += GROUP * SPAN) {
    const long count = (r.end - i + GROUP - 1) / GROUP;
    const wide u = gather_padded(x + i * incx, GROUP * incx, count, OP == IAMIN ? (scalar)INFINITY : ZERO);
    const wide v = OP == DOT ? gather(y + i * incy, GROUP * incy, count) : 0;
    take(&running[0], conjugate_wide_if(OP == DOT && conjugate, u), v, i, GROUP);
  }
  Total sum = NO_TOTAL;
  UNROLL for (int a = 0; a < (CPU ? AHEAD : 1); a++) add_lanes(&sum, &running[a]);
  return sum;
}

// Gives every item the total of the group.
INLINE Total merge_group(local Total *scratch, Total mine) {
#if GROUP > 1
  const uint t = item_index();
  scratch[t] = mine;
  for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < reach) scratch[t] = merge(scratch[t], scratch[t + reach]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  mine = scratch[0];
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return mine;
}

// The vector is cut into chunks. With workspace for their totals, one launch scans, with a group for
// each chunk, and a launch of one group then merges. Without, one group does both, in the same order.
// FUSED, there is no second launch: the group that is last to end its scan goes on to merge.
KERNEL reduce(long n, long chunk, int scans, int merges, int conjugate, global const stored *x, VectorLayout xLayout,
              global const stored *y, VectorLayout yLayout, global Total *totals, global uint *counters,
              global void *result, VectorLayout resultLayout) {
  local Total scratch[GROUP];
  const uint t = item_index(), chunks = (n + chunk - 1) / chunk;
  const uint first = group_index(), end = !scans ? 0 : merges ? chunks : first + 1;
  const bool alone = scans && merges;
  x += xLayout.offset;
  y += yLayout.offset;

  Total mine = NO_TOTAL;
  for (uint c = first; c < end; c++) {
    const Range range = {c * chunk, min(n, (c + 1) * chunk)};
    const Total sum = merge_group(scratch, scan(x, xLayout.inc, y, yLayout.inc, conjugate, range));
    if (!alone && t == 0) totals[c] = sum;
    if (alone && t == c % GROUP) mine = merge(mine, sum);
  }
#if FUSED
  local int last;
  merges = arrives_last(counters, chunks, &last);
#endif
  if (merges && !alone)
    for (uint c = t; c < chunks; c += GROUP) mine = merge(mine, totals[c]);
  if (merges && chunks > 1) mine = merge_group(scratch, mine);
  if (merges && t == 0) finish(mine, n, result, resultLayout.offset);
}
