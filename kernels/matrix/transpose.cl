// C = alpha * A + beta * B, where A is contiguous along its rows and C down its columns. B may lie either
// way, and may be C itself. A group takes a square tile, and turns it in local memory, so that all
// its reads and writes of global memory are in runs of SIDE elements, at any alignment.
//
//       reading A            writing C
//     0 1 2 3 ->           0 4 . .        An item makes up to 16 loads before it uses the first. That
//     4 5 6 7 ->           1 5 . .        keeps enough bytes in flight to reach the memory's speed.
//     . . . .              2 6 . .        The tile has a spare column, against bank conflicts.
//     . . . .              3 7 . .

#include "common/view.cl"

#define ALONG MIN(GROUP, SIDE) // the items that share a line
#define EACH (SIDE * SIDE / GROUP)
#define AHEAD (CPU ? 1 : MIN(EACH, 16))

// Where in the tile an item's element e lies: in which line, and how far along it.
INLINE uint line_of(uint e) { return item_index() / ALONG + e / (SIDE / ALONG) * (GROUP / ALONG); }
INLINE uint place_of(uint e) { return item_index() % ALONG + e % (SIDE / ALONG) * ALONG; }

INLINE long corner_of(Layout m, long top, long left) { return m.offset + top * m.rowStride + left * m.colStride; }

// Loads an item's elements from `first` on, of a tile that has some lines of some length.
INLINE void fetch(scalar *to, uint first, global const stored *corner, long lineStride, uint lines, uint length) {
  UNROLL for (uint e = 0; e < AHEAD; e++) {
    const uint line = line_of(first + e), place = place_of(first + e);
    to[e] = line < lines && place < length ? load(corner + line * lineStride, place) : PADDING;
  }
}

INLINE scalar scaled(scalar factor, Layout m, scalar value) { return scale(factor, conjugate_if(m.flags & CONJUGATED, value)); }

KERNEL transpose(long rows, long cols, int bTurns, scalar alpha, global const stored *a, Layout aLayout,
                 scalar beta, global const stored *b, Layout bLayout, global stored *c, Layout cLayout) {
  local scalar tile[SIDE][SIDE + 1];
  const long down = (rows + SIDE - 1) / SIDE, column = group_index() / down;
  const long top = (group_index() - column * down) * SIDE, left = column * SIDE;
  const uint height = min(rows - top, (long)SIDE), width = min(cols - left, (long)SIDE);

  scalar values[AHEAD];
  LOOP for (uint first = 0; first < EACH; first += AHEAD) {
    fetch(values, first, a + corner_of(aLayout, top, left), aLayout.rowStride, height, width);
    UNROLL for (uint e = 0; e < AHEAD; e++) tile[line_of(first + e)][place_of(first + e)] = scaled(alpha, aLayout, values[e]);
    if (is_zero(beta) || !bTurns) continue;
    fetch(values, first, b + corner_of(bLayout, top, left), bLayout.rowStride, height, width);
    UNROLL for (uint e = 0; e < AHEAD; e++) tile[line_of(first + e)][place_of(first + e)] += scaled(beta, bLayout, values[e]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const bool adds = !is_zero(beta) && !bTurns;
  c += corner_of(cLayout, top, left);
  LOOP for (uint first = 0; first < EACH; first += AHEAD) {
    if (adds) fetch(values, first, b + corner_of(bLayout, top, left), bLayout.colStride, width, height);
    UNROLL for (uint e = 0; e < AHEAD; e++) {
      const uint i = place_of(first + e), j = line_of(first + e);
      scalar value = tile[i][j];
      if (adds) value += scaled(beta, bLayout, values[e]);
      if (i < height && j < width) store(c + j * cLayout.colStride, i, value);
    }
  }
}
