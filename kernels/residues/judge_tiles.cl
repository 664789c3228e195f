// The guard of the product by residues. A group takes a tile of C, and refuses it unless every element is
// sure to be as accurate as plain sums promise.

#include "residues/layout.cl"

#define ROUNDOFF (BITS == 64 ? 0x1p-53 : 0x1p-24)
#define SLACK (1 + 0x1p-20) // covers the roundings of the weights, and of the test itself

// Returns how many roundings' worth of error a sum of some products may have. Two of those that plain sums may make
// are kept back, for the rounding of the result. Single precision also promises the error that plain sums usually make.
INLINE float roundings_allowed(int products) {
  const float bound = max(products - 2, 0);
  return BITS == 64 ? bound : fmin(bound, 4 * native_sqrt(bound));
}

// Judges the error of rounding two lines to integers. `least` is no more than the sum of their products' magnitudes.
INLINE int verdict_on(Line a, Line b, double least) {
  const int products = min(a.count, b.count);
  const double error = a.rounding * b.weight + b.rounding * a.weight;
  return products == UNTRUSTED ? OUT_OF_RANGE : SLACK * error <= roundings_allowed(products) * ROUNDOFF * least ? ACCEPTED : INACCURATE;
}

KERNEL judge_tiles(GemmProblem problem, global const stored *c, Layout cLayout, global char *workspace, Places places, int unguarded) {
  local int verdict;
  const Tile tile = tile_numbered(group_index(), problem, cLayout);
  global const Line *rows = lines_of(workspace, places.a) + tile.top, *columns = lines_of(workspace, places.b) + tile.left;
  const double unit = power_of_two(2 * sample_exponent(problem.k));
  if (item_index() == 0) verdict = ACCEPTED;
  barrier(CLK_LOCAL_MEM_FENCE);

  int worst = ACCEPTED;
  for (int slab = 0; column_of(slab, 0) < tile.cols; slab++) {
    const uint word = slab_at(workspace, places, problem, 0, tile.number, slab)[item_index()];
    UNROLL for (int byte = 0; byte < 4; byte++) {
      const int row = row_of(byte), column = column_of(slab, byte), bits = byte_of(word, byte);
      const double least = bits ? power_of_two(bits - 1) * unit : 0;
      const int found = verdict_on(rows[row], columns[column], least);
      worst = is_wanted(tile, row, column) ? max(worst, found) : worst;
    }
  }
  if (worst != ACCEPTED && !unguarded) atomic_max(&verdict, worst);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item_index() == 0) ((global ulong *)workspace)[flag_index(tile, problem)] = is_empty(tile) ? 0 : verdict;
}
