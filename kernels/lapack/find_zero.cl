// Looks after the `info` of gels, in one group. It ends as the place of the first zero on R's diagonal,
// counted from 1, or else as 0. As in LAPACK, it is also 0 if all of A was zero.
//
// The solve cannot be called off, and a host may trap a division by zero. So the zeros are infinities
// while it runs, and the place of the first waits in `info`, above the marks.

#include "lapack/sizes.cl"

// The tasks.
#define CLEAR 0
#define HIDE_ZEROS 1
#define RESTORE_ZEROS 2

KERNEL find_zero(int n, int task, global stored *r, Layout rLayout, global int *info, VectorLayout infoLayout) {
  local int first;
  const int t = item_index();
  const long step = place(rLayout, 1, 1);
  r += rLayout.offset;
  info += infoLayout.offset;

  if (t == 0) first = task == RESTORE_ZEROS ? *info >> 2 * MARKS : n;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (task == HIDE_ZEROS) {
    for (int j = t; j < n; j += GROUP) {
      if (!is_zero(load(r, j * step))) continue;
      store(r, j * step, from_real(INFINITY));
      atomic_min(&first, j);
    }
  } else {
    for (int j = first + t; j < n; j += GROUP)
      if (isinf(real_of(load(r, j * step)))) store(r, j * step, ZERO);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (t > 0) return;
  if (task == HIDE_ZEROS) *info |= first << 2 * MARKS;
  else *info = first < n && *info & NOT_ZERO ? first + 1 : 0;
}
