// How gemm_tma stores a tile from its registers. Item 4g + t holds two columns of C, 8 apart, and of every
// 8 rows of them it holds rows 2t and 2t + 1. So its sum 4i + 2h + e is row 8i + 2t + e of its column h.
//
// fetch_old asks for the old values of C before the sums are made, and store_tile follows those.

#include "level3/product.cl"
#include "nvidia/halves.cl"
#include "nvidia/split_k.cl"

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

#else // They go straight from the registers.
#define STAGED_SUMS 1

// Four neighbouring items trade pairs of rows, as a 4 x 4 matrix is transposed. An item that had a pair of
// each 8 rows then has 8 adjacent rows, and the other way round.
INLINE void trade(uint *w) {
  UNROLL for (int distance = 1; distance < 4; distance *= 2)
    UNROLL for (int i = 0; i < 4; i++) {
      if (i & distance) continue;
      const bool upper = item_index() & distance;
      uint traded = upper ? w[i] : w[i + distance];
      asm volatile("shfl.sync.bfly.b32 %0, %0, %1, 31, -1;" : "+r"(traded) : "n"(distance));
      w[i] = upper ? traded : w[i];
      w[i + distance] = upper ? w[i + distance] : traded;
    }
}

#define PIECES (TILE_M / 32) // that an item stores of each of its two columns

// An item's pieces of one of its columns.
typedef struct {
  global uint4 *first; // Piece p is 4p further on,
  int rowsLeft;        // and exists if 32p is less than this.
} Column;

INLINE Column column_of(Epilogue o, Tile t, const int h) {
  const int top = item_index() % 4 * 8, j = first_column() + 8 * h;
  return (Column){(global uint4 *)(o.c + o.corner + j * o.colStride + top), j < t.cols ? t.rows - top : 0};
}

typedef struct { uint4 pieces[2][PIECES]; } Old;

INLINE void fetch_old(Old *old, Epilogue o, Tile t) {
  UNROLL for (int h = 0; h < 2; h++) {
    const Column column = column_of(o, t, h);
    UNROLL for (int p = 0; p < PIECES; p++) old->pieces[h][p] = o.beta != 0 && 32 * p < column.rowsLeft ? column.first[4 * p] : 0;
  }
}

// `sum` begins with the first of the piece.
INLINE uint4 new_piece(Epilogue o, const float *sum, uint4 old) {
  uint pairs[4] = {old.x, old.y, old.z, old.w};
  float2 values[4];
  UNROLL for (int i = 0; i < 4; i++) values[i] = o.alpha * (float2)(sum[4 * i], sum[4 * i + 1]);
  if (o.beta != 0) {
    trade(pairs);
    UNROLL for (int i = 0; i < 4; i++) values[i] += o.beta * unpack_halves(pairs[i]);
  }
  UNROLL for (int i = 0; i < 4; i++) pairs[i] = pack_halves(values[i].x, values[i].y);
  trade(pairs);
  return (uint4)(pairs[0], pairs[1], pairs[2], pairs[3]);
}

INLINE void store_tile(Epilogue o, Tile t, float *sum, const Old *old, local float *staged) {
  UNROLL for (int h = 0; h < 2; h++) {
    const Column column = column_of(o, t, h);
    UNROLL for (int p = 0; p < PIECES; p++) {
      const uint4 piece = new_piece(o, sum + 16 * p + 2 * h, old->pieces[h][p]);
      if (32 * p < column.rowsLeft) column.first[4 * p] = piece;
    }
  }
}
#endif
