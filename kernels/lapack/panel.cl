// What the kernels of the factorizations share. Their matrices are plain: two strides place every element.

#include "common/view.cl"

// The GPU shape unrolls its loops to keep arrays in registers. PoCL, which runs that shape only for the
// tests, keeps them in memory all the same, and would take several times as long to compile.
#if POCL && !CPU
#undef UNROLL
#define UNROLL LOOP
#endif

INLINE long place(Layout m, long i, long j) { return i * m.rowStride + j * m.colStride; }
INLINE long matrix_start(Layout m, long member) { return m.offset + member * m.batchStride; }
INLINE long vector_start(VectorLayout v, long member) { return v.offset + member * v.batchStride; }

// Says whether neighbouring work-items should take neighbouring columns, rather than rows.
INLINE bool lies_by_rows(Layout m) { return abs(m.colStride) < abs(m.rowStride); }

// Keeps in `info` the first column, counted from 1, at which a factorization has failed. The call's
// first column sets it whatever it held.
INLINE void report(global int *info, int column, bool failed) {
  if (column == 0 || (failed && *info == 0)) *info = failed ? column + 1 : 0;
}

// Reports on n columns at once, given the first of them that failed, or n.
INLINE void report_panel(global int *info, int before, int n, int failed) {
  report(info, before, false);
  if (failed < n) report(info, before + failed, true);
}

INLINE scalar from_real(real a) { return real_part((scalar)a); }

// Cholesky puts this on the diagonal of a block, from a pivot that is not positive on. The solve below the
// block then gives zeros, where it might have divided by zero or overflowed, which a host may trap.
#define UNFACTORED from_real(INFINITY)

// Numbers are brought near 1 by powers of two, which round nothing.
#define BIAS ((int)(bits_of(1) / DOUBLING))

// The exponent of a size, within the range where both 2^e and 2^-e are normal. Zero has the lowest.
INLINE int magnitude(real size) { return clamp((int)(bits_of(size) / DOUBLING) - BIAS, 1 - BIAS, BIAS - 1); }

// 2^e, or zero if that is below the normal numbers.
INLINE real power(int e) { return JOIN(as_, REAL)((real_bits)max(e + BIAS, 0) * DOUBLING); }

#if COMPLEX
INLINE real squared_size(scalar a) { return a.x * a.x + a.y * a.y; }
INLINE scalar moderate_inverse(scalar a) { return conjugate_if(true, a) / squared_size(a); }
#else
INLINE real squared_size(scalar a) { return a * a; }
INLINE scalar moderate_inverse(scalar a) { return 1 / a; }
#endif
