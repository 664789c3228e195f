// Maps each pair (x[i], y[i]) to a new pair. OP names the routine.
// A group takes `chunk` elements, SPAN to an item at a time.

#include "common/view.cl"
#include "common/wide.cl"

#define SWAP 0
#define SCAL 1
#define COPY 2
#define AXPY 3
#define ROT 4
#define REAL_SCAL 5
#define USES_Y (OP != SCAL && OP != REAL_SCAL)
#define READS_Y (USES_Y && OP != COPY)
#define WRITES_X (OP != COPY && OP != AXPY)

typedef struct { real xx, xy, yx, yy; } Rotation;

INLINE wide new_x(scalar alpha, Rotation h, wide x, wide y) {
  if (OP == SWAP) return y;
  if (OP == SCAL) return mul_wide(alpha, x);
  if (OP == REAL_SCAL) return real_of(alpha) * x;
  return h.xx * x + h.xy * y;
}

INLINE wide new_y(scalar alpha, Rotation h, wide x, wide y) {
  if (OP == SWAP || OP == COPY) return x;
  if (OP == AXPY) return scale_wide(alpha, x) + y;
  return h.yx * x + h.yy * y;
}

typedef struct { long n, chunk; } ElementwiseExtent;

INLINE void map_pairs(ElementwiseExtent extent, global stored *x, VectorLayout xLayout, global stored *y, VectorLayout yLayout,
                      scalar alpha, Rotation h) {
  x += xLayout.offset;
  y += yLayout.offset;
  const bool contiguous = xLayout.inc == 1 && yLayout.inc == 1 && is_aligned(x) && is_aligned(y);
  const long end = min(extent.n, (group_index() + 1) * extent.chunk);
  long first = group_index() * extent.chunk;

  for (; contiguous && first + GROUP * SPAN <= end; first += GROUP * SPAN) {
    const long i = first + item_index() * SPAN;
    const wide u = load_wide(x + i), v = READS_Y ? load_wide(y + i) : 0;
    if (WRITES_X) store_wide(x + i, new_x(alpha, h, u, v));
    if (USES_Y) store_wide(y + i, new_y(alpha, h, u, v));
  }
  for (long i = first + item_index(); i < end; i += GROUP * SPAN) {
    const long count = (end - i + GROUP - 1) / GROUP;
    global stored *xi = x + i * xLayout.inc, *yi = y + i * yLayout.inc;
    const wide u = gather_padded(xi, GROUP * xLayout.inc, count, PADDING);
    const wide v = READS_Y ? gather_padded(yi, GROUP * yLayout.inc, count, PADDING) : 0;
    if (WRITES_X) scatter(xi, GROUP * xLayout.inc, count, new_x(alpha, h, u, v));
    if (USES_Y) scatter(yi, GROUP * yLayout.inc, count, new_y(alpha, h, u, v));
  }
}
