/* Zeros with a sign, infinities, NaNs, and numbers at the ends of the range. The tests that are named
 * numbers_quiet also run with floating-point traps enabled. */
#include <float.h>
#include <math.h>

#include "problem.h"

static bool is_double(const struct routine *r) { return r->precision == 'D' || r->precision == 'Z'; }

static bool same_real(double a, double b) { return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b); }

/* Checks an element that has been fetched, down to the sign of a zero. */
static void check_element(const struct problem *p, enum slot slot, size_t i, double complex want) {
  double complex got = p->host[slot][i];
  CHECKF(same_real(creal(got), creal(want)) && (!is_complex(p->routine) || same_real(cimag(got), cimag(want))),
         "with n = %zu, %c[%zu] is %g%+gi, want %g%+gi", p->call.n, "ABCXYR"[slot], i, creal(got), cimag(got), creal(want),
         cimag(want));
}

static void fill(struct problem *p, enum slot slot, double complex value) {
  for (size_t i = 0; i < p->length[slot]; i++) p->host[slot][i] = value;
}

static void run_and_fetch(struct problem *p, enum slot slot) {
  send_all(p, 0);
  OK(run(p));
  fetch(p, slot);
}

TEST(numbers_scaled_by_zero_are_multiplied) {
  const double complex x[] = {CMPLX(NAN, 1), CMPLX(INFINITY, 1), CMPLX(-2, 3), CMPLX(2, 3)};
  const double complex by_real[] = {CMPLX(NAN, 0), CMPLX(NAN, 0), CMPLX(-0.0, 0), 0};
  const double complex by_complex[] = {CMPLX(NAN, NAN), CMPLX(NAN, NAN), CMPLX(-0.0, 0), 0};
  enum { N = 2003 };
  EACH_ROUTINE(r) {
    if (r->family != SCAL && r->family != REAL_SCAL) continue;
    struct problem p = new_problem(r, square_call(N), N, 1);
    p.call.alpha[0] = p.call.alpha[1] = 0;
    for (size_t i = 0; i < N; i++) p.host[X][i] = x[i % COUNT(x)];
    run_and_fetch(&p, X);
    for (size_t i = 0; i < N; i++) check_element(&p, X, i, (r->family == SCAL ? by_complex : by_real)[i % COUNT(x)]);
    free_problem(&p);
  }
}

TEST(numbers_scaled_by_a_complex_meet_both_its_parts) {
  EACH_ROUTINE(r) {
    if (r->family != SCAL || !is_complex(r)) continue;
    struct problem p = new_problem(r, square_call(1), 1, 1);
    p.call.alpha[0] = 2, p.call.alpha[1] = 0;
    p.host[X][0] = CMPLX(INFINITY, 1);
    run_and_fetch(&p, X);
    check_element(&p, X, 0, CMPLX(INFINITY, NAN));
    free_problem(&p);
  }
}

TEST(numbers_in_a_norm_may_be_walked_backwards) {
  EACH_ROUTINE(r) {
    for (int step = 1; step <= 2 && r->family == NRM2; step++) {
      struct problem p = new_problem(r, square_call(3), 8, 1);
      p.call.at[X].off = 1, p.call.at[X].inc = -step;
      p.host[X][1] = 3, p.host[X][1 + step] = 4, p.host[X][1 + 2 * step] = 12;
      run_and_fetch(&p, R);
      check_element(&p, R, 0, 13);
      free_problem(&p);
    }
  }
}

/* Returns the index that is found, counted among three values that lie far apart or side by side among losers. */
static double winner_of(const struct routine *r, const double complex values[3], size_t gap) {
  struct problem p = new_problem(r, square_call(2 * gap + 1), 2 * gap + 1, 1);
  fill(&p, X, r->family == IAMIN ? INFINITY : 0);
  for (size_t i = 0; i < 3; i++) p.host[X][i * gap] = values[i];
  run_and_fetch(&p, R);
  double place = (creal(p.host[R][0]) - 1) / (double)gap;
  free_problem(&p);
  return place;
}

