// B = alpha * L^-1 B (SOLVE) or alpha * L B, in place, for a small triangle L on a GPU.
// This is the leaf of trsm and trmm. It substitutes, and never multiplies by L's zeros.
//
// A group takes COLS columns of B, and an item holds ROWS rows of one column. In each round the
// items that hold the next ROWS rows finish them, and the items below take their effect.

#define COLS MIN(GROUP, 16)
#define ORDER (ROWS * GROUP / COLS) // the largest L
#define FETCHES ((ORDER * ROWS + GROUP - 1) / GROUP)

typedef struct { uint row, col; } Place;

// The elements of a panel of L that an item fetches, with neighbouring items along L's storage.
INLINE Place place_of(bool byRows, int fetch) {
  const uint v = item_index() + fetch * GROUP;
  return byRows ? (Place){v / ROWS % ORDER, v % ROWS} : (Place){v % ORDER, v / ORDER % ROWS};
}

// Fetches what is stored below the diagonal, in the ROWS columns from `left`.
INLINE void fetch_panel(scalar *to, global const stored *a, Matrix am, int n, int reach, int left, bool byRows) {
  UNROLL for (int f = 0; f < FETCHES; f++) {
    const Place p = place_of(byRows, f);
    const int i = p.row, j = left + p.col;
    to[f] = i < n && i > j && i - j <= reach ? a[offset(am, i, j)] : ZERO;
  }
}

KERNEL triangle(int n, long cols, scalar alpha, global const stored *a, Matrix am, global stored *b, Matrix bm) {
  local scalar panel[2][ROWS][ORDER + 4] __attribute__((aligned(16))), known[ROWS][COLS], pivots[ORDER], inverse[ORDER];
  const int t = item_index(), top = t / COLS * ROWS, col = t % COLS, reach = min(am.below, (long)ORDER);
  const long j = group_index() * COLS + col;
  const bool byRows = abs(am.cs) == 1 && !am.colCurve, unit = am.flags & UNIT_DIAGONAL;
  const bool banded = reach < n - 1;
  b += offset(bm, top, j);

  scalar next[FETCHES], mine[ROWS], sum[ROWS];
  fetch_panel(next, a, am, n, reach, 0, byRows);
  UNROLL for (int r = 0; r < ROWS; r++) mine[r] = top + r < n && j < cols ? b[r * bm.rs] : ZERO;
  for (int i = t; i < ORDER; i += GROUP) {
    pivots[i] = i < n ? element(a, am, i, i) : ONE;
    if (SOLVE) inverse[i] = reciprocal(pivots[i]);
  }
  // A solve subtracts from its right-hand side; a product adds to zero.
  UNROLL for (int r = 0; r < ROWS; r++) mine[r] = scale(alpha, mine[r]), sum[r] = SOLVE ? mine[r] : ZERO;

  for (int left = 0, now = 0; left < n; left += ROWS, now ^= 1) {
    UNROLL for (int f = 0; f < FETCHES; f++) {
      const Place p = place_of(byRows, f);
      panel[now][p.col][p.row] = conjugate_if(am.flags & CONJUGATE, SOLVE ? -next[f] : next[f]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    fetch_panel(next, a, am, n, reach, left + ROWS, byRows);

    if (top == left) {
      scalar inner[ROWS][ROWS], pivot[ROWS], r[ROWS];
      UNROLL for (int k = 0; k < ROWS; k++) {
        pivot[k] = pivots[top + k], r[k] = SOLVE ? inverse[top + k] : ZERO;
        UNROLL for (int i = k + 1; i < ROWS; i++) inner[k][i] = panel[now][k][top + i];
      }
      UNROLL for (int k = 0; k < ROWS; k++) {
        if (SOLVE && !unit) sum[k] = quotient(sum[k], pivot[k], r[k]);
        if (!SOLVE) sum[k] += scale(pivot[k], mine[k]);
        const scalar factor = known[k][col] = SOLVE ? sum[k] : mine[k];
        UNROLL for (int i = k + 1; i < ROWS; i++)
          if (SOLVE || !banded || i - k <= reach) sum[i] = madd(inner[k][i], factor, sum[i]);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (top > left && top < n) {
      UNROLL for (int k = 0; k < ROWS; k++) {
        const scalar factor = known[k][col];
        UNROLL for (int i = 0; i < ROWS; i++) {
          const scalar updated = madd(panel[now][k][top + i], factor, sum[i]);
          if (SOLVE || !banded || top + i - left - k <= reach) sum[i] = updated;
        }
      }
    }
  }

  UNROLL for (int r = 0; r < ROWS; r++)
    if (top + r < n && j < cols) b[r * bm.rs] = sum[r];
}
