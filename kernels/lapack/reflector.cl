// Householder's reflector H = I - tau v v^H, whose adjoint takes a column (alpha, x) to (beta, 0), with
// beta real and v = (1, x / (alpha - beta)). It is found in scaled numbers, so the column's size does not matter.

#include "lapack/panel.cl"

typedef struct {
  scalar tau, beta;
  scalar inverse; // The rest of v is x * 2^-exponent * inverse.
  int exponent;
} Reflector;

// The norm of x is sqrt(squares) * 2^exponent. A column that is already reduced gets H = I.
INLINE Reflector reflector_of(scalar alpha, real squares, int exponent) {
  const int larger = max(exponent, magnitude(largest_part(alpha)));
  const bool reduced = squares == 0 && is_zero(alpha - real_part(alpha));
  const scalar moderate = reduced ? ONE : alpha * power(-larger);
  const real beta = -copysign(sqrt(squared_size(moderate) + squares * power(2 * (exponent - larger))), real_of(moderate));
  const scalar difference = moderate - from_real(beta);
  return (Reflector){reduced ? ZERO : -difference / beta, reduced ? alpha : from_real(beta * power(larger)),
                     moderate_inverse(difference), larger};
}
