// Lists the tiles that the guard has let through, in order, after their number. The byte product can then deal
// them out evenly, whatever their pattern. There is one group, and each item takes a run of tiles.

#include "residues/layout.cl"

INLINE bool is_accepted(uint number, GemmProblem problem, global const char *workspace) {
  const Layout anyLayout = {0};
  return ((global const ulong *)workspace)[flag_index(tile_numbered(number, problem, anyLayout), problem)] != problem.signal;
}

KERNEL list_tiles(GemmProblem problem, global char *workspace, Places places) {
  local uint counts[GROUP];
  global uint *list = (global uint *)(workspace + places.list);
  const uint t = item_index(), share = (tile_count(problem) + GROUP - 1) / GROUP;
  const uint first = t * share, end = min(first + share, tile_count(problem));

  uint count = 0;
  for (uint number = first; number < end; number++) count += is_accepted(number, problem, workspace);
  counts[t] = count;
  barrier(CLK_LOCAL_MEM_FENCE);

  uint listed = 0;
  for (uint other = 0; other < t; other++) listed += counts[other];
  for (uint number = first; number < end; number++)
    if (is_accepted(number, problem, workspace)) list[++listed] = number;
  if (t == GROUP - 1) list[0] = listed;
}
