// Lists the tiles that the guard has let through, in order, after their number. The byte product can then deal
// them out evenly, whatever their pattern. There is one group, and each item takes a run of tiles.
//
// It also sets the flag of the whole product to INACCURATE, if any tile is, and clears the count of tasks begun.

#include "residues/layout.cl"

INLINE ulong verdict_of(uint number, GemmProblem problem, global const char *workspace) {
  const Layout anyLayout = {0};
  return ((global const ulong *)workspace)[flag_index(tile_numbered(number, problem, anyLayout), problem)];
}

KERNEL list_tiles(GemmProblem problem, global char *workspace, Places places) {
  local uint counts[GROUP], overall;
  global uint *list = (global uint *)(workspace + places.list);
  const uint t = item_index(), share = (tile_count(problem) + GROUP - 1) / GROUP;
  const uint first = t * share, end = min(first + share, tile_count(problem));
  if (t == 0) overall = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  uint count = 0;
  for (uint number = first; number < end; number++) {
    const ulong verdict = verdict_of(number, problem, workspace);
    count += verdict == ACCEPTED;
    if (verdict == INACCURATE) atomic_max(&overall, INACCURATE);
  }
  counts[t] = count;
  barrier(CLK_LOCAL_MEM_FENCE);

  uint listed = 0;
  for (uint other = 0; other < t; other++) listed += counts[other];
  for (uint number = first; number < end; number++)
    if (verdict_of(number, problem, workspace) == ACCEPTED) list[++listed] = number;
  if (t == GROUP - 1) list[0] = listed;
  if (t == 0) {
    *(global ulong *)workspace = overall;
    *tasks_begun(problem, workspace, places) = 0;
  }
}
