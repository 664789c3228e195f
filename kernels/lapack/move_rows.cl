// Applies the tables of plan_moves to a matrix whose columns are contiguous, on a GPU.
//
// Many interchanges touch each cache line of a column several times. So a group finishes one column before
// it begins the next, and the host launches so few groups that their columns stay in the cache.

#include "lapack/moves.cl"

#define TURNS (MOVES / GROUP)

KERNEL move_rows(long cols, int groups, int count, global stored *a, Layout aLayout, global const int2 *tables) {
  LOOP for (long j = group_index(); j < cols; j += groups) {
    global stored *column = a + aLayout.offset + j * aLayout.colStride;
    LOOP for (long done = 0; done < count; done += PAIRS) {
      int2 moves[TURNS];
      scalar moving[TURNS];
      UNROLL for (int turn = 0; turn < TURNS; turn++) moves[turn] = tables[2 * done + turn * GROUP + item_index()];
      UNROLL for (int turn = 0; turn < TURNS; turn++) moving[turn] = moves[turn].x != moves[turn].y ? load(column, moves[turn].x) : ZERO;
      barrier(CLK_GLOBAL_MEM_FENCE);
      UNROLL for (int turn = 0; turn < TURNS; turn++)
        if (moves[turn].x != moves[turn].y) store(column, moves[turn].y, moving[turn]);
      barrier(CLK_GLOBAL_MEM_FENCE);
    }
  }
}
