// Constructs the modified Givens transformation H that zeroes the second part of
// (sqrt(d1) x1, sqrt(d2) y1). One work-item does it. The flag says which entries of H are stored:
// -1 all; 0 those off a unit diagonal; 1 the diagonal, with h12 = 1 and h21 = -1; -2 none, as H = I.

#include "common/view.cl"

#define GAMMA ((real)4096)

typedef struct { real flag, h11, h21, h12, h22, d1, d2, x1; } Result;

// Brings a weight within (GAMMA^-2, GAMMA^2), and returns the factor that its row of H needs.
INLINE real rescale(real *d) {
  real factor = 1;
  for (; *d != 0 && fabs(*d) <= 1 / (GAMMA * GAMMA); factor /= GAMMA) *d *= GAMMA * GAMMA;
  for (; isfinite(*d) && fabs(*d) >= GAMMA * GAMMA; factor *= GAMMA) *d /= GAMMA * GAMMA;
  return factor;
}

INLINE Result transformation(real d1, real d2, real x1, real y1) {
  const real p1 = d1 * x1, p2 = d2 * y1, q1 = p1 * x1, q2 = p2 * y1;
  const bool first = fabs(q1) > fabs(q2);
  const Result zeros = {-1, 0, 0, 0, 0, 0, 0, 0};
  if (d1 < 0 || (!first && q2 < 0)) return zeros;

  // The operands are chosen before they are divided, since the other way round one divisor may be 0.
  const real ratio = (first ? p2 : p1) / (first ? p1 : p2), slope = (first ? y1 : x1) / (first ? x1 : y1);
  const real h11 = first ? 1 : ratio, h12 = first ? ratio : 1, h21 = first ? -slope : -1, h22 = first ? 1 : slope;
  const real u = h11 * h22 - h12 * h21;
  if (first && !(u > 0)) return zeros;

  real upper = (first ? d1 : d2) / u, lower = (first ? d2 : d1) / u;
  const real top = rescale(&upper), bottom = rescale(&lower);
  const real flag = top != 1 || bottom != 1 ? -1 : first ? 0 : 1;
  return (Result){flag, h11 * top, h21 * bottom, h12 * top, h22 * bottom, upper, lower, (first ? x1 : y1) * u * top};
}

KERNEL rotmg(global real *d1, VectorLayout d1Layout, global real *d2, VectorLayout d2Layout,
             global real *x1, VectorLayout x1Layout, global const real *y1, VectorLayout y1Layout,
             global real *param, VectorLayout paramLayout) {
  d1 += d1Layout.offset;
  d2 += d2Layout.offset;
  x1 += x1Layout.offset;
  y1 += y1Layout.offset;
  param += paramLayout.offset;
  if (!(*d1 < 0) && *d2 * *y1 == 0) {
    param[0] = -2;
    return;
  }

  const Result r = transformation(*d1, *d2, *x1, *y1);
  *d1 = r.d1;
  *d2 = r.d2;
  *x1 = r.x1;
  param[0] = r.flag;
  if (r.flag != 0) {
    param[1] = r.h11;
    param[4] = r.h22;
  }
  if (r.flag != 1) {
    param[2] = r.h21;
    param[3] = r.h12;
  }
}
