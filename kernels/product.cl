// What the gemm kernels share: C = alpha * A B^T + beta * C, on the stored part of C.
//
// A and B are seen alike, as lines of `depth` elements: the rows of A and of B. C's columns are
// contiguous. The problem has `parts`, a stride apart in each operand: the members of a batch, or
// slices of the depth whose sums `combine` adds up afterwards.

typedef struct {
  long rows, cols, parts;
  long depth, lastDepth; // of each part, and of the last
  long partial;          // C is workspace, which holds scalars even if the operands are halves
  ulong stamp;           // if not 0, whether the verdict equals it decides which of two kernels runs
} Problem;

#define PRODUCT_PARAMETERS Problem problem, scalar alpha, global const stored *a, Matrix am, \
  global const stored *b, Matrix bm, scalar beta, global stored *c, Matrix cm, global const ulong *verdict

// How an operand is read: which way it is contiguous, or through element().
#define ACROSS_LINES 0
#define ALONG_LINES 1
#define STRUCTURED 2

typedef struct {
  long top, left, part, depth;
  int rows, cols;             // that exist
  int below, above, diagonal; // C's, counted from the tile's corner
} Tile;

// Groups walk the tiles in bands of 8 columns, so that those running together share their operands.
INLINE Tile tile_of(Problem p, Matrix cm, int height, int width) {
  const uint down = (p.rows + height - 1) / height, across = (p.cols + width - 1) / width;
  Tile t;
  t.part = p.parts > 1 ? group_index() / (down * across) : 0;
  const uint id = group_index() - t.part * down * across, band = id / (8 * down), place = id - band * 8 * down;
  const uint span = min(8u, across - band * 8);
  t.top = (long)(place / span) * height, t.left = (long)(band * 8 + place % span) * width;
  t.depth = t.part == p.parts - 1 ? p.lastDepth : p.depth;
  t.rows = min(p.rows - t.top, (long)height), t.cols = min(p.cols - t.left, (long)width);
  const long shift = t.top - t.left, far = height + width;
  t.below = clamp(cm.below - shift, -far, far), t.above = clamp(cm.above + shift, -far, far);
  t.diagonal = COMPLEX && cm.flags & HERMITIAN ? clamp(cm.diagonal - shift, -far, far) : far;
  return t;
}

INLINE bool is_empty(Tile t) { return t.below < 1 - t.cols || t.above < 1 - t.rows; }
INLINE bool is_wanted(Tile t, int i, int j) { return i < t.rows && j < t.cols && i - j <= t.below && j - i <= t.above; }
INLINE bool is_whole(Tile t, int height, int width) {
  return t.rows == height && t.cols == width && t.below >= height - 1 && t.above >= width - 1 &&
         (t.diagonal >= height || t.diagonal <= -width);
}

// Where a tile's results go.
typedef struct { global stored *c; long corner, ld; scalar alpha, beta; bool partial; } Output;

#define OUTPUT(tile) ((Output){c, cm.off + tile.part * cm.stride + tile.top + tile.left * cm.cs, cm.cs, alpha, beta, BITS == 16 && problem.partial})

#define BURST 16 // the most results that emit takes

// Stores `count` sums at (row[e], col[e]) in the tile. It reads all the old values first, since a
// read cannot pass an earlier write. `whole` promises that the tile has no edge and no diagonal.
INLINE void emit(Output o, Tile t, const bool whole, const int count, const int *row, const int *col, const scalar *sum) {
  scalar value[BURST];
  UNROLL for (int e = 0; e < count; e++) value[e] = ZERO;
  if (!is_zero(o.beta)) {
    UNROLL for (int e = 0; e < count; e++)
      if (whole || is_wanted(t, row[e], col[e])) value[e] = load(o.c + o.corner + col[e] * o.ld, row[e]);
  }
  UNROLL for (int e = 0; e < count; e++) {
    value[e] = scale(o.alpha, sum[e]) + scale(o.beta, value[e]);
    if (!whole && row[e] - col[e] == t.diagonal) value[e] = real_part(value[e]);
    if (!whole && !is_wanted(t, row[e], col[e])) continue;
    if (o.partial) ((global scalar *)o.c)[o.corner + col[e] * o.ld + row[e]] = value[e];
    else store(o.c + o.corner + col[e] * o.ld, row[e], value[e]);
  }
}
