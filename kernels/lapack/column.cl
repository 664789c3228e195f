// The rows of a column, SPAN at a time, as vectors. Lanes past the last row hold zeros.

#include "common/wide.cl"
#include "lapack/panel.cl"

// These take up to `count` elements that lie `step` apart.
INLINE wide load_rows(global const stored *p, long step, long count) {
  return CPU && step == 1 && count >= SPAN ? load_wide(p) : gather(p, step, count);
}

INLINE void store_rows(global stored *p, long step, long count, wide value) {
  if (CPU && step == 1 && count >= SPAN) store_wide(p, value);
  else scatter(p, step, count, value);
}

// x^H y, or x^T y.
INLINE scalar dot_columns(long count, global const stored *x, long xStep, bool conjugate, global const stored *y, long yStep) {
  wide sums[2] = {0, 0};
  for (long i = 0; i < count; i += SPAN) {
    const wide sum = madd_lanes(conjugate_wide_if(conjugate, load_rows(x + i * xStep, xStep, count - i)), load_rows(y + i * yStep, yStep, count - i), sums[0]);
    sums[0] = sums[1];
    sums[1] = sum;
  }
  return sum_lanes(sums[0] + sums[1]);
}

// y += alpha x, or alpha conj(x).
INLINE void add_column(long count, scalar alpha, global const stored *x, long xStep, bool conjugate, global stored *y, long yStep) {
  for (long i = 0; i < count; i += SPAN) {
    const wide term = conjugate_wide_if(conjugate, load_rows(x + i * xStep, xStep, count - i));
    store_rows(y + i * yStep, yStep, count - i, madd_wide(alpha, term, load_rows(y + i * yStep, yStep, count - i)));
  }
}
