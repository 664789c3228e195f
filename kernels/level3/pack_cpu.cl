// How gemm_cpu packs its blocks of A and B.
//
// Packing erases layout, structure and conjugation, and complex arithmetic too: a complex a is packed
// as the two vectors a and i*a, to be multiplied by the real and the imaginary part of b.

#include "common/square.cl"
#include "common/view.cl"

#define ITEM_M (VECTORS * SPAN)
#define BLOCK_K (TILE_K / PARTS) // of a packed block, in scalars
#define PANELS_B MIN(8, TILE_N / ITEM_N)
#define PITCH_B (TILE_K + 16)
#define COLUMNS_AHEAD 2 // The processor's own prefetcher does not follow from one column to the next.

typedef union { wide all[VECTORS]; scalar at[ITEM_M]; } Sliver;

// Says whether two strides give every element of a block, and if so leaves them in m. That is so away
// from the diagonal of a structured matrix, even in the triangle that is mirrored.
INLINE bool make_plain(Layout *m, long top, int rows, long left, int cols) {
  const long lowest = top - (left + cols - 1), highest = top + rows - 1 - left;
  if (m->rowCurve || m->colCurve || (m->flags & ~CONJUGATED && lowest <= m->diagonal && highest >= m->diagonal)) return false;
  if (highest <= m->below && -lowest <= m->above) return true;
  if (!(m->flags & MIRRORED)) return false;
  const long rowStride = m->rowStride, colStride = m->colStride;
  m->offset += m->diagonal * (rowStride - colStride);
  m->rowStride = colStride;
  m->colStride = rowStride;
  if (m->flags & HERMITIAN) m->flags ^= CONJUGATED;
  return true;
}

// Packs whole slivers of a plain block whose columns are not contiguous.
INLINE void gather_a(local Sliver to[][TILE_K], global const stored *corner, Layout m, int rows, int blockK) {
  const int inSquares = length_in_squares(blockK, m.colStride);
  for (int i = 0; i < rows; i += SPAN) {
    global const stored *from = corner + i * m.rowStride;
    local Sliver *slivers = to[i / ITEM_M];
    const int v = i / SPAN % VECTORS;
    for (int k = 0; k < inSquares; k += SPAN) {
      wide square[SPAN];
      load_transposed(square, from + k, m.rowStride);
      UNROLL for (int e = 0; e < SPAN; e++) slivers[k + e].all[v] = square[e];
    }
    for (int k = inSquares; k < blockK; k++)
      slivers[k * PARTS].all[v] = conjugate_wide_if(m.flags & CONJUGATED, gather(from + k * m.colStride, m.rowStride, SPAN));
  }
}

INLINE void pack_a(local Sliver to[][TILE_K], global const stored *a, Layout whole, long top, int rows, long left, int blockK) {
  Layout m = whole;
  const bool plain = make_plain(&m, top, rows, left, blockK);
  const bool conjugate = m.flags & CONJUGATED;
  global const stored *corner = a + index_of(m, top, left);
  const int done = plain ? rows / ITEM_M * ITEM_M : 0;
  if (m.rowStride == 1) {
    for (int k = 0; k < blockK; k++)
      for (int i = 0; i < done; i += ITEM_M)
        UNROLL for (int v = 0; v < VECTORS; v++) {
          global const stored *from = corner + k * m.colStride + i + v * SPAN;
          PREFETCH(from + COLUMNS_AHEAD * m.colStride);
          to[i / ITEM_M][k * PARTS].all[v] = conjugate_wide_if(conjugate, load_wide(from));
        }
  } else {
    gather_a(to, corner, m, done, blockK);
  }
  for (int i = done; i < rows; i += ITEM_M)
    for (int k = 0; k < blockK; k++) {
      local Sliver *sliver = &to[i / ITEM_M][k * PARTS];
      UNROLL for (int v = 0; v < VECTORS; v++) sliver->all[v] = real_of(PADDING);
      for (int e = 0; e < min(ITEM_M, rows - i); e++)
        sliver->at[e] = plain ? conjugate_if(conjugate, load(corner, (i + e) * m.rowStride + k * m.colStride))
                              : element(a, whole, top + i + e, left + k);
    }
#if COMPLEX
  for (int i = 0; i * ITEM_M < rows; i++)
    for (int k = 0; k < 2 * blockK; k += 2)
      UNROLL for (int v = 0; v < VECTORS; v++) to[i][k + 1].all[v] = times_i(to[i][k].all[v]);
#endif
}

// Packs whole vectors of a plain block of B^T whose rows are not contiguous.
INLINE void gather_b(local real to[][PITCH_B], global const stored *corner, Layout m, int rows, int length) {
  const int inSquares = length_in_squares(rows, m.rowStride);
  for (int k = 0; k < length; k += SPAN) {
    global const stored *from = corner + k * m.colStride;
    for (int j = 0; j < inSquares; j += SPAN) {
      wide square[SPAN];
      load_transposed(square, from + j, m.colStride);
      UNROLL for (int e = 0; e < SPAN; e++) *(local wide *)&to[j + e][k] = square[e];
    }
    for (int j = inSquares; j < rows; j++)
      *(local wide *)&to[j][k * PARTS] = conjugate_wide_if(m.flags & CONJUGATED, gather(from + j * m.rowStride, m.colStride, SPAN));
  }
}

// Each row of B^T is packed on its own, since the micro-tile reads it one real at a time.
INLINE void pack_b(local real to[][PITCH_B], global const stored *b, Layout whole, long top, int rows, long left, int blockK) {
  Layout m = whole;
  const bool plain = make_plain(&m, top, rows, left, blockK);
  const bool conjugate = m.flags & CONJUGATED;
  global const stored *corner = b + index_of(m, top, left);
  const int done = plain ? blockK / SPAN * SPAN : 0;
  if (m.colStride == 1) {
    for (int j = 0; j < rows; j++)
      for (int k = 0; k < done; k += SPAN) {
        PREFETCH(corner + (j + COLUMNS_AHEAD) * m.rowStride + k);
        *(local wide *)&to[j][k * PARTS] = conjugate_wide_if(conjugate, load_wide(corner + j * m.rowStride + k));
      }
  } else {
    gather_b(to, corner, m, rows, done);
  }
  for (int j = 0; j < (rows + ITEM_N - 1) / ITEM_N * ITEM_N; j++)
    for (int k = j < rows ? done : 0; k < blockK; k++) ((local scalar *)to[j])[k] = j < rows ? element(b, whole, top + j, left + k) : PADDING;
}
