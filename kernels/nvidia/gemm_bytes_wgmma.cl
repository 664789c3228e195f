// The byte product on Hopper's matrix units.
//
//        TILE_N
//     +-----------+
//     | 128 items |  64 rows     One more warp is the producer, which feeds the others stages of
//     +-----------+              TILE_K through a ring.
//     | 128 items |  64 rows
//     +-----------+
//
// There is one group for each compute unit, which walks the tasks. So the producer fills the ring for the
// next task while the workers store this one.
//
// The units' clocks differ a little. Left alone, the groups drift apart, and each fetches from memory again what
// its neighbours had in the cache. So a producer that is LEAD stages into a task waits until all have begun theirs.
// No result depends on that, and it stops waiting for good if they do not come, as on a card that is shared.

#include "residues/byte_task.cl"

#define WORKERS (TILE_M * 2)
#define STAGE_BYTES ((TILE_M + TILE_N) * TILE_K)
#define WGMMA_N 256
#define LEAD 16
#define MOST_POLLS 2000

#include "nvidia/ring.cl"
#include "nvidia/wgmma.cl"

// The descriptor of bytes k to k + 31 of some lines, in the layout of chunk_at.
INLINE ulong describe(uint address, const int k) { return advanced(descriptor(address, 8 * CHUNK, 8 * TILE_K, false), 8 * k); }

// Multiplies one task, and returns the next turn.
INLINE uint multiply(Sum *sum, Ring ring, uint turn, uint stages) {
  for (uint stage = 0; stage < stages; stage++, turn++) {
    const uint a = stage_address(ring, turn) + item_index() / 128 * 64 * TILE_K, b = stage_address(ring, turn) + TILE_M * TILE_K;
    await_full(ring, turn);
    begin_batch();
    UNROLL for (int k = 0; k < TILE_K; k += 32) wgmma(sum, describe(a, k), describe(b, k), stage > 0 || k > 0);
    end_batch();
    await_earlier_batches();
    if (stage > 0) release_stage(ring, turn - 1);
  }
  await_sums(sum);
  release_stage(ring, turn - 1);
  return turn;
}

INLINE bool soon_reaches(volatile global uint *count, uint wanted) {
  for (int poll = 0; poll < MOST_POLLS; poll++)
    if (*count >= wanted) return true;
  return false;
}

KERNEL gemm_bytes_wgmma(GemmProblem problem, global char *workspace, Places places, int bounding) {
  local char memory[STAGES * STAGE_BYTES] __attribute__((aligned(128)));
  local ulong barriers[2 * STAGES];
  const Ring ring = open_ring(memory, barriers);
  const uint tasks = task_count(problem, workspace, places, bounding), stages = task_stages(problem, bounding);
  uint turn = 0;

  if (item_index() >= WORKERS) {
    volatile global uint *begun = tasks_begun(problem, workspace, places);
    bool together = !bounding;
    for (uint id = get_group_id(0); item_index() == WORKERS && id < tasks; id += get_num_groups(0)) {
      const Task task = task_numbered(id, problem, workspace, places, bounding);
      const uint endOfRound = min(tasks, id + (uint)(get_num_groups(0) - get_group_id(0)));
      if (!bounding) asm volatile("red.relaxed.gpu.global.add.u32 [%0], 1;" ::"l"(begun) : "memory");
      for (uint stage = 0; stage < stages; stage++, turn++) {
        if (together && stage == LEAD) together = soon_reaches(begun, endOfRound);
        const uint full = begin_filling(ring, turn), to = stage_address(ring, turn);
        copy_bulk(to, chunk_at(workspace, places.a, task.firstA + stage, task.top, 0), TILE_M * TILE_K, full);
        copy_bulk(to + TILE_M * TILE_K, chunk_at(workspace, places.b, task.firstB + stage, task.left, 0), TILE_N * TILE_K, full);
      }
    }
    return;
  }

  Sum sum[SUMS] = {0};
  for (uint id = get_group_id(0); id < tasks; id += get_num_groups(0)) {
    const Task task = task_numbered(id, problem, workspace, places, bounding);
    const Modulus modulus = planes[task.plane].modulus;
    global uint *words = slab_at(workspace, places, problem, task.plane, task.tile, 0) + item_index();
    turn = multiply(sum, ring, turn, stages);
    if (bounding) {
      UNROLL for (int slab = 0; slab < SLABS; slab++) words[slab * SLAB_WORDS] = bounds_of(vload4(slab, sum));
    } else {
      UNROLL for (int slab = 0; slab < SLABS; slab++) words[slab * SLAB_WORDS] = residues_of(vload4(slab, sum), modulus);
    }
  }
}
