// The product on a GPU, in portable OpenCL C. A group takes a tile of TILE_M x TILE_N, and an item
// keeps ITEM_M x ITEM_N sums. While it works on one slab of TILE_K in local memory it fetches the
// next. A_MODE and B_MODE say how the operands lie, and ALIGNED that all three allow vector access.

#define RUN (ALIGNED ? SPAN : 1) // elements in one fetch
#define STRETCH MIN(4 * SPAN, TILE_K)
#define FETCHES(lines) ((lines * TILE_K + RUN * GROUP - 1) / (RUN * GROUP))
#define PITCH(lines, mode) (lines / SPAN + (mode == ALONG_LINES)) // padded against bank conflicts
#define ITEMS_M (TILE_M / ITEM_M)
#define ITEMS_N (TILE_N / ITEM_N)
#define NEAR_M MIN(ITEMS_M, 8) // 32 neighbouring items form a patch of 8 x 4, so their reads are broadcasts
#define NEAR_N MIN(ITEMS_N, 32 / NEAR_M)

// Compilers put loads off to save registers, unless a barrier is in the way. With aligned floats
// that pays; the other cases are faster when the loads are held before the barrier.
#define FETCH_EARLY (SPAN < 4 || !ALIGNED)

// What has been fetched. Halves stay as they are until they are stashed, since converting them would
// wait for the load.
#if BITS == 16
typedef union { ushort4 all; ushort at[4]; } Fetched;
INLINE void fetch_one(Fetched *to, global const stored *p) {
  if (ALIGNED) to->all = *(global const ushort4 *)p;
  else to->at[0] = *(global const ushort *)p;
}
INLINE Lanes value_of(Fetched f) { return (Lanes){ALIGNED ? vloada_half4(0, (const half *)&f) : (wide)vload_half(0, (const half *)&f)}; }
#else
typedef Lanes Fetched;
INLINE void fetch_one(Fetched *to, global const stored *p) {
  if (ALIGNED) to->all = load_wide(p);
  else to->at[0] = load(p, 0);
}
INLINE Lanes value_of(Fetched f) { return f; }
#endif

typedef struct { uint line, k; } Place;

// Where fetch number v of a slab begins. Along lines, each line gives 64 bytes at a time.
// The places of v + w are the sums of those of v and of w, when w is a multiple of GROUP above v.
INLINE Place place_of(const int lines, const int mode, uint v) {
  if (mode != ALONG_LINES) return (Place){v % (lines / RUN) * RUN, v / (lines / RUN)};
  return (Place){v / (STRETCH / RUN) % lines, v % (STRETCH / RUN) * RUN + v / (STRETCH / RUN * lines) * STRETCH};
}

typedef struct {
  global const stored *p; // at the item's first element of the next slab
  Matrix m;
  long line, k;           // of that element, for a structured operand
  int linesLeft;
} Reader;

INLINE Reader reader_of(global const stored *p, Matrix m, long part, long first, int count, const int lines, const int mode) {
  const Place mine = place_of(lines, mode, item_index());
  const long line = first + mine.line;
  p += part * m.stride;
  if (mode != STRUCTURED) p += m.off + (mode == ALONG_LINES ? line * m.rs + mine.k : line + mine.k * m.cs);
  return (Reader){p, m, line, mine.k, count - (int)mine.line};
}

// Fetches a slab of the given depth. Lines that do not exist keep stale values, whose sums are not stored.
INLINE void fetch(Reader *r, Fetched *to, const int lines, const int mode, const bool full, int depth) {
  const Place mine = place_of(lines, mode, item_index());
  UNROLL for (int f = 0; f < FETCHES(lines); f++) {
    const Place d = place_of(lines, mode, f * GROUP);
    const bool exists = (int)d.line < r->linesLeft && (full && lines * TILE_K >= RUN * GROUP ? true : (int)(mine.k + d.k) < depth);
    global const stored *p = r->p + (mode == ALONG_LINES ? d.line * r->m.rs + d.k : d.line + d.k * r->m.cs);
    if (!full) to[f].all = 0;
    if (!exists) continue;
    if (mode == STRUCTURED) to[f].at[0] = element(r->p, r->m, r->line + d.line, r->k + d.k);
    else fetch_one(&to[f], p);
  }
  if (mode == STRUCTURED) r->k += depth;
  else r->p += mode == ALONG_LINES ? depth : depth * r->m.cs;
}

INLINE void stash(local Lanes *slab, const Fetched *from, long flags, const int lines, const int mode) {
  const Place mine = place_of(lines, mode, item_index());
  const int pitch = PITCH(lines, mode) * SPAN;
  const bool conjugate = mode != STRUCTURED && flags & CONJUGATE;
  if (lines * TILE_K < RUN * GROUP && mine.k >= TILE_K) return;
  UNROLL for (int f = 0; f < FETCHES(lines); f++) {
    const Place d = place_of(lines, mode, f * GROUP);
    local scalar *to = (local scalar *)slab + (mine.k * pitch + mine.line) + (d.k * pitch + d.line);
    const Lanes value = value_of(from[f]);
    if (ALIGNED && mode == ACROSS_LINES) {
      *(local wide *)to = conjugate_wide_if(conjugate, value.all);
    } else {
      UNROLL for (int e = 0; e < RUN; e++) to[e * pitch] = conjugate_if(conjugate, value.at[e]);
    }
  }
}

