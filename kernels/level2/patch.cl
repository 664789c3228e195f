// A patch is the ITEM_ROWS x ITEM_COLS elements of a matrix that one item of a GPU holds at a time. Its
// columns are neighbours. Its rows lie `spacing` apart, so that neighbouring items read neighbouring elements.

#include "common/view.cl"

typedef struct {
  long top, left;
  uint spacing;
} Patch;

// A mask has a bit for each element of a patch, row by row.
#define WHOLE_PATCH (~0u >> (32 - ITEM_ROWS * ITEM_COLS))

INLINE bool has_element(uint mask, int r, int c) { return mask >> (r * ITEM_COLS + c) & 1; }

INLINE bool is_stored(Layout m, Range rows, Range cols) {
  return rows.end - 1 - cols.first <= m.below && cols.end - 1 - rows.first <= m.above;
}

// The mask of the elements that are stored, and lie above row `rows` and to the left of column `cols`.
INLINE uint stored_mask(Layout m, Patch p, long rows, long cols) {
  const long bottom = p.top + (ITEM_ROWS - 1) * p.spacing;
  const long right = p.left + ITEM_COLS - 1;
  if (bottom < rows && right < cols && is_stored(m, (Range){p.top, bottom + 1}, (Range){p.left, right + 1})) return WHOLE_PATCH;
  if (p.top >= rows || p.left >= cols || p.top - right > m.below || p.left - bottom > m.above) return 0;
  uint mask = 0;
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
    const long i = p.top + r * p.spacing;
    const Range stretch = stored_columns(m, i, (Range){p.left, min(cols, right + 1)});
    if (i < rows && stretch.first < stretch.end) {
      const uint first = stretch.first - p.left;
      const uint end = stretch.end - p.left;
      mask |= ((1u << end) - (1u << first)) << r * ITEM_COLS;
    }
  }
  return mask;
}

// Where the top of a patch's column lies, and how far it is to the next. In a packed matrix that varies.
typedef struct { long index, step; } Cursor;

INLINE Cursor first_column(Layout m, Patch p) {
  return (Cursor){column_start(m, p.left) + p.top * m.rowStride, m.colStride + m.colCurve * (p.left + 1)};
}

INLINE void next_column(Layout m, Cursor *c) {
  c->index += c->step;
  c->step += m.colCurve;
}

// Elements outside the mask are not read, and are zero. The matrix's rows must be evenly spaced.
INLINE void load_patch(scalar values[ITEM_ROWS][ITEM_COLS], global const stored *a, Layout m, Patch p, uint mask) {
  Cursor column = first_column(m, p);
  UNROLL for (int c = 0; c < ITEM_COLS; c++, next_column(m, &column))
    UNROLL for (int r = 0; r < ITEM_ROWS; r++)
      values[r][c] = has_element(mask, r, c) ? load(a + column.index, r * (p.spacing * m.rowStride)) : ZERO;
}
