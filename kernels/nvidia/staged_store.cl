// How the WORKERS store STORED_M rows of a tile. With a small K this is most of the work, so the sums pass
// through local memory, from where whole columns can be written in aligned pieces of 16 bytes, whatever
// C's offset and leading dimension. Each column is shifted down there as far as it is in C:
//
//     column in C    |. . x x|x x x x|x x x x|x x . .|
//                     ragged   whole pieces    ragged

#include "common/wide.cl"
#include "level3/product.cl"
#include "nvidia/halves.cl"

#define PIECE (128 / (OUTPUT_BITS * PARTS)) // the elements in 16 bytes
#define PIECES (STORED_M / PIECE)      // in a column
#define COLUMN_PITCH (STORED_M + (OUTPUT_BITS == 16 ? 12 : PIECE)) // It leaves room for the shift, and avoids bank conflicts.

INLINE int column_shift(Epilogue o, int j) { return (uint)(ulong)(first_output(o) + j * o.colStride) % 16 / (16 / PIECE); }

// Where row 0 of a column of the tile lies in local memory.
INLINE local scalar *column_place(local scalar *sums, Epilogue o, int j) { return sums + j * COLUMN_PITCH + column_shift(o, j); }

// Returns factor * a + c. The roundings are spelt out, so that they do not depend on where a tile's edges fall.
INLINE scalar scale_and_add(scalar factor, scalar a, scalar c) {
#if COMPLEX
  c = fma((scalar)factor.x, a, c);
  return factor.y == 0 ? c : fma((scalar)factor.y, (scalar)(-a.y, a.x), c);
#else
  return fma(factor, a, c);
#endif
}

// Returns alpha times a sum, plus beta times the old value if it `reads` that.
INLINE scalar updated(Epilogue o, scalar sum, scalar old, const bool reads) {
  return scale_and_add(o.alpha, sum, reads ? scale_and_add(o.beta, old, ZERO) : ZERO);
}

INLINE uint4 updated_piece(Epilogue o, local const scalar *sums, uint4 old, const bool reads) {
#if OUTPUT_BITS == 16
  uint pairs[4] = {old.x, old.y, old.z, old.w};
  UNROLL for (int i = 0; i < 4; i++) {
    const float4 four = ((local const float4 *)sums)[i / 2];
    const float2 sum = i % 2 ? four.hi : four.lo, was = reads ? unpack_halves(pairs[i]) : 0;
    pairs[i] = pack_halves(updated(o, sum.x, was.x, reads), updated(o, sum.y, was.y, reads));
  }
  return (uint4)(pairs[0], pairs[1], pairs[2], pairs[3]);
#else
  Lanes sum, value;
  sum.all = *(local const wide *)sums;
  value.all = JOIN(as_, JOIN(REAL, WIDTH))(old);
  UNROLL for (int e = 0; e < PIECE; e++) value.at[e] = updated(o, sum.at[e], value.at[e], reads);
  return as_uint4(value.all);
#endif
}

// An item's columns lie a multiple of PIECE apart, so they all have one shift.
#define APART (WORKERS / PIECES)
#define ROUNDS MIN(TILE_N / APART, 8) // whose old values are loaded before the first is stored

INLINE void store_whole_pieces(Epilogue o, Tile t, local const scalar *sums, const bool reads) {
  const int place = item_index() % PIECES * PIECE, first = item_index() / PIECES, top = place - column_shift(o, first);
  const long step = APART * o.colStride;
  global output *to = first_output(o) + first * o.colStride + top;
  sums += first * COLUMN_PITCH + place;
  if (top < 0 || top + PIECE > t.rows) return;
  LOOP for (int left = t.cols - first; left > 0; left -= ROUNDS * APART, sums += ROUNDS * APART * COLUMN_PITCH) {
    uint4 old[ROUNDS];
    global const output *from = to;
    UNROLL for (int r = 0; r < ROUNDS; r++, from += step)
      old[r] = reads && r * APART < left ? *(global const uint4 *)from : 0;
    UNROLL for (int r = 0; r < ROUNDS; r++, to += step) {
      const uint4 piece = updated_piece(o, sums + r * APART * COLUMN_PITCH, old[r], reads);
      if (r * APART < left) *(global uint4 *)to = piece;
    }
  }
}

// Stores the wanted elements of row i, in every so many columns from the first.
INLINE void store_row(Epilogue o, Tile t, local scalar *sums, int i, int first, int apart) {
  const int begin = i - t.below, end = min(t.cols, i + t.above + 1);
  const long step = apart * o.colStride;
  global output *to = first_output(o) + first * o.colStride + i;
  LOOP for (; first < end; first += 4 * apart, to += 4 * step) {
    scalar old[4];
    UNROLL for (int r = 0, j = first; r < 4; r++, j += apart) old[r] = !is_zero(o.beta) && j >= begin && j < end ? load_output(to, r * step) : ZERO;
    UNROLL for (int r = 0, j = first; r < 4; r++, j += apart) {
      const scalar value = updated(o, column_place(sums, o, min(j, TILE_N - 1))[i], old[r], true);
      if (j >= begin && j < end) store_output(to, r * step, COMPLEX && i - j == t.diagonal ? real_part(value) : value);
    }
  }
}

// Stores a tile whose sums have been put in their columns' places. One that meets a diagonal goes by
// elements. In another, only the ragged ends do, for each of which PIECE items stand ready.
INLINE void store_staged(Epilogue o, Tile t, local scalar *sums) {
  int i = item_index() % STORED_M, end = t.rows, first = item_index() / STORED_M, apart = WORKERS / STORED_M;
  if (is_rectangle(t)) {
    if (is_zero(o.beta)) store_whole_pieces(o, t, sums, false);
    else store_whole_pieces(o, t, sums, true);
    first = item_index() / (2 * PIECE);
    apart = WORKERS / (2 * PIECE);
    const int shift = column_shift(o, first), firstWhole = -shift & PIECE - 1, endWhole = (t.rows + shift & -PIECE) - shift;
    const bool bottom = item_index() & PIECE;
    i = (bottom ? max(firstWhole, endWhole) : 0) + item_index() % PIECE;
    end = bottom ? t.rows : min(t.rows, firstWhole);
  }
  if (i < end) store_row(o, t, sums, i, first, apart);
}
