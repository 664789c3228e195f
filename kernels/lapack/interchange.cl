// Applies `count` interchanges to the rows of a matrix on a GPU, in order or backwards. A group takes
// COLS columns.

#define PAIRS MAX(GROUP / 2, 1)
#include "lapack/moves.cl"

#define TURNS (MOVES * COLS / GROUP)

KERNEL interchange(int m, long cols, int before, int count, int backwards, global stored *a, Layout aLayout,
                   global const int *pivots, VectorLayout pivotsLayout) {
  local int rows[MOVES], destinations[MOVES];
  const int t = item_index();
  const long across = (cols + COLS - 1) / COLS, member = group_index() / across, left = group_index() % across * COLS;
  const int width = min(cols - left, (long)COLS);
  const bool byRows = lies_by_rows(aLayout);
  a += matrix_start(aLayout, member) + place(aLayout, 0, left);
  pivots += vector_start(pivotsLayout, member) + before;

  LOOP for (long done = 0; done < count; done += PAIRS) {
    const int moves = list_pairs(rows, pivots, m, before, count, backwards, done);
    for (int e = t; e < moves; e += GROUP) destinations[e] = destination_of(rows, moves, e);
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
