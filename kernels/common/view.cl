// Where an operand's elements lie. The package core/view has the same structs, and explains them.

#include "common/scalar.cl"

typedef struct {
  long offset, inc; // Element i is at offset + i * inc.
  long batchStride;
} VectorLayout;

enum {
  CONJUGATED = 1,    // Every element is conjugated.
  UNIT_DIAGONAL = 2, // The diagonal is ones, and is not read.
  HERMITIAN = 4,     // The diagonal is real, and a mirrored element is conjugated.
  MIRRORED = 8,      // An element outside the band is its mirror image, rather than zero.
};

typedef struct {
  long offset, rowStride, colStride; // Element (i, j) is at offset + i * rowStride + j * colStride,
  long rowCurve, colCurve;           // plus rowCurve * i(i+1)/2 + colCurve * j(j+1)/2 if it is packed.
  long below, above;                 // It is stored if -above <= i - j <= below,
  long diagonal;                     // and is on the whole matrix's diagonal if i - j equals this.
  long batchStride, flags;
} Layout;

INLINE long row_start(Layout m, long i) { return i * m.rowStride + (m.rowCurve ? m.rowCurve * (i * (i + 1) >> 1) : 0); }
INLINE long column_start(Layout m, long j) { return m.offset + j * m.colStride + (m.colCurve ? m.colCurve * (j * (j + 1) >> 1) : 0); }
INLINE long index_of(Layout m, long i, long j) { return column_start(m, j) + row_start(m, i); }
INLINE bool in_band(Layout m, long i, long j) { return i - j <= m.below && j - i <= m.above; }
INLINE bool has_special_diagonal(Layout m) { return m.flags & (UNIT_DIAGONAL | HERMITIAN); }

// The value of element (i, j), whatever the matrix's structure.
INLINE scalar element(global const stored *a, Layout m, long i, long j) {
  const bool outside = !in_band(m, i, j), diagonal = i - j == m.diagonal;
  if (outside && !(m.flags & MIRRORED)) return ZERO;
  if (diagonal && m.flags & UNIT_DIAGONAL) return ONE;
  const scalar v = load(a, index_of(m, outside ? j + m.diagonal : i, outside ? i - m.diagonal : j));
  if (diagonal && m.flags & HERMITIAN) return real_part(v);
  return conjugate_if((bool)(m.flags & CONJUGATED) != (outside && m.flags & HERMITIAN), v);
}

// A range of indices, from first up to but not including end.
typedef struct { long first, end; } Range;

INLINE Range overlap(Range a, long first, long end) { return (Range){max(a.first, first), min(a.end, end)}; }
INLINE bool within(Range r, long i) { return i >= r.first && i < r.end; }

// The stored part of row i, or of column j, that lies in a range.
INLINE Range stored_columns(Layout m, long i, Range r) { return overlap(r, i - m.below, i + m.above + 1); }
INLINE Range stored_rows(Layout m, long j, Range r) { return overlap(r, j - m.above, j + m.below + 1); }

// Leaves index i out of a range, if it is at either end. That is where a row or column of a triangle
// meets the diagonal, which is taken on its own if it is unit or Hermitian.
INLINE Range without(Range r, long i) { return (Range){r.first + (r.first == i), r.end - (r.end == i + 1)}; }
