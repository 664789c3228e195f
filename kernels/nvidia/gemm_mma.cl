// The double- and half-precision product on NVIDIA's matrix units (sm_90), straight from the operands.
// A group takes a tile of TILE_M x TILE_N; slabs of TILE_K arrive in local memory by asynchronous
// copies, STAGES - 1 ahead. ALIGNED says that A and B allow 16-byte copies, which halves need, and
// CONJUGATE_B that just one of them is conjugated.

#include "nvidia/mma.cl"

#define STEPS (TILE_K / STEP)
#define RUN (ALIGNED ? 16 / (int)sizeof(cell) : 1) // elements in one copy
#if ALIGNED || COMPLEX
#define CP_ASYNC "cp.async.cg.shared.global [%0], [%1], 16"
#else
#define CP_ASYNC "cp.async.ca.shared.global [%0], [%1], 8"
#endif
#define STAGE (SLAB(TILE_M, A_ACCESS) + SLAB(TILE_N, B_ACCESS))
#define COPIES(lines) (lines * TILE_K / (RUN * GROUP))

typedef struct {
  global const stored *p; // at the item's first element of the next slab
  long ld;
  uint to, fast, slow;    // that element's address in stage 0, and its place in the slab
  int lines;              // that exist
} Reader;

INLINE Reader reader_of(global const stored *p, Layout m, long part, long first, int count, local cell *slab, const int lines, const int access) {
  const uint each = FAST(lines, access) / RUN, fast = item_index() % each * RUN, slow = item_index() / each;
  const long ld = access == K_MAJOR ? m.rowStride : m.colStride;
  p += m.offset + part * m.batchStride + first * m.rowStride + slow * ld + fast;
  return (Reader){p, ld, (uint)(ulong)(slab + slow * PITCH(lines, access) + fast), fast, slow, count};
}

// Starts the share of a slab's copies that falls to one step. What does not exist is filled with zeros.
INLINE void copy(Reader *r, uint stage, int depth, const int step, const int lines, const int access) {
  const int each = FAST(lines, access) / RUN;
  const int fastLeft = (access == K_MAJOR ? depth : r->lines) - r->fast, slowLeft = (access == K_MAJOR ? r->lines : depth) - r->slow;
  UNROLL for (int i = 0; i < COPIES(lines); i++) {
    if (i * (STEPS - 1) / COPIES(lines) != step) continue;
    const int fast = i * GROUP % each * RUN, slow = i * GROUP / each;
    const uint to = r->to + (stage * STAGE + slow * PITCH(lines, access) + fast) * (uint)sizeof(cell);
    asm volatile("{.reg .pred absent; setp.eq.u32 absent, %2, 0; " CP_ASYNC ", absent;}"
                 ::"r"(to), "l"(r->p + slow * r->ld + fast), "r"((uint)(slow < slowLeft && fast < fastLeft)));
  }
  if (step == STEPS - 2) r->p += access == K_MAJOR ? TILE_K : TILE_K * r->ld;
}

#define COPY(stage, depth, step) {                         \
  copy(&readerA, stage, depth, step, TILE_M, A_ACCESS);      \
  copy(&readerB, stage, depth, step, TILE_N, B_ACCESS);      \
  if (step == STEPS - 2) asm volatile("cp.async.commit_group;"); }

INLINE void await_slab(void) {
  asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
  barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void store_columns(Epilogue o, Tile tile, const bool whole, bool conjugate, int top, int left, Sums sum) {
  int row[4 * DOWN], col[4 * DOWN];
  scalar value[4 * DOWN];
  UNROLL for (int e = 0; e < 4 * DOWN; e++) {
    row[e] = top + item_index() % 32 / 4 + e / 2 * 8, col[e] = left + item_index() % 4 * 2 + e % 2;
#if COMPLEX
    value[e] = conjugate_if(conjugate, (scalar)(sum[e / 4][0][e % 4], sum[e / 4][1][e % 4]));
#else
    value[e] = sum[e / 4][0][e % 4];
#endif
  }
  store_results(o, tile, whole, 4 * DOWN, row, col, value);
}

KERNEL gemm_mma(GemmProblem problem, global const ulong *flag, scalar alpha, scalar beta, global stored *c, Layout cLayout,
                global const stored *a, Layout aLayout, global const stored *b, Layout bLayout) {
  local cell slabs[STAGES * STAGE] __attribute__((aligned(128))); // copies to a misaligned address fetch each sector twice
  const Tile tile = tile_of(problem, cLayout, TILE_M, TILE_N);
  if (is_skipped(tile, problem, flag)) return;
  cLayout.rowStride = 1;
  const uint warp = item_index() / 32;
  const uint top = warp % (TILE_M / WARP_M) * WARP_M, left = warp / (TILE_M / WARP_M) * WARP_N;
  local const cell *mineA = slabs + AT(TILE_M, A_ACCESS, top, 0) + first_cell(TILE_M, A_ACCESS, false);
  local const cell *mineB = slabs + SLAB(TILE_M, A_ACCESS) + AT(TILE_N, B_ACCESS, left, 0) + first_cell(TILE_N, B_ACCESS, true);

  Reader readerA = reader_of(a, aLayout, tile.part, tile.top, tile.rows, slabs, TILE_M, A_ACCESS);
  Reader readerB = reader_of(b, bLayout, tile.part, tile.left, tile.cols, slabs + SLAB(TILE_M, A_ACCESS), TILE_N, B_ACCESS);
  int uncopied = tile.k;
  LOOP for (int stage = 0; stage < STAGES - 1; stage++, uncopied -= TILE_K)
    UNROLL for (int step = 0; step < STEPS - 1; step++) COPY(stage, uncopied, step);

  Sums sum[ACROSS] = {0};
  Fragments fragments[2];
  await_slab();
  read_fragments(&fragments[0], mineA, mineB, 0);

  // Fragments are read one step ahead, across the barrier, and the copies are spread among the steps.
  for (uint now = 0, spare = STAGES - 1; uncopied > -(STAGES - 1) * TILE_K; uncopied -= TILE_K) {
    UNROLL for (int step = 0; step < STEPS; step++) {
      if (step == STEPS - 1) {
        await_slab();
        spare = now, now = now == STAGES - 1 ? 0 : now + 1;
      }
      read_fragments(&fragments[(step + 1) % 2], mineA + now * STAGE, mineB + now * STAGE, (step + 1) % STEPS);
      if (step < STEPS - 1) COPY(spare, uncopied, step);
      multiply(sum, &fragments[step % 2]);
    }
  }

  const Epilogue out = epilogue_of(problem, tile, alpha, beta, c, cLayout);
  const bool conjugate = aLayout.flags & CONJUGATED;
  if (is_whole(tile, TILE_M, TILE_N)) {
    UNROLL for (int j = 0; j < ACROSS; j++) store_columns(out, tile, true, conjugate, top, left + 8 * j, sum[j]);
    return;
  }
  LOOP for (int j = 0; j < ACROSS; j++) {
    store_columns(out, tile, false, conjugate, top, left + 8 * j, sum[0]);
    UNROLL for (int e = DOWN * PARTS * 4; e < ACROSS * DOWN * PARTS * 4; e++) ((real *)sum)[e - DOWN * PARTS * 4] = ((real *)sum)[e];
  }
}
