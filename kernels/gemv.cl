// What the matrix-vector kernels share: y = alpha * A x + beta * y, for any band of A.
//
// A group takes `height` rows of one member of the batch, and `slice` of the columns. When the
// columns are sliced, each slice's sums go to the workspace, and `combine` adds them up.

typedef struct { long rows, cols, height, slice, slices; } Shape;

#define GEMV_PARAMETERS Shape shape, uint lanes, scalar alpha, global const stored *a, Matrix am, \
  global const stored *x, Vector xv, scalar beta, global stored *y, Vector yv, global scalar *partial

typedef struct { Range rows, cols; long slice, member; } Share;

INLINE Share share_of(Shape s) {
  const long blocks = (s.rows + s.height - 1) / s.height, block = group_index() % blocks, rest = group_index() / blocks;
  const long slice = rest % s.slices;
  return (Share){{block * s.height, min(s.rows, (block + 1) * s.height)},
                 {slice * s.slice, min(s.cols, (slice + 1) * s.slice)}, slice, rest / s.slices};
}

#define TAKE_SHARE(share)               \
  const Share share = share_of(shape);  \
  a += share.member * am.stride, x += xv.off + share.member * xv.stride, y += yv.off + share.member * yv.stride

#define DELIVER(share, i, sum)                                          \
  if (shape.slices > 1) partial[(i) + share.slice * shape.rows] = sum;  \
  else accumulate(y, (i) * yv.inc, alpha, sum, beta)
