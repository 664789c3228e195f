// Finds each sum from its residues by the Chinese remainder theorem, undoes the scales, and updates C.
// A group takes one slab of a tile, and an item the four elements of its word.
//
// The sum is that of the residues times their weights, less the nearest multiple of the moduli's product.
// Those numbers are up to three limbs of 40 bits, held in doubles, so that every step but the last is exact.

#include "residues/layout.cl"

#define LIMB 0x1p40

// A GPU is slow to convert an integer, so the byte is written into the mantissa of 2^52.
INLINE double value_of(uint byte) { return as_double(as_ulong(0x1p52) | byte) - 0x1p52; }

INLINE double nearest_zero(const double sum[3]) {
  const double times = rint((sum[2] * LIMB + sum[1]) * (1 / (PRODUCT_2 * LIMB + PRODUCT_1)));
  const double high = sum[2] - times * PRODUCT_2, middle = sum[1] - times * PRODUCT_1, low = sum[0] - times * PRODUCT_0;
  // What the first addition loses goes into the second, so that a sum which a double can hold comes out exact.
  const double upper = high * LIMB + middle, lost = (high * LIMB - upper) + middle;
  return upper * LIMB + (lost * LIMB + low);
}

KERNEL join_residues(GemmProblem problem, global const ulong *flag, scalar alpha, scalar beta, global stored *c, Layout cLayout,
                     global char *workspace, Places places) {
  const Tile tile = tile_numbered(group_index() / SLABS, problem, cLayout);
  const uint slab = group_index() % SLABS;
  if (is_skipped(tile, problem, flag) || column_of(slab, 0) >= tile.cols) return;

  double limbs[4][PARTS][3] = {0};
  UNROLL for (int p = 0; p < PLANES; p++) {
    const uint word = slab_at(workspace, places, problem, p, tile.number, slab)[item_index()];
    UNROLL for (int byte = 0; byte < 4; byte++)
      UNROLL for (int part = 0; part < PARTS; part++)
        UNROLL for (int limb = 0; limb < LIMBS; limb++) limbs[byte][part][limb] += value_of(byte_of(word, byte)) * planes[p].weights[part][limb];
  }

  global const Line *rows = lines_of(workspace, places.a) + tile.top, *columns = lines_of(workspace, places.b) + tile.left;
  int row[4], col[4];
  scalar sums[4];
  UNROLL for (int byte = 0; byte < 4; byte++) {
    row[byte] = row_of(byte);
    col[byte] = column_of(slab, byte);
    const double unit = power_of_two(-rows[row[byte]].shift - columns[col[byte]].shift);
#if COMPLEX
    sums[byte] = (scalar)((real)(nearest_zero(limbs[byte][0]) * unit), (real)(nearest_zero(limbs[byte][1]) * unit));
#else
    sums[byte] = nearest_zero(limbs[byte][0]) * unit;
#endif
  }
  store_results(epilogue_of(problem, tile, alpha, beta, c, cLayout), tile, false, 4, row, col, sums);
}
