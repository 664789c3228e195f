// A += alpha * x * y^T on the stored part of A, whose columns are contiguous; x and y may each be
// conjugated. With TWO, the mirror image of that product is added too, as syr2 and her2 ask.
// A group takes a patch of `height` rows by `width` columns.

#define ROWS 4 // of a GPU's work-item, `height / ROWS` apart
#define COLS 4

typedef struct { scalar x, y; } Pair;

KERNEL rank(long rows, long cols, uint height, uint width, int conjugateX, int conjugateY, scalar alpha,
            global const stored *x, Vector xv, global const stored *y, Vector yv, global stored *a, Matrix am) {
  const long down = (rows + height - 1) / height, top = group_index() % down * height, left = group_index() / down * width;
  const bool hermitian = am.flags & HERMITIAN;
  x += xv.off, y += yv.off;

  // Element (i, j) gains ROW(i).x * COLUMN(j).y + ROW(i).y * COLUMN(j).x.
#define ROW(i) ((Pair){conjugate_if(conjugateX, load(x, (i) * xv.inc)), TWO ? conjugate_if(conjugateX, load(y, (i) * yv.inc)) : ZERO})
#define COLUMN(j) ((Pair){TWO ? scale(conjugate_if(hermitian, alpha), conjugate_if(conjugateY, load(x, (j) * xv.inc))) : ZERO, \
                          scale(alpha, conjugate_if(conjugateY, load(y, (j) * yv.inc)))})
#define UPDATED(old, row, column) madd((row).x, (column).y, TWO ? madd((row).y, (column).x, old) : (old))

#if CPU
  for (long j = left; j < min(cols, left + width); j++) {
    const Range stretch = stored_rows(am, j, (Range){top, min(rows, top + height)});
    const Pair column = COLUMN(j);
    global stored *line = a + column_offset(am, j);
    long i = stretch.first;
    for (; xv.inc == 1 && (!TWO || yv.inc == 1) && i + SPAN <= stretch.end; i += SPAN) {
      wide v = load_wide(line + i);
      if (TWO) v = madd_wide(column.x, conjugate_wide_if(conjugateX, load_wide(y + i)), v);
      store_wide(line + i, madd_wide(column.y, conjugate_wide_if(conjugateX, load_wide(x + i)), v));
    }
    for (; i < stretch.end; i++) {
      const Pair row = ROW(i);
      line[i] = UPDATED(line[i], row, column);
    }
    if (hermitian && within(stretch, j)) line[j] = real_part(line[j]);
  }
#else
  if (top - (left + width - 1) > am.below || left - (top + height - 1) > am.above) return;
  const uint lanes = height / ROWS;
  const long i0 = top + item_index() % lanes, j0 = left + item_index() / lanes * COLS;
  Pair row[ROWS], column[COLS];
  scalar v[COLS][ROWS];
#define WANTED(i, j) ((i) < rows && (j) < cols && in_band(am, i, j))
  UNROLL for (int c = 0; c < COLS; c++)
    UNROLL for (int r = 0; r < ROWS; r++)
      v[c][r] = WANTED(i0 + r * lanes, j0 + c) ? a[column_offset(am, j0 + c) + i0 + r * lanes] : ZERO;
  UNROLL for (int r = 0; r < ROWS; r++) row[r] = ROW(min(i0 + r * lanes, rows - 1));
  UNROLL for (int c = 0; c < COLS; c++) column[c] = COLUMN(min(j0 + c, cols - 1));
  UNROLL for (int c = 0; c < COLS; c++)
    UNROLL for (int r = 0; r < ROWS; r++) {
      const long i = i0 + r * lanes, j = j0 + c;
      const scalar value = UPDATED(v[c][r], row[r], column[c]);
      if (WANTED(i, j)) a[column_offset(am, j) + i] = hermitian && i == j ? real_part(value) : value;
    }
#endif
}
