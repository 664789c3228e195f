// A x for a GPU, where A's columns are contiguous. `lanes` items stand side by side down a column,
// each with ITEM_ROWS rows of its own, and the group's other items take other columns. ALIGNED says that
// A's columns are whole, aligned vectors.

#include "level2/gemv.cl"

#define AHEAD (ITEM_ROWS * sizeof(scalar) > 16 ? 4 : 8) // columns loaded before the first is used
#define RUN (ALIGNED ? SPAN : 1)

// An item's rows are runs that lie `lanes` runs apart.
INLINE uint row_of(uint lane, uint lanes, int r) { return (lane + r / RUN * lanes) * RUN + r % RUN; }

KERNEL gemv_columns(GemvGrid grid, uint lanes, scalar alpha, global const stored *a, Layout aLayout,
                    global const stored *x, VectorLayout xLayout, scalar beta, global stored *y, VectorLayout yLayout,
                    global scalar *partials) {
  local scalar scratch[GROUP];
  const Block block = block_of(grid);
  const Epilogue epilogue = epilogue_of(grid, block, alpha, beta, y, yLayout, partials);
  a += block.member * aLayout.batchStride;
  x += xLayout.offset + block.member * xLayout.batchStride;
  if (ALIGNED) aLayout.colCurve = 0;
  const uint phases = GROUP / lanes, phase = item_index() / lanes;
  const long top = block.rows.first, bottom = block.rows.end - 1;
  const bool conjugate = aLayout.flags & CONJUGATED;

  // Items past the last row repeat it, and store nothing.
  uint row[ITEM_ROWS];
  scalar sum[ITEM_ROWS];
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
    row[r] = min(row_of(item_index() % lanes, lanes, r), (uint)(bottom - top) - (RUN - 1 - r % RUN));
    sum[r] = ZERO;
  }

  // Some columns meet the group's rows; of those, the plain ones are stored in every row.
  const Range met = overlap(block.cols, top - aLayout.below, bottom + aLayout.above + 1);
  const int margin = has_special_diagonal(aLayout);
  const Range plain = overlap(met, bottom - aLayout.below + margin, top + aLayout.above + 1 - margin);

  for (long j = met.first + phase; j < met.end;) {
    if (j >= plain.first && j + (AHEAD - 1) * phases < plain.end) {
      union { scalar at[ITEM_ROWS]; wide vectors[ITEM_ROWS / SPAN]; } v[AHEAD];
      scalar factor[AHEAD];
      UNROLL for (int e = 0; e < AHEAD; e++, j += phases) {
        global const stored *column = a + column_start(aLayout, j) + top;
        factor[e] = load(x, j * xLayout.inc);
        UNROLL for (int r = 0; r < ITEM_ROWS; r += RUN) {
          if (ALIGNED) v[e].vectors[r / SPAN] = load_wide(column + row[r]);
          else v[e].at[r] = load(column, row[r]);
        }
      }
      UNROLL for (int e = 0; e < AHEAD; e++)
        UNROLL for (int r = 0; r < ITEM_ROWS; r++) sum[r] = madd(conjugate_if(conjugate, v[e].at[r]), factor[e], sum[r]);
    } else {
      const scalar factor = load(x, j * xLayout.inc);
      global const stored *column = a + column_start(aLayout, j) + top;
      const bool unit = aLayout.flags & UNIT_DIAGONAL;
      scalar v[ITEM_ROWS];
      UNROLL for (int r = 0; r < ITEM_ROWS; r++)
        v[r] = in_band(aLayout, top + row[r], j) && !(unit && top + row[r] == j) ? load(column, row[r]) : ONE;
      UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
        if (margin && top + row[r] == j) sum[r] += scale(real_part(v[r]), factor);
        else if (in_band(aLayout, top + row[r], j)) sum[r] = madd(conjugate_if(conjugate, v[r]), factor, sum[r]);
      }
      j += phases;
    }
  }

  LOOP for (int r = 0; r < ITEM_ROWS; r++) {
    const long i = top + row_of(item_index(), lanes, r);
    const scalar total = sum_across(scratch, sum[0], phases, lanes);
    if (phase == 0 && i <= bottom) store_sum(epilogue, i, total);
    shift(sum, ITEM_ROWS, 1);
  }
}
