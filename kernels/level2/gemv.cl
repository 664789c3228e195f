// y = alpha * A x + beta * y on a GPU, for any band of A.
//
// The members of a batch are stacked into one tall matrix, so that a group can take many small ones.
// A group takes a block of that matrix. `phases` items share each row, and take its columns in turn.
// Neighbouring items read neighbouring elements. With 8 items and 4 phases, these read a block:
//
//     down the columns           along the rows
//     0 2 4 6 0 2 4 6 ...        0 1 2 3 0 1 2 3 ...
//     1 3 5 7 1 3 5 7 ...        4 5 6 7 4 5 6 7 ...
//
// LOADS says whether each of those is a scalar, or an aligned vector of a plain matrix. With ADDS_MIRROR,
// A is one triangle of a Hermitian matrix, and each row goes on down the column that mirrors the rest of it.

#include "level2/partial_sums.cl"

#define SCALARS 0
#define COLUMN_VECTORS 1
#define ROW_VECTORS 2

// A Piece is what one load brings of A, and a Factor is the part of x that multiplies it.
#if LOADS == SCALARS
#define PIECE_ROWS 1
#define PIECE_COLS 1
typedef scalar Piece, Factor;
INLINE Piece load_piece(global const stored *p) { return load(p, 0); }
INLINE Factor load_factor(global const stored *p) { return load(p, 0); }
INLINE Piece add_product(Piece sum, bool conjugate, Piece a, Factor x) { return madd(conjugate_if(conjugate, a), x, sum); }
#elif LOADS == COLUMN_VECTORS
#define PIECE_ROWS SPAN
#define PIECE_COLS 1
typedef wide Piece;
typedef scalar Factor;
INLINE Piece load_piece(global const stored *p) { return load_wide(p); }
INLINE Factor load_factor(global const stored *p) { return load(p, 0); }
INLINE Piece add_product(Piece sum, bool conjugate, Piece a, Factor x) { return madd_wide(x, conjugate_wide_if(conjugate, a), sum); }
#else
#define PIECE_ROWS 1
#define PIECE_COLS SPAN
typedef wide Piece, Factor;
INLINE Piece load_piece(global const stored *p) { return load_wide(p); }
INLINE Factor load_factor(global const stored *p) { return load_wide(p); }
INLINE Piece add_product(Piece sum, bool conjugate, Piece a, Factor x) { return madd_lanes(conjugate_wide_if(conjugate, a), x, sum); }
#endif

// An item's way along its row and along x. Across packed columns, each step is `bend` longer than the last.
typedef struct {
  global const stored *a, *x;
  long aStep, xStep, bend;
  bool conjugate;
} Walk;

// An item takes AHEAD steps in a round. At the ends of its stretch, where each load needs a test, it takes fewer.
#define TESTED_AHEAD MIN(AHEAD, 8)

// Takes `count` steps, and adds the products at those from `first` up to `end`. All the loads are made
// before the first is used, so that they wait for the memory together.
INLINE Piece add_round(Piece sum, Walk *w, const int count, int first, int end) {
  Piece pieces[AHEAD];
  Factor factors[AHEAD];
  UNROLL for (int e = 0; e < count; e++) {
    const bool wanted = e >= first && e < end;
    pieces[e] = wanted ? load_piece(w->a) : (Piece)0;
    factors[e] = wanted ? load_factor(w->x) : (Factor)0;
    w->a += w->aStep;
    w->x += w->xStep;
    w->aStep += w->bend;
  }
  UNROLL for (int e = 0; e < count; e++) sum = add_product(sum, w->conjugate, pieces[e], factors[e]);
  return sum;
}

// Multiplies x by those of row i's pieces at j, j + step, j + 2 * step ... that lie in a stretch.
INLINE Piece row_product(global const stored *a, Layout m, global const stored *x, long inc, long i, long j, uint step, Range stretch) {
  // These are so in any case, and the compiler gains by knowing it.
  if (!PACKED_COLUMNS) m.colCurve = 0;
  if (LOADS == ROW_VECTORS) m.colStride = inc = 1;
  Walk w = {
      .a = a + index_of(m, i, j),
      .x = x + j * inc,
      .aStep = step * m.colStride + m.colCurve * (j * step + step * (step + 1) / 2),
      .xStep = step * inc,
      .bend = m.colCurve * step * step,
      .conjugate = m.flags & CONJUGATED,
  };
  const int stepBits = 31 - clz(step);
  long steps = (stretch.end - j + step - 1) >> stepBits;
  int skipped = LOADS == SCALARS ? (stretch.first - j + step - 1) >> stepBits : 0;
  Piece sum = 0;
  LOOP while (true) {
    LOOP for (; skipped <= 0 && steps >= AHEAD; steps -= AHEAD) sum = add_round(sum, &w, AHEAD, 0, AHEAD);
    if (steps <= 0) return sum;
    sum = add_round(sum, &w, TESTED_AHEAD, skipped, min(steps, (long)TESTED_AHEAD));
    skipped = max(skipped - TESTED_AHEAD, 0);
    steps -= TESTED_AHEAD;
  }
}

