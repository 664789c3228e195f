// A x for a GPU, where A's rows are contiguous or its band is narrow. `lanes` items share each row.

#define AHEAD 8 // elements loaded before the first is used

KERNEL gemv_rows(GEMV_PARAMETERS) {
  local scalar room[GROUP];
  TAKE_SHARE(share);
  const uint lane = item_index() % lanes;
  const long i = share.rows.first + item_index() / lanes;
  const bool conjugate = am.flags & CONJUGATE;

  scalar sum = ZERO;
  if (i < share.rows.end) {
    Range stretch = stored_columns(am, i, share.cols);
    if (has_special_diagonal(am) && within(stretch, i)) {
      if (lane == 0) sum = scale(element(a, am, i, i), load(x, i * xv.inc));
      stretch = without(stretch, i);
    }
    long j = stretch.first + lane;
    global const stored *row = a + offset(am, i, j), *factors = x + j * xv.inc;
    const long rowStep = lanes * am.cs, factorStep = lanes * xv.inc;
    for (; j + (AHEAD - 1) * lanes < stretch.end; j += AHEAD * lanes) {
      scalar v[AHEAD], factor[AHEAD];
      UNROLL for (int e = 0; e < AHEAD; e++, row += rowStep, factors += factorStep) v[e] = load(row, 0), factor[e] = load(factors, 0);
      UNROLL for (int e = 0; e < AHEAD; e++) sum = madd(conjugate_if(conjugate, v[e]), factor[e], sum);
    }
    for (; j < stretch.end; j += lanes, row += rowStep, factors += factorStep)
      sum = madd(conjugate_if(conjugate, load(row, 0)), load(factors, 0), sum);
  }

  sum = sum_across(room, sum, lanes, 1);
  if (lane == 0 && i < share.rows.end) { DELIVER(share, i, sum); }
}
