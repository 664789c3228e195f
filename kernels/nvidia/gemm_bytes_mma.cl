// The byte product by the instruction mma. A group takes one task.

#include "residues/byte_task.cl"

#define TERMS 1
typedef uint Sum;

#include "nvidia/mma_packed.cl"

// This is the layout of chunk_at.
INLINE int packed_place(const int lines, int term, int chunk, int line) { return line / 8 * 8 * CHUNKS + chunk * 8 + line % 8; }

INLINE void mma(Sum *sum, uint4 a, uint2 b) {
  asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+r"(sum[0]), "+r"(sum[1]), "+r"(sum[2]), "+r"(sum[3]) : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
}

INLINE void multiply_step(Sum sum[DOWN][ACROSS][4], local const uint4 *a, local const uint4 *b) {
  uint4 ofA[DOWN];
  uint2 ofB[ACROSS];
  read_fragments_of_b(ofB, b, 0);
  UNROLL for (int i = 0; i < DOWN; i++) ofA[i] = fragment_of_a(a, 0, i);
  UNROLL for (int i = 0; i < DOWN; i++)
    UNROLL for (int j = 0; j < ACROSS; j++) mma(sum[i][j], ofA[i], ofB[j]);
}

KERNEL gemm_bytes_mma(GemmProblem problem, global char *workspace, Places places, int bounding) {
  local uint4 ring[RING_CHUNKS] __attribute__((aligned(128)));
  if (group_index() >= task_count(problem, workspace, places, bounding)) return;
  const Task task = task_numbered(group_index(), problem, workspace, places, bounding);
  const Strip a = {chunk_at(workspace, places.a, task.firstA, task.top, 0), TILE_N * CHUNKS};
  const Strip b = {chunk_at(workspace, places.b, task.firstB, task.left, 0), TILE_N * CHUNKS};
  Sum sum[DOWN][ACROSS][4] = {0};
  multiply_strips(sum, ring, a, b, task_stages(problem, bounding));

  // A block's 32 words follow those of the block above, in its slab.
  const Modulus modulus = planes[task.plane].modulus;
  global uint *words = slab_at(workspace, places, problem, task.plane, task.tile, warp_left() / 8) + warp_top() / 16 * 32 + item_index() % 32;
  UNROLL for (int i = 0; i < DOWN; i++)
    UNROLL for (int j = 0; j < ACROSS; j++) {
      const uint4 four = (uint4)(sum[i][j][0], sum[i][j][1], sum[i][j][2], sum[i][j][3]);
      words[j * SLAB_WORDS + 32 * i] = bounding ? bounds_of(four) : residues_of(four, modulus);
    }
}
