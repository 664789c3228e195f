// A += alpha * x * y^T on the stored part of A; x and y may each be conjugated. With TWO, the mirror
// image of that product is added too, as syr2 and her2 ask. A group takes a block of `height` rows by
// `width` columns, and is fastest if the columns are contiguous.

#include "common/view.cl"
#include "common/wide.cl"

typedef struct {
  global const stored *x, *y;
  long incx, incy;
  bool conjugateX, conjugateY, hermitian;
  scalar alpha;
} Update;

// An element gains the product of its row's and its column's first factors, and with TWO that of the seconds.
typedef struct { scalar first, second; } Factors;

INLINE void load_row_factors(Factors *row, Update u, long i) {
  row->first = conjugate_if(u.conjugateX, load(u.x, i * u.incx));
  row->second = TWO ? conjugate_if(u.conjugateX, load(u.y, i * u.incy)) : ZERO;
}

INLINE void load_column_factors(Factors *column, Update u, long j) {
  column->first = scale(u.alpha, conjugate_if(u.conjugateY, load(u.y, j * u.incy)));
  column->second = TWO ? scale(conjugate_if(u.hermitian, u.alpha), conjugate_if(u.conjugateY, load(u.x, j * u.incx))) : ZERO;
}

INLINE scalar updated(scalar old, const Factors *row, const Factors *column) {
  return madd(row->first, column->first, TWO ? madd(row->second, column->second, old) : old);
}

#if CPU
INLINE void update_block(Update u, global stored *a, Layout m, Range rows, Range cols, uint height) {
  const bool contiguous = m.rowStride == 1 && u.incx == 1 && (!TWO || u.incy == 1);
  for (long j = cols.first; j < cols.end; j++) {
    const Range stretch = stored_rows(m, j, rows);
    Factors row, column;
    load_column_factors(&column, u, j);
    global stored *line = a + column_start(m, j);
    long i = stretch.first;
    for (; contiguous && i + SPAN <= stretch.end; i += SPAN) {
      wide v = load_wide(line + i);
      if (TWO) v = madd_wide(column.second, conjugate_wide_if(u.conjugateX, load_wide(u.y + i)), v);
      store_wide(line + i, madd_wide(column.first, conjugate_wide_if(u.conjugateX, load_wide(u.x + i)), v));
    }
    for (; i < stretch.end; i++) {
      load_row_factors(&row, u, i);
      store(line, i * m.rowStride, updated(load(line, i * m.rowStride), &row, &column));
    }
    const long diagonal = j + m.diagonal;
    if (u.hermitian && within(stretch, diagonal)) store(line, diagonal * m.rowStride, real_part(load(line, diagonal * m.rowStride)));
  }
}
#else
#define ITEM_ROWS 4
#define ITEM_COLS 4
#include "level2/patch.cl"

// An item makes all its loads before its first store, since a load cannot pass an earlier store.
INLINE void update_patch(Update u, global stored *a, Layout m, Patch p, long rows, long cols, uint mask) {
  const bool whole = mask == WHOLE_PATCH;
  scalar old[ITEM_ROWS][ITEM_COLS];
  Factors row[ITEM_ROWS], column[ITEM_COLS];
  load_patch(old, a, m, p, mask);
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) load_row_factors(&row[r], u, whole || p.top + r * p.spacing < rows ? p.top + r * p.spacing : p.top);
  UNROLL for (int c = 0; c < ITEM_COLS; c++) load_column_factors(&column[c], u, whole || p.left + c < cols ? p.left + c : p.left);
  Cursor at = first_column(m, p);
  UNROLL for (int c = 0; c < ITEM_COLS; c++, next_column(m, &at))
    UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
      const scalar value = updated(old[r][c], &row[r], &column[c]);
      const bool isReal = u.hermitian && p.top + r * p.spacing - (p.left + c) == m.diagonal;
      if (has_element(mask, r, c)) store(a + at.index, r * (p.spacing * m.rowStride), isReal ? real_part(value) : value);
    }
}

INLINE void update_block(Update u, global stored *a, Layout m, Range rows, Range cols, uint height) {
  const uint lanes = height / ITEM_ROWS;
  const Patch patch = {rows.first + item_index() % lanes, cols.first + item_index() / lanes * ITEM_COLS, lanes};
  const uint mask = stored_mask(m, patch, rows.end, cols.end);
  if (mask == WHOLE_PATCH) update_patch(u, a, m, patch, rows.end, cols.end, WHOLE_PATCH);
  else if (mask) update_patch(u, a, m, patch, rows.end, cols.end, mask);
}
#endif

KERNEL rank(long rows, long cols, uint height, uint width, int conjugateX, int conjugateY, scalar alpha,
            global const stored *x, VectorLayout xLayout, global const stored *y, VectorLayout yLayout,
            global stored *a, Layout aLayout) {
  const long down = (rows + height - 1) / height, top = group_index() % down * height, left = group_index() / down * width;
  const Update u = {x + xLayout.offset, y + yLayout.offset, xLayout.inc, yLayout.inc,
                    conjugateX, conjugateY, aLayout.flags & HERMITIAN, alpha};
  update_block(u, a, aLayout, (Range){top, min(rows, top + height)}, (Range){left, min(cols, left + width)}, height);
}
