// C = alpha * (P[0] + ... + P[terms - 1]) + beta * C, on the stored part of C. The partials P are
// dense matrices of scalars, one after another for each member of the batch.
// With no terms this only scales C.
//
// A group takes a patch of 2^rowBits x 2^colBits elements, and `lanes` items share each sum.

#include "common/view.cl"

KERNEL combine(long rows, long cols, int rowBits, int colBits, uint lanes, long terms, scalar alpha,
               global const scalar *partials, scalar beta, global stored *c, Layout cLayout) {
  local scalar scratch[GROUP];
  const long down = ((rows - 1) >> rowBits) + 1, across = ((cols - 1) >> colBits) + 1;
  const long top = group_index() % down << rowBits, left = group_index() / down % across << colBits;
  const uint places = GROUP / lanes, lane = item_index() / places;
  const long member = group_index() / down / across;
  c += member * cLayout.batchStride;
  partials += member * terms * rows * cols;

  for (uint done = 0; done < 1u << (rowBits + colBits); done += places) {
    const uint place = done + item_index() % places;
    const long i = top + (place & ((1 << rowBits) - 1)), j = left + (place >> rowBits);
    const bool wanted = i < rows && j < cols && in_band(cLayout, i, j);
    scalar sum = ZERO;
    if (wanted) {
      _Pragma("unroll 4") for (long term = lane; term < terms; term += lanes) sum += partials[i + (j + term * cols) * rows];
    }
    sum = sum_across(scratch, sum, lanes, places);
    if (wanted && lane == 0) {
      const long at = index_of(cLayout, i, j);
      const bool real_only = cLayout.flags & HERMITIAN && i - j == cLayout.diagonal;
      const scalar old = is_zero(beta) ? ZERO : load(c, at);
      const scalar value = scale(alpha, sum) + scale(beta, old);
      store(c, at, real_only ? real_part(value) : value);
    }
  }
}
