// The product on a CPU. A work-item takes a whole tile, with no barriers. It packs a block of A to
// stay in the L2 cache, then a few columns of B at a time to stay in L1, and multiplies them in
// micro-tiles of VECTORS vectors by ITEM_N columns that stay in registers.
//
//                        +--+--+--+--+
//            TILE_K      |  |##|  |  | packed B, in L1: PANELS_B panels of ITEM_N columns
//          +--------+    +--+--+--+--+
//   packed |        |    |  |  |  |  |
//   A, in  |########|    |  |##|  |  | <- one micro-tile of C: ITEM_M x ITEM_N
//   L2     |        |    |  |  |  |  |
//          +--------+    +--+--+--+--+

#include "level3/pack_cpu.cl"
#include "level3/product.cl"

// The part of a tile that begins at (i, j).
INLINE Tile corner_of(Tile t, int i, int j, int rows, int cols) {
  t.rows = min(rows, t.rows - i);
  t.cols = min(cols, t.cols - j);
  t.below -= i - j;
  t.above += i - j;
  t.diagonal -= i - j;
  return t;
}

// Sums pass from one block of K to the next through C. In fp16 they would be rounded on the way,
// so there they are carried in local memory, and a tile is at most TILE_N wide.
typedef struct { local Sliver *sums; bool in, out; } Carry;
INLINE local wide *carried_column(Carry carry, int j) { return carry.sums[j * (TILE_M / ITEM_M)].all; }

INLINE void micro_tile(local const Sliver *a, local real b[][PITCH_B], int blockK, Carry carry, Epilogue o, Tile t) {
  wide sum[ITEM_N][VECTORS];
  UNROLL for (int j = 0; j < ITEM_N; j++) {
    UNROLL for (int v = 0; v < VECTORS; v++) sum[j][v] = carry.in ? carried_column(carry, j)[v] : 0;
    PREFETCH(o.c + o.corner + j * o.colStride);
    PREFETCH(o.c + o.corner + j * o.colStride + ITEM_M - 1);
  }
  _Pragma("unroll 4") for (int k = 0; k < blockK * PARTS; k++)
    UNROLL for (int j = 0; j < ITEM_N; j++)
      UNROLL for (int v = 0; v < VECTORS; v++) sum[j][v] = a[k].all[v] * b[j][k] + sum[j][v];

  if (carry.out) {
    UNROLL for (int j = 0; j < ITEM_N; j++)
      UNROLL for (int v = 0; v < VECTORS; v++) carried_column(carry, j)[v] = sum[j][v];
    return;
  }
  if (is_whole(t, t.rows / SPAN * SPAN, ITEM_N) && !o.storesSums && o.rowStride == 1) {
    UNROLL for (int j = 0; j < ITEM_N; j++)
      UNROLL for (int v = 0; v < VECTORS; v++) {
        global stored *to = o.c + o.corner + j * o.colStride + v * SPAN;
        if (v * SPAN < t.rows) store_wide(to, scale_wide(o.alpha, sum[j][v]) + (is_zero(o.beta) ? 0 : scale_wide(o.beta, load_wide(to))));
      }
    return;
  }
  Sliver spilled[ITEM_N];
  UNROLL for (int j = 0; j < ITEM_N; j++)
    UNROLL for (int v = 0; v < VECTORS; v++) spilled[j].all[v] = sum[j][v];
  for (int j = 0; j < t.cols; j++)
    for (int i = 0; i < t.rows; i++) store_results(o, t, false, 1, &i, &j, &spilled[j].at[i]);
}

KERNEL gemm_cpu(GemmProblem problem, global const ulong *flag, scalar alpha, scalar beta, global stored *c, Layout cLayout,
                global const stored *a, Layout aLayout, global const stored *b, Layout bLayout, int height, int width) {
  local Sliver blockA[TILE_M / ITEM_M][TILE_K] __attribute__((aligned(64)));
  local real blockB[PANELS_B * ITEM_N][PITCH_B] __attribute__((aligned(64)));
  local Sliver carried[BITS == 16 ? TILE_N : 1][TILE_M / ITEM_M] __attribute__((aligned(64)));
  if (is_idle_group()) return;
  const Tile tile = tile_of(problem, cLayout, height, width);
  if (is_skipped(tile, problem, readable(flag, a))) return;
  look_up_member(flag, tile.part, &a, &b, &c);
  a += tile.part * aLayout.batchStride;
  b += tile.part * bLayout.batchStride;

  for (long k = 0; k < tile.k; k += BLOCK_K) {
    const int blockK = min(tile.k - k, (long)BLOCK_K);
    Epilogue out = epilogue_of(problem, tile, alpha, beta, c, cLayout);
    if (k > 0 && BITS != 16) out.beta = ONE;
    pack_a(blockA, a, aLayout, tile.top, tile.rows, k, blockK);

    for (int left = 0; left < tile.cols; left += PANELS_B * ITEM_N) {
      const Tile band = corner_of(tile, 0, left, height, PANELS_B * ITEM_N);
      if (is_empty(band)) continue;
      pack_b(blockB, b, bLayout, tile.left + left, band.cols, k, blockK);
      for (int j = 0; j < band.cols; j += ITEM_N)
        for (int i = 0; i < tile.rows; i += ITEM_M) {
          const Tile micro = corner_of(band, i, j, ITEM_M, ITEM_N);
          Epilogue here = out;
          here.corner += i * out.rowStride + (left + j) * out.colStride;
          const Carry carry = {&carried[BITS == 16 ? left + j : 0][i / ITEM_M], BITS == 16 && k > 0, BITS == 16 && k + blockK < tile.k};
          if (!is_empty(micro)) micro_tile(blockA[i / ITEM_M], blockB + j, blockK, carry, here, micro);
        }
    }
  }
}
