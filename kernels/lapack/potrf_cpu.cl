// A = L L^H in place, for the lower triangle of a matrix of up to ORDER rows on a CPU.
// A work-item takes one member, and works on a copy whose columns are vectors.

#include "common/wide.cl"
#include "lapack/panel.cl"

KERNEL potrf_cpu(int n, int before, global stored *a, Layout aLayout, global int *info, VectorLayout infoLayout) {
  local union { wide all[ORDER / SPAN]; scalar at[ORDER]; } columns[ORDER];
  const int vectors = (n + SPAN - 1) / SPAN;
  a += matrix_start(aLayout, group_index());
  info += vector_start(infoLayout, group_index());

  for (int j = 0; j < n; j++) {
    columns[j].all[j / SPAN] = columns[j].all[vectors - 1] = 0;
    for (int i = j; i < n; i++) columns[j].at[i] = load(a, place(aLayout, i, j));
  }

  for (int j = 0; j < n; j++) {
    const real pivot = real_of(columns[j].at[j]);
    const bool positive = isgreater(pivot, (real)0);
    report(info, before + j, !positive);
    if (!positive) {
      for (int i = j; i < n; i++) store(a, place(aLayout, i, i), UNFACTORED);
      return;
    }
    const real root = sqrt(pivot), factor = 1 / root;
    for (int i = j / SPAN * SPAN; i <= j; i++) columns[j].at[i] = ZERO;
    for (int v = j / SPAN; v < vectors; v++) {
      const wide down = columns[j].all[v] * factor;
      columns[j].all[v] = down;
      for (int c = j + 1; c < min(n, (v + 1) * SPAN); c++)
        columns[c].all[v] = madd_wide(-conjugate_if(true, columns[j].at[c]), down, columns[c].all[v]);
    }
    store(a, place(aLayout, j, j), from_real(root));
    for (int i = j + 1; i < n; i++) store(a, place(aLayout, i, j), columns[j].at[i]);
  }
}
