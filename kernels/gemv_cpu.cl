// A x for a CPU. A work-item takes up to HEIGHT rows, and reads A along whichever way is contiguous.

KERNEL gemv_cpu(GEMV_PARAMETERS) {
  local scalar sums[HEIGHT] __attribute__((aligned(64)));
  if (is_spacer()) return;
  TAKE_SHARE(share);
  const long top = share.rows.first, height = share.rows.end - top;
  const bool conjugate = am.flags & CONJUGATE, special = has_special_diagonal(am);

  for (long i = top; i < share.rows.end; i++)
    sums[i - top] = special && within(share.cols, i) && in_band(am, i, i) ? scale(element(a, am, i, i), load(x, i * xv.inc)) : ZERO;

  if (am.cs == 1 && !am.colCurve) {
    for (long i = top; i < share.rows.end; i++) {
      const Range stretch = stored_columns(am, i, share.cols);
      sums[i - top] += dot_line(a + offset(am, i, 0), conjugate, x, xv.inc, special ? without(stretch, i) : stretch);
    }
  } else {
    const Range met = overlap(share.cols, top - am.below, share.rows.end + am.above);
    for (long j = met.first; j < met.end; j++) {
      const Range stretch = stored_rows(am, j - top, (Range){0, height}), rest = special ? without(stretch, j - top) : stretch;
      global const stored *column = a + column_offset(am, j) + top;
      const scalar factor = load(x, j * xv.inc);
      ADD_LINE(local, sums, column, conjugate, factor, rest);
    }
  }

  for (long i = top; i < share.rows.end; i++) { DELIVER(share, i, sums[i - top]); }
}
