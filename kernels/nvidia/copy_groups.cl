// A ring of STAGES in local memory, which the whole group fills by the instruction cp.async. An item commits its
// copies of each stage as one group, even if it has none, and so can wait for all but the latest.

#include "common/language.cl"

#ifndef LEAD
#define LEAD (STAGES - 1) // the stages by which the copies run ahead
#endif

INLINE uint after(uint stage) { return stage == STAGES - 1 ? 0 : stage + 1; }
INLINE void commit_stage(void) { asm volatile("cp.async.commit_group;"); }

INLINE void await_next_stage(void) {
  asm volatile("cp.async.wait_group %0;" ::"n"(LEAD - 1) : "memory");
  barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void await_all_stages(void) {
  asm volatile("cp.async.wait_all;" ::: "memory");
  barrier(CLK_LOCAL_MEM_FENCE);
}
