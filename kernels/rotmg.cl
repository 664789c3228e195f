// Constructs the modified Givens transformation H that zeroes the second part of
// (sqrt(d1) x1, sqrt(d2) y1). One work-item does it. The flag says which entries of H are stored:
// -1 all; 0 those off a unit diagonal; 1 the diagonal, with h12 = 1 and h21 = -1; -2 none, as H = I.

#define GAMMA ((real)4096)

// Brings a weight within (GAMMA^-2, GAMMA^2), and returns the factor that its row of H needs.
INLINE real rescale(real *d) {
  real factor = 1;
  while (*d != 0 && fabs(*d) <= 1 / (GAMMA * GAMMA)) *d *= GAMMA * GAMMA, factor /= GAMMA;
  while (isfinite(*d) && fabs(*d) >= GAMMA * GAMMA) *d /= GAMMA * GAMMA, factor *= GAMMA;
  return factor;
}

KERNEL rotmg(global real *pd1, Vector d1v, global real *pd2, Vector d2v, global real *px1, Vector x1v,
             global const real *py1, Vector y1v, global real *param, Vector paramv) {
  real d1 = pd1[d1v.off], d2 = pd2[d2v.off], x1 = px1[x1v.off];
  const real y1 = py1[y1v.off], p1 = d1 * x1, p2 = d2 * y1, q1 = p1 * x1, q2 = p2 * y1;
  param += paramv.off;
  if (!(d1 < 0) && p2 == 0) {
    param[0] = -2;
    return;
  }

  const bool first = fabs(q1) > fabs(q2);
  real flag = first ? 0 : 1;
  real h11 = first ? 1 : p1 / p2, h12 = first ? p2 / p1 : 1;
  real h21 = first ? -y1 / x1 : -1, h22 = first ? 1 : x1 / y1;
  const real u = h11 * h22 - h12 * h21;
  if (d1 < 0 || (first ? !(u > 0) : q2 < 0)) {
    flag = -1, h11 = h12 = h21 = h22 = d1 = d2 = x1 = 0;
  } else {
    const real upper = first ? d1 : d2, lower = first ? d2 : d1;
    d1 = upper / u, d2 = lower / u, x1 = (first ? x1 : y1) * u;
    const real top = rescale(&d1), bottom = rescale(&d2);
    if (top != 1 || bottom != 1) flag = -1, x1 *= top, h11 *= top, h12 *= top, h21 *= bottom, h22 *= bottom;
  }

  pd1[d1v.off] = d1, pd2[d2v.off] = d2, px1[x1v.off] = x1, param[0] = flag;
  if (flag != 0) param[1] = h11, param[4] = h22;
  if (flag != 1) param[2] = h21, param[3] = h12;
}
