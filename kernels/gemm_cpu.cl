// The product on a CPU. A work-item takes a whole tile, with no barriers. It packs a block of A to
// stay in the L2 cache, then a few columns of B at a time to stay in L1, and multiplies them in
// micro-tiles of VECTORS vectors by ITEM_N columns that stay in registers.
//
// Packing erases layout, structure and conjugation, and complex arithmetic too: a complex a is packed
// as the two vectors a and i*a, to be multiplied by the real and the imaginary part of b.

#define ITEM_M (VECTORS * SPAN)
#define DEPTH (TILE_K / PARTS) // of a packed block, in scalars
#define PANELS_B MIN(8, TILE_N / ITEM_N)
#define PITCH_B (TILE_K + 16)

#if defined __clang__ && (defined __x86_64__ || defined __aarch64__) // OpenCL's own prefetch does nothing there
#define PREFETCH(p) __builtin_prefetch((const void *)(size_t)(p))
#else
#define PREFETCH(p) (void)0
#endif

typedef union { wide all[VECTORS]; scalar at[ITEM_M]; } Sliver;

// A block that lies wholly on one side of a mirrored matrix's diagonal is an ordinary one.
INLINE Matrix simplified(Matrix m, long top, int rows, long left, int cols) {
  const long lowest = top - (left + cols - 1), highest = top + rows - 1 - left;
  if (!(m.flags & MIRRORED) || (lowest <= m.diagonal && highest >= m.diagonal)) return m;
  Matrix plain = m;
  plain.flags = m.flags & CONJUGATE;
  if (in_band(m, top, left)) return plain;
  plain.off += m.diagonal * (m.rs - m.cs), plain.rs = m.cs, plain.cs = m.rs;
  if (m.flags & HERMITIAN) plain.flags ^= CONJUGATE;
  return plain;
}

INLINE void pack_a(local Sliver to[][TILE_K], global const stored *a, Matrix whole, long top, int rows, long left, int depth) {
  const Matrix m = simplified(whole, top, rows, left, depth);
  const bool conjugate = m.flags & CONJUGATE;
  global const stored *corner = a + offset(m, top, left);
  int done = 0;
  if (!(m.flags & MIRRORED)) {
    done = rows / ITEM_M * ITEM_M;
    if (m.rs == 1) {
      for (int k = 0; k < depth; k++)
        for (int i = 0; i < done; i += ITEM_M)
          UNROLL for (int v = 0; v < VECTORS; v++)
            to[i / ITEM_M][k * PARTS].all[v] = conjugate_wide_if(conjugate, load_wide(corner + k * m.cs + i + v * SPAN));
    } else {
      for (int i = 0; i < done; i += SPAN)
        for (int k = 0; k < depth; k++)
          to[i / ITEM_M][k * PARTS].all[i / SPAN % VECTORS] = conjugate_wide_if(conjugate, gather(corner + i * m.rs + k * m.cs, m.rs, SPAN));
    }
  }
  for (int i = done; i < rows; i += ITEM_M)
    for (int k = 0; k < depth; k++) {
      local Sliver *sliver = &to[i / ITEM_M][k * PARTS];
      UNROLL for (int v = 0; v < VECTORS; v++) sliver->all[v] = 0;
      for (int e = 0; e < min(ITEM_M, rows - i); e++) sliver->at[e] = element(a, whole, top + i + e, left + k);
    }
#if COMPLEX
  for (int i = 0; i * ITEM_M < rows; i++)
    for (int k = 0; k < 2 * depth; k += 2)
      UNROLL for (int v = 0; v < VECTORS; v++) to[i][k + 1].all[v] = times_i(to[i][k].all[v]);
#endif
}

// Each line of B is packed on its own, since the micro-tile reads it one real at a time.
INLINE void pack_b(local real to[][PITCH_B], global const stored *b, Matrix whole, long top, int lines, long left, int depth) {
  const Matrix m = simplified(whole, top, lines, left, depth);
  const bool conjugate = m.flags & CONJUGATE;
  global const stored *corner = b + offset(m, top, left);
  const int done = m.flags & MIRRORED ? 0 : depth / SPAN * SPAN;
  if (m.cs == 1) {
    for (int j = 0; j < lines; j++)
      for (int k = 0; k < done; k += SPAN) *(local wide *)&to[j][k * PARTS] = conjugate_wide_if(conjugate, load_wide(corner + j * m.rs + k));
  } else {
    for (int k = 0; k < done; k += SPAN)
      for (int j = 0; j < lines; j++) *(local wide *)&to[j][k * PARTS] = conjugate_wide_if(conjugate, gather(corner + j * m.rs + k * m.cs, m.cs, SPAN));
  }
  for (int j = 0; j < (lines + ITEM_N - 1) / ITEM_N * ITEM_N; j++)
    for (int k = j < lines ? done : 0; k < depth; k++) ((local scalar *)to[j])[k] = j < lines ? element(b, whole, top + j, left + k) : ZERO;
}

