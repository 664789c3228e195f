// The two loops that level 2 is made of on a CPU. Each walks a contiguous line of a matrix.

// The sum over a range of line[i] * x[i].
INLINE scalar dot_line(global const stored *line, bool conjugate, global const stored *x, long inc, Range r) {
  scalar sum = ZERO;
  long i = r.first;
  if (inc == 1 && i + SPAN <= r.end) {
    wide sums[4] = {0};
    for (; i + 4 * SPAN <= r.end; i += 4 * SPAN)
      UNROLL for (int e = 0; e < 4; e++)
        sums[e] = madd_lanes(conjugate_wide_if(conjugate, load_wide(line + i + e * SPAN)), load_wide(x + i + e * SPAN), sums[e]);
    for (; i + SPAN <= r.end; i += SPAN) sums[0] = madd_lanes(conjugate_wide_if(conjugate, load_wide(line + i)), load_wide(x + i), sums[0]);
    sum = sum_lanes(sums[0] + sums[1] + (sums[2] + sums[3]));
  }
  for (; i < r.end; i++) sum = madd(conjugate_if(conjugate, load(line, i)), load(x, i * inc), sum);
  return sum;
}

// sums[i] += line[i] * factor over a range. It is a macro because `sums` may be in any address space.
#define ADD_LINE(space, sums, line, conjugate, factor, range) {                                        \
  long i_ = (range).first;                                                                             \
  for (; i_ + SPAN <= (range).end; i_ += SPAN) {                                                       \
    space stored_wide *to_ = (space stored_wide *)((sums) + i_);                                       \
    *to_ = madd_wide(factor, conjugate_wide_if(conjugate, load_wide((line) + i_)), *to_);              \
  }                                                                                                    \
  for (; i_ < (range).end; i_++) (sums)[i_] = madd(conjugate_if(conjugate, load(line, i_)), factor, (sums)[i_]); }
