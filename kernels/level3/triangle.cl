// B = alpha * L^-1 B (SOLVE) or alpha * L B, in place, for a small triangle L on a GPU.
// This is the leaf of trsm and trmm. It substitutes, and never multiplies by L's zeros.
//
// A group takes COLS columns of B, and an item holds ITEM_ROWS rows of one. In each round the items that
// hold the next ITEM_ROWS rows finish them, and the items below update theirs. Unless BANDED, L is
// neither a band nor packed.

#include "common/divide.cl"
#include "common/view.cl"
#include "common/wide.cl"

#define COLS MIN(GROUP, 16)
#define ORDER (ITEM_ROWS * GROUP / COLS) // the largest L
#define PITCH (ORDER + SPAN)

typedef struct { int row, col; } Place;

// The element of an ORDER x cols block that this item takes in a given turn. Neighbouring items take
// elements that are neighbours in memory. If there are more items than elements, several take the same.
INLINE Place place_of(bool byRows, const uint cols, int turn) {
  const uint t = item_index() % (ORDER * cols), before = turn * GROUP;
  return byRows ? (Place){t / cols + before / cols, t % cols + before % cols} : (Place){t % ORDER + before % ORDER, t / ORDER + before / ORDER};
}

#define FETCHES ((ORDER * ITEM_ROWS + GROUP - 1) / GROUP)

// Fetches what is stored below the diagonal, in the ITEM_ROWS columns from `left`.
INLINE void fetch_panel(scalar *to, global const stored *a, Layout aLayout, int n, int reach, int left, bool byRows) {
  UNROLL for (int f = 0; f < FETCHES; f++) {
    const Place p = place_of(byRows, ITEM_ROWS, f);
    const int i = p.row, j = left + p.col;
    const bool exists = i < n && i > j && (!BANDED || i - j <= reach);
    to[f] = exists ? load(a, BANDED ? index_of(aLayout, i, j) : index_of(aLayout, i, p.col) + left * aLayout.colStride) : ZERO;
  }
}

KERNEL triangle(int n, long cols, long share, scalar alpha, global const stored *a, Layout aLayout,
                global stored *b, Layout bLayout) {
  // B passes through `scratch` on its way in and out, so that memory is read in runs; in between, L's panels do.
  local scalar scratch[MAX(COLS, 2 * ITEM_ROWS)][PITCH] __attribute__((aligned(16)));
  local scalar finished[2][ITEM_ROWS][COLS], pivots[ORDER], reciprocals[ORDER];
  const int t = item_index(), top = t / COLS * ITEM_ROWS, col = t % COLS, reach = min(aLayout.below, (long)ORDER);
  const uint across = (cols + COLS - 1) / COLS, member = bLayout.batchStride ? group_index() / across : 0;
  const long first = (group_index() - (long)member * across) * COLS;
  const int width = min(cols - first, (long)COLS);
  const bool byRows = abs(aLayout.colStride) == 1 && !aLayout.colCurve, rowsOfB = abs(bLayout.rowStride) != 1;
  if (!BANDED) aLayout.rowCurve = aLayout.colCurve = 0;
  a += member * aLayout.batchStride;
  b += bLayout.offset + member * bLayout.batchStride + first * bLayout.colStride;

  scalar next[FETCHES], mine[ITEM_ROWS], sum[ITEM_ROWS];
  fetch_panel(next, a, aLayout, n, reach, 0, byRows);
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
    const Place p = place_of(rowsOfB, COLS, r);
    mine[r] = p.row < n && p.col < width ? load(b, p.row * bLayout.rowStride + p.col * bLayout.colStride) : ZERO;
  }
  for (int i = t; i < ORDER; i += GROUP) {
    pivots[i] = i < n ? element(a, aLayout, i, i) : ONE;
    if (SOLVE) reciprocals[i] = reciprocal(pivots[i]);
  }
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
    const Place p = place_of(rowsOfB, COLS, r);
    scratch[p.col][p.row] = scale(alpha, mine[r]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  // A solve subtracts from its right-hand side; a product adds to -0, which changes no sign.
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
    mine[r] = scratch[col][top + r];
    sum[r] = SOLVE ? mine[r] : -ZERO;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int left = 0; left < n; left += ITEM_ROWS) {
    local scalar(*panel)[PITCH] = scratch + (left & ITEM_ROWS);
    UNROLL for (int f = 0; f < FETCHES; f++) {
      const Place p = place_of(byRows, ITEM_ROWS, f);
      if (ORDER * ITEM_ROWS >= GROUP || t < ORDER * ITEM_ROWS) panel[p.col][p.row] = conjugate_if(aLayout.flags & CONJUGATED, SOLVE ? -next[f] : next[f]);
    }
    fetch_panel(next, a, aLayout, n, reach, left + ITEM_ROWS, byRows);

    // The rows below need this round's rows: a solve's results, or a product's inputs.
    local scalar(*known)[COLS] = finished[left / ITEM_ROWS % 2];
#if SOLVE
    barrier(CLK_LOCAL_MEM_FENCE);
    if (top == left) substitute(ITEM_ROWS, sum, &panel[0][top], PITCH, reach, pivots + top, reciprocals + top);
#endif
    if (top == left) {
      UNROLL for (int r = 0; r < ITEM_ROWS; r++) known[r][col] = SOLVE ? sum[r] : mine[r];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (!SOLVE && top == left) {
      UNROLL for (int k = 0; k < ITEM_ROWS; k++) {
        sum[k] += scale(pivots[top + k], mine[k]);
        UNROLL for (int r = k + 1; r < ITEM_ROWS; r++)
          if (!BANDED || r - k <= reach) sum[r] = madd(panel[k][top + r], mine[k], sum[r]);
      }
    }
    if (top > left && top < n) {
      UNROLL for (int k = 0; k < ITEM_ROWS; k++) {
        wide column[ITEM_ROWS / SPAN];
        UNROLL for (int v = 0; v < ITEM_ROWS / SPAN; v++) column[v] = ((local const wide *)&panel[k][top])[v];
        UNROLL for (int r = 0; r < ITEM_ROWS; r++)
          if (!BANDED || top + r - left - k <= reach) sum[r] = madd(lane_of(column[r / SPAN], r % SPAN), known[k][col], sum[r]);
      }
    }
  }

  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) scratch[col][top + r] = sum[r];
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
    const Place p = place_of(rowsOfB, COLS, r);
    if (p.row < n && p.col < width) store(b, p.row * bLayout.rowStride + p.col * bLayout.colStride, scratch[p.col][p.row]);
  }
}
