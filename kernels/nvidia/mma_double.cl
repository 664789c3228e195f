// The instruction mma on doubles, which adds 16 x 4 times 4 x 8 to its sums, and the fragments that a warp
// feeds it. Item 4g + t holds column t of rows g and g + 8 of A, and of row g of B. Floats are widened on
// their way in: this unit is as fast as plain float FMA, and needs far fewer reads.

#include "nvidia/mma_stage.cl"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define STEP 4
typedef double Sum;
typedef struct { scalar a[2 * DOWN], b[ACROSS]; } Fragments;

// What a warp needs to read its fragments.
typedef struct {
  int rowA, rowB; // the item's first
  bool conjugateB;
} Reader;

INLINE Reader reader_of(const Operand *a, const Operand *b, int top, int left, bool conjugateB) {
  return (Reader){top + item_index() % 32 / 4, left + item_index() % 32 / 4, conjugateB};
}

// Reads the item's elements in some blocks of 8 x 4, one below another, of a stage that begins at column k.
INLINE void read_blocks(scalar *to, const int blocks, const Operand *o, int row, uint stage, int k, int step, const bool apart) {
  const int column = item_index() % 4;
  local const cell *p = local_after(o->stage + place_of(o, row, column) + stage * STAGE, place_of(o, 0, STEP * step));
  UNROLL for (int i = 0; i < blocks; i++) {
    if (i > 0) p = local_after(p, place_of(o, 8, 0));
#if COMPLEX
    // Read apart, the parts of doubles land in the pairs of registers that the instruction needs.
    to[i] = apart && BITS == 64 ? (scalar)(((volatile local const real *)p)[0], ((volatile local const real *)p)[1]) : *p;
    const int below = row + 8 * i - (k + STEP * step + column) - o->diagonal;
    if (o->mirrored && o->hermitian) to[i] = below == 0 ? real_part(to[i]) : conjugate_if(below > 0 != o->lower, to[i]);
#else
    to[i] = *p;
#endif
  }
}

INLINE void read_fragments(Fragments *f, Reader r, const Operand *a, const Operand *b, uint stage, int k, int step) {
  read_blocks(f->b, ACROSS, b, r.rowB, stage, k, step, false);
  read_blocks(f->a, 2 * DOWN, a, r.rowA, stage, k, step, true);
}

INLINE void mma(Sum *sum, double upper, double lower, double b) {
#if CAPABILITY < 90 // There the instruction takes 8 rows.
  UNROLL for (int e = 0; e < 4; e += 2)
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
                 : "+d"(sum[e]), "+d"(sum[e + 1]) : "d"(e ? lower : upper), "d"(b));
#else
  asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
               : "+d"(sum[0]), "+d"(sum[1]), "+d"(sum[2]), "+d"(sum[3]) : "d"(upper), "d"(lower), "d"(b));
#endif
}

#if COMPLEX
// Changing a sign as an integer keeps the work away from the units that multiply.
INLINE double negated_if(bool wanted, double v) { return as_double(as_ulong(v) ^ (ulong)wanted << 63); }

// conj(a) b is conj(a conj(b)), so only B is ever conjugated here; the rest is left to the store.
INLINE void multiply(Sum sum[ACROSS][DOWN][PARTS][4], const Fragments *f, Reader r) {
  UNROLL for (int i = 0; i < DOWN; i++)
    UNROLL for (int j = 0; j < ACROSS; j++) {
      mma(sum[j][i][0], f->a[2 * i].x, f->a[2 * i + 1].x, f->b[j].x);
      mma(sum[j][i][1], f->a[2 * i].x, f->a[2 * i + 1].x, negated_if(r.conjugateB, f->b[j].y));
    }
  UNROLL for (int i = 0; i < DOWN; i++)
    UNROLL for (int j = 0; j < ACROSS; j++) {
      mma(sum[j][i][1], f->a[2 * i].y, f->a[2 * i + 1].y, f->b[j].x);
      mma(sum[j][i][0], f->a[2 * i].y, f->a[2 * i + 1].y, -negated_if(r.conjugateB, f->b[j].y));
    }
}
#else
INLINE void multiply(Sum sum[ACROSS][DOWN][PARTS][4], const Fragments *f, Reader r) {
  UNROLL for (int i = 0; i < DOWN; i++)
    UNROLL for (int j = 0; j < ACROSS; j++) mma(sum[j][i][0], f->a[2 * i], f->a[2 * i + 1], f->b[j]);
}
#endif

// Ends a turn of a loop. NVIDIA's assembler (seen in version 13.0) sometimes lets the next turn's mma read
// its sums before the last turn's has written them. That matters when there are so few blocks that one can
// still be in the pipeline. The assembler does wait before any other use, such as this store that nobody reads.
INLINE void await_sums(Sum sum[ACROSS][DOWN][PARTS][4], volatile local uint *sink) {
  if (ACROSS * DOWN * PARTS >= 8) return;
  uint bits = 0;
  UNROLL for (int e = 0; e < ACROSS * DOWN * PARTS; e++) bits ^= as_uint2(sum[e / PARTS / DOWN][e / PARTS % DOWN][e % PARTS][3]).y;
#if CAPABILITY < 90 // The upper rows have an instruction of their own.
  UNROLL for (int e = 0; e < ACROSS * DOWN * PARTS; e++) bits ^= as_uint2(sum[e / PARTS / DOWN][e / PARTS % DOWN][e % PARTS][1]).y;
#endif
  *sink = bits;
}
