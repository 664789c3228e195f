// How the products of bf16 terms store their sums, straight from the registers.

#include "level3/product.cl"

// Stores an item's 16 sums in the 32 columns from `first`, of one band of 16 packed rows. Its two rows are, for
// complex numbers, the parts of one.
INLINE void store_columns(Epilogue o, Tile tile, const bool whole, int band, int first, const float *sum) {
  const int t = item_index(), top = band * (16 / PARTS) + t % 32 / 4, left = first + t % 4 * 2;
  int row[16 / PARTS], col[16 / PARTS];
  scalar value[16 / PARTS];
  UNROLL for (int e = 0; e < 16 / PARTS; e++) {
#if COMPLEX
    row[e] = top;
    col[e] = left + e / 2 * 8 + e % 2;
    value[e] = (scalar)(sum[e / 2 * 4 + e % 2], sum[e / 2 * 4 + e % 2 + 2]);
#else
    row[e] = top + e / 2 % 2 * 8;
    col[e] = left + e / 4 * 8 + e % 2;
    value[e] = sum[e];
#endif
  }
  store_results(o, tile, whole, 16 / PARTS, row, col, value);
}
