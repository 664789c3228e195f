// A x for a symmetric or Hermitian A with contiguous columns, reading each stored element once.
//
// A group takes a block of `height` rows by STRIP columns. Each element counts towards its row's
// sum and, mirrored, towards its column's. The workspace gets one vector of row sums for each strip,
// then one of column sums for each band of rows; `combine` adds them up.

#define TEAM MIN(GROUP, 32)

KERNEL symv(long n, long height, global const stored *a, Matrix am, global const stored *x, Vector xv, global scalar *partial) {
  local scalar factors[STRIP], room[STRIP][TEAM + 1];
  const uint t = item_index();
  const long bands = (n + height - 1) / height, strips = (n + STRIP - 1) / STRIP;
  const long band = group_index() % bands, strip = group_index() / bands, left = strip * STRIP;
  const bool conjugate = am.flags & CONJUGATE, mirrorConjugate = conjugate != (bool)(am.flags & HERMITIAN);
  x += xv.off;

  for (uint c = t; c < STRIP; c += GROUP) factors[c] = left + c < n ? load(x, (left + c) * xv.inc) : ZERO;
  barrier(CLK_LOCAL_MEM_FENCE);

  scalar mirrored[STRIP];
  UNROLL for (int c = 0; c < STRIP; c++) mirrored[c] = ZERO;
  for (long i = band * height + t; i < min(n, (band + 1) * height); i += GROUP) {
    const Range stretch = stored_columns(am, i, (Range){left, min(n, left + STRIP)});
    scalar sum = ZERO;
    if (stretch.first < stretch.end) {
      const scalar factor = load(x, i * xv.inc);
      const int first = stretch.first - left, end = stretch.end - left, diagonal = clamp(i - left, -1L, (long)STRIP);
      scalar v[STRIP];
      global const stored *p = a + offset(am, i, left);
      long step = am.cs + am.colCurve * left;
      UNROLL for (int c = 0; c < STRIP; c++, step += am.colCurve, p += step) v[c] = c >= first && c < end ? load(p, 0) : ZERO;
      UNROLL for (int c = 0; c < STRIP; c++) {
        if (c == diagonal && am.flags & HERMITIAN) v[c] = real_part(v[c]);
        if (c >= first && c < end) sum = madd(conjugate_if(conjugate, v[c]), factors[c], sum);
        if (c >= first && c < end && c != diagonal) mirrored[c] = madd(conjugate_if(mirrorConjugate, v[c]), factor, mirrored[c]);
      }
    }
    partial[i + strip * n] = sum;
  }

  for (uint team = 0; team < GROUP / TEAM; team++) {
    if (t / TEAM == team) {
      UNROLL for (int c = 0; c < STRIP; c++) room[c][t % TEAM] = mirrored[c] + (team ? room[c][t % TEAM] : ZERO);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (uint c = t; c < STRIP && left + c < n; c += GROUP) {
    scalar sum = ZERO;
    for (int e = 0; e < TEAM; e++) sum += room[c][e];
    partial[left + c + (strips + band) * n] = sum;
  }
}
