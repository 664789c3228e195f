// Lets a group wait for results that another running group leaves in global memory.

#include "common/language.cl"

// Numbers the groups of a launch in the order in which they start. A group that waits only for lower
// tickets cannot wait for ever. The counter begins and ends at zero.
INLINE uint take_ticket(global uint *counter, uint groups) {
  uint ticket;
  asm volatile("atom.relaxed.gpu.global.inc.u32 %0, [%1], %2;" : "=r"(ticket) : "l"(counter), "r"(groups - 1) : "memory");
  return ticket;
}

// One item calls this after a barrier. Whoever learns of the new count sees all that the group wrote before that barrier.
INLINE void announce(global uint *progress, int count) {
  asm volatile("st.release.gpu.global.u32 [%0], %1;" : : "l"(progress), "r"(count) : "memory");
}

// One item calls this before a barrier. It returns the count, once that is above a given one.
INLINE int await_above(global const uint *progress, int count) {
  int found;
  do {
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(found) : "l"(progress) : "memory");
  } while (found <= count);
  return found;
}
