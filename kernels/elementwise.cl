// The level-1 routines that map each pair (x[i], y[i]) to a new pair. OP names the routine.
// A group takes `share` elements, SPAN to an item at a time.

#define SWAP 0
#define SCAL 1
#define COPY 2
#define AXPY 3
#define ROT 4
#define ROTM 5
#define USES_Y (OP != SCAL)
#define READS_Y (USES_Y && OP != COPY)
#define WRITES_X (OP != COPY && OP != AXPY)

typedef struct { real xx, xy, yx, yy; } Rotation;

INLINE void apply(scalar alpha, Rotation h, wide *x, wide *y) {
  const wide u = *x, v = *y;
  switch (OP) {
  case SWAP: *x = v, *y = u; break;
  case SCAL: *x = scale_wide(alpha, u); break;
  case COPY: *y = u; break;
  case AXPY: *y = scale_wide(alpha, u) + v; break;
  default: *x = h.xx * u + h.xy * v, *y = h.yx * u + h.yy * v;
  }
}

// p is (flag, h11, h21, h12, h22); the flag says which entries are implied.
INLINE Rotation modified_rotation(global const real *p) {
  if (p[0] < 0) return (Rotation){p[1], p[3], p[2], p[4]};
  if (p[0] == 0) return (Rotation){1, p[3], p[2], 1};
  return (Rotation){p[1], 1, -1, p[4]};
}

KERNEL elementwise(long n, long share, global stored *x, Vector xv, global stored *y, Vector yv
#if OP == ROTM
                   , global const real *param, Vector paramv) {
  if (param[paramv.off] == -2) return;
  const scalar alpha = ZERO;
  const Rotation h = modified_rotation(param + paramv.off);
#elif OP == ROT
                   , real c, real s) {
  const scalar alpha = ZERO;
  const Rotation h = {c, s, -s, c};
#else
                   , scalar alpha) {
  const Rotation h = {0, 0, 0, 0};
#endif
  x += xv.off, y += yv.off;
  const bool contiguous = xv.inc == 1 && yv.inc == 1 && is_aligned(x) && is_aligned(y);
  const long end = min(n, (group_index() + 1) * share);
  long first = group_index() * share;

  for (; contiguous && first + GROUP * SPAN <= end; first += GROUP * SPAN) {
    const long i = first + item_index() * SPAN;
    wide u = load_wide(x + i), v = READS_Y ? load_wide(y + i) : 0;
    apply(alpha, h, &u, &v);
    if (WRITES_X) store_wide(x + i, u);
    if (USES_Y) store_wide(y + i, v);
  }
  for (long i = first + item_index(); i < end; i += GROUP * SPAN) {
    const long count = (end - i + GROUP - 1) / GROUP;
    global stored *xi = x + i * xv.inc, *yi = y + i * yv.inc;
    wide u = gather(xi, GROUP * xv.inc, count), v = READS_Y ? gather(yi, GROUP * yv.inc, count) : 0;
    apply(alpha, h, &u, &v);
    if (WRITES_X) scatter(xi, GROUP * xv.inc, count, u);
    if (USES_Y) scatter(yi, GROUP * yv.inc, count, v);
  }
}
