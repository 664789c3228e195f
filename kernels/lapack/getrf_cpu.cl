// P A = L U in place, for a narrow m x n panel on a CPU. A work-item takes one member.
//
// Each column is brought up to date only when its turn comes, so the panel is read often but written little.

#include "lapack/column.cl"
#include "lapack/pivot.cl"

#define VECTORS 4 // of rows, that are updated together

typedef JOIN(REAL_BITS, WIDTH) wide_bits;

// The sizes by which candidates are compared. Both lanes of a complex number get its size.
INLINE wide_bits sizes_of(wide x) {
#if COMPLEX
  return JOIN(AS_BITS, WIDTH)(fabs(x) + fabs(times_i(x)));
#else
  return JOIN(AS_BITS, WIDTH)(fabs(x));
#endif
}

// Subtracts the columns before j, times u, from some vectors of column j, and returns their largest size.
INLINE real_bits update_rows(global stored *rows, const long step, long colStride, const int vectors, long count, int j, const scalar *u) {
  wide x[VECTORS];
  UNROLL for (int v = 0; v < vectors; v++) x[v] = load_rows(rows + j * colStride + v * SPAN * step, step, count);
  for (int k = 0; k < j; k++)
    UNROLL for (int v = 0; v < vectors; v++) x[v] = madd_wide(-u[k], load_rows(rows + k * colStride + v * SPAN * step, step, count), x[v]);

  wide_bits sizes = 0;
  UNROLL for (int v = 0; v < vectors; v++) {
    store_rows(rows + j * colStride + v * SPAN * step, step, count, x[v]);
    sizes = MAX(sizes, sizes_of(x[v]));
  }
  real_bits lanes[WIDTH], largest = 0;
  JOIN(vstore, WIDTH)(sizes, 0, lanes);
  UNROLL for (int e = 0; e < WIDTH; e++) largest = MAX(largest, lanes[e]);
  return largest;
}

// Updates column j from the diagonal down, and returns its pivot.
INLINE Candidate update_column(global stored *a, Layout layout, int m, int j, const scalar *u) {
  Candidate best = {0, j}; // At first its position is that of the rows which hold it.
  for (long i = j; i < m;) {
    const bool whole = layout.rowStride == 1 && m - i >= VECTORS * SPAN;
    const real_bits size = whole ? update_rows(a + i, 1, layout.colStride, VECTORS, SPAN, j, u)
                                 : update_rows(a + i * layout.rowStride, layout.rowStride, layout.colStride, 1, m - i, j, u);
    consider(&best, size, i);
    i += whole ? VECTORS * SPAN : SPAN;
  }
  const long first = best.position, end = min(first + VECTORS * SPAN, (long)m);
  clear_candidate(&best);
  for (long i = first; i < end; i++) consider(&best, pivot_size(load(a, place(layout, i, j))), i);
  return best;
}

// This is `multiplier`, on vectors.
INLINE void divide_column(global stored *column, long step, long count, Divisor d) {
  for (long i = 0; i < count; i += SPAN) {
    const wide moderate = load_rows(column + i * step, step, count - i) * d.factor, quotient = mul_wide(d.inverse, moderate);
    store_rows(column + i * step, step, count - i, madd_wide(d.inverse, madd_wide(-d.pivot, quotient, moderate), quotient));
  }
}

KERNEL getrf_cpu(int m, int n, int before, global stored *a, Layout aLayout, global int *pivots, VectorLayout pivotsLayout,
                 global int *info, VectorLayout infoLayout) {
  a += matrix_start(aLayout, group_index());
  pivots += vector_start(pivotsLayout, group_index()) + before;
  info += vector_start(infoLayout, group_index());

  for (int j = 0; j < n; j++) {
    scalar u[COLS];
    for (int i = 0; i < j; i++) {
      scalar sum = load(a, place(aLayout, i, j));
      for (int k = 0; k < i; k++) sum = madd(-load(a, place(aLayout, i, k)), u[k], sum);
      store(a, place(aLayout, i, j), u[i] = sum);
    }

    const Candidate best = update_column(a, aLayout, m, j, u);
    pivots[j] = before + best.position + 1;
    report(info, before + j, best.size == 0);
    for (int c = 0; c < n; c++) swap_elements(a, place(aLayout, j, c), place(aLayout, best.position, c));
    divide_column(a + place(aLayout, j + 1, j), aLayout.rowStride, m - j - 1, divisor_of(load(a, place(aLayout, j, j))));
  }
}
