// Where an operand's elements lie. The same structs are in core/view.go.

typedef struct {
  long off, inc; // element i is at off + i * inc
  long stride;   // between the members of a batch
} Vector;

enum {
  CONJUGATE = 1,     // every element is conjugated
  UNIT_DIAGONAL = 2, // the diagonal is ones, and is not read
  HERMITIAN = 4,     // the diagonal is real, and a mirrored element is conjugated
  MIRRORED = 8,      // an element outside the band is its mirror image; otherwise it is zero
};

typedef struct {
  long off, rs, cs;        // element (i, j) is at off + i * rs + j * cs
  long rowCurve, colCurve; // ... + rowCurve * i(i+1)/2 + colCurve * j(j+1)/2, for packed triangles
  long below, above;       // it is stored if -above <= i - j <= below
  long diagonal;           // and it is on the diagonal of the whole matrix if i - j equals this
  long stride, flags;
} Matrix;

INLINE long row_offset(Matrix m, long i) { return i * m.rs + (m.rowCurve ? m.rowCurve * (i * (i + 1) >> 1) : 0); }
INLINE long column_offset(Matrix m, long j) { return m.off + j * m.cs + (m.colCurve ? m.colCurve * (j * (j + 1) >> 1) : 0); }
INLINE long offset(Matrix m, long i, long j) { return column_offset(m, j) + row_offset(m, i); }
INLINE bool in_band(Matrix m, long i, long j) { return i - j <= m.below && j - i <= m.above; }
INLINE bool has_special_diagonal(Matrix m) { return m.flags & (UNIT_DIAGONAL | HERMITIAN); }

// The value of element (i, j), whatever the matrix's structure.
INLINE scalar element(global const stored *a, Matrix m, long i, long j) {
  const bool outside = !in_band(m, i, j), diagonal = i - j == m.diagonal;
  if (outside && !(m.flags & MIRRORED)) return ZERO;
  if (diagonal && m.flags & UNIT_DIAGONAL) return ONE;
  const scalar v = load(a, offset(m, outside ? j + m.diagonal : i, outside ? i - m.diagonal : j));
  if (diagonal && m.flags & HERMITIAN) return real_part(v);
  return conjugate_if((bool)(m.flags & CONJUGATE) != (outside && m.flags & HERMITIAN), v);
}

// A range of indices, from first up to but not including end.
typedef struct { long first, end; } Range;

INLINE Range overlap(Range a, long first, long end) { return (Range){max(a.first, first), min(a.end, end)}; }
INLINE bool within(Range r, long i) { return i >= r.first && i < r.end; }

// The stored part of row i, or of column j, that lies in a range.
INLINE Range stored_columns(Matrix m, long i, Range r) { return overlap(r, i - m.below, i + m.above + 1); }
INLINE Range stored_rows(Matrix m, long j, Range r) { return overlap(r, j - m.above, j + m.below + 1); }

// A special diagonal is always at one end of a line. This leaves it out, to be taken on its own.
INLINE Range without(Range r, long i) { return (Range){r.first + (r.first == i), r.end - (r.end == i + 1)}; }
