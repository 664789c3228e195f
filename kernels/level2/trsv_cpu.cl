// Solves L x = b in place on a CPU, by substitution, in one work-item. L is read along whichever
// way is contiguous.

#include "common/divide.cl"
#include "common/view.cl"

KERNEL trsv_cpu(long n, global const stored *a, Layout aLayout, global stored *x, VectorLayout xLayout, global uint *exchange) {
  const bool conjugate = aLayout.flags & CONJUGATED, byRows = abs(aLayout.colStride) == 1 && !aLayout.colCurve;
  x += xLayout.offset;

  for (long k = 0; k < n; k++) {
    scalar rest = load(x, k * xLayout.inc);
    if (byRows) {
      global const stored *row = a + index_of(aLayout, k, 0);
      for (long j = max(0L, k - aLayout.below); j < k; j++)
        rest = madd(-conjugate_if(conjugate, load(row, j * aLayout.colStride)), load(x, j * xLayout.inc), rest);
    }
    if (!(aLayout.flags & UNIT_DIAGONAL)) {
      const scalar pivot = element(a, aLayout, k, k);
      rest = divide(rest, pivot);
    }
    store(x, k * xLayout.inc, rest);
    if (!byRows) {
      global const stored *column = a + column_start(aLayout, k);
      for (long i = k + 1; i < min(n, k + aLayout.below + 1); i++)
        store(x, i * xLayout.inc, madd(-conjugate_if(conjugate, load(column, i * aLayout.rowStride)), rest, load(x, i * xLayout.inc)));
    }
  }
}
