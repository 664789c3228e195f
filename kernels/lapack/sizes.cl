// While gels runs, its `info` holds marks that say how large the elements of A are, and above them those
// of B. So it needs no workspace.

#include "lapack/panel.cl"

enum { NOT_ZERO = 1, NOT_TINY = 2, ENORMOUS = 4 };
#define MARKS 3

#define DIGITS (BITS == 64 ? DBL_MANT_DIG : FLT_MANT_DIG)

// A size is tiny or enormous if it is within a factor of 2^DIGITS of the ends of the normal range.
INLINE int marks_of(real size) {
  const int e = magnitude(size);
  return (bits_of(size) ? NOT_ZERO : 0) | (e > DIGITS - BIAS ? NOT_TINY : 0) | (e > BIAS - DIGITS ? ENORMOUS : 0);
}

// The power of two that leaves a matrix with those marks neither tiny nor enormous.
INLINE int scaling_of(int marks) { return marks & ENORMOUS ? -2 * DIGITS : marks & NOT_TINY ? 0 : 2 * DIGITS; }
