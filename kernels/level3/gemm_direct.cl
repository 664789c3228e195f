// The product for a batch of tiny matrices on a GPU, where a group for each would be mostly idle. There is
// no local memory: the items of all members are numbered in one run, and the cache serves their reads.
//
//     +---+---+
//     | # | . |      An item takes ITEM_N adjacent columns, and ITEM_M rows that lie `down` apart, so that
//     | . | . |      neighbouring items read neighbouring rows.
//     | # | . |
//     | . | . |
//     +---+---+

#include "level3/product.cl"

KERNEL gemm_direct(GemmProblem problem, global const ulong *flag, scalar alpha, scalar beta, global stored *c, Layout cLayout,
                   global const stored *a, Layout aLayout, global const stored *b, Layout bLayout) {
  const int m = problem.m, n = problem.n;
  const uint down = (m + ITEM_M - 1) / ITEM_M, across = (n + ITEM_N - 1) / ITEM_N;
  const uint id = group_index() * GROUP + item_index(), member = id / (down * across), place = id - member * down * across;
  const int left = place / down * ITEM_N, top = place % down;
  const Tile tile = tile_at(problem, cLayout, member, 0, 0, m, n);
  if (member >= problem.parts || is_skipped(tile, problem, readable(flag, a))) return;
  look_up_member(flag, tile.part, &a, &b, &c);

  // Rows and columns that do not exist repeat the last, and are not stored.
  global const stored *rowOfA[ITEM_M], *rowOfB[ITEM_N];
  UNROLL for (int i = 0; i < ITEM_M; i++)
    rowOfA[i] = a + aLayout.offset + member * aLayout.batchStride + min(top + i * (int)down, m - 1) * aLayout.rowStride;
  UNROLL for (int j = 0; j < ITEM_N; j++)
    rowOfB[j] = b + bLayout.offset + member * bLayout.batchStride + min(left + j, n - 1) * bLayout.rowStride;

  scalar sum[ITEM_M * ITEM_N];
  int row[ITEM_M * ITEM_N], col[ITEM_M * ITEM_N];
  UNROLL for (int e = 0; e < ITEM_M * ITEM_N; e++) {
    sum[e] = ZERO;
    row[e] = top + e % ITEM_M * down;
    col[e] = left + e / ITEM_M;
  }
  _Pragma("unroll 4") for (int k = 0; k < (int)problem.k; k++) {
    scalar u[ITEM_M], v[ITEM_N];
    UNROLL for (int i = 0; i < ITEM_M; i++) u[i] = conjugate_if(aLayout.flags & CONJUGATED, load(rowOfA[i], k * aLayout.colStride));
    UNROLL for (int j = 0; j < ITEM_N; j++) v[j] = conjugate_if(bLayout.flags & CONJUGATED, load(rowOfB[j], k * bLayout.colStride));
    UNROLL for (int e = 0; e < ITEM_M * ITEM_N; e++) sum[e] = madd(u[e % ITEM_M], v[e / ITEM_M], sum[e]);
  }
  store_results(epilogue_of(problem, tile, alpha, beta, c, cLayout), tile, false, ITEM_M * ITEM_N, row, col, sum);
}
