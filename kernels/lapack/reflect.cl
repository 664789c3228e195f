// C = Q C or Q^H C, one reflector at a time, where Q is the product of k of them. It needs no workspace.
// A group takes one column of C, and each of its items keeps to every GROUP-th row.

#include "lapack/column.cl"

KERNEL reflect(long m, long k, int adjoint, global const stored *a, Layout aLayout, global const stored *tau, VectorLayout tauLayout,
               global stored *c, Layout cLayout) {
  local scalar scratch[GROUP], shared;
  const int t = item_index();
  const bool conjugated = cLayout.flags & CONJUGATED; // Then the stored elements take the conjugate reflectors.
  const long vStep = GROUP * aLayout.rowStride, yStep = GROUP * cLayout.rowStride;
  a += aLayout.offset;
  c += cLayout.offset + place(cLayout, 0, group_index());

  LOOP for (long done = 0; done < k; done++) {
    const long j = adjoint ? done : k - 1 - done;
    const long first = j + 1 + ((t - j - 1) & (GROUP - 1)), count = (m - first + GROUP - 1) / GROUP;
    const bool hasTop = j % GROUP == t;
    global const stored *v = a + place(aLayout, first, j);
    global stored *y = c + place(cLayout, first, 0);

    const scalar top = hasTop ? load(c, place(cLayout, j, 0)) : ZERO;
    const scalar sum = sum_across(scratch, top + dot_columns(count, v, vStep, !conjugated, y, yStep), GROUP, 1);
    if (t == 0) shared = mul(conjugate_if(conjugated != (bool)adjoint, load(tau, tauLayout.offset + j)), sum);
    barrier(CLK_LOCAL_MEM_FENCE);
    const scalar weight = shared;
    if (hasTop) store(c, place(cLayout, j, 0), top - weight);
    add_column(count, -weight, v, vStep, conjugated, y, yStep);
  }
}
