// A x for a symmetric or Hermitian A with contiguous columns, reading each stored element once.
//
// A group takes a block of `share` rows by STRIP columns, LANES rows at a time, and an item ITEM_COLS
// columns of one row. An element counts towards its row's sum and, mirrored, towards its column's.
// The workspace gets one vector of row sums for each strip, then one of column sums for each band of
// rows; `combine` adds them up.

#include "common/view.cl"

#define TEAMS MIN(GROUP, 4)
#define LANES (GROUP / TEAMS)
#define STRIP (TEAMS * ITEM_COLS)
#define FOLD MIN(LANES, 8)

KERNEL symv(long n, long share, global const stored *a, Layout aLayout, global const stored *x, VectorLayout xLayout,
            global scalar *partials) {
  local scalar factors[STRIP], rowSums[2][TEAMS][LANES], columnSums[STRIP][FOLD + 1];
  const uint t = item_index(), lane = t % LANES, team = t / LANES;
  const long bands = (n + share - 1) / share, strips = (n + STRIP - 1) / STRIP;
  const long band = group_index() % bands, strip = group_index() / bands, left = strip * STRIP, mine = left + team * ITEM_COLS;
  const bool conjugate = aLayout.flags & CONJUGATED, mirrorConjugate = conjugate != (bool)(aLayout.flags & HERMITIAN);
  const Range rows = {band * share, min(n, (band + 1) * share)};
  const Range met = overlap(rows, (left - aLayout.above) / LANES * LANES, left + STRIP + aLayout.below);
  x += xLayout.offset;

  for (long i = rows.first + t; i < rows.end; i += GROUP)
    if (!within(met, i)) partials[i + strip * n] = ZERO;
  for (uint c = t; c < STRIP; c += GROUP) factors[c] = left + c < n ? load(x, (left + c) * xLayout.inc) : ZERO;
  barrier(CLK_LOCAL_MEM_FENCE);

  scalar mirrored[ITEM_COLS];
  UNROLL for (int c = 0; c < ITEM_COLS; c++) mirrored[c] = ZERO;
  uint now = 0;
  for (long top = met.first; top < met.end; top += LANES, now ^= 1) {
    const long i = top + lane;
    Range stretch = stored_columns(aLayout, i, (Range){mine, i < n ? min(n, mine + ITEM_COLS) : mine});
    const scalar factor = i < n ? load(x, i * xLayout.inc) : ZERO;
    scalar sum = ZERO;
    if (within(stretch, i)) {
      sum = mul(element(a, aLayout, i, i), factor);
      stretch = without(stretch, i);
    }
    if (stretch.end - stretch.first == ITEM_COLS) {
      scalar v[ITEM_COLS];
      global const stored *p = a + column_start(aLayout, mine) + i;
      long step = aLayout.colStride + aLayout.colCurve * mine;
      UNROLL for (int c = 0; c < ITEM_COLS; c++, step += aLayout.colCurve, p += step) v[c] = load(p, 0);
      UNROLL for (int c = 0; c < ITEM_COLS; c++) {
        sum = madd(conjugate_if(conjugate, v[c]), factors[team * ITEM_COLS + c], sum);
        mirrored[c] = madd(conjugate_if(mirrorConjugate, v[c]), factor, mirrored[c]);
      }
    } else if (stretch.first < stretch.end) {
      const int first = stretch.first - mine, end = stretch.end - mine;
      UNROLL for (int c = 0; c < ITEM_COLS; c++) {
        const scalar value = load(a, column_start(aLayout, mine + clamp(c, first, end - 1)) + i);
        const scalar toRow = madd(conjugate_if(conjugate, value), factors[team * ITEM_COLS + c], sum);
        const scalar toColumn = madd(conjugate_if(mirrorConjugate, value), factor, mirrored[c]);
        sum = c >= first && c < end ? toRow : sum;
        mirrored[c] = c >= first && c < end ? toColumn : mirrored[c];
      }
    }
    rowSums[now][team][lane] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (team == 0 && i < met.end) {
      UNROLL for (int other = 1; other < TEAMS; other++) sum += rowSums[now][other][lane];
      partials[i + strip * n] = sum;
    }
  }

  LOOP for (uint turn = 0; turn < LANES / FOLD && met.first < met.end; turn++) {
    if (lane / FOLD == turn) {
      UNROLL for (int c = 0; c < ITEM_COLS; c++) {
        local scalar *to = &columnSums[team * ITEM_COLS + c][lane % FOLD];
        *to = mirrored[c] + (turn ? *to : ZERO);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (uint c = t; c < STRIP && left + c < n; c += GROUP) {
    scalar sum = ZERO;
    for (int e = 0; e < FOLD && met.first < met.end; e++) sum += columnSums[c][e];
    partials[left + c + (strips + band) * n] = sum;
  }
}
