// A = Q R in place, for an m x n panel of up to COLS columns on a GPU.
//
// Step j reflects column j, and in the same pass over the rows takes the products of the next column with
// itself and the later ones, which are all that the next step needs. Step -1 only takes those of the first.
// Several groups can share the rows, but they can add up their products only across the end of a launch,
// so each step is then a launch.
//
// A group takes HEIGHT rows at a time. First an item takes one row of the two columns that all need, and
// then it takes ITEM_ROWS rows of one of the others.

#include "lapack/reflector.cl"

#define COLS MIN(GROUP, 32)
#define LANES (GROUP / COLS) // the items that share a column
#define HEIGHT MIN(GROUP, LANES * MOST_ITEM_ROWS)
#define ITEM_ROWS (HEIGHT / LANES)

// The number value * 2^exponent, which may be far outside the range of a scalar.
typedef struct { scalar value; int exponent; } Sum;

// A sum is changed in place and never copied whole, which Mesa 25.0 would miscompile.
INLINE void clear_sum(Sum *sum) {
  sum->value = ZERO;
  sum->exponent = -2 * BIAS;
}

INLINE void add(Sum *sum, scalar value, int exponent) {
  const int larger = max(sum->exponent, exponent);
  sum->value = sum->value * power(sum->exponent - larger) + value * power(exponent - larger);
  sum->exponent = larger;
}

// Leaves the total of each column in the first row of `sums`.
INLINE void add_lanes(local Sum sums[][COLS], int lane, int col, const Sum *mine) {
  sums[1 + lane][col].value = mine->value;
  sums[1 + lane][col].exponent = mine->exponent;
  barrier(CLK_LOCAL_MEM_FENCE);
  const int t = item_index();
  if (t < COLS) {
    Sum total = {sums[1][t].value, sums[1][t].exponent};
    UNROLL for (int l = 1; l < LANES; l++) add(&total, sums[1 + l][t].value, sums[1 + l][t].exponent);
    sums[0][t].value = total.value;
    sums[0][t].exponent = total.exponent;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// Adds an item's share of x^H y, or of x^H x. Its elements of x are LANES apart. `damping` is a power of two
// that keeps the whole column's product in range if the norm of y is.
INLINE void add_product(Sum *total, local const scalar *x, const scalar *y, bool square, real damping) {
  real largest = 0;
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) largest = MAX(largest, largest_part(x[r * LANES]));
  const int exponent = magnitude(largest);
  scalar sum = ZERO;
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
    const scalar moderate = x[r * LANES] * power(-exponent);
    sum = madd(conjugate_if(true, moderate * damping), square ? moderate : y[r], sum);
  }
  add(total, sum, square ? 2 * exponent : exponent);
}

// Between launches, `exchange` holds a row of products for each group, and then the row of the next
// diagonal element, which its owner is about to overwrite. Steps write to two such tables in turn.
KERNEL geqrf(long m, int n, global stored *a, Layout aLayout, global stored *tau, VectorLayout tauLayout,
             int first, int end, int groups, global Sum *exchange, real damping) {
  local Sum sums[1 + LANES][COLS];
  local scalar topRow[COLS], weights[COLS], v[HEIGHT], next[HEIGHT];
  const int t = item_index(), group = group_index();
  const int lane = lies_by_rows(aLayout) ? t / COLS : t % LANES, col = lies_by_rows(aLayout) ? t % COLS : t / LANES;
  a += aLayout.offset;

  Sum mine;
  clear_sum(&mine);
  if (first >= 0) {
    global const Sum *table = exchange + (first & 1) * (groups + 1) * COLS;
    _Pragma("unroll 4") for (int g = lane; g < groups; g += LANES) add(&mine, table[g * COLS + col].value, table[g * COLS + col].exponent);
    if (t >= first && t < n) topRow[t] = table[groups * COLS + t].value;
  }

  LOOP for (int j = first; j < end; j++) {
    add_lanes(sums, lane, col, &mine);
    local const Sum *total = &sums[0][col], *squares = &sums[0][max(j, 0)];
    const Reflector h = reflector_of(j < 0 ? ZERO : topRow[j], real_of(squares->value) / damping, squares->exponent / 2);
    // H^H takes v times this weight from a column.
    scalar weight = ZERO;
    if (j >= 0 && col > j && col < n) {
      // The bound matters only in lanes that a compiler computes and throws away, where a host may trap an overflow.
      const scalar factor = conjugate_if(true, h.inverse) * (power(min(total->exponent - h.exponent, 0)) / damping);
      weight = mul(conjugate_if(true, h.tau), madd(factor, total->value, topRow[col]));
    }
    if (lane == 0) weights[col] = weight;
    if (j >= 0 && group == 0 && t == 0) store(tau, tauLayout.offset + j, h.tau);
    barrier(CLK_LOCAL_MEM_FENCE);

    clear_sum(&mine);
    LOOP for (long top = group * HEIGHT; top < m; top += groups * HEIGHT) {
      const bool updates = col > j + 1 && col < n;
      scalar y[ITEM_ROWS];
      UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
        const long i = top + r * LANES + lane;
        y[r] = updates && i >= j && i < m ? load(a, place(aLayout, i, col)) : ZERO;
      }

      if (t < HEIGHT) {
        const long i = top + t;
        const bool below = i >= j && i < m, hasNext = below && j + 1 < n;
        scalar x = below && j >= 0 ? load(a, place(aLayout, i, j)) : ZERO, following = hasNext ? load(a, place(aLayout, i, j + 1)) : ZERO;
        x = i == j ? ONE : mul(x * power(-h.exponent), h.inverse);
        if (hasNext) following = madd(-x, weights[j + 1], following);
        if (below && j >= 0) store(a, place(aLayout, i, j), i == j ? h.beta : x);
        if (hasNext && j >= 0) store(a, place(aLayout, i, j + 1), following);
        if (hasNext && i == j + 1) topRow[j + 1] = following;
        v[t] = x;
        next[t] = i > j + 1 ? following : ZERO;
      }
      barrier(CLK_LOCAL_MEM_FENCE);

      UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
        const long i = top + r * LANES + lane;
        y[r] = madd(-v[r * LANES + lane], updates ? weight : ZERO, y[r]);
        if (updates && j >= 0 && i >= j && i < m) store(a, place(aLayout, i, col), y[r]);
        if (updates && i == j + 1) topRow[col] = y[r];
      }
      add_product(&mine, next + lane, y, col == j + 1, damping);
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
  }

  add_lanes(sums, lane, col, &mine);
  if (end < n && lane == 0) {
    global Sum *table = exchange + (end & 1) * (groups + 1) * COLS;
    table[group * COLS + col].value = sums[0][col].value;
    table[group * COLS + col].exponent = sums[0][col].exponent;
    if (group == end / HEIGHT % groups && col >= end && col < n) table[groups * COLS + col].value = topRow[col];
  }
}
