// A x on a CPU, for a symmetric or Hermitian A with contiguous columns. Each element is read once.
// Work-items take turns at the columns, and each sums into a vector of its own.

KERNEL symv_cpu(long n, long parts, global const stored *a, Matrix am, global const stored *x, Vector xv, global scalar *partial) {
  if (is_spacer()) return;
  const bool conjugate = am.flags & CONJUGATE, mirrorConjugate = conjugate != (bool)(am.flags & HERMITIAN);
  global scalar *sums = partial + group_index() * n;
  x += xv.off;

  for (long i = 0; i < n; i++) sums[i] = ZERO;
  const Walk w = {sums, x, xv.inc, conjugate, mirrorConjugate};
  for (long first = group_index() * LINES; first < n; first += parts * LINES) {
    Line lines[LINES];
    for (long e = 0, j = first; e < LINES; e++, j++)
      lines[e] = j < n ? (Line){a + column_offset(am, j), without(stored_rows(am, j, (Range){0, n}), j), load(x, j * xv.inc), ZERO} : NO_LINE;
    walk(w, true, true, lines);
    for (long e = 0, j = first; j < min(n, first + LINES); e++, j++) sums[j] += mul(element(a, am, j, j), lines[e].factor) + lines[e].dot;
  }
}
