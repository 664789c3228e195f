// B = alpha * L^-1 B (SOLVE) or alpha * L B, in place, for a triangle of up to ORDER rows on a CPU.
// A work-item takes `share` columns of B, and works on rows of COLS of them as vectors.

#include "common/divide.cl"
#include "common/view.cl"
#include "common/wide.cl"

#define VECTORS 4
#define COLS (VECTORS * SPAN)

KERNEL triangle_cpu(int n, long cols, long share, scalar alpha, global const stored *a, Layout aLayout,
                    global stored *b, Layout bLayout) {
  local scalar lower[ORDER * (ORDER + 1) / 2], inverse[ORDER];
  local union { wide all[VECTORS]; scalar at[COLS]; } rows[ORDER];
  if (is_idle_group()) return;
  const long across = (cols + share - 1) / share, member = group_index() / across, first = group_index() % across * share;
  a += member * aLayout.batchStride;
  b += member * bLayout.batchStride;
  const int reach = min(aLayout.below, (long)ORDER);
  const bool unit = aLayout.flags & UNIT_DIAGONAL;

  for (int i = 0, at = 0; i < n; i++) {
    for (int k = 0; k <= i; k++) lower[at++] = element(a, aLayout, i, k);
    if (SOLVE && COMPLEX) inverse[i] = reciprocal(lower[at - 1]);
  }

  const long end = min(cols, first + share);
  for (long left = first; left < end; left += COLS) {
    const int width = min(end - left, (long)COLS);
    global stored *block = b + column_start(bLayout, left);
    for (int c = 0; c < COLS; c++)
      for (int i = 0; i < n; i++) rows[i].at[c] = c < width ? scale(alpha, load(block, i * bLayout.rowStride + c * bLayout.colStride)) : PADDING;

    // A solve goes down, over rows already solved; a product goes up, over rows not yet replaced.
    for (int step = 0; step < n; step++) {
      const int i = SOLVE ? step : n - 1 - step;
      local const scalar *line = lower + i * (i + 1) / 2;
      wide sum[VECTORS];
      UNROLL for (int v = 0; v < VECTORS; v++) sum[v] = SOLVE ? rows[i].all[v] : scale_wide(line[i], rows[i].all[v]);
      for (int k = max(0, i - reach); k < i; k++)
        UNROLL for (int v = 0; v < VECTORS; v++) sum[v] = madd_wide(SOLVE ? -line[k] : line[k], rows[k].all[v], sum[v]);
      UNROLL for (int v = 0; v < VECTORS; v++) rows[i].all[v] = sum[v];
      if (!SOLVE || unit) continue;
#if COMPLEX
      for (int c = 0; c < width; c++) rows[i].at[c] = careful_quotient(rows[i].at[c], line[i], inverse[i]);
#else
      UNROLL for (int v = 0; v < VECTORS; v++) rows[i].all[v] /= line[i];
#endif
    }

    for (int c = 0; c < width; c++)
      for (int i = 0; i < n; i++) store(block, i * bLayout.rowStride + c * bLayout.colStride, rows[i].at[c]);
  }
}
