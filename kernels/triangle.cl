// B = alpha * L^-1 B (SOLVE) or alpha * L B, in place, for a small triangle L on a GPU.
// This is the leaf of trsm and trmm. It substitutes, and never multiplies by L's zeros.
//
// A group takes COLS columns of B, and an item holds ROWS rows of one. In each round the items that
// hold the next ROWS rows finish them, and the items below take their effect. Unless BANDED, L is
// neither a band nor packed.

#define COLS MIN(GROUP, 16)
#define ORDER (ROWS * GROUP / COLS) // the largest L
#define PITCH (ORDER + SPAN)

typedef struct { int row, col; } Place;

// Item by item, the places of a block of ORDER x cols, in the order in which it is stored.
// Where there are more items than places, they repeat.
INLINE Place place_of(bool byRows, const uint cols, int turn) {
  const uint t = item_index() % (ORDER * cols), before = turn * GROUP;
  return byRows ? (Place){t / cols + before / cols, t % cols + before % cols} : (Place){t % ORDER + before % ORDER, t / ORDER + before / ORDER};
}

#define FETCHES ((ORDER * ROWS + GROUP - 1) / GROUP)

// Fetches what is stored below the diagonal, in the ROWS columns from `left`.
INLINE void fetch_panel(scalar *to, global const stored *a, Matrix am, int n, int reach, int left, bool byRows) {
  UNROLL for (int f = 0; f < FETCHES; f++) {
    const Place p = place_of(byRows, ROWS, f);
    const int i = p.row, j = left + p.col;
    to[f] = i < n && i > j && (!BANDED || i - j <= reach) ? a[BANDED ? offset(am, i, j) : offset(am, i, p.col) + left * am.cs] : ZERO;
  }
}

KERNEL triangle(int n, long cols, scalar alpha, global const stored *a, Matrix am, global stored *b, Matrix bm) {
  // B passes through `room` on its way in and out, so that memory is read in runs; in between, L's panels do.
  local scalar room[MAX(COLS, 2 * ROWS)][PITCH] __attribute__((aligned(16)));
  local scalar finished[2][ROWS][COLS], pivots[ORDER], reciprocals[ORDER];
  const int t = item_index(), top = t / COLS * ROWS, col = t % COLS, reach = min(am.below, (long)ORDER);
  const int width = min(cols - group_index() * COLS, (long)COLS);
  const bool byRows = abs(am.cs) == 1 && !am.colCurve, rowsOfB = abs(bm.rs) != 1;
  if (!BANDED) am.rowCurve = am.colCurve = 0;
  b += bm.off + group_index() * COLS * bm.cs;

  scalar next[FETCHES], mine[ROWS], sum[ROWS];
  fetch_panel(next, a, am, n, reach, 0, byRows);
  UNROLL for (int r = 0; r < ROWS; r++) {
    const Place p = place_of(rowsOfB, COLS, r);
    mine[r] = p.row < n && p.col < width ? b[p.row * bm.rs + p.col * bm.cs] : ZERO;
  }
  for (int i = t; i < ORDER; i += GROUP) {
    pivots[i] = i < n ? element(a, am, i, i) : ONE;
    if (SOLVE) reciprocals[i] = reciprocal(pivots[i]);
  }
  UNROLL for (int r = 0; r < ROWS; r++) {
    const Place p = place_of(rowsOfB, COLS, r);
    room[p.col][p.row] = scale(alpha, mine[r]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  // A solve subtracts from its right-hand side; a product adds to zero.
  UNROLL for (int r = 0; r < ROWS; r++) mine[r] = room[col][top + r], sum[r] = SOLVE ? mine[r] : ZERO;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int left = 0; left < n; left += ROWS) {
    local scalar(*panel)[PITCH] = room + (left & ROWS);
    UNROLL for (int f = 0; f < FETCHES; f++) {
      const Place p = place_of(byRows, ROWS, f);
      if (ORDER * ROWS >= GROUP || t < ORDER * ROWS) panel[p.col][p.row] = conjugate_if(am.flags & CONJUGATE, SOLVE ? -next[f] : next[f]);
    }
    fetch_panel(next, a, am, n, reach, left + ROWS, byRows);

    // The rows below need this round's rows: a solve's results, or a product's inputs.
    local scalar(*known)[COLS] = finished[left / ROWS % 2];
#if SOLVE
    barrier(CLK_LOCAL_MEM_FENCE);
    if (top == left) substitute(ROWS, sum, &panel[0][top], PITCH, reach, pivots + top, reciprocals + top);
#endif
    if (top == left) {
      UNROLL for (int r = 0; r < ROWS; r++) known[r][col] = SOLVE ? sum[r] : mine[r];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (!SOLVE && top == left) {
      UNROLL for (int k = 0; k < ROWS; k++) {
        sum[k] += scale(pivots[top + k], mine[k]);
        UNROLL for (int r = k + 1; r < ROWS; r++)
          if (!BANDED || r - k <= reach) sum[r] = madd(panel[k][top + r], mine[k], sum[r]);
      }
    }
    if (top > left && top < n) {
      UNROLL for (int k = 0; k < ROWS; k++) {
        Lanes column[ROWS / SPAN];
        UNROLL for (int v = 0; v < ROWS / SPAN; v++) column[v].all = ((local const wide *)&panel[k][top])[v];
        UNROLL for (int r = 0; r < ROWS; r++)
          if (!BANDED || top + r - left - k <= reach) sum[r] = madd(column[r / SPAN].at[r % SPAN], known[k][col], sum[r]);
      }
    }
  }

  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int r = 0; r < ROWS; r++) room[col][top + r] = sum[r];
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int r = 0; r < ROWS; r++) {
    const Place p = place_of(rowsOfB, COLS, r);
    if (p.row < n && p.col < width) b[p.row * bm.rs + p.col * bm.cs] = room[p.col][p.row];
  }
}
