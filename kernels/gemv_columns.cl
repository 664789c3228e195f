// A x for a GPU, where A's columns are contiguous. `lanes` items stand side by side down a column,
// each with ROWS rows of its own, and the group's other items take other columns.

#define AHEAD 4 // columns loaded before the first is used

KERNEL gemv_columns(GEMV_PARAMETERS) {
  local scalar room[GROUP];
  TAKE_SHARE(share);
  const uint phases = GROUP / lanes, phase = item_index() / lanes;
  const long top = share.rows.first, bottom = share.rows.end - 1;
  const bool conjugate = am.flags & CONJUGATE;

  // Items past the last row repeat it, and deliver nothing.
  uint row[ROWS];
  scalar sum[ROWS];
  UNROLL for (int r = 0; r < ROWS; r++) row[r] = min(item_index() % lanes + r * lanes, (uint)(bottom - top)), sum[r] = ZERO;

  // Some columns meet the group's rows; of those, the plain ones are stored in every row.
  const Range met = overlap(share.cols, top - am.below, bottom + am.above + 1);
  const int margin = has_special_diagonal(am);
  const Range plain = overlap(met, bottom - am.below + margin, top + am.above + 1 - margin);

  for (long j = met.first + phase; j < met.end;) {
    if (j >= plain.first && j + (AHEAD - 1) * phases < plain.end) {
      scalar v[AHEAD][ROWS], factor[AHEAD];
      UNROLL for (int e = 0; e < AHEAD; e++, j += phases) {
        global const stored *column = a + column_offset(am, j) + top;
        factor[e] = load(x, j * xv.inc);
        UNROLL for (int r = 0; r < ROWS; r++) v[e][r] = load(column, row[r]);
      }
      UNROLL for (int e = 0; e < AHEAD; e++)
        UNROLL for (int r = 0; r < ROWS; r++) sum[r] = madd(conjugate_if(conjugate, v[e][r]), factor[e], sum[r]);
    } else {
      const scalar factor = load(x, j * xv.inc);
      global const stored *column = a + column_offset(am, j) + top;
      const bool unit = am.flags & UNIT_DIAGONAL;
      scalar v[ROWS];
      UNROLL for (int r = 0; r < ROWS; r++)
        v[r] = in_band(am, top + row[r], j) && !(unit && top + row[r] == j) ? load(column, row[r]) : ONE;
      UNROLL for (int r = 0; r < ROWS; r++) {
        if (margin && top + row[r] == j) sum[r] += scale(real_part(v[r]), factor);
        else if (in_band(am, top + row[r], j)) sum[r] = madd(conjugate_if(conjugate, v[r]), factor, sum[r]);
      }
      j += phases;
    }
  }

  for (int r = 0; r < ROWS; r++) {
    const long i = top + item_index() + r * lanes;
    const scalar total = sum_across(room, sum[0], phases, lanes);
    if (phase == 0 && i <= bottom) { DELIVER(share, i, total); }
    UNROLL for (int next = 1; next < ROWS; next++) sum[next - 1] = sum[next];
  }
}
