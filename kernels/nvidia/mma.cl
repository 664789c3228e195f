// NVIDIA's mma instruction, which multiplies 16 x STEP by STEP x 8, and the fragments that a warp
// feeds it from slabs in local memory. A warp takes WARP_M x WARP_N of the tile.

#include "level3/product.cl"

#define DOWN (WARP_M / 16)
#define ACROSS (WARP_N / 8)

#if BITS == 16
typedef ushort cell;
#define STEP 16
#define PADDING(access) 8
#else
typedef scalar cell;
#define STEP 4
#define PADDING(access) (COMPLEX && access == MN_MAJOR ? 2 : 4)
#endif

// A slab keeps its operand's orientation: rows of FAST contiguous cells, padded against bank conflicts.
#define FAST(lines, access) (access == K_MAJOR ? TILE_K : lines)
#define PITCH(lines, access) (FAST(lines, access) + PADDING(access))
#define SLAB(lines, access) (PITCH(lines, access) * (access == K_MAJOR ? lines : TILE_K))
#define AT(lines, access, line, k) (access == K_MAJOR ? (line) * PITCH(lines, access) + (k) : (k) * PITCH(lines, access) + (line))

typedef real Sums[DOWN][PARTS][4]; // that an item holds of 8 columns
#define EACH_FRAGMENT UNROLL for (int i = 0; i < DOWN; i++) UNROLL for (int j = 0; j < ACROSS; j++)

#if BITS == 16
typedef struct { uint4 a[DOWN], b[ACROSS / 2]; } Fragments;

// One read takes four blocks of 8 x 8, and each item points it to a row of one.
INLINE int first_cell(const int lines, const int access, const bool isB) {
  const int row = item_index() % 8, low = item_index() & 8, high = item_index() / 2 & 8;
  return AT(lines, access, (isB ? high : low) + (access == K_MAJOR ? row : 0), (isB ? low : high) + (access == K_MAJOR ? 0 : row));
}

INLINE uint4 read_blocks(local const cell *p, const int access) {
  uint r[4];
#define LDMATRIX(how) asm volatile("ldmatrix.sync.aligned.m8n8.x4" how ".shared.b16 {%0,%1,%2,%3}, [%4];" \
                                   : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"((uint)(ulong)p))
  if (access == K_MAJOR) LDMATRIX("");
  else LDMATRIX(".trans");
  return (uint4)(r[0], r[1], r[2], r[3]);
}

INLINE void read_fragments(Fragments *f, local const cell *a, local const cell *b, const int step) {
  UNROLL for (int j = 0; j < ACROSS / 2; j++) f->b[j] = read_blocks(b + AT(TILE_N, B_ACCESS, 16 * j, STEP * step), B_ACCESS);
  UNROLL for (int i = 0; i < DOWN; i++) f->a[i] = read_blocks(a + AT(TILE_M, A_ACCESS, 16 * i, STEP * step), A_ACCESS);
}

INLINE void mma(float *sum, uint4 a, uint2 b) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3]) : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
}

INLINE void multiply(Sums *sum, const Fragments *f) { EACH_FRAGMENT mma(sum[j][i][0], f->a[i], j % 2 ? f->b[j / 2].hi : f->b[j / 2].lo); }

#else
// An item holds two rows of each fragment of A, and one column of each of B.
typedef struct { scalar a[DOWN][2], b[ACROSS]; } Fragments;

INLINE int first_cell(const int lines, const int access, const bool isB) { return AT(lines, access, item_index() % 32 / 4, item_index() % 4); }

INLINE void read_fragments(Fragments *f, local const cell *a, local const cell *b, const int step) {
  UNROLL for (int j = 0; j < ACROSS; j++) f->b[j] = b[AT(TILE_N, B_ACCESS, 8 * j, STEP * step)];
  UNROLL for (int i = 0; i < 2 * DOWN; i++) {
    local const scalar *p = a + AT(TILE_M, A_ACCESS, 8 * i, STEP * step);
#if COMPLEX // read apart, the parts land in the pairs of registers that the instruction needs
    f->a[i / 2][i % 2] = (scalar)(((volatile local const real *)p)[0], ((volatile local const real *)p)[1]);
#else
    f->a[i / 2][i % 2] = *p;
#endif
  }
}

INLINE void mma(double *sum, double upper, double lower, double b) {
  asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
               : "+d"(sum[0]), "+d"(sum[1]), "+d"(sum[2]), "+d"(sum[3]) : "d"(upper), "d"(lower), "d"(b));
}

// conj(a) b is conj(a conj(b)), so only B is ever conjugated here; the rest is left to the store.
INLINE void multiply(Sums *sum, const Fragments *f) {
#if COMPLEX
  const double sign = CONJUGATE_B ? -1 : 1;
  EACH_FRAGMENT mma(sum[j][i][0], f->a[i][0].x, f->a[i][1].x, f->b[j].x), mma(sum[j][i][1], f->a[i][0].x, f->a[i][1].x, sign * f->b[j].y);
  EACH_FRAGMENT mma(sum[j][i][1], f->a[i][0].y, f->a[i][1].y, f->b[j].x), mma(sum[j][i][0], f->a[i][0].y, f->a[i][1].y, -sign * f->b[j].y);
#else
  EACH_FRAGMENT mma(sum[j][i][0], f->a[i][0], f->a[i][1], f->b[j]);
#endif
}
#endif
