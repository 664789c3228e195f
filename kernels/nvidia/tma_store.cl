// How gemm_tma stores a tile from its registers. Item 4g + t holds two columns of C, 8 apart, and of every
// 8 rows of them it holds rows 2t and 2t + 1. So its sum 4i + 2h + e is row 8i + 2t + e of its column h.
//
// fetch_old asks for the old values of C before the sums are made, and store_tile follows those.

#include "level3/product.cl"
#include "nvidia/halves.cl"
#include "nvidia/split_k.cl"
#include "nvidia/warp.cl"

INLINE int first_column(void) { return item_index() / 32 * 16 + item_index() % 32 / 4; }

#if RAGGED // C's columns do not consist of aligned pieces of 16 bytes, so the sums go through local memory.
#define STORED_M (TILE_M % 128 ? 64 : 128)
#include "nvidia/prefetch.cl"
#include "nvidia/staged_store.cl"
#define STAGED_SUMS (TILE_N * COLUMN_PITCH)

typedef int Old; // The old values wait in the cache.
INLINE void fetch_old(Old *old, Epilogue o, Tile t) { prefetch_tile(o, t, TILE_M, WORKERS); }

INLINE void store_tile(Epilogue o, Tile t, float *sum, const Old *old, local float *staged) {
  LOOP for (int top = 0; top < t.rows; top += STORED_M) {
    Tile part = t;
    part.rows = min(t.rows - top, STORED_M);
    part.below -= top;
    part.above += top;
    part.diagonal = STORED_M; // Halves have none.
    local float *mine = column_place(staged, o, first_column()) + item_index() % 4 * 2;
    meet_workers();
    UNROLL for (int e = 0; e < STORED_M / 2; e++) mine[e / 2 % 2 * 8 * COLUMN_PITCH + e / 4 * 8 + e % 2] = sum[e];
    meet_workers();
    store_staged(o, part, staged);
    shift(sum, TILE_M / 2, STORED_M / 2);
    o.corner += STORED_M;
  }
}

#else // Each warp stores its own 16 columns.
//
// It takes 64 rows at a time. They pass through a patch of local memory, so that 8 neighbouring items can
// take the 8 pieces of a column, which are a whole line of the cache.
#define PATCH_BYTES (16 * 128)
#define PATCHES (TILE_M / 64) // in a warp's columns
#define STAGED_SUMS (WORKERS / WARP * PATCH_BYTES / 4)

// The pieces of each column are in an order of their own, which avoids bank conflicts.
INLINE local uint4 *piece_in_patch(local float *staged, int piece, int column) {
  return (local uint4 *)staged + (warp_index() * 16 + column) * 8 + (piece ^ column % 8);
}

// The item's piece number i of the 4 that it moves between a patch and C.
INLINE local uint4 *moved_piece(local float *staged, const int i) { return piece_in_patch(staged, lane_index() % 8, lane_index() / 8 + 4 * i); }

// Those pieces in C.
typedef struct {
  global uint4 *first;
  long step; // from one to the next
  int rowsLeft, colsLeft;
} Pieces;

INLINE Pieces pieces_of(Epilogue o, Tile t) {
  const int i = lane_index() % 8 * 8, j = warp_index() * 16 + lane_index() / 8;
  return (Pieces){(global uint4 *)(o.c + o.corner + j * o.colStride + i), o.colStride / 2, t.rows - i, t.cols - j};
}

INLINE bool has_piece(Pieces p, const int patch, const int i) { return 64 * patch < p.rowsLeft && 4 * i < p.colsLeft; }
INLINE global uint4 *piece_in_c(Pieces p, const int patch, const int i) { return p.first + i * p.step + 8 * patch; }

typedef struct { uint4 pieces[PATCHES][4]; } Old;

INLINE void fetch_old(Old *old, Epilogue o, Tile t) {
  const Pieces p = pieces_of(o, t);
  UNROLL for (int patch = 0; patch < PATCHES; patch++)
    UNROLL for (int i = 0; i < 4; i++) old->pieces[patch][i] = o.beta != 0 && has_piece(p, patch, i) ? *piece_in_c(p, patch, i) : 0;
}

// Updates 16 rows of the patch by 8 of each item's sums. The two instructions deal the pairs out as wgmma does.
INLINE void update_rows(Epilogue o, local float *staged, const int top, const float *sum) {
  const uint address = (ulong)piece_in_patch(staged, top / 8 + lane_index() / 16, lane_index() % 16);
  uint pairs[4];
  float2 values[4];
  UNROLL for (int i = 0; i < 4; i++) values[i] = o.alpha * (float2)(sum[2 * i], sum[2 * i + 1]);
  if (o.beta != 0) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(pairs[0]), "=r"(pairs[1]), "=r"(pairs[2]), "=r"(pairs[3]) : "r"(address) : "memory");
    UNROLL for (int i = 0; i < 4; i++) values[i] += o.beta * unpack_halves(pairs[i]);
  }
  UNROLL for (int i = 0; i < 4; i++) pairs[i] = pack_halves(values[i].x, values[i].y);
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1,%2,%3,%4};"
               ::"r"(address), "r"(pairs[0]), "r"(pairs[1]), "r"(pairs[2]), "r"(pairs[3]) : "memory");
}

INLINE void store_tile(Epilogue o, Tile t, float *sum, const Old *old, local float *staged) {
  const Pieces p = pieces_of(o, t);
  UNROLL for (int patch = 0; patch < PATCHES; patch++) {
    if (o.beta != 0) {
      UNROLL for (int i = 0; i < 4; i++) *moved_piece(staged, i) = old->pieces[patch][i];
    }
    sync_warp();
    UNROLL for (int top = 0; top < 64; top += 16) update_rows(o, staged, top, sum + 32 * patch + top / 2);
    sync_warp();
    UNROLL for (int i = 0; i < 4; i++) {
      const uint4 piece = *moved_piece(staged, i);
      if (has_piece(p, patch, i)) *piece_in_c(p, patch, i) = piece;
    }
  }
}
#endif
