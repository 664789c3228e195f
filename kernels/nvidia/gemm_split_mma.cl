// The single-precision product by the instruction mma, from the bf16 terms that pack_split has packed.
// A group takes a tile of TILE_M x TILE_N reals. WARP_N is 32.

#include "nvidia/split_store.cl"

#define TERMS 3
#define CHUNKS (TILE_K / 8)
typedef float Sum;

#include "nvidia/mma_packed.cl"

INLINE int packed_place(const int lines, int term, int chunk, int line) { return (term * CHUNKS + chunk) * lines + line; }

// Adds one term of A times one of B to a row of blocks.
INLINE void add_terms(Sum sum[ACROSS][4], uint4 a, const uint2 b[ACROSS]) {
  UNROLL for (int j = 0; j < ACROSS; j++)
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                 : "+f"(sum[j][0]), "+f"(sum[j][1]), "+f"(sum[j][2]), "+f"(sum[j][3])
                 : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b[j].x), "r"(b[j].y));
}

// The matrix unit truncates its sums. So each step starts from zero, takes the small products first,
// and joins the total by a rounded addition. The three smallest products are left out.
INLINE void multiply_step(Sum sum[DOWN][ACROSS][4], local const uint4 *a, local const uint4 *b) {
  uint2 ofB[TERMS][ACROSS];
  UNROLL for (int term = 0; term < TERMS; term++) read_fragments_of_b(ofB[term], b, term);
  UNROLL for (int i = 0; i < DOWN; i++) {
    uint4 ofA[TERMS];
    UNROLL for (int term = 0; term < TERMS; term++) ofA[term] = fragment_of_a(a, term, i);
    Sum fresh[ACROSS][4] = {0};
    add_terms(fresh, ofA[2], ofB[0]);
    add_terms(fresh, ofA[0], ofB[2]);
    add_terms(fresh, ofA[1], ofB[1]);
    add_terms(fresh, ofA[1], ofB[0]);
    add_terms(fresh, ofA[0], ofB[1]);
    add_terms(fresh, ofA[0], ofB[0]);
    UNROLL for (int e = 0; e < 4 * ACROSS; e++) sum[i][e / 4][e % 4] += fresh[e / 4][e % 4];
  }
}

// The strip of so many lines that begins at line `first` of a packed operand.
INLINE Strip strip_of(global const char *packed, long first, const int lines, uint stages) {
  const long pitch = TERMS * CHUNKS * lines;
  return (Strip){(global const uint4 *)packed + first / lines * stages * pitch, pitch};
}

KERNEL gemm_split_mma(GemmProblem problem, global const ulong *flag, scalar alpha, scalar beta, global stored *c, Layout cLayout,
                      global const char *workspace, long startA, long strideA, long startB, long strideB) {
  local uint4 ring[RING_CHUNKS] __attribute__((aligned(128)));
  const Tile tile = tile_of(problem, cLayout, TILE_M / PARTS, TILE_N);
  if (is_skipped(tile, problem, flag)) return;
  const uint stages = (problem.k * PARTS + TILE_K - 1) / TILE_K;
  const Strip a = strip_of(workspace + startA + tile.part * strideA, tile.top * PARTS, TILE_M, stages);
  const Strip b = strip_of(workspace + startB + tile.part * strideB, tile.left, TILE_N, stages);
  Sum sum[DOWN][ACROSS][4] = {0};
  multiply_strips(sum, ring, a, b, stages);

  cLayout.rowStride = 1;
  const Epilogue epilogue = epilogue_of(problem, tile, alpha, beta, c, cLayout);
  float rest[DOWN * 16];
  UNROLL for (int e = 0; e < DOWN * 16; e++) rest[e] = sum[e / 16][e / 4 % 4][e % 4];
  LOOP for (int band = warp_top() / 16; band < warp_top() / 16 + DOWN; band++) {
    if (is_whole(tile, TILE_M / PARTS, TILE_N)) store_columns(epilogue, tile, true, band, warp_left(), rest);
    else store_columns(epilogue, tile, false, band, warp_left(), rest);
    UNROLL for (int e = 16; e < DOWN * 16; e++) rest[e - 16] = rest[e];
  }
}
