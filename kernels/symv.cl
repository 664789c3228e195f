// A x for a symmetric or Hermitian A with contiguous columns, reading each stored element once.
//
// A group takes a block of `height` rows by STRIP columns, LANES rows at a time, and an item EACH
// columns of one row. An element counts towards its row's sum and, mirrored, towards its column's.
// The workspace gets one vector of row sums for each strip, then one of column sums for each band of
// rows; `combine` adds them up.

#define TEAMS MIN(GROUP, 4)
#define LANES (GROUP / TEAMS)
#define STRIP (TEAMS * EACH)
#define FOLD MIN(LANES, 8)

KERNEL symv(long n, long height, global const stored *a, Matrix am, global const stored *x, Vector xv, global scalar *partial) {
  local scalar factors[STRIP], rowSums[2][TEAMS][LANES], columnSums[STRIP][FOLD + 1];
  const uint t = item_index(), lane = t % LANES, team = t / LANES;
  const long bands = (n + height - 1) / height, strips = (n + STRIP - 1) / STRIP;
  const long band = group_index() % bands, strip = group_index() / bands, left = strip * STRIP, mine = left + team * EACH;
  const bool conjugate = am.flags & CONJUGATE, mirrorConjugate = conjugate != (bool)(am.flags & HERMITIAN);
  const Range rows = {band * height, min(n, (band + 1) * height)};
  const Range met = overlap(rows, (left - am.above) / LANES * LANES, left + STRIP + am.below);
  x += xv.off;

  for (long i = rows.first + t; i < rows.end; i += GROUP)
    if (!within(met, i)) partial[i + strip * n] = ZERO;
  for (uint c = t; c < STRIP; c += GROUP) factors[c] = left + c < n ? load(x, (left + c) * xv.inc) : ZERO;
  barrier(CLK_LOCAL_MEM_FENCE);

  scalar mirrored[EACH];
  UNROLL for (int c = 0; c < EACH; c++) mirrored[c] = ZERO;
  uint now = 0;
  for (long top = met.first; top < met.end; top += LANES, now ^= 1) {
    const long i = top + lane;
    Range stretch = stored_columns(am, i, (Range){mine, i < n ? min(n, mine + EACH) : mine});
    const scalar factor = i < n ? load(x, i * xv.inc) : ZERO;
    scalar sum = ZERO;
    if (within(stretch, i)) sum = mul(element(a, am, i, i), factor), stretch = without(stretch, i);
    if (stretch.end - stretch.first == EACH) {
      scalar v[EACH];
      global const stored *p = a + column_offset(am, mine) + i;
      long step = am.cs + am.colCurve * mine;
      UNROLL for (int c = 0; c < EACH; c++, step += am.colCurve, p += step) v[c] = load(p, 0);
      UNROLL for (int c = 0; c < EACH; c++) {
        sum = madd(conjugate_if(conjugate, v[c]), factors[team * EACH + c], sum);
        mirrored[c] = madd(conjugate_if(mirrorConjugate, v[c]), factor, mirrored[c]);
      }
    } else if (stretch.first < stretch.end) {
      const int first = stretch.first - mine, end = stretch.end - mine;
      UNROLL for (int c = 0; c < EACH; c++) {
        const scalar value = load(a, column_offset(am, mine + clamp(c, first, end - 1)) + i);
        const scalar toRow = madd(conjugate_if(conjugate, value), factors[team * EACH + c], sum);
        const scalar toColumn = madd(conjugate_if(mirrorConjugate, value), factor, mirrored[c]);
        sum = c >= first && c < end ? toRow : sum;
        mirrored[c] = c >= first && c < end ? toColumn : mirrored[c];
      }
    }
    rowSums[now][team][lane] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (team == 0 && i < met.end) {
      UNROLL for (int other = 1; other < TEAMS; other++) sum += rowSums[now][other][lane];
      partial[i + strip * n] = sum;
    }
  }

  LOOP for (uint turn = 0; turn < LANES / FOLD && met.first < met.end; turn++) {
    if (lane / FOLD == turn) {
      UNROLL for (int c = 0; c < EACH; c++) {
        local scalar *to = &columnSums[team * EACH + c][lane % FOLD];
        *to = mirrored[c] + (turn ? *to : ZERO);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (uint c = t; c < STRIP && left + c < n; c += GROUP) {
    scalar sum = ZERO;
    for (int e = 0; e < FOLD && met.first < met.end; e++) sum += columnSums[c][e];
    partial[left + c + (strips + band) * n] = sum;
  }
}
