// A = Q R in place, for a narrow m x n panel on a CPU, by one work-item.

#include "lapack/column.cl"
#include "lapack/reflector.cl"

// Turns the `count` elements below alpha into those of v.
INLINE Reflector make_reflector(scalar alpha, global stored *x, long step, long count) {
  wide sizes = 0, squares = 0;
  for (long i = 0; i < count; i += SPAN) {
    const wide size = fabs(load_rows(x + i * step, step, count - i));
    sizes = MAX(sizes, size);
  }
  const Lanes lanes = {sizes};
  real largest = 0;
  UNROLL for (int e = 0; e < WIDTH; e++) largest = MAX(largest, lanes.part[e]);

  const int exponent = magnitude(largest);
  for (long i = 0; i < count; i += SPAN) {
    const wide moderate = load_rows(x + i * step, step, count - i) * power(-exponent);
    squares += moderate * moderate;
  }
  const Reflector h = reflector_of(alpha, norm1(sum_lanes(squares)), exponent);
  for (long i = 0; i < count; i += SPAN)
    store_rows(x + i * step, step, count - i, mul_wide(h.inverse, load_rows(x + i * step, step, count - i) * power(-h.exponent)));
  return h;
}

KERNEL geqrf_cpu(long m, int n, global stored *a, Layout aLayout, global stored *tau, VectorLayout tauLayout) {
  const long step = aLayout.rowStride;
  a += aLayout.offset;
  for (int j = 0; j < n; j++) {
    global stored *v = a + place(aLayout, j, j);
    const long count = m - j - 1;
    const Reflector h = make_reflector(load(v, 0), v + step, step, count);
    store(v, 0, h.beta);
    store(tau, tauLayout.offset + j, h.tau);

    for (int c = j + 1; c < n; c++) {
      global stored *y = a + place(aLayout, j, c);
      const scalar weight = mul(conjugate_if(true, h.tau), load(y, 0) + dot_columns(count, v + step, step, true, y + step, step));
      store(y, 0, load(y, 0) - weight);
      add_column(count, -weight, v + step, step, false, y + step, step);
    }
  }
}
