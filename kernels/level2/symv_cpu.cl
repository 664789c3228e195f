// A x on a CPU, for a symmetric or Hermitian A with contiguous columns. Each element is read once.
// The `share` work-items take turns at the columns, and each sums into a vector of its own.

#define SUMS global
#include "level2/line_cpu.cl"

KERNEL symv_cpu(long n, long share, global const stored *a, Layout aLayout, global const stored *x, VectorLayout xLayout,
                global scalar *partials) {
  const bool conjugate = aLayout.flags & CONJUGATED, mirrorConjugate = conjugate != (bool)(aLayout.flags & HERMITIAN);
  global scalar *sums = partials + group_index() * n;
  x += xLayout.offset;

  for (long i = 0; i < n; i++) sums[i] = ZERO;
  const Walk w = {sums, x, xLayout.inc, conjugate, mirrorConjugate};
  for (long first = group_index() * LINES; first < n; first += share * LINES) {
    Line lines[LINES];
    for (long e = 0, j = first; e < LINES; e++, j++)
      lines[e] = j < n ? (Line){a + column_start(aLayout, j), without(stored_rows(aLayout, j, (Range){0, n}), j), load(x, j * xLayout.inc), ZERO} : no_line(a);
    walk(w, true, true, lines);
    for (long e = 0, j = first; j < min(n, first + LINES); e++, j++) sums[j] += mul(element(a, aLayout, j, j), lines[e].factor) + lines[e].dot;
  }
}