// The part of a tile that begins at (i, j).
INLINE Tile corner_of(Tile t, int i, int j, int rows, int cols) {
  t.rows = min(rows, t.rows - i), t.cols = min(cols, t.cols - j);
  t.below -= i - j, t.above += i - j, t.diagonal -= i - j;
  return t;
}

// Sums pass from one block of the depth to the next through C. Halves would lose accuracy that way,
// so their sums are carried in local memory, and their tiles are at most TILE_N wide.
typedef struct { local Sliver *sums; bool in, out; } Carry;
#define CARRIED(carry, j) (carry).sums[(j) * (TILE_M / ITEM_M)]

INLINE void micro_tile(local const Sliver *a, local real b[][PITCH_B], int depth, Carry carry, Output o, Tile t) {
  wide sum[ITEM_N][VECTORS];
  UNROLL for (int j = 0; j < ITEM_N; j++) {
    UNROLL for (int v = 0; v < VECTORS; v++) sum[j][v] = carry.in ? CARRIED(carry, j).all[v] : 0;
    PREFETCH(o.c + o.corner + j * o.ld), PREFETCH(o.c + o.corner + j * o.ld + ITEM_M - 1);
  }
  _Pragma("unroll 4") for (int k = 0; k < depth * PARTS; k++)
    UNROLL for (int j = 0; j < ITEM_N; j++)
      UNROLL for (int v = 0; v < VECTORS; v++) sum[j][v] = a[k].all[v] * b[j][k] + sum[j][v];

  if (carry.out) {
    UNROLL for (int j = 0; j < ITEM_N; j++)
      UNROLL for (int v = 0; v < VECTORS; v++) CARRIED(carry, j).all[v] = sum[j][v];
    return;
  }
  if (is_whole(t, ITEM_M, ITEM_N) && !o.partial) {
    UNROLL for (int j = 0; j < ITEM_N; j++)
      UNROLL for (int v = 0; v < VECTORS; v++) {
        global stored *to = o.c + o.corner + j * o.ld + v * SPAN;
        store_wide(to, scale_wide(o.alpha, sum[j][v]) + (is_zero(o.beta) ? 0 : scale_wide(o.beta, load_wide(to))));
      }
    return;
  }
  Sliver spilled[ITEM_N];
  UNROLL for (int j = 0; j < ITEM_N; j++)
    UNROLL for (int v = 0; v < VECTORS; v++) spilled[j].all[v] = sum[j][v];
  for (int j = 0; j < t.cols; j++)
    for (int i = 0; i < t.rows; i++) emit(o, t, false, 1, &i, &j, &spilled[j].at[i]);
}

KERNEL gemm_cpu(PRODUCT_PARAMETERS, int height, int width) {
  local Sliver blockA[TILE_M / ITEM_M][TILE_K] __attribute__((aligned(64)));
  local real blockB[PANELS_B * ITEM_N][PITCH_B] __attribute__((aligned(64)));
  local Sliver carried[BITS == 16 ? TILE_N : 1][TILE_M / ITEM_M] __attribute__((aligned(64)));
  if (is_spacer()) return;
  const Tile tile = tile_of(problem, cm, height, width);
  if (is_empty(tile)) return;
  a += tile.part * am.stride, b += tile.part * bm.stride;

  for (long k = 0; k < tile.depth; k += DEPTH) {
    const int depth = min(tile.depth - k, (long)DEPTH);
    Output out = OUTPUT(tile);
    if (k > 0 && BITS != 16) out.beta = ONE;
    pack_a(blockA, a, am, tile.top, tile.rows, k, depth);

    for (int left = 0; left < tile.cols; left += PANELS_B * ITEM_N) {
      const Tile band = corner_of(tile, 0, left, height, PANELS_B * ITEM_N);
      if (is_empty(band)) continue;
      pack_b(blockB, b, bm, tile.left + left, band.cols, k, depth);
      for (int j = 0; j < band.cols; j += ITEM_N)
        for (int i = 0; i < tile.rows; i += ITEM_M) {
          const Tile micro = corner_of(band, i, j, ITEM_M, ITEM_N);
          Output here = out;
          here.corner += i + (left + j) * out.ld;
          const Carry carry = {&carried[BITS == 16 ? left + j : 0][i / ITEM_M], BITS == 16 && k > 0, BITS == 16 && k + depth < tile.depth};
          if (!is_empty(micro)) micro_tile(blockA[i / ITEM_M], blockB + j, depth, carry, here, micro);
        }
    }
  }
}