// Only as much of it as row_product needs.
INLINE Layout conjugate_transpose(Layout m) {
  return (Layout){.offset = m.offset, .rowStride = m.colStride, .colStride = m.rowStride, .rowCurve = m.colCurve, .flags = m.flags ^ CONJUGATED};
}

// Down the columns of a band, this many rows start at the same column, so that their items keep in step.
#define ROWS_IN_STEP 32

// One item's part of the sum of row i, or of the PIECE_ROWS rows from there, over some columns.
INLINE wide item_sums(global const stored *a, Layout m, global const stored *x, long inc, long i, Range cols, uint phase,
                      uint phases, bool down) {
#if LOADS == SCALARS
  const long start = stored_columns(m, down ? i / ROWS_IN_STEP * ROWS_IN_STEP : i, cols).first;
  Range stretch = stored_columns(m, i, cols);
  scalar sum = ZERO;
  if (has_special_diagonal(m) && within(stretch, i)) {
    if (phase == 0) sum = scale(element(a, m, i, i), load(x, i * inc));
    stretch = without(stretch, i);
  }
  sum += row_product(a, m, x, inc, i, start + phase, phases, stretch);
  if (ADDS_MIRROR) {
    const Range mirrored = without(stored_rows(m, i, cols), i);
    sum += row_product(a, conjugate_transpose(m), x, inc, i, mirrored.first + phase, phases, mirrored);
  }
  return widened(sum);
#else
  return row_product(a, m, x, inc, i, cols.first + phase * PIECE_COLS, phases * PIECE_COLS, cols);
#endif
}

// The package kernels explains the fields.
typedef struct {
  long rows, cols, batch, width;
  uint blocksDown, splits, phases;
  uchar down;
} GemvShare;

// With `partials`, which are only for a batch of one, each column of blocks leaves its sums there. Then, if
// FUSED, the last group to arrive in each row of blocks adds them up. A product with no splits has partials
// only if y is x. In that case the last group of all finishes y, since by then no other is reading x.
KERNEL gemv(GemvShare share, scalar alpha, global const stored *a, Layout aLayout, global const stored *x,
            VectorLayout xLayout, scalar beta, global stored *y, VectorLayout yLayout, global scalar *partials,
            global uint *counters) {
  local wide scratch[GROUP];
  const uint t = item_index();
  const uint lanes = shift_down(GROUP, share.phases);
  const uint lane = share.down ? t & (lanes - 1) : shift_down(t, share.phases);
  const uint phase = share.down ? shift_down(t, lanes) : t & (share.phases - 1);

  const uint height = lanes * PIECE_ROWS;
  const uint split = share.splits > 1 ? (uint)group_index() / share.blocksDown : 0;
  const long block = group_index() - split * share.blocksDown;
  const long stackedRow = block * height + lane * PIECE_ROWS;
  const bool busy = stackedRow < share.rows * share.batch;
  const long member = share.batch > 1 ? (ulong)stackedRow / share.rows : 0;
  const long i = stackedRow - member * share.rows;
  const Range cols = {split * share.width, min(share.cols, (split + 1) * share.width)};
  a += member * aLayout.batchStride;
  x += xLayout.offset + member * xLayout.batchStride;
  y += yLayout.offset + member * yLayout.batchStride;

  wide sums = busy ? item_sums(a, aLayout, x, xLayout.inc, i, cols, phase, share.phases, share.down) : (wide)0;
  sums = sum_vectors(scratch, sums, phase, share.phases, share.down ? lanes : 1);
  if (LOADS == ROW_VECTORS) sums = widened(sum_lanes(sums));

  const long pitch = partials_pitch(share.rows);
  if (busy && phase == 0) {
    UNROLL for (int r = 0; r < PIECE_ROWS; r++) {
      if (partials) partials[split * pitch + i + r] = lane_of(sums, r);
      else accumulate(y, (i + r) * yLayout.inc, alpha, lane_of(sums, r), beta);
    }
  }

#if FUSED
  local int last;
  const bool inPlace = share.splits == 1;
  if (partials && arrives_last(counters + (inPlace ? 0 : block), inPlace ? share.blocksDown : share.splits, &last)) {
    const Range rows = {inPlace ? 0 : block * height, inPlace ? share.rows : min(share.rows, (block + 1) * height)};
    finish_rows(scratch, rows, partials, pitch, share.splits, alpha, beta, y, yLayout.inc);
  }
#endif
}
