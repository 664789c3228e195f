// A x on a CPU, for a symmetric or Hermitian A with contiguous columns. A column is used twice while
// it is in the cache. Work-items take turns at the columns, and each sums into a vector of its own.

KERNEL symv_cpu(long n, long parts, global const stored *a, Matrix am, global const stored *x, Vector xv, global scalar *partial) {
  if (is_spacer()) return;
  const bool conjugate = am.flags & CONJUGATE, mirrorConjugate = conjugate != (bool)(am.flags & HERMITIAN);
  global scalar *sums = partial + group_index() * n;
  x += xv.off;

  for (long i = 0; i < n; i++) sums[i] = ZERO;
  for (long j = group_index(); j < n; j += parts) {
    const Range rest = without(stored_rows(am, j, (Range){0, n}), j);
    global const stored *column = a + column_offset(am, j);
    const scalar factor = load(x, j * xv.inc);
    ADD_LINE(global, sums, column, conjugate, factor, rest);
    sums[j] += mul(element(a, am, j, j), factor) + dot_line(column, mirrorConjugate, x, xv.inc, rest);
  }
}
