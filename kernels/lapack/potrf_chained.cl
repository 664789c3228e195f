// Cholesky's factorization of an m x n panel, from the diagonal down, in one launch on a GPU.
//
// A group holds one square tile of the lower triangle in its registers. It subtracts the products of the
// columns to its left as soon as other groups have finished them, and then finishes its own. Both go a slice
// of SIDE columns at a time, so the tiles below and to the right follow closely behind a diagonal one.
// Tiles are handed out by ticket, column after column, so a group only waits for those that have started.

#include "lapack/tile.cl"
#include "nvidia/progress.cl"

// Returns an element of the lower triangle, or zero if there is no such.
INLINE scalar stored_at(global const stored *a, Layout aLayout, int m, int i, int j) { return i < m && i >= j ? load(a, place(aLayout, i, j)) : ZERO; }

// Fetches an element of column j from each block, the first of which is in row i.
INLINE void fetch(scalar *x, global const stored *a, Layout aLayout, int m, int i, int j) {
  UNROLL for (int r = 0; r < BLOCKS; r++) x[r] = stored_at(a, aLayout, m, i + r * SIDE, j);
}

// rsqrt without a branch, so that the compiler can fill its latency with other work.
INLINE real inverse_root(real a) {
  const bool tiny = a < REAL_MIN;
  real r;
#if BITS == 64
  a *= tiny ? 0x1p64 : 1;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(a));
  const real error = fma(-a * r, r, 1.0);
  r = fma(r * error, fma(error, 0.375, 0.5), r);
  return a > REAL_MAX ? 0 : r * (tiny ? 0x1p32 : 1);
#else
  return rsqrt(a);
#endif
}

// The first half of a warp holds the rows of a diagonal block, and factors it. The second half holds rows
// below, and solves them. It returns the first column that failed, or SIDE. Every lane works out the next
// pivot for itself, so that its root need not wait for the update.
INLINE int factor_rows(scalar *x) {
  int failed = SIDE;
  real myPivot = 0, pivot = real_in_lane(real_of(x[0]), 0);
  UNROLL for (int k = 0; k < SIDE; k++) {
    const int next = min(k + 1, SIDE - 1);
    const scalar below = scalar_in_lane(x[k], next), corner = scalar_in_lane(x[next], next);
    if (!isgreater(pivot, (real)0)) failed = min(failed, k);
    if (lane_index() == k) myPivot = pivot;
    const real root = inverse_root(pivot), factor = failed > k ? root : 0;
    const scalar link = conjugate_if(true, below * factor);
    pivot = real_of(madd(-(below * factor), link, corner));
    x[k] *= factor;
    UNROLL for (int c = 0; c < SIDE; c++)
      if (c > k) x[c] = madd(-x[k], c == next ? link : conjugate_if(true, scalar_in_lane(x[k], c)), x[c]);
  }
  const scalar diagonal = lane_index() < failed ? from_real(sqrt(myPivot)) : UNFACTORED;
  UNROLL for (int k = 0; k < SIDE; k++) x[k] = lane_index() == k ? diagonal : x[k];
  return failed;
}

// Solves x L^H = b for one row. L is a block of a slice.
INLINE void solve_row(scalar *x, local Slice *slice, int block, local const real *reciprocals) {
  UNROLL for (int k = 0; k < SIDE; k++) {
    x[k] *= reciprocals[k];
    UNROLL for (int c = 0; c < SIDE; c++)
      if (c > k) x[c] = madd(-x[k], conjugate_if(true, *element_in(slice, block, c, k)), x[c]);
  }
}

