// A ring of STAGES in local memory, which one producer fills by bulk copies and the WORKERS drain.
// Each stage has two mbarriers: one opens when it is full, and one when it is empty again.
// Both sides count the stages that they have passed, as their `turn`.

#include "common/language.cl"

typedef struct { uint start, full, empty; } Ring; // addresses in local memory

// The whole group must call this.
INLINE Ring open_ring(local char *stages, local ulong barriers[2 * STAGES]) {
  const Ring ring = {(ulong)stages, (ulong)barriers, (ulong)(barriers + STAGES)};
  const uint t = item_index();
  if (t < 2 * STAGES) asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(ring.full + 8 * t), "r"(t < STAGES ? 1 : WORKERS / 32));
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  barrier(CLK_LOCAL_MEM_FENCE);
  return ring;
}

INLINE uint stage_address(Ring ring, uint turn) { return ring.start + turn % STAGES * STAGE_BYTES; }

INLINE void await_phase(uint mbarrier, uint parity) {
  for (uint open = 0; !open;)
    asm volatile("{.reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p;}"
                 : "=r"(open) : "r"(mbarrier), "r"(parity) : "memory");
}

// The producer waits until a stage is empty, and gets the mbarrier to which its copies must report.
INLINE uint begin_filling(Ring ring, uint turn) {
  const uint full = ring.full + turn % STAGES * 8;
  await_phase(ring.empty + turn % STAGES * 8, turn / STAGES % 2 ^ 1);
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(full), "n"(STAGE_BYTES) : "memory");
  return full;
}

INLINE void copy_bulk(uint to, global const void *from, uint bytes, uint mbarrier) {
  asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
               ::"r"(to), "l"(from), "r"(bytes), "r"(mbarrier) : "memory");
}

INLINE void await_full(Ring ring, uint turn) { await_phase(ring.full + turn % STAGES * 8, turn / STAGES % 2); }

// Each warp of workers says when it has done with a stage.
INLINE void release_stage(Ring ring, uint turn) {
  if (item_index() % 32 == 0) asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(ring.empty + turn % STAGES * 8) : "memory");
}
