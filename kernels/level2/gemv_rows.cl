// A x for a GPU, where A's rows are contiguous or its band is narrow. `lanes` items share each row.
// ALIGNED says that x and the rows are whole, aligned vectors.

#include "level2/gemv.cl"

#define AHEAD 8 // loads made before the first is used

KERNEL gemv_rows(GemvGrid grid, uint lanes, scalar alpha, global const stored *a, Layout aLayout,
                 global const stored *x, VectorLayout xLayout, scalar beta, global stored *y, VectorLayout yLayout,
                 global scalar *partials) {
  local scalar scratch[GROUP];
  const Block block = block_of(grid);
  const Epilogue epilogue = epilogue_of(grid, block, alpha, beta, y, yLayout, partials);
  a += block.member * aLayout.batchStride;
  x += xLayout.offset + block.member * xLayout.batchStride;
  const uint lane = item_index() % lanes;
  const long i = block.rows.first + item_index() / lanes;
  const bool conjugate = aLayout.flags & CONJUGATED;

  scalar sum = ZERO;
  if (i < block.rows.end) {
    Range stretch = stored_columns(aLayout, i, block.cols);
    if (has_special_diagonal(aLayout) && within(stretch, i)) {
      if (lane == 0) sum = scale(element(a, aLayout, i, i), load(x, i * xLayout.inc));
      stretch = without(stretch, i);
    }
#if ALIGNED
    global const stored *row = a + index_of(aLayout, i, 0);
    wide sums = 0;
    long j = stretch.first + lane * SPAN;
    for (; j + (AHEAD - 1) * lanes * SPAN < stretch.end;) {
      wide v[AHEAD], factor[AHEAD];
      UNROLL for (int e = 0; e < AHEAD; e++, j += lanes * SPAN) {
        v[e] = load_wide(row + j);
        factor[e] = load_wide(x + j);
      }
      UNROLL for (int e = 0; e < AHEAD; e++) sums = madd_lanes(conjugate_wide_if(conjugate, v[e]), factor[e], sums);
    }
    for (; j < stretch.end; j += lanes * SPAN) sums = madd_lanes(conjugate_wide_if(conjugate, load_wide(row + j)), load_wide(x + j), sums);
    sum = sum_lanes(sums);
#else
    long j = stretch.first + lane;
    global const stored *row = a + index_of(aLayout, i, j), *factors = x + j * xLayout.inc;
    const long rowStep = lanes * aLayout.colStride, factorStep = lanes * xLayout.inc;
    for (; j + (AHEAD - 1) * lanes < stretch.end; j += AHEAD * lanes) {
      scalar v[AHEAD], factor[AHEAD];
      UNROLL for (int e = 0; e < AHEAD; e++, row += rowStep, factors += factorStep) {
        v[e] = load(row, 0);
        factor[e] = load(factors, 0);
      }
      UNROLL for (int e = 0; e < AHEAD; e++) sum = madd(conjugate_if(conjugate, v[e]), factor[e], sum);
    }
    for (; j < stretch.end; j += lanes, row += rowStep, factors += factorStep)
      sum = madd(conjugate_if(conjugate, load(row, 0)), load(factors, 0), sum);
#endif
  }

  sum = sum_across(scratch, sum, lanes, 1);
  if (lane == 0 && i < block.rows.end) store_sum(epilogue, i, sum);
}