static void check_winner(const struct routine *r, double complex a, double complex b, double complex c, int want) {
  for (size_t gap = 1; gap < 100000; gap *= 270) {
    double got = winner_of(r, (double complex[]){a, b, c}, gap);
    CHECKF(got == want, "of (%g%+gi, %g%+gi, %g%+gi), %zu apart, place %g wins, want %d", creal(a), cimag(a), creal(b),
           cimag(b), creal(c), cimag(c), gap, got, want);
  }
}

TEST(numbers_in_iamax_lose_to_the_first_nan) {
  EACH_ROUTINE(r) {
    if (r->family != IAMAX) continue;
    check_winner(r, 0, NAN, 2, 1);
    check_winner(r, 1, INFINITY, -NAN, 2);
    check_winner(r, 1, NAN, nan("0xfffffffffffff"), 1);
    check_winner(r, 1, -INFINITY, INFINITY, 1);
    if (is_complex(r)) check_winner(r, INFINITY, CMPLX(INFINITY, NAN), NAN, 1);
  }
}

TEST(numbers_in_iamin_lose_to_the_first_nan) {
  EACH_ROUTINE(r) {
    if (r->family != IAMIN) continue;
    check_winner(r, 0, NAN, -NAN, 1);
    check_winner(r, INFINITY, 0, NAN, 2);
  }
}

TEST(numbers_quiet_in_iamin_tie_only_if_equal) {
  EACH_ROUTINE(r) {
    if (r->family != IAMIN) continue;
    const double most = is_double(r) ? DBL_MAX : FLT_MAX, least = is_double(r) ? DBL_MIN : FLT_MIN;
    check_winner(r, INFINITY, -INFINITY, INFINITY, 0);
    check_winner(r, INFINITY, -most, most, 1);
    check_winner(r, least, -0.0, 0, 1);
    if (is_complex(r)) check_winner(r, CMPLX(most, most), INFINITY, CMPLX(most, most / 2), 2);
  }
}

TEST(numbers_quiet_in_iamax_tie_only_if_equal) {
  EACH_ROUTINE(r) {
    if (r->family != IAMAX) continue;
    const double most = is_double(r) ? DBL_MAX : FLT_MAX, least = is_double(r) ? DBL_MIN : FLT_MIN;
    check_winner(r, most / 2, -most, most, 1);
    check_winner(r, least, 0, -2 * least, 2);
    if (!is_complex(r)) continue;
    check_winner(r, CMPLX(most, most / 4), CMPLX(most / 2, -most), most, 1);
    check_winner(r, CMPLX(most, most), 1, CMPLX(0, INFINITY), 2);
    check_winner(r, CMPLX(0.25, 0.5), CMPLX(0.5, 0.5), CMPLX(0.875, 0.125), 1);
    check_winner(r, CMPLX(0.75, 0.75), 1.25, CMPLX(1, 0.5), 0);
    check_winner(r, 1.25, CMPLX(0.75, 0.75), CMPLX(1, 0.75), 2);
  }
}

TEST(numbers_quiet_in_iamax_win_by_their_last_bit) {
  EACH_ROUTINE(r) {
    if (r->family != IAMAX) continue;
    const int top = is_double(r) ? 1022 : 126;
    const double just_over_one = 1 + (is_double(r) ? DBL_EPSILON : FLT_EPSILON);
    for (int exponent = -top; exponent <= top; exponent += top / 2) {
      const double size = ldexp(1, exponent);
      check_winner(r, size, -just_over_one * size, size, 1);
      if (is_complex(r)) check_winner(r, 2 * size, CMPLX(just_over_one * size, -just_over_one * size), size, 1);
    }
  }
}

TEST(numbers_quiet_of_any_size_have_a_norm) {
  enum { N = 34 * 34 };
  EACH_ROUTINE(r) {
    if (r->family != NRM2) continue;
    const int top = is_double(r) ? 1016 : 120;
    for (int exponent = -top; exponent <= top; exponent += 8) {
      struct problem p = new_problem(r, square_call(N), N, 1);
      fill(&p, X, ldexp(1, exponent));
      run_and_fetch(&p, R);
      check_element(&p, R, 0, ldexp(34, exponent));
      free_problem(&p);
    }
  }
}

static bool is_triangular(const struct routine *r) { return r->family == TRMM || r->family == TRSM || (r->family >= TRMV && r->family <= TPSV); }

