// Solves L x = b in place on a CPU, by substitution, in one work-item. L is read along whichever
// way is contiguous.

KERNEL trsv_cpu(long n, global const stored *a, Matrix am, global stored *x, Vector xv, global uint *unused) {
  const bool conjugate = am.flags & CONJUGATE, byRows = abs(am.cs) == 1 && !am.colCurve;
  x += xv.off;

  for (long k = 0; k < n; k++) {
    scalar rest = x[k * xv.inc];
    if (byRows) {
      global const stored *row = a + offset(am, k, 0);
      for (long j = max(0L, k - am.below); j < k; j++) rest = madd(-conjugate_if(conjugate, row[j * am.cs]), x[j * xv.inc], rest);
    }
    if (!(am.flags & UNIT_DIAGONAL)) {
      const scalar pivot = element(a, am, k, k);
      rest = divide(rest, pivot);
    }
    x[k * xv.inc] = rest;
    if (!byRows) {
      global const stored *column = a + column_offset(am, k);
      for (long i = k + 1; i < min(n, k + am.below + 1); i++)
        x[i * xv.inc] = madd(-conjugate_if(conjugate, column[i * am.rs]), rest, x[i * xv.inc]);
    }
  }
}
