// The elimination of an m x n panel, of up to COLS columns, that is too tall for one group's registers.
//
// Step j takes the best of the candidates for column j, eliminates below it, and finds candidates for
// the next column. Step -1 only finds those of the first. Several groups can share the rows, but they
// can compare their candidates only across the end of a launch, so each step is then a launch.
//
// No row moves, since other groups may be reading it. A row's position in P A follows from the pivots
// so far, and the host applies them to the panel afterwards.

#include "lapack/pivot.cl"

// Subtracts a multiple of the pivot's row from a row. Both begin at the pivot's column, and have `count`
// elements. It returns the second element.
INLINE scalar eliminate(global stored *row, long stride, int count, local const scalar *pivotRow, Divisor divisor) {
  scalar x[COLS];
  UNROLL for (int c = 0; c < COLS; c++) x[c] = c < count ? load(row, c * stride) : ZERO;
  x[0] = multiplier(x[0], divisor);
  store(row, 0, x[0]);
  UNROLL for (int c = 1; c < COLS; c++) {
    if (c >= count) continue;
    x[c] = madd(-x[0], pivotRow[c], x[c]);
    store(row, c * stride, x[c]);
  }
  return x[1];
}

KERNEL getrf_tall(int m, int n, int before, global stored *a, Layout aLayout, global int *pivots, VectorLayout pivotsLayout,
                  global int *info, VectorLayout infoLayout, int first, int end, int groups, global Candidate *exchange) {
  local Contest contest;
  local scalar pivotRow[COLS];
  local int chosen[COLS]; // the pivots so far, from 0
  const int t = item_index(), group = group_index() % groups;
  const long member = group_index() / groups;
  a += matrix_start(aLayout, member);
  pivots += vector_start(pivotsLayout, member) + before;
  info += vector_start(infoLayout, member);
  exchange += member * 2 * groups; // Steps write to the two halves in turn.

  Candidate best;
  clear_candidate(&best);
  if (first >= 0 && t < groups) {
    global const Candidate *found = exchange + (first & 1) * groups + t;
    consider(&best, found->size, found->position);
  }
  for (int k = t; k < first; k += GROUP) chosen[k] = pivots[k] - before - 1;

  LOOP for (int j = first; j < end; j++) {
    take_best_of_group(&best, &contest);
    if (j >= 0) {
      int source = best.position;
      for (int k = j - 1; k >= 0; k--) source = interchanged(source, k, chosen[k]);
      for (int c = t; c < n - j; c += GROUP) pivotRow[c] = load(a, place(aLayout, source, j + c));
      if (t == 0) chosen[j] = best.position;
      if (t == 0 && group == 0) {
        pivots[j] = before + best.position + 1;
        report(info, before + j, best.size == 0);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const Divisor divisor = divisor_of(j >= 0 ? pivotRow[0] : ONE);
    clear_candidate(&best);
    for (long i = group * GROUP + t; i < m; i += groups * GROUP) {
      int position = i;
      for (int k = 0; k <= j; k++) position = interchanged(position, k, chosen[k]);
      if (position <= j) continue;
      const scalar next = j < 0 ? load(a, place(aLayout, i, 0)) : eliminate(a + place(aLayout, i, j), aLayout.colStride, n - j, pivotRow, divisor);
      consider(&best, pivot_size(next), position);
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
  }

  take_best_of_group(&best, &contest);
  if (end < n && t == 0) exchange[(end & 1) * groups + group] = best;
}
