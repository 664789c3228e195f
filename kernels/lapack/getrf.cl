// P A = L U in place, for an m x n panel that fits the registers of one group on a GPU. A group takes one member.
//
// An item holds ITEM_ROWS rows of COLS elements. The rows stay where they are, and each only notes its
// position in P A. After every column the rows are rotated, so that the current column is always the first.
//
// The kernel then brings the panel's neighbours up to date, which spares the host three launches.
//
//       left     n      right
//     +------+-------+---------+
//     |      | L \ U |    U    |   Both sides take the interchanges, and the right one is
//     |  L   +-------+---------+   solved for its n rows of U. The product that updates
//     |      |   L   |         |   the rest of that side is left to gemm.
//     +------+-------+---------+

#include "lapack/pivot.cl"

// What a panel leaves for its neighbours.
typedef struct {
  scalar rows[COLS][COLS]; // Row j of L and U, rotated by j.
  int sources[COLS];       // The row of A that is row j of P A.
  int destinations[COLS];  // The row of P A that is row j of A.
} Top;

INLINE void update_neighbour(global stored *column, long stride, int n, bool solve, local const Top *top) {
  scalar x[COLS];
  UNROLL for (int j = 0; j < COLS; j++) x[j] = j < n ? load(column, top->sources[j] * stride) : ZERO;

  // A load cannot pass an earlier store, so the displaced rows move several at a time.
  LOOP for (int first = 0; first < n; first += 4) {
    scalar displaced[4];
    UNROLL for (int e = 0; e < 4; e++) displaced[e] = first + e < n ? load(column, (first + e) * stride) : ZERO;
    UNROLL for (int e = 0; e < 4; e++)
      if (first + e < n && top->destinations[first + e] >= n) store(column, top->destinations[first + e] * stride, displaced[e]);
  }

  LOOP for (int j = 0; j < n; j++) {
    const scalar known = x[0];
    store(column, j * stride, known);
    UNROLL for (int e = 1; e < COLS; e++) x[e - 1] = solve && j + e < n ? madd(-top->rows[j + e][COLS - e], known, x[e]) : x[e];
  }
}

KERNEL getrf(int m, int n, int before, global stored *a, Layout aLayout, global int *pivots, VectorLayout pivotsLayout,
             global int *info, VectorLayout infoLayout, int left, int right) {
  local Contest contest;
  local Top top;
  const int t = item_index();
  a += matrix_start(aLayout, group_index());
  pivots += vector_start(pivotsLayout, group_index()) + before;

  scalar mine[ITEM_ROWS][COLS];
  int position[ITEM_ROWS]; // or -1, past the last row
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
    const int i = r * GROUP + t;
    position[r] = i < m ? i : -1;
    UNROLL for (int c = 0; c < COLS; c++) mine[r][c] = i < m && c < n ? load(a, place(aLayout, i, c)) : ZERO;
  }
  barrier(CLK_GLOBAL_MEM_FENCE);

  int failed = n;
  LOOP for (int j = 0; j < n; j++) {
    Candidate best;
    clear_candidate(&best);
    UNROLL for (int r = 0; r < ITEM_ROWS; r++)
      if (position[r] >= j) consider(&best, pivot_size(mine[r][0]), position[r]);
    take_best_of_group(&best, &contest);
    if (best.size == 0) failed = min(failed, j);
    if (t == 0) pivots[j] = before + best.position + 1;

    UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
      position[r] = interchanged(position[r], j, best.position);
      if (position[r] != j) continue;
      top.sources[j] = r * GROUP + t;
      UNROLL for (int c = 0; c < COLS; c++) top.rows[j][c] = mine[r][c];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // Finished rows and columns are updated with zeros, which is quicker than leaving them out.
    const Divisor divisor = divisor_of(top.rows[j][0]);
    scalar first[ITEM_ROWS], factor[ITEM_ROWS];
    UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
      const scalar quotient = multiplier(position[r] > j ? mine[r][0] : ZERO, divisor);
      first[r] = position[r] > j ? quotient : mine[r][0];
      factor[r] = position[r] > j ? -quotient : ZERO;
    }
    UNROLL for (int c = 1; c < COLS; c++) {
      const scalar u = c < n - j ? top.rows[j][c] : ZERO;
      UNROLL for (int r = 0; r < ITEM_ROWS; r++) mine[r][c - 1] = madd(factor[r], u, mine[r][c]);
    }
    UNROLL for (int r = 0; r < ITEM_ROWS; r++) mine[r][COLS - 1] = first[r];
  }

  UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
    if (position[r] < 0) continue;
    if (r * GROUP + t < n) top.destinations[r * GROUP + t] = position[r];
    UNROLL for (int c = 0; c < COLS; c++)
      if (c >= COLS - n) store(a, place(aLayout, position[r], c - (COLS - n)), mine[r][c]);
  }
  if (t == 0) report_panel(info + vector_start(infoLayout, group_index()), before, n, failed);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int c = t; c < left + right; c += GROUP)
    update_neighbour(a + place(aLayout, 0, c < left ? c - left : c - left + n), aLayout.rowStride, n, c >= left, &top);
}
