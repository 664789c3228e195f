// Copies the values of one view to the stored part of another, whatever their strides and structure.
// A group takes a square patch, so that both a stored and a mirrored triangle are read in runs.

#include "common/view.cl"

#define SIDE 32
#define RUN MIN(GROUP, 16)

KERNEL copy_matrix(long rows, long cols, global const stored *from, Layout fromLayout, global stored *to, Layout toLayout) {
  const long down = (rows + SIDE - 1) / SIDE, across = (cols + SIDE - 1) / SIDE;
  const long top = group_index() % down * SIDE, left = group_index() / down % across * SIDE, member = group_index() / down / across;
  from += member * fromLayout.batchStride;
  to += member * toLayout.batchStride;
  for (long j = left + item_index() / RUN; j < min(cols, left + SIDE); j += GROUP / RUN)
    for (long i = top + item_index() % RUN; i < min(rows, top + SIDE); i += RUN)
      if (in_band(toLayout, i, j)) store(to, index_of(toLayout, i, j), element(from, fromLayout, i, j));
}
