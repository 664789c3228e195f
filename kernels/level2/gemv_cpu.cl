// A x for a CPU. A work-item takes up to MOST_ROWS rows, and reads A along whichever way is contiguous.

#define SUMS local
#include "level2/line_cpu.cl"

// A group takes a block of one member of the batch. When several blocks lie side by side, each leaves
// its sums in the workspace, and `combine` adds them up.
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

KERNEL gemv_cpu(GemvGrid grid, scalar alpha, global const stored *a, Layout aLayout,
                global const stored *x, VectorLayout xLayout, scalar beta, global stored *y, VectorLayout yLayout,
                global scalar *partials) {
  local scalar sums[MOST_ROWS] __attribute__((aligned(64)));
  if (is_idle_group()) return;
  const Block block = block_of(grid);
  const Epilogue epilogue = epilogue_of(grid, block, alpha, beta, y, yLayout, partials);
  a += block.member * aLayout.batchStride;
  x += xLayout.offset + block.member * xLayout.batchStride;
  const long top = block.rows.first, height = block.rows.end - top;
  const bool conjugate = aLayout.flags & CONJUGATED, special = has_special_diagonal(aLayout);

  for (long i = top; i < block.rows.end; i++)
    sums[i - top] = special && within(block.cols, i) && in_band(aLayout, i, i) ? scale(element(a, aLayout, i, i), load(x, i * xLayout.inc)) : ZERO;

  const Walk w = {sums, x, xLayout.inc, conjugate, conjugate};
  Line lines[LINES];
  if (aLayout.colStride == 1 && !aLayout.colCurve) {
    for (long first = top; first < block.rows.end; first += LINES) {
      for (long e = 0, i = first; e < LINES; e++, i++) {
        const Range r = stored_columns(aLayout, i, block.cols);
        lines[e] = i < block.rows.end ? (Line){a + index_of(aLayout, i, 0), special ? without(r, i) : r, ZERO, ZERO} : no_line(a);
      }
      walk(w, false, true, lines);
      for (int e = 0; e < min(block.rows.end - first, (long)LINES); e++) sums[first - top + e] += lines[e].dot;
    }
  } else {
    const Range met = overlap(block.cols, top - aLayout.below, block.rows.end + aLayout.above);
    for (long first = met.first; first < met.end; first += LINES) {
      for (long e = 0, j = first; e < LINES; e++, j++) {
        const Range r = stored_rows(aLayout, j - top, (Range){0, height});
        lines[e] = j < met.end ? (Line){a + column_start(aLayout, j) + top, special ? without(r, j - top) : r, load(x, j * xLayout.inc), ZERO} : no_line(a);
      }
      walk(w, true, false, lines);
    }
  }

  for (long i = top; i < block.rows.end; i++) store_sum(epilogue, i, sums[i - top]);
}
