// Applies a modified Givens transformation, whose parameters are in a buffer.

#define OP ROT
#include "level1/pairs.cl"

// p is (flag, h11, h21, h12, h22); the flag says which entries are implied.
INLINE Rotation modified_rotation(global const real *p) {
  if (p[0] < 0) return (Rotation){p[1], p[3], p[2], p[4]};
  if (p[0] == 0) return (Rotation){1, p[3], p[2], 1};
  return (Rotation){p[1], 1, -1, p[4]};
}

KERNEL rotm(ElementwiseExtent extent, global stored *x, VectorLayout xLayout, global stored *y, VectorLayout yLayout,
            global const real *param, VectorLayout paramLayout) {
  param += paramLayout.offset;
  if (param[0] != -2) map_pairs(extent, x, xLayout, y, yLayout, ZERO, modified_rotation(param));
}
