// A x for a GPU, where A's columns are contiguous. `lanes` items stand side by side down a column,
// each with ROWS rows of its own, and the group's other items take other columns. ALIGNED says that
// A's columns are whole, aligned vectors.

#define AHEAD (ROWS * sizeof(scalar) > 16 ? 4 : 8) // columns loaded before the first is used
#define RUN (ALIGNED ? SPAN : 1)
#define ROW(lane, r) (((lane) + (r) / RUN * lanes) * RUN + (r) % RUN)

KERNEL gemv_columns(GEMV_PARAMETERS) {
  local scalar room[GROUP];
  TAKE_SHARE(share);
  if (ALIGNED) am.colCurve = 0;
  const uint phases = GROUP / lanes, phase = item_index() / lanes;
  const long top = share.rows.first, bottom = share.rows.end - 1;
  const bool conjugate = am.flags & CONJUGATE;

  // Items past the last row repeat it, and deliver nothing.
  uint row[ROWS];
  scalar sum[ROWS];
  UNROLL for (int r = 0; r < ROWS; r++) row[r] = min(ROW(item_index() % lanes, r), (uint)(bottom - top) - (RUN - 1 - r % RUN)), sum[r] = ZERO;

  // Some columns meet the group's rows; of those, the plain ones are stored in every row.
  const Range met = overlap(share.cols, top - am.below, bottom + am.above + 1);
  const int margin = has_special_diagonal(am);
  const Range plain = overlap(met, bottom - am.below + margin, top + am.above + 1 - margin);

  for (long j = met.first + phase; j < met.end;) {
    if (j >= plain.first && j + (AHEAD - 1) * phases < plain.end) {
      union { scalar at[ROWS]; wide vectors[ROWS / SPAN]; } v[AHEAD];
      scalar factor[AHEAD];
      UNROLL for (int e = 0; e < AHEAD; e++, j += phases) {
        global const stored *column = a + column_offset(am, j) + top;
        factor[e] = load(x, j * xv.inc);
        UNROLL for (int r = 0; r < ROWS; r += RUN) {
          if (ALIGNED) v[e].vectors[r / SPAN] = load_wide(column + row[r]);
          else v[e].at[r] = load(column, row[r]);
        }
      }
      UNROLL for (int e = 0; e < AHEAD; e++)
        UNROLL for (int r = 0; r < ROWS; r++) sum[r] = madd(conjugate_if(conjugate, v[e].at[r]), factor[e], sum[r]);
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

  LOOP for (int r = 0; r < ROWS; r++) {
    const long i = top + ROW(item_index(), r);
    const scalar total = sum_across(room, sum[0], phases, lanes);
    if (phase == 0 && i <= bottom) { DELIVER(share, i, total); }
    SHIFT(sum, ROWS, 1);
  }
}
