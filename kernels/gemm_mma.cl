// The double-precision product on NVIDIA's matrix units (sm_90), through inline PTX. A group takes
// a tile of TILE_M x TILE_N and a warp ITEM_M x ITEM_N of it; slabs of TILE_K arrive in local memory
// by asynchronous copies, STAGES - 1 ahead. ALIGNED says that A and B allow 16-byte copies.
// CONJUGATED says that just one of them is. The instruction multiplies 16 x 4 by 4 x 8 reals.

#define DOWN (ITEM_M / 16)
#define ACROSS (ITEM_N / 8)
#define STEPS (TILE_K / 4)
#define RUN (ALIGNED && !COMPLEX ? 2 : 1) // elements in one copy
#if ALIGNED || COMPLEX
#define CP_ASYNC "cp.async.cg.shared.global [%0], [%1], 16"
#else
#define CP_ASYNC "cp.async.ca.shared.global [%0], [%1], 8"
#endif

// A slab keeps its operand's orientation: rows of FAST contiguous elements, padded against bank conflicts.
#define FAST(lines, mode) (mode == ALONG_LINES ? TILE_K : lines)
#define PITCH(lines, mode) (FAST(lines, mode) + (COMPLEX && mode == ACROSS_LINES ? 2 : 4))
#define SLAB(lines, mode) (PITCH(lines, mode) * (mode == ALONG_LINES ? lines : TILE_K))
#define AT(lines, mode, line, k) (mode == ALONG_LINES ? (line) * PITCH(lines, mode) + (k) : (k) * PITCH(lines, mode) + (line))
#define STAGE (SLAB(TILE_M, A_MODE) + SLAB(TILE_N, B_MODE))
#define COPIES(lines) (lines * TILE_K / (RUN * GROUP))

typedef struct {
  global const stored *p; // at the item's first element of the next slab
  long ld;
  uint to, fast, slow;    // that element's address in stage 0, and its place in the slab
  int lines;              // that exist
} Reader;

INLINE Reader reader_of(global const stored *p, Matrix m, long part, long first, int count, local scalar *slab, const int lines, const int mode) {
  const uint each = FAST(lines, mode) / RUN, fast = item_index() % each * RUN, slow = item_index() / each;
  const long ld = mode == ALONG_LINES ? m.rs : m.cs;
  p += m.off + part * m.stride + first * m.rs + slow * ld + fast;
  return (Reader){p, ld, (uint)(ulong)(slab + slow * PITCH(lines, mode) + fast), fast, slow, count};
}

// Starts the share of a slab's copies that falls to one step. What does not exist is filled with zeros.
INLINE void copy(Reader *r, uint stage, int depth, const int step, const int lines, const int mode) {
  const int each = FAST(lines, mode) / RUN;
  const int fastLeft = (mode == ALONG_LINES ? depth : r->lines) - r->fast, slowLeft = (mode == ALONG_LINES ? r->lines : depth) - r->slow;
  UNROLL for (int i = 0; i < COPIES(lines); i++) {
    if (i * (STEPS - 1) / COPIES(lines) != step) continue;
    const int fast = i * GROUP % each * RUN, slow = i * GROUP / each;
    const uint to = r->to + (stage * STAGE + slow * PITCH(lines, mode) + fast) * (uint)sizeof(scalar);
    asm volatile("{.reg .pred absent; setp.eq.u32 absent, %2, 0; " CP_ASYNC ", absent;}"
                 ::"r"(to), "l"(r->p + slow * r->ld + fast), "r"((uint)(slow < slowLeft && fast < fastLeft)));
  }
  if (step == STEPS - 2) r->p += mode == ALONG_LINES ? TILE_K : TILE_K * r->ld;
}

#define COPY(stage, depth, step) {                         \
  copy(&readerA, stage, depth, step, TILE_M, A_MODE);      \
  copy(&readerB, stage, depth, step, TILE_N, B_MODE);      \
  if (step == STEPS - 2) asm volatile("cp.async.commit_group;"); }

INLINE void await_slab(void) {
  asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
  barrier(CLK_LOCAL_MEM_FENCE);
}

