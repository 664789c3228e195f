// The work of the byte product, which is cut into tasks: one tile of one plane.
//
// If it is `bounding`, there is one plane, the samples, and every tile is wanted. Otherwise the tiles are those
// of the list, whose first word is their number.

#include "residues/layout.cl"

typedef struct {
  uint tile, plane;
  long top, left;
  uint firstA, firstB; // stages, counted through all the planes
} Task;

INLINE uint task_stages(GemmProblem p, bool bounding) { return bounding ? sample_stages_of(p.k) : stages_of(p.k); }

INLINE uint task_count(GemmProblem p, global char *workspace, Places places, bool bounding) {
  return bounding ? tile_count(p) : PLANES * *(global uint *)(workspace + places.list);
}

// The tasks of one plane follow one another, so that those running together share their operands.
INLINE Task task_numbered(uint id, GemmProblem p, global char *workspace, Places places, bool bounding) {
  global const uint *list = (global uint *)(workspace + places.list);
  const Layout anyLayout = {0};
  Task task;
  task.plane = bounding ? 0 : id / list[0];
  task.tile = bounding ? id : list[1 + id % list[0]];
  const Tile tile = tile_numbered(task.tile, p, anyLayout);
  task.top = tile.top;
  task.left = tile.left;
  task.firstA = task.plane * stages_of(p.k);
  task.firstB = bounding ? 0 : (task.plane ^ places.conjugateB) * stages_of(p.k);
  return task;
}

// A sum of samples is kept as the number of its bits.
INLINE uint bounds_of(uint4 sums) { return word_of(32 - clz(sums)); }
