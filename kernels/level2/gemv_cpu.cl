// A x for a CPU. A work-item takes up to MOST_ROWS rows, and reads A along whichever way is contiguous.

#define SUMS local
#include "level2/gemv.cl"
#include "level2/line_cpu.cl"

KERNEL gemv_cpu(GemvGrid grid, uint lanes, scalar alpha, global const stored *a, Layout aLayout,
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
