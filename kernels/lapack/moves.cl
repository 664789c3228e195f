// Done one by one, each interchange of rows would wait for memory. So PAIRS of them at a time are composed
// into moves that are independent: every row that moves is loaded, and then stored.

#include "lapack/pivot.cl"

#define MOVES (2 * PAIRS)

// Lists the next interchanges, after `done` of `count`, and returns the number of rows in the list.
// Pair p interchanges rows[2p] and rows[2p + 1]. The whole group must call this.
INLINE int list_pairs(local int *rows, global const int *pivots, int m, int before, int count, bool backwards, long done) {
  const int pairs = min(count - done, (long)PAIRS);
  for (int p = item_index(); p < pairs; p += GROUP) {
    const int k = backwards ? count - 1 - done - p : done + p;
    rows[2 * p] = k;
    rows[2 * p + 1] = partner_of(k, pivots[k], before, m);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return 2 * pairs;
}

// Returns where entry e of the list moves to. A row may be named several times, and moves under the first of its names.
INLINE int destination_of(local const int *rows, int moves, int e) {
  const int row = rows[e];
  int position = row;
  bool repeated = e % 2 && rows[e - 1] == row;
  for (int p = 0; p < moves; p += 2) {
    position = interchanged(position, rows[p], rows[p + 1]);
    repeated |= p + 1 < e && (rows[p] == row || rows[p + 1] == row);
  }
  return repeated ? row : position;
}
