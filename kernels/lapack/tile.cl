// A square tile in the registers of a group, from which products are subtracted a slice at a time.
//
// The tile is BLOCKS x BLOCKS blocks of order SIDE, and a slice is one column of those. An item holds BLOCKS
// elements of each slice. Which they are depends on whether the products run on the matrix units (MMA).

#include "common/wide.cl"
#include "lapack/panel.cl"
#include "nvidia/warp.cl"

#define SIDE 16
#define ORDER (BLOCKS * SIDE)
#define VECTORS (BLOCKS / SPAN)

// A vector has the same element of neighbouring blocks. The padding prevents bank conflicts.
typedef struct { wide columns[SIDE][VECTORS * SIDE + 1 + MMA]; } Slice;

INLINE local scalar *element_in(local Slice *slice, int block, int row, int col) {
  return (local scalar *)&slice->columns[col][block / SPAN * SIDE + row] + block % SPAN;
}

// Sets one element of each block.
INLINE void put(local Slice *slice, int row, int col, const scalar *x) {
  UNROLL for (int v = 0; v < VECTORS; v++) slice->columns[col][v * SIDE + row] = wide_of(x + v * SPAN);
}

#if MMA
// The instruction adds 16 x 4 times 4 x 8 doubles to its sums. A warp takes a quarter of two blocks of each
// slice, so its items hold two neighbouring columns in one row of both.
INLINE int held_block(int e) { return warp_index() / 4 * 2 + e / 2; }
INLINE int held_row(int row) { return warp_index() % 2 * 8 + lane_index() / 4; }
INLINE int held_col(int col, int e) { return warp_index() / 2 % 2 * 8 + lane_index() % 4 * 2 + e % 2; }

INLINE void put_held(local Slice *slice, int row, int col, const scalar *x) {
  UNROLL for (int e = 0; e < 2; e++) slice->columns[held_col(col, e)][held_block(0) / SPAN * SIDE + held_row(row)] = (wide)(x[e], x[e + 2]);
}

INLINE void subtract(scalar mine[BLOCKS][BLOCKS], const int first, local const Slice *p, local const Slice *q, int row, int col) {
  UNROLL for (int step = 0; step < SIDE; step += 4) {
    const int k = step + lane_index() % 4;
    const wide down = -p->columns[k][held_block(0) / SPAN * SIDE + held_row(row)];
    scalar across[BLOCKS];
    UNROLL for (int v = 0; v < VECTORS; v++) unpack(q->columns[k][v * SIDE + warp_index() / 2 % 2 * 8 + lane_index() / 4], across + v * SPAN);
    UNROLL for (int c = 0; c < BLOCKS; c++)
      if (c >= first)
        asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
                     : "+d"(mine[c][0]), "+d"(mine[c][1]), "+d"(mine[c][2]), "+d"(mine[c][3]) : "d"(down.x), "d"(down.y), "d"(across[c]));
  }
}
#else
// The items form a square, and each holds its own row and column of every block.
INLINE int held_block(int e) { return e; }
INLINE int held_row(int row) { return row; }
INLINE int held_col(int col, int e) { return col; }

INLINE void put_held(local Slice *slice, int row, int col, const scalar *x) { put(slice, row, col, x); }

// Subtracts P Q^H from the tile's slices, from `first` on.
INLINE void subtract(scalar mine[BLOCKS][BLOCKS], const int first, local const Slice *p, local const Slice *q, int row, int col) {
  _Pragma("unroll 8") for (int k = 0; k < SIDE; k++) {
    scalar down[BLOCKS], across[BLOCKS];
    UNROLL for (int v = 0; v < VECTORS; v++) {
      unpack(p->columns[k][v * SIDE + row], down + v * SPAN);
      unpack(q->columns[k][v * SIDE + col], across + v * SPAN);
    }
    UNROLL for (int c = 0; c < BLOCKS; c++)
      UNROLL for (int r = 0; r < BLOCKS; r++)
        if (c >= first) mine[c][r] = madd(-down[r], conjugate_if(true, across[c]), mine[c][r]);
  }
}
#endif
