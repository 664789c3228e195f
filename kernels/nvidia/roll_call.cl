// Groups that all wait for one another must all be running. Nothing promises that, since other queues or
// processes may hold some of the device. So before they write anything, they hold a roll call.

#include "common/language.cl"

typedef enum {
  TOGETHER,  // All have started.
  ALONE,     // Some have not, and this group must do the work of all.
  DISMISSED, // Another group does that.
} Attendance;

#define CLOSED 0x80000000u

// `roll` begins as zero, and counts the groups. One that has looked at it `patience` times closes it, unless
// the count has just changed. A full roll is never closed, so all the groups come to the same conclusion.
INLINE Attendance answer(volatile global uint *roll, uint groups, int patience) {
  for (uint seen = atomic_inc(roll) + 1; !(seen & CLOSED); seen = *roll) {
    if (seen == groups) return TOGETHER;
    if (patience > 0) patience--;
    else if (atomic_cmpxchg(roll, seen, seen | CLOSED) == seen) return ALONE;
  }
  return DISMISSED;
}

// The whole group must call this.
INLINE Attendance call_roll(global uint *roll, uint groups, int patience, local Attendance *outcome) {
  if (item_index() == 0) *outcome = answer(roll, groups, patience);
  barrier(CLK_LOCAL_MEM_FENCE);
  return *outcome;
}
