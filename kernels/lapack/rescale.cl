// Keeps a least-squares problem away from overflow and underflow. A group takes a patch of ROWS x COLS
// elements, and either notes their sizes in `info`, or scales them as those of A and B demand.

#include "lapack/sizes.cl"

// The tasks.
#define MEASURE_A 0
#define MEASURE_B 1
#define SCALE 2 // by A's factor to the power ofA, and B's to the power ofB
#define FINISH 3 // the same, but if A is zero then so is the result

KERNEL rescale(long m, long n, int task, int ofA, int ofB, global stored *a, Layout aLayout, global int *info, VectorLayout infoLayout) {
  const long down = (m + ROWS - 1) / ROWS, top = group_index() % down * ROWS, left = group_index() / down * COLS;
  const long bottom = min(m, top + ROWS), right = min(n, left + COLS);
  a += aLayout.offset;
  info += infoLayout.offset;

  local int found;
  if (item_index() == 0) found = task < SCALE ? 0 : *info;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (task < SCALE) {
    real largest = 0;
    for (long j = left; j < right; j++)
      for (long i = top + item_index(); i < bottom; i += GROUP) {
        const real size = largest_part(load(a, place(aLayout, i, j)));
        largest = bits_of(size) > bits_of(largest) ? size : largest;
      }
    atomic_or(&found, marks_of(largest));
  } else {
    const real factor = power(ofA * scaling_of(found) + ofB * scaling_of(found >> MARKS));
    const bool clears = task == FINISH && !(found & NOT_ZERO);
    for (long j = left; j < right && (factor != 1 || clears); j++)
      for (long i = top + item_index(); i < bottom; i += GROUP)
        if (in_band(aLayout, i, j)) store(a, place(aLayout, i, j), clears ? ZERO : load(a, place(aLayout, i, j)) * factor);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (task < SCALE && item_index() == 0) atomic_or(info, found << (task == MEASURE_B ? MARKS : 0));
}