static enum slot output_of(const struct routine *r) {
  if (is_triangular(r)) return level(r) == 3 ? B : X;
  if (r->family == SCAL || r->family == REAL_SCAL) return X;
  return r->family == DOTU ? R : level(r) == 3 ? C : r->family >= GERU ? A : Y;
}

/* Applies a triangle of order 1 to one element, and in level 3 also to a row of two. */
static void check_pivot(const struct routine *r, float alpha, double complex pivot, double complex value, double complex want) {
  for (size_t n = 1; n <= (level(r) == 3 ? 2 : 1); n++) {
    struct problem p = new_problem(r, square_call(1), 2, 1);
    p.call.n = n, p.call.diag = clblasNonUnit, p.call.alpha[0] = alpha, p.call.alpha[1] = 0;
    p.host[A][0] = pivot;
    fill(&p, output_of(r), value);
    run_and_fetch(&p, output_of(r));
    for (size_t i = 0; i < n; i++) check_element(&p, output_of(r), i, want);
    free_problem(&p);
  }
}

TEST(numbers_quiet_of_any_size_are_pivots) {
  EACH_ROUTINE(r) {
    if (!solves(r)) continue;
    const int top = is_double(r) ? 1022 : 126;
    for (int exponent = -top; exponent <= top; exponent += top / 2) {
      const double size = ldexp(1, exponent);
      check_pivot(r, 1, size, CMPLX(2 * size, size), CMPLX(2, 1));
      if (!is_complex(r)) continue;
      check_pivot(r, 1, CMPLX(size, size), CMPLX(size, 3 * size), CMPLX(2, 1));
      check_pivot(r, 1, CMPLX(0, size), CMPLX(-size, 2 * size), CMPLX(2, 1));
    }
  }
}

TEST(numbers_quiet_zeros_make_rotations) {
  const double inputs[][4] = {{2, 3, 0, 5}, {2, 3, 4, 0}, {0, 3, 4, 5}, {2, 0, 3, 4}, {-1, 0, 3, 0}, {0, 0, 0, 0}, {1, 1, 0x1p60, 0x1p-60}};
  EACH_ROUTINE(r) {
    for (size_t i = 0; i < COUNT(inputs) && (r->family == ROTG || r->family == ROTMG); i++) {
      struct problem p = new_problem(r, square_call(1), 5, 1);
      p.host[X][0] = inputs[i][0], p.host[Y][0] = inputs[i][1], p.host[B][0] = inputs[i][2], p.host[C][0] = inputs[i][3];
      if (is_complex(r) && inputs[i][0] == 0) { /* some releases of the reference BLAS give NaN for this */
        run_and_fetch(&p, X);
        check_element(&p, X, 0, inputs[i][1]);
      } else {
        send_all(&p, 0);
        check_solves(&p);
      }
      free_problem(&p);
    }
  }
}

TEST(numbers_quiet_of_any_size_make_rotations) {
  EACH_ROUTINE(r) {
    const int top = is_double(r) ? 1020 : 124;
    for (int exponent = -top; exponent <= top && r->family == ROTG; exponent += top / 2) {
      struct problem p = new_problem(r, square_call(1), 1, 1);
      p.host[X][0] = ldexp(3, exponent), p.host[Y][0] = ldexp(4, exponent);
      run_and_fetch(&p, X);
      const double length = ldexp(creal(p.host[X][0]), -exponent);
      CHECKF(fabs(length - 5) <= 5 * (is_double(r) ? 1e-14 : 1e-5), "at 2^%d, r is %g times that", exponent, length);
      free_problem(&p);
    }
  }
}

/* No size is a multiple of a vector's, so each routine has lanes to spare. They must not meet the
 * infinities with a zero. With everything positive, the routine's own arithmetic is all valid. */
