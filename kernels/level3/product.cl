// What the gemm kernels share: C = alpha * A B^T + beta * C, on the stored part of C.
//
// B comes transposed, so A and B are read alike: as rows of K elements. The problem is made of `parts`,
// a batch stride apart in each operand. They are the members of a batch, or the splits of K.

#include "common/view.cl"

typedef struct {
  long m, n, parts;
  long k, lastK; // of each part, and of the last
  ulong signal;  // If it is not 0, whether the flag holds it decides if the kernel runs.
  int runIfSignalled;
  int storesSums; // C holds scalars even if the operands are halves.
} GemmProblem;

// How an operand is read.
#define MN_MAJOR 0 // It is contiguous along M, or N.
#define K_MAJOR 1  // It is contiguous along K.
#define GENERAL 2  // It is read through element().

typedef struct {
  long top, left, part, k;
  int rows, cols;             // that exist
  int below, above, diagonal; // C's, counted from the tile's corner
} Tile;

// Groups walk the tiles in bands of 8 columns, so that those running together share their operands.
INLINE Tile tile_of(GemmProblem p, Layout c, int height, int width) {
  const uint down = (p.m + height - 1) / height, across = (p.n + width - 1) / width;
  Tile t;
  t.part = p.parts > 1 ? group_index() / (down * across) : 0;
  const uint id = group_index() - t.part * down * across, band = id / (8 * down), place = id - band * 8 * down;
  const uint bandWidth = min(8u, across - band * 8);
  t.top = (long)(place / bandWidth) * height;
  t.left = (long)(band * 8 + place % bandWidth) * width;
  t.k = t.part == p.parts - 1 ? p.lastK : p.k;
  t.rows = min(p.m - t.top, (long)height);
  t.cols = min(p.n - t.left, (long)width);
  const long corner = t.top - t.left, far = height + width;
  t.below = clamp(c.below - corner, -far, far);
  t.above = clamp(c.above + corner, -far, far);
  t.diagonal = COMPLEX && c.flags & HERMITIAN ? clamp(c.diagonal - corner, -far, far) : far;
  return t;
}

INLINE bool is_empty(Tile t) { return t.below < 1 - t.cols || t.above < 1 - t.rows; }
INLINE bool is_wanted(Tile t, int i, int j) { return i < t.rows && j < t.cols && i - j <= t.below && j - i <= t.above; }
INLINE bool is_whole(Tile t, int height, int width) {
  return t.rows == height && t.cols == width && t.below >= height - 1 && t.above >= width - 1 &&
         (t.diagonal >= height || t.diagonal <= -width);
}

// Says whether a group has nothing to do: its tile is outside the triangle, or another kernel does the work.
INLINE bool is_skipped(Tile t, GemmProblem p, global const ulong *flag) {
  return is_empty(t) || (p.signal && (*flag == p.signal) != p.runIfSignalled);
}

// Where a tile's results go.
typedef struct {
  global stored *c;
  long corner, rowStride, colStride;
  scalar alpha, beta;
  bool storesSums;
} Epilogue;

INLINE Epilogue epilogue_of(GemmProblem p, Tile t, scalar alpha, scalar beta, global stored *c, Layout m) {
  const long corner = m.offset + t.part * m.batchStride + t.top * m.rowStride + t.left * m.colStride;
  return (Epilogue){c, corner, m.rowStride, m.colStride, alpha, beta, BITS == 16 && p.storesSums};
}

#define MOST_RESULTS 16 // that store_results takes

// Stores `count` sums at (row[e], col[e]) in the tile. It reads all the old values first, since a
// load cannot pass an earlier store. `whole` promises that the tile has no edge and no diagonal.
INLINE void store_results(Epilogue o, Tile t, const bool whole, const int count, const int *row, const int *col, const scalar *sum) {
  scalar value[MOST_RESULTS];
  UNROLL for (int e = 0; e < count; e++) value[e] = ZERO;
  if (!is_zero(o.beta)) {
    UNROLL for (int e = 0; e < count; e++)
      if (whole || is_wanted(t, row[e], col[e])) value[e] = load(o.c + o.corner + col[e] * o.colStride, row[e] * o.rowStride);
  }
  UNROLL for (int e = 0; e < count; e++) {
    value[e] = scale(o.alpha, sum[e]) + scale(o.beta, value[e]);
    if (!whole && row[e] - col[e] == t.diagonal) value[e] = real_part(value[e]);
    if (!whole && !is_wanted(t, row[e], col[e])) continue;
    if (o.storesSums) ((global scalar *)o.c)[o.corner + col[e] * o.colStride + row[e] * o.rowStride] = value[e];
    else store(o.c + o.corner + col[e] * o.colStride, row[e] * o.rowStride, value[e]);
  }
}