// Returns how many columns are finished in two rows of tiles, once that is more than k.
INLINE int await_columns(global const uint *one, global const uint *other, int k, local int *found) {
  if (item_index() == 0) {
    const int count = await_above(one, k);
    *found = one == other ? count : min(count, await_above(other, k));
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return *found;
}

// `counters` begins with that of the tickets. Then each row of tiles of the whole matrix has one for each
// member, which counts its finished columns. They lie SPACING apart. If n is less than m, it is whole tiles.
KERNEL potrf_chained(int m, int n, int before, int members, global stored *a, Layout aLayout, global int *info,
                     VectorLayout infoLayout, global uint *counters) {
  local Slice ours[2], theirs[2]; // of the tile's own rows, and of those of the diagonal tile above it
  local real reciprocals[SIDE];
  local int ticket, found;
  const int t = item_index(), near = t % SIDE, far = t / SIDE;
  const int row = lies_by_rows(aLayout) ? far : near, col = lies_by_rows(aLayout) ? near : far;
  if (t == 0) ticket = take_ticket(counters, get_num_groups(0));
  barrier(CLK_LOCAL_MEM_FENCE);

  const int member = ticket % members, height = (m + ORDER - 1) / ORDER * ORDER;
  int top = ticket / members * ORDER, left = 0;
  while (top >= height) {
    left += ORDER;
    top -= height - left;
  }
  const bool onDiagonal = top == left;
  global uint *ourProgress = counters + (1 + (before + top) / ORDER * members + member) * SPACING;
  global const uint *theirProgress = counters + (1 + (before + left) / ORDER * members + member) * SPACING;
  a += matrix_start(aLayout, member);

  scalar mine[BLOCKS][BLOCKS], p[BLOCKS], q[BLOCKS];
  UNROLL for (int c = 0; c < BLOCKS; c++)
    UNROLL for (int e = 0; e < BLOCKS; e++) mine[c][e] = stored_at(a, aLayout, m, top + held_block(e) * SIDE + held_row(row), left + c * SIDE + held_col(col, e));

  LOOP for (int k = 0, ready = 0; k < left; k += SIDE) {
    if (k == ready) {
      ready = min(await_columns(ourProgress, theirProgress, before + k, &found) - before, left);
      fetch(p, a, aLayout, m, top + row, k + col);
      fetch(q, a, aLayout, m, left + row, k + col);
    }
    const int turn = k / SIDE % 2;
    put(ours + turn, row, col, p);
    put(theirs + turn, row, col, q);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (k + SIDE < ready) {
      fetch(p, a, aLayout, m, top + row, k + SIDE + col);
      fetch(q, a, aLayout, m, left + row, k + SIDE + col);
    }
    subtract(mine, 0, ours + turn, theirs + turn, row, col);
  }

  LOOP for (int block = 0, k = left, ready = 0; block < BLOCKS && k < n; block++, k += SIDE) {
    local Slice *own = ours + block % 2, *above = onDiagonal ? own : theirs + block % 2;
    UNROLL for (int c = 0; c < BLOCKS; c++)
      UNROLL for (int r = 0; r < BLOCKS; r++) p[r] = c == 0 || c == block ? mine[c][r] : p[r];
    put_held(own, row, col, p);
    if (!onDiagonal) {
      if (k >= ready) ready = await_columns(theirProgress, theirProgress, before + k, &found) - before;
      fetch(q, a, aLayout, m, left + row, k + col);
      put(above, row, col, q);
      if (row == col) reciprocals[row] = 1 / real_of(*element_in(above, block, row, col));
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    // The last warp has no rows here, so it has the time to announce the slice before.
    if (t == GROUP - 1 && block > 0) announce(ourProgress, before + k);
    if (warp_index() < (onDiagonal ? max(BLOCKS - 1 - block, 1) : ORDER / WARP)) {
      const bool copy = onDiagonal && far % 2 == 0; // Each warp factors the diagonal block for itself.
      const int held = !onDiagonal ? far : copy ? block : block + 1 + warp_index(), i = top + held * SIDE + near;
      scalar x[SIDE];
      UNROLL for (int c = 0; c < SIDE; c++) x[c] = held < BLOCKS ? *element_in(own, held, near, c) : ZERO;
      if (onDiagonal) {
        const int failed = factor_rows(x);
        if (t == 0) report_panel(info + vector_start(infoLayout, member), before + k, min(n - k, SIDE), failed);
      } else {
        solve_row(x, above, block, reciprocals);
      }
      UNROLL for (int c = 0; c < SIDE; c++) {
        if (held < BLOCKS && !copy) *element_in(own, held, near, c) = x[c];
        if (held < BLOCKS && (!copy || far == 0) && i < m && i >= k + c) store(a, place(aLayout, i, k + c), x[c]);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    UNROLL for (int c = 1; c < BLOCKS; c++)
      if (c == block + 1) subtract(mine, c, own, above, row, col);
  }
  if (t == 0) announce(ourProgress, before + left + ORDER);
}
