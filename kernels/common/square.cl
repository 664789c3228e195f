// Square blocks of SPAN vectors. A CPU transposes one of reals in its registers far faster than it gathers one.

#include "common/prefetch.cl"
#include "common/wide.cl"

// Returns how much of a length to take in squares, if its elements lie `stride` apart.
INLINE int length_in_squares(int length, long stride) { return !COMPLEX && stride == 1 ? length / SPAN * SPAN : 0; }

// Each round deals the even lanes to the first half of the vectors, and the odd ones to the second.
INLINE void transpose_square(wide square[SPAN]) {
  LOOP for (int round = 1; round < SPAN; round *= 2) {
    wide dealt[SPAN];
    UNROLL for (int e = 0; e < SPAN / 2; e++) {
      dealt[e] = (wide)(square[2 * e].even, square[2 * e + 1].even);
      dealt[e + SPAN / 2] = (wide)(square[2 * e].odd, square[2 * e + 1].odd);
    }
    UNROLL for (int e = 0; e < SPAN; e++) square[e] = dealt[e];
  }
}

// Loads SPAN vectors that lie `step` apart, and transposes them. It also asks for the SPAN that follow.
INLINE void load_transposed(wide square[SPAN], global const stored *p, long step) {
  UNROLL for (int e = 0; e < SPAN; e++) {
    PREFETCH(p + (SPAN + e) * step);
    square[e] = load_wide(p + e * step);
  }
  transpose_square(square);
}

INLINE void store_transposed(global stored *p, long step, wide square[SPAN]) {
  transpose_square(square);
  UNROLL for (int e = 0; e < SPAN; e++) store_wide(p + e * step, square[e]);
}
