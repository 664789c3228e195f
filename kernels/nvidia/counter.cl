// Lets one launch do the work of two: groups leave partial results in global memory, and the last to
// finish combines them. That needs a fence between groups, which OpenCL 1.2 lacks, so it is only there
// for a kernel whose option FUSED is set.

#include "common/language.cl"

#if FUSED
// One item counts its group in, between two barriers. This says whether the group is the last of
// `expected`. If so, it sees all that the others wrote before they arrived, and the counter is zero again.
INLINE bool count_in(global uint *counter, uint expected) {
  uint before;
  asm volatile("atom.acq_rel.gpu.global.inc.u32 %0, [%1], %2;" : "=r"(before) : "l"(counter), "r"(expected - 1) : "memory");
  return before == expected - 1;
}

// count_in, for the whole group to call.
INLINE bool arrives_last(global uint *counter, uint expected, local int *last) {
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (item_index() == 0) *last = count_in(counter, expected);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return *last;
}
#endif
