// A = L L^H in place, for the lower triangle of a small matrix on a GPU. A group takes one member.
//
// The items form a square, which tiles the matrix, so that all keep a share of the work to the end.
// An item holds its element of each tile in registers. Only the current column passes through local
// memory, which takes one barrier. Once a column of tiles is done, the others move up and to the left.
//
//   +--+
//   |ab|         a, b, c and d are the items, if SIDE is 2
//   |cd|
//   +--+--+
//   |ab|ab|
//   |cd|cd|
//   +--+--+

#include "lapack/panel.cl"

#define SIDE (GROUP >= 256 ? 16 : GROUP >= 64 ? 8 : GROUP >= 16 ? 4 : GROUP >= 4 ? 2 : 1)
#define ORDER (TILES * SIDE)

KERNEL potrf(int n, int before, global stored *a, Layout aLayout, global int *info, VectorLayout infoLayout) {
  local scalar columns[2][ORDER];
  local real pivots[ORDER];
  const int t = item_index(), near = t % SIDE, far = t / SIDE % SIDE;
  const int row = lies_by_rows(aLayout) ? far : near, col = lies_by_rows(aLayout) ? near : far;
  a += matrix_start(aLayout, group_index());

  scalar mine[TILES][TILES];
  UNROLL for (int r = 0; r < TILES; r++)
    UNROLL for (int c = 0; c < TILES; c++) {
      const int i = r * SIDE + row, j = c * SIDE + col;
      mine[r][c] = c <= r && i < n && j <= i ? load(a, place(aLayout, i, j)) : ZERO;
    }
  barrier(CLK_GLOBAL_MEM_FENCE);

  int failed = n;
  LOOP for (int j = 0; j < n; j++) {
    const int k = j % SIDE, corner = j - k;
    local scalar *column = columns[j % 2]; // from the corner down, with zeros as far as the diagonal
    if (col == k && t < SIDE * SIDE) {
      UNROLL for (int r = 0; r < TILES; r++) column[r * SIDE + row] = r > 0 || row > k ? mine[r][0] : ZERO;
      if (row == k) pivots[j] = real_of(mine[0][0]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const bool positive = isgreater(pivots[j], (real)0);
    const real factor = positive ? rsqrt(positive ? pivots[j] : 1) : 0;
    if (!positive) failed = min(failed, j);
    scalar across[TILES];
    UNROLL for (int r = 0; r < TILES; r++) {
      if (corner + r * SIDE >= n) continue;
      const scalar down = column[r * SIDE + row] * -factor;
      across[r] = conjugate_if(true, column[r * SIDE + col] * factor);
      UNROLL for (int c = 0; c < TILES; c++)
        if (c <= r) mine[r][c] = madd(down, across[c], mine[r][c]);
    }
    for (int i = j + 1 + t; i < n; i += GROUP) store(a, place(aLayout, i, j), column[i - corner] * factor);

    if (k == SIDE - 1) {
      UNROLL for (int r = 1; r < TILES; r++)
        UNROLL for (int c = 1; c < TILES; c++)
          if (c <= r) mine[r - 1][c - 1] = mine[r][c];
    }
  }

  for (int j = t; j < n; j += GROUP) store(a, place(aLayout, j, j), j < failed ? from_real(sqrt(fabs(pivots[j]))) : UNFACTORED);
  if (t == 0) report_panel(info + vector_start(infoLayout, group_index()), before, n, failed);
}
