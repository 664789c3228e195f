// The byte product in plain OpenCL C. It is written to be read and to be run anywhere, and not for speed.
// A group takes one slab of a task.

#include "residues/byte_task.cl"

INLINE uint dot_bytes(uint4 a, uint4 b) {
  const uint16 products = convert_uint16(as_uchar16(a)) * convert_uint16(as_uchar16(b));
  const uint8 pairs = products.lo + products.hi;
  const uint4 quads = pairs.lo + pairs.hi;
  return quads.x + quads.y + quads.z + quads.w;
}

KERNEL gemm_bytes(GemmProblem problem, global char *workspace, Places places, int bounding) {
  const uint id = group_index() / SLABS, slab = group_index() % SLABS;
  if (id >= task_count(problem, workspace, places, bounding)) return;
  const Task task = task_numbered(id, problem, workspace, places, bounding);
  if (task.left + column_of(slab, 0) >= problem.n) return;

  uint4 sums = 0;
  for (uint stage = 0; stage < task_stages(problem, bounding); stage++)
    LOOP for (uint chunk = 0; chunk < CHUNKS; chunk++) {
      const uint4 upper = *chunk_at(workspace, places.a, task.firstA + stage, task.top + row_of(0), chunk);
      const uint4 lower = *chunk_at(workspace, places.a, task.firstA + stage, task.top + row_of(2), chunk);
      const uint4 left = *chunk_at(workspace, places.b, task.firstB + stage, task.left + column_of(slab, 0), chunk);
      const uint4 right = *chunk_at(workspace, places.b, task.firstB + stage, task.left + column_of(slab, 1), chunk);
      sums += (uint4)(dot_bytes(upper, left), dot_bytes(upper, right), dot_bytes(lower, left), dot_bytes(lower, right));
    }
  global uint *words = slab_at(workspace, places, problem, task.plane, task.tile, slab);
  words[item_index()] = bounding ? bounds_of(sums) : residues_of(sums, planes[task.plane].modulus);
}