// An item's rows are vectors that lie ITEMS_M vectors apart, and likewise its columns.
#define ROW(x, i) (((x) + (i) / SPAN * ITEMS_M) * SPAN + (i) % SPAN)
#define COL(y, j) (((y) + (j) / SPAN * ITEMS_N) * SPAN + (j) % SPAN)

INLINE void emit_vectors(Output o, int x, int y, scalar sum[ITEM_N][ITEM_M]) {
  UNROLL for (int first = 0; first < ITEM_N; first += 2) {
    wide old[2][ITEM_M / SPAN] = {0};
#define EACH_VECTOR UNROLL for (int j = first; j < MIN(first + 2, ITEM_N); j++) UNROLL for (int i = 0; i < ITEM_M; i += SPAN)
    if (!is_zero(o.beta)) {
      EACH_VECTOR old[j % 2][i / SPAN] = load_wide(o.c + o.corner + COL(y, j) * o.ld + ROW(x, i));
    }
    EACH_VECTOR {
      Lanes v;
      UNROLL for (int e = 0; e < SPAN; e++) v.at[e] = sum[j][i + e];
      store_wide(o.c + o.corner + COL(y, j) * o.ld + ROW(x, i), scale_wide(o.alpha, v.all) + scale_wide(o.beta, old[j % 2][i / SPAN]));
    }
  }
}

KERNEL gemm(PRODUCT_PARAMETERS) {
  local Lanes slabA[2][TILE_K * PITCH(TILE_M, A_MODE)] __attribute__((aligned(128)));
  local Lanes slabB[2][TILE_K * PITCH(TILE_N, B_MODE)] __attribute__((aligned(128)));
  const Tile tile = tile_of(problem, cm, TILE_M, TILE_N);
  if (is_empty(tile) || (problem.stamp && *verdict != problem.stamp)) return;
  const uint t = item_index(), patch = t / (NEAR_M * NEAR_N);
  const uint x = patch % (ITEMS_M / NEAR_M) * NEAR_M + t % NEAR_M, y = patch / (ITEMS_M / NEAR_M) * NEAR_N + t / NEAR_M % NEAR_N;

  // The short slab goes first, so that the loop needs no test of the depth.
  const int slabs = (tile.depth + TILE_K - 1) / TILE_K, firstDepth = (tile.depth - 1) % TILE_K + 1;
  Reader readerA = reader_of(a, am, tile.part, tile.top, tile.rows, TILE_M, A_MODE);
  Reader readerB = reader_of(b, bm, tile.part, tile.left, tile.cols, TILE_N, B_MODE);
  Fetched nextA[FETCHES(TILE_M)], nextB[FETCHES(TILE_N)];
  fetch(&readerA, nextA, TILE_M, A_MODE, false, firstDepth);
  fetch(&readerB, nextB, TILE_N, B_MODE, false, firstDepth);

  scalar sum[ITEM_N][ITEM_M];
  UNROLL for (int j = 0; j < ITEM_N; j++)
    UNROLL for (int i = 0; i < ITEM_M; i++) sum[j][i] = ZERO;

#define STASH(slab) stash(slabA[slab], nextA, am.flags, TILE_M, A_MODE), stash(slabB[slab], nextB, bm.flags, TILE_N, B_MODE)
  if (!FETCH_EARLY) STASH(slabs & 1);
  for (int left = slabs; left > 0; left--) {
    const int now = left & 1;
    if (FETCH_EARLY) STASH(now);
    else barrier(CLK_LOCAL_MEM_FENCE);
    if (left == 1) readerA.linesLeft = readerB.linesLeft = 0; // there is no next slab
    fetch(&readerA, nextA, TILE_M, A_MODE, true, TILE_K);
    fetch(&readerB, nextB, TILE_N, B_MODE, true, TILE_K);
    if (FETCH_EARLY) barrier(CLK_LOCAL_MEM_FENCE);

    UNROLL for (int k = 0; k < TILE_K; k++) {
      Lanes u[ITEM_M / SPAN], v[ITEM_N / SPAN];
      UNROLL for (int i = 0; i < ITEM_M / SPAN; i++) u[i].all = (slabA[now] + x)[k * PITCH(TILE_M, A_MODE) + i * ITEMS_M].all;
      UNROLL for (int j = 0; j < ITEM_N / SPAN; j++) v[j].all = (slabB[now] + y)[k * PITCH(TILE_N, B_MODE) + j * ITEMS_N].all;
      UNROLL for (int j = 0; j < ITEM_N; j++)
        UNROLL for (int e = 0; e < ITEM_M; e++) {
          const int i = !COMPLEX && j % 2 ? ITEM_M - 1 - e : e; // to and fro, so that each step reuses an operand
          sum[j][i] = madd(u[i / SPAN].at[i % SPAN], v[j / SPAN].at[j % SPAN], sum[j][i]);
        }
    }
    if (!FETCH_EARLY) STASH(!now);
  }

  const Output out = OUTPUT(tile);
  if (ALIGNED && !out.partial && is_whole(tile, TILE_M, TILE_N)) {
    emit_vectors(out, x, y, sum);
    return;
  }
  LOOP for (int j = 0; j < ITEM_N; j++) {
    int row[ITEM_M], col[ITEM_M];
    UNROLL for (int i = 0; i < ITEM_M; i++) row[i] = ROW(x, i), col[i] = COL(y, j);
    emit(out, tile, false, ITEM_M, row, col, sum[0]);
    SHIFT((scalar *)sum, ITEM_N * ITEM_M, ITEM_M);
  }
}
