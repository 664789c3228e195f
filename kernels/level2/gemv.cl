// What the matrix-vector kernels share: y = alpha * A x + beta * y, for any band of A.
//
// A group takes a block of one member of the batch. When several blocks lie side by side, each leaves
// its sums in the workspace, and `combine` adds them up.

#include "common/view.cl"
#include "common/wide.cl"

typedef struct { long rows, cols, height, width, splits; } GemvGrid;

typedef struct { Range rows, cols; long split, member; } Block;

INLINE Block block_of(GemvGrid grid) {
  const long down = (grid.rows + grid.height - 1) / grid.height;
  const long index = group_index() % down, rest = group_index() / down, split = rest % grid.splits;
  const Range rows = {index * grid.height, min(grid.rows, (index + 1) * grid.height)};
  const Range cols = {split * grid.width, min(grid.cols, (split + 1) * grid.width)};
  return (Block){rows, cols, split, rest / grid.splits};
}

// Where a block's sums go.
typedef struct {
  bool split;
  global scalar *partials;
  global stored *y;
  long inc;
  scalar alpha, beta;
} Epilogue;

INLINE Epilogue epilogue_of(GemvGrid grid, Block block, scalar alpha, scalar beta, global stored *y, VectorLayout yLayout,
                            global scalar *partials) {
  y += yLayout.offset + block.member * yLayout.batchStride;
  return (Epilogue){grid.splits > 1, partials + block.split * grid.rows, y, yLayout.inc, alpha, beta};
}

INLINE void store_sum(Epilogue e, long i, scalar sum) {
  if (e.split) e.partials[i] = sum;
  else accumulate(e.y, i * e.inc, e.alpha, sum, e.beta);
}
