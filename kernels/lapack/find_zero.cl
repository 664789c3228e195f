// Ends gels: `info` becomes the place of the first zero on R's diagonal, counted from 1, or else 0.
// As in LAPACK, it is also 0 if all of A was zero. One group does this.

#include "lapack/sizes.cl"

KERNEL find_zero(int n, global const stored *r, Layout rLayout, global int *info, VectorLayout infoLayout) {
  local int first;
  if (item_index() == 0) first = n;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (long j = item_index(); j < n; j += GROUP)
    if (is_zero(load(r, rLayout.offset + place(rLayout, j, j)))) atomic_min(&first, (int)j);
  barrier(CLK_LOCAL_MEM_FENCE);
  info += infoLayout.offset;
  if (item_index() == 0) *info = first < n && *info & NOT_ZERO ? first + 1 : 0;
}
