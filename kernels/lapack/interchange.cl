// Applies `count` interchanges to the rows of a matrix on a GPU, in order or backwards. A group takes
// COLS columns.
//
// Done one by one, each interchange would wait for memory. So a group composes PAIRS of them at a time,
// into moves that are independent: it loads every row that moves, and then stores it.

#include "lapack/pivot.cl"

#define PAIRS MAX(GROUP / 2, 1)
#define MOVES (2 * PAIRS)
#define TURNS (MOVES * COLS / GROUP)

KERNEL interchange(int m, long cols, int before, int count, int backwards, global stored *a, Layout aLayout,
                   global const int *pivots, VectorLayout pivotsLayout) {
  local int rows[MOVES], destinations[MOVES]; // Pair p interchanges rows[2p] and rows[2p + 1].
  const int t = item_index();
  const long across = (cols + COLS - 1) / COLS, member = group_index() / across, left = group_index() % across * COLS;
  const int width = min(cols - left, (long)COLS);
  const bool byRows = lies_by_rows(aLayout);
  a += matrix_start(aLayout, member) + place(aLayout, 0, left);
  pivots += vector_start(pivotsLayout, member) + before;

  LOOP for (long done = 0; done < count; done += PAIRS) {
    const int moves = 2 * min(count - done, (long)PAIRS);
    if (2 * t < moves) {
      const int k = backwards ? count - 1 - done - t : done + t;
      rows[2 * t] = k;
      rows[2 * t + 1] = partner_of(k, pivots[k], before, m);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // A row may be named several times, and moves under the first of its names.
    for (int e = t; e < moves; e += GROUP) {
      const int row = rows[e];
      int position = row;
      bool repeated = e % 2 && rows[e - 1] == row;
      for (int p = 0; p < moves; p += 2) {
        position = interchanged(position, rows[p], rows[p + 1]);
        repeated |= p + 1 < e && (rows[p] == row || rows[p + 1] == row);
      }
      destinations[e] = repeated ? row : position;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    scalar moving[TURNS];
    UNROLL for (int turn = 0; turn < TURNS; turn++) {
      const int index = turn * GROUP + t, e = byRows ? index / COLS : index % MOVES, c = byRows ? index % COLS : index / MOVES;
      moving[turn] = e < moves && c < width && destinations[e] != rows[e] ? load(a, place(aLayout, rows[e], c)) : ZERO;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    UNROLL for (int turn = 0; turn < TURNS; turn++) {
      const int index = turn * GROUP + t, e = byRows ? index / COLS : index % MOVES, c = byRows ? index % COLS : index / MOVES;
      if (e < moves && c < width && destinations[e] != rows[e]) store(a, place(aLayout, destinations[e], c), moving[turn]);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}
