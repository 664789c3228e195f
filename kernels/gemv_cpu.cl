// A x for a CPU. A work-item takes up to HEIGHT rows, and reads A along whichever way is contiguous.

KERNEL gemv_cpu(GEMV_PARAMETERS) {
  local scalar sums[HEIGHT] __attribute__((aligned(64)));
  if (is_spacer()) return;
  TAKE_SHARE(share);
  const long top = share.rows.first, height = share.rows.end - top;
  const bool conjugate = am.flags & CONJUGATE, special = has_special_diagonal(am);

  for (long i = top; i < share.rows.end; i++)
    sums[i - top] = special && within(share.cols, i) && in_band(am, i, i) ? scale(element(a, am, i, i), load(x, i * xv.inc)) : ZERO;

  const Walk w = {sums, x, xv.inc, conjugate, conjugate};
  Line lines[LINES];
  if (am.cs == 1 && !am.colCurve) {
    for (long first = top; first < share.rows.end; first += LINES) {
      for (long e = 0, i = first; e < LINES; e++, i++) {
        const Range r = stored_columns(am, i, share.cols);
        lines[e] = i < share.rows.end ? (Line){a + offset(am, i, 0), special ? without(r, i) : r, ZERO, ZERO} : NO_LINE;
      }
      walk(w, false, true, lines);
      for (int e = 0; e < min(share.rows.end - first, (long)LINES); e++) sums[first - top + e] += lines[e].dot;
    }
  } else {
    const Range met = overlap(share.cols, top - am.below, share.rows.end + am.above);
    for (long first = met.first; first < met.end; first += LINES) {
      for (long e = 0, j = first; e < LINES; e++, j++) {
        const Range r = stored_rows(am, j - top, (Range){0, height});
        lines[e] = j < met.end ? (Line){a + column_offset(am, j) + top, special ? without(r, j - top) : r, load(x, j * xv.inc), ZERO} : NO_LINE;
      }
      walk(w, true, false, lines);
    }
  }

  for (long i = top; i < share.rows.end; i++) { DELIVER(share, i, sums[i - top]); }
}
