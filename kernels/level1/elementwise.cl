// swap, scal, copy, axpy and rot. For rot, alpha is the cosine.

#include "level1/pairs.cl"

KERNEL elementwise(ElementwiseExtent extent, global stored *x, VectorLayout xLayout, global stored *y, VectorLayout yLayout,
                   scalar alpha, real sine) {
  const real cosine = real_of(alpha);
  map_pairs(extent, x, xLayout, y, yLayout, alpha, (Rotation){cosine, sine, -sine, cosine});
}
