// Composes `count` interchanges for move_rows. Each PAIRS of them get a table of MOVES sources and
// destinations, of which an item finds one. Those that are equal move nothing.

#include "lapack/moves.cl"

KERNEL plan_moves(int m, int before, int count, int backwards, global const int *pivots, VectorLayout pivotsLayout, global int2 *tables) {
  local int rows[MOVES];
  const long index = group_index() * GROUP + item_index();
  const int moves = list_pairs(rows, pivots + pivotsLayout.offset + before, m, before, count, backwards, group_index() / (MOVES / GROUP) * PAIRS);

  // The rows of the pivots come first, since they are neighbours in memory.
  const int e = index % PAIRS * 2 + index / PAIRS % 2;
  tables[index] = e < moves ? (int2)(rows[e], destination_of(rows, moves, e)) : (int2)(0, 0);
}
