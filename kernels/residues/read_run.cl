// How the product by residues reads A and B. It erases layout, structure, conjugation and ragged edges.

#include "residues/layout.cl"

// Reads CHUNK elements of a line, `step` apart. Those beyond the operand are zeros.
INLINE void read_run(scalar run[CHUNK], global const stored *a, Layout m, bool general, long rows, long k,
                     long line, long first, const int step) {
  if (!general && line < rows && first + (CHUNK - 1) * step < k) {
    global const stored *start = a + m.offset + line * m.rowStride + first * m.colStride;
    UNROLL for (int e = 0; e < CHUNK; e++) run[e] = conjugate_if(m.flags & CONJUGATED, load(start, e * step * m.colStride));
    return;
  }
  UNROLL for (int e = 0; e < CHUNK; e++) run[e] = ZERO;
  LOOP for (long at = first; at < first + CHUNK * step; at += step) {
    shift(run, CHUNK, 1);
    run[CHUNK - 1] = line < rows && at < k ? element(a, m, line, at) : ZERO;
  }
}

#if COMPLEX
INLINE double part_of(scalar a, const int part) { return part ? a.y : a.x; }
#else
INLINE double part_of(scalar a, const int part) { return a; }
#endif