// An item holds two rows of each fragment of A, and one column of each of B.
typedef struct { scalar a[DOWN][2], b[ACROSS]; } Fragments;

INLINE void read_fragments(Fragments *f, local const scalar *a, local const scalar *b, const int step) {
  UNROLL for (int j = 0; j < ACROSS; j++) f->b[j] = b[AT(TILE_N, B_MODE, 8 * j, 4 * step)];
  UNROLL for (int i = 0; i < 2 * DOWN; i++) {
    local const scalar *p = a + AT(TILE_M, A_MODE, 8 * i, 4 * step);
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

typedef double Sums[DOWN][PARTS][4]; // that an item holds of 8 columns

// conj(a) b is conj(a conj(b)), so only B is ever conjugated here; the rest is left to the store.
INLINE void multiply(Sums *sum, const Fragments *f) {
#define EACH_FRAGMENT UNROLL for (int i = 0; i < DOWN; i++) UNROLL for (int j = 0; j < ACROSS; j++)
#if COMPLEX
  const double sign = CONJUGATED ? -1 : 1;
  EACH_FRAGMENT mma(sum[j][i][0], f->a[i][0].x, f->a[i][1].x, f->b[j].x), mma(sum[j][i][1], f->a[i][0].x, f->a[i][1].x, sign * f->b[j].y);
  EACH_FRAGMENT mma(sum[j][i][1], f->a[i][0].y, f->a[i][1].y, f->b[j].x), mma(sum[j][i][0], f->a[i][0].y, f->a[i][1].y, -sign * f->b[j].y);
#else
  EACH_FRAGMENT mma(sum[j][i][0], f->a[i][0], f->a[i][1], f->b[j]);
#endif
}

INLINE void emit_columns(Output o, Tile tile, const bool whole, bool conjugate, int top, int left, Sums sum) {
  int row[4 * DOWN], col[4 * DOWN];
  scalar value[4 * DOWN];
  UNROLL for (int e = 0; e < 4 * DOWN; e++) {
    row[e] = top + e / 2 * 8, col[e] = left + e % 2;
#if COMPLEX
    value[e] = conjugate_if(conjugate, (scalar)(sum[e / 4][0][e % 4], sum[e / 4][1][e % 4]));
#else
    value[e] = sum[e / 4][0][e % 4];
#endif
  }
  emit(o, tile, whole, 4 * DOWN, row, col, value);
}

KERNEL gemm_mma(PRODUCT_PARAMETERS) {
  local scalar slabs[STAGES * STAGE] __attribute__((aligned(128))); // copies to a misaligned address fetch each sector twice
  const Tile tile = tile_of(problem, cm, TILE_M, TILE_N);
  if (is_empty(tile)) return;
  const uint warp = item_index() / 32, line = item_index() % 32 / 4, k = item_index() % 4;
  const uint top = warp % (TILE_M / ITEM_M) * ITEM_M, left = warp / (TILE_M / ITEM_M) * ITEM_N;
  local const scalar *mineA = slabs + AT(TILE_M, A_MODE, top + line, k);
  local const scalar *mineB = slabs + SLAB(TILE_M, A_MODE) + AT(TILE_N, B_MODE, left + line, k);

  Reader readerA = reader_of(a, am, tile.part, tile.top, tile.rows, slabs, TILE_M, A_MODE);
  Reader readerB = reader_of(b, bm, tile.part, tile.left, tile.cols, slabs + SLAB(TILE_M, A_MODE), TILE_N, B_MODE);
  int uncopied = tile.depth;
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

  const Output out = OUTPUT(tile);
  const bool conjugate = am.flags & CONJUGATE;
  if (is_whole(tile, TILE_M, TILE_N)) {
    UNROLL for (int j = 0; j < ACROSS; j++) emit_columns(out, tile, true, conjugate, top + line, left + 8 * j + 2 * k, sum[j]);
    return;
  }
  LOOP for (int j = 0; j < ACROSS; j++) {
    emit_columns(out, tile, false, conjugate, top + line, left + 8 * j + 2 * k, sum[0]);
    SHIFT((double *)sum, ACROSS * DOWN * PARTS * 4, DOWN * PARTS * 4);
  }
}