TEST(numbers_quiet_infinities_stay_infinite) {
  enum { N = 19 };
  EACH_ROUTINE(r) {
    const bool adds = r->family == AXPY || r->family == DOTU || (r->family >= GEMV && r->family <= TRMM && !solves(r));
    if (r->family != REAL_SCAL && (is_complex(r) || !(adds || r->family == SCAL))) continue;
    const enum slot slot = output_of(r);
    struct problem p = new_problem(r, square_call(N), N * N, 1);
    p.call.diag = clblasNonUnit, p.call.alpha[0] = level(r) == 1 ? INFINITY : 2, p.call.beta[0] = 1;
    for (int each = 0; each < SLOTS; each++) fill(&p, each, CMPLX(INFINITY, is_complex(r)));
    run_and_fetch(&p, slot);
    check_element(&p, slot, 0, CMPLX(INFINITY, INFINITY));
    free_problem(&p);
  }
}

/* A zero that is only multiplied or divided keeps the sign that IEEE arithmetic gives it. */

TEST(numbers_keep_a_negative_zero_through_a_triangle) {
  EACH_ROUTINE(r) {
    if (!is_triangular(r) || is_complex(r)) continue;
    for (float alpha = 1; alpha <= 2; alpha++) {
      check_pivot(r, alpha, 2, -0.0, -0.0);
      check_pivot(r, alpha, 2, 0, 0);
      check_pivot(r, alpha, -2, 0, -0.0);
      check_pivot(r, alpha, -2, -0.0, 0);
    }
  }
}

TEST(numbers_keep_a_negative_zero_when_only_beta_applies) {
  EACH_ROUTINE(r) {
    if (level(r) == 1 || r->family > TRSM || (output_of(r) != Y && output_of(r) != C)) continue;
    for (int beta = 0; beta <= 2; beta += 2) {
      const enum slot slot = output_of(r);
      struct problem p = new_problem(r, square_call(3), 9, 1);
      p.call.alpha[0] = p.call.alpha[1] = p.call.beta[1] = 0, p.call.beta[0] = (float)beta;
      fill(&p, slot, CMPLX(-0.0, 0));
      run_and_fetch(&p, slot);
      check_element(&p, slot, 0, beta ? CMPLX(-0.0, 0) : 0);
      free_problem(&p);
    }
  }
}

/* The first is singular in exact arithmetic and in any precision, since its entries are powers of two. */
TEST(numbers_that_break_a_factorization_give_the_info_of_lapack) {
  enum { N = 3 };
  const double matrices[][N * N] = {{4, 2, 2, 2, 1, 1, 2, 1, 5}, {4, 2, 2, 2, 5, 1, 2, 1, -1}, {4, 2, 0, 2, 5, 0, 0, 0, 0}, {0}};
  EACH_ROUTINE(r) {
    for (size_t i = 0; i < COUNT(matrices) && (r->family == POTRF || r->family == GETRF); i++) {
      struct problem p = new_problem(r, square_call(N), N * N, 1);
      for (int at = 0; at < N * N; at++) p.host[A][at] = matrices[i][at];
      send_all(&p, 0);
      OK(run(&p));
      apply_reference(&p);
      const double complex info = p.host[R][0];
      CHECK(info != 0 || (r->family == GETRF && i == 1));
      if (r->family == GETRF) check_buffers(&p); /* whose factors are complete even so */
      fetch(&p, R);
      CHECKF(p.host[R][0] == info, "matrix %zu gives %g, want %g", i, creal(p.host[R][0]), creal(info));
      free_problem(&p);
    }
  }
}

/* C aligns a complex number only as one of its parts, and a CPU device works on the array in place. */
TEST(numbers_quiet_in_host_memory_need_only_be_aligned_as_a_real) {
  enum { SIZE = 44, LENGTH = SIZE * SIZE };
  static _Alignas(64) char memory[SLOTS][(LENGTH + 4) * sizeof(cl_double2)];
  EACH_ROUTINE(r) {
    for (int variant = 0; variant < VARIANTS; variant++) {
      struct problem p = distinct_problem(r, variant);
      if (variant == 0 && r->family != ROTM && r->family != ROTMG) { /* long and contiguous enough for vectors */
        free_problem(&p);
        p = new_problem(r, square_call(SIZE), LENGTH, solves(r) ? 1.0 / 256 : 1);
      }
      for (int slot = 0; slot < SLOTS; slot++) send(&p, slot, 0, memory[slot] + part_size(r, slot));
      check_solves(&p);
      free_problem(&p);
    }
  }
}
