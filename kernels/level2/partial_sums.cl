// How a GPU adds up the partial sums of a matrix-vector product, within a group and between groups.
// The order of the additions depends only on the sizes.

#include "common/view.cl"
#include "common/wide.cl"
#include "nvidia/counter.cl"

// Divides by a power of two.
INLINE uint shift_down(uint value, uint divisor) { return value >> (31 - clz(divisor)); }

// Adds up the vectors of `count` items that lie `spacing` apart; both are powers of two. `place` is the
// item's place in its set, and the item at place 0 gets the total. The whole group must call this.
INLINE wide sum_vectors(local wide *scratch, wide value, uint place, uint count, uint spacing) {
  const uint t = item_index();
  for (uint reach = count / 2; reach > 0; reach /= 2) {
    scratch[t] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (place < reach) value += scratch[t + reach * spacing];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return value;
}

// The workspace holds one vector of partial sums after another, this far apart. A fused kernel pads
// them, to read them in aligned pieces. Otherwise `combine` reads them.
INLINE long partials_pitch(long rows) { return FUSED ? (rows + SPAN - 1) / SPAN * SPAN : rows; }

#if FUSED
#define TERMS_AHEAD 8 // loaded before the first is added

// y = alpha * (the sum of `terms` vectors of partial sums) + beta * y, for some rows that begin at a
// multiple of SPAN. The whole group must call this.
INLINE void finish_rows(local wide *scratch, Range rows, global const scalar *partials, long pitch, uint terms, scalar alpha,
                        scalar beta, global stored *y, long inc) {
  const uint pieces = (rows.end - rows.first + SPAN - 1) / SPAN;
  const uint lanes = min(1u << (32 - clz(pieces - 1)), (uint)GROUP);
  const uint phases = shift_down(GROUP, lanes);
  const uint phase = shift_down(item_index(), lanes);
  LOOP for (long top = rows.first; top < rows.end; top += lanes * SPAN) {
    const long i = top + (item_index() & (lanes - 1)) * SPAN;
    wide sums = 0;
    LOOP for (uint first = phase; first < terms && i < rows.end; first += TERMS_AHEAD * phases) {
      wide v[TERMS_AHEAD];
      UNROLL for (int e = 0; e < TERMS_AHEAD; e++) {
        const uint term = first + e * phases;
        v[e] = term < terms ? *(global const wide *)(partials + term * pitch + i) : (wide)0;
      }
      UNROLL for (int e = 0; e < TERMS_AHEAD; e++) sums += v[e];
    }
    sums = sum_vectors(scratch, sums, phase, phases, lanes);
    UNROLL for (int r = 0; r < SPAN; r++)
      if (phase == 0 && i + r < rows.end) accumulate(y, (i + r) * inc, alpha, lane_of(sums, r), beta);
  }
}
#endif
