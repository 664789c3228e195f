// The instruction mma on halves, which adds 16 x 16 times 16 x 8 to float sums, and the fragments that a
// warp feeds it. A fragment is 16 x 16, as four blocks of 8 x 8, which are counted down A and across B.
// Of each block, item 4g + t holds columns 2t and 2t + 1 of row g.

#include "nvidia/mma_stage.cl"

#define STEP 16
typedef float Sum;
typedef struct { uint4 a[DOWN], b[ACROSS / 2]; } Fragments;

// Where an item reads in the first stage, for a warp that begins at `row`.
typedef struct { local const cell *even, *odd; } Cursor;

INLINE int block_start(const Operand *o, int block, const bool isB) {
  return isB ? place_of(o, block / 2 * 8, block % 2 * 8) : place_of(o, block % 2 * 8, block / 2 * 8);
}

// Of a shifted operand, each item reads its own halves, one at a time. Of another, one instruction reads the
// four blocks, and each item points it to a line of one.
INLINE Cursor cursor_of(const Operand *o, int row, const bool isB) {
  const int lane = item_index() % 32, g = lane / 4, k = lane % 4 * 2;
  if (!o->shifted) return (Cursor){o->stage + place_of(o, row, 0) + block_start(o, lane / 8, isB) + lane % 8 * pitch_of(o)};
  return (Cursor){o->stage + place_of(o, row + g, k) + shift_of(o, o->kMajor ? g : k),
                  o->stage + place_of(o, row + g, k + 1) + shift_of(o, o->kMajor ? g : k + 1)};
}

INLINE uint4 read_fragment(const Operand *o, Cursor c, int offset, const bool isB) {
  const uint address = (ulong)(c.even + offset);
  uint r[4];
  if (o->shifted) {
    UNROLL for (int block = 0; block < 4; block++) {
      const int at = offset + block_start(o, block, isB);
      r[block] = c.even[at] | (uint)c.odd[at] << 16;
    }
  } else if (o->kMajor) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"(address));
  } else {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"(address));
  }
  return (uint4)(r[0], r[1], r[2], r[3]);
}

// What a warp needs to read its fragments.
typedef struct { Cursor a, b; } Reader;

INLINE Reader reader_of(const Operand *a, const Operand *b, int top, int left, bool conjugateB) {
  return (Reader){cursor_of(a, top, false), cursor_of(b, left, true)};
}

INLINE void read_fragments(Fragments *f, Reader r, const Operand *a, const Operand *b, uint stage, int k, int step) {
  UNROLL for (int j = 0; j < ACROSS / 2; j++) f->b[j] = read_fragment(b, r.b, stage * STAGE + place_of(b, 16 * j, STEP * step), true);
  UNROLL for (int i = 0; i < DOWN; i++) f->a[i] = read_fragment(a, r.a, stage * STAGE + place_of(a, 16 * i, STEP * step), false);
}

INLINE void mma(Sum *sum, uint4 a, uint2 b) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3]) : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
}

INLINE void multiply(Sum sum[ACROSS][DOWN][PARTS][4], const Fragments *f, Reader r) {
  UNROLL for (int i = 0; i < DOWN; i++)
    UNROLL for (int j = 0; j < ACROSS; j++) mma(sum[j][i][0], f->a[i], j % 2 ? f->b[j / 2].hi : f->b[j / 2].lo);
}

// This instruction takes a fixed time, so there is nothing to wait for.
INLINE void await_sums(Sum sum[ACROSS][DOWN][PARTS][4], volatile local uint *sink) {}
