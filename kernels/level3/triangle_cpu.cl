// B = alpha * L^-1 B (SOLVE) or alpha * L B, in place, for a triangle of up to ORDER rows on a CPU.
// A work-item takes `share` columns of B, and works on rows of COLS of them as vectors.

#include "common/divide.cl"
#include "common/square.cl"
#include "common/view.cl"

#define VECTORS 4
#define COLS (VECTORS * SPAN)

typedef union { wide all[VECTORS]; scalar at[COLS]; } Row;

// Of the rows in a square that begins with row i, returns the one that is number e in memory. B may run backwards.
INLINE int row_in_square(Layout m, int i, int e) { return i + (m.rowStride > 0 ? e : SPAN - 1 - e); }

// Returns how many rows of a block can move as vectors, or else as squares.
INLINE int rows_in_vectors(Layout m, int n, int width) {
  return width < COLS ? 0 : m.colStride == 1 ? n : length_in_squares(n, abs(m.rowStride));
}

INLINE void load_rows(local Row *rows, global const stored *block, Layout m, int n, int width, scalar alpha) {
  const int done = rows_in_vectors(m, n, width);
  if (m.colStride == 1) {
    for (int i = 0; i < done; i++)
      UNROLL for (int v = 0; v < VECTORS; v++) rows[i].all[v] = scale_wide(alpha, load_wide(block + i * m.rowStride + v * SPAN));
  } else {
    LOOP for (int v = 0; v < VECTORS; v++)
      for (int i = 0; i < done; i += SPAN) {
        wide square[SPAN];
        load_transposed(square, block + row_in_square(m, i, 0) * m.rowStride + v * SPAN * m.colStride, m.colStride);
        UNROLL for (int e = 0; e < SPAN; e++) rows[row_in_square(m, i, e)].all[v] = scale_wide(alpha, square[e]);
      }
  }
  for (int c = 0; c < COLS; c++)
    for (int i = done; i < n; i++) rows[i].at[c] = c < width ? scale(alpha, load(block, i * m.rowStride + c * m.colStride)) : PADDING;
}

INLINE void store_rows(global stored *block, Layout m, int n, int width, local const Row *rows) {
  const int done = rows_in_vectors(m, n, width);
  if (m.colStride == 1) {
    for (int i = 0; i < done; i++)
      UNROLL for (int v = 0; v < VECTORS; v++) store_wide(block + i * m.rowStride + v * SPAN, rows[i].all[v]);
  } else {
    LOOP for (int v = 0; v < VECTORS; v++)
      for (int i = 0; i < done; i += SPAN) {
        wide square[SPAN];
        UNROLL for (int e = 0; e < SPAN; e++) square[e] = rows[row_in_square(m, i, e)].all[v];
        store_transposed(block + row_in_square(m, i, 0) * m.rowStride + v * SPAN * m.colStride, m.colStride, square);
      }
  }
  for (int c = 0; c < width; c++)
    for (int i = done; i < n; i++) store(block, i * m.rowStride + c * m.colStride, rows[i].at[c]);
}

KERNEL triangle_cpu(int n, long cols, long share, scalar alpha, global const stored *a, Layout aLayout,
                    global stored *b, Layout bLayout) {
  local scalar lower[ORDER * (ORDER + 1) / 2], inverse[ORDER];
  local Row rows[ORDER];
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
    load_rows(rows, block, bLayout, n, width, alpha);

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

    store_rows(block, bLayout, n, width, rows);
  }
}
