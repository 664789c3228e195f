// Brings the tile of C into the cache while its sums are still being made, if beta will need it.

#include "level3/product.cl"

INLINE void prefetch_tile(Epilogue o, Tile t, const int height, const int items) {
  if (is_zero(o.beta)) return;
  const int step = 128 / (OUTPUT_BITS / 8 * PARTS), lines = (height + step - 1) / step; // of the cache, in a column
  LOOP for (uint line = item_index(); line < lines * t.cols; line += items) {
    const int i = line % lines * step;
    if (i < t.rows) asm volatile("prefetch.global.L2 [%0];" ::"l"(first_output(o) + line / lines * o.colStride + i));
  }
}
