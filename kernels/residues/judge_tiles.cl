// The guard of the product by residues. A group takes a tile of C, and refuses it unless every element is
// sure to be as accurate as plain sums promise.

#include "residues/layout.cl"

#define ROUNDOFF 0x1p-53
#define SLACK (1 + 0x1p-20) // covers the roundings of the weights, and of the test itself

// Says whether the error of rounding two lines to integers is within what plain sums of their products may make.
// Two of those sums' roundings are kept back, for the rounding of the result. `least` is no more than the sum of the
// products' magnitudes.
INLINE bool is_accurate(Line a, Line b, real least) {
  const int products = min(a.count, b.count);
  const real error = a.rounding * b.weight + b.rounding * a.weight;
  return products != UNTRUSTED && SLACK * error <= max(products - 2, 0) * ROUNDOFF * least;
}

KERNEL judge_tiles(GemmProblem problem, global const stored *c, Layout cLayout, global char *workspace, Places places, int unguarded) {
  local int refused;
  const Tile tile = tile_numbered(group_index(), problem, cLayout);
  global const Line *rows = lines_of(workspace, places.a) + tile.top, *columns = lines_of(workspace, places.b) + tile.left;
  const real unit = power_of_two(2 * sample_exponent(problem.k));
  if (item_index() == 0) refused = is_empty(tile);
  barrier(CLK_LOCAL_MEM_FENCE);

  bool accurate = true;
  for (int slab = 0; column_of(slab, 0) < tile.cols; slab++) {
    const uint word = slab_at(workspace, places, problem, 0, tile.number, slab)[item_index()];
    UNROLL for (int byte = 0; byte < 4; byte++) {
      const int row = row_of(byte), column = column_of(slab, byte), bits = byte_of(word, byte);
      const real least = bits ? power_of_two(bits - 1) * unit : 0;
      accurate &= !is_wanted(tile, row, column) | is_accurate(rows[row], columns[column], least);
    }
  }
  if (!accurate && !unguarded) refused = true;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item_index() == 0) ((global ulong *)workspace)[flag_index(tile, problem)] = refused ? problem.signal : 0;
}
