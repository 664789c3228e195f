/* What the routines of clBLAS-ext.h promise beyond their formulas. */
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "harness.h"

TEST(geam_ignores_a_matrix_whose_scalar_is_zero) {
  const float a[] = {1, -0.0f, INFINITY, 4, 5, 6}, turned[] = {1, INFINITY, 5, -0.0f, 4, 6}, zeros[6] = {0};
  cl_mem from = UPLOAD(shared, a), to = upload(&shared, NULL, sizeof a);
  OK(clblasSgeam(clblasColumnMajor, clblasTrans, clblasNoTrans, 3, 2, 1, from, 0, 2, 0, NULL, 0, 0, to, 0, 3, ON(shared)));
  CHECK(HOLDS(shared, to, turned));
  OK(clblasSgeam(clblasRowMajor, clblasTrans, clblasNoTrans, 3, 2, 0, NULL, 0, 0, 1, from, 0, 2, to, 0, 2, ON(shared)));
  CHECK(HOLDS(shared, to, a));
  OK(clblasSgeam(clblasRowMajor, clblasNoTrans, clblasNoTrans, 3, 2, 0, NULL, 0, 0, 0, NULL, 0, 0, to, 0, 2, ON(shared)));
  CHECK(HOLDS(shared, to, zeros));
  RELEASE(from, to);
}

TEST(a_null_scalar_of_a_quotient_is_one) {
  const float x[] = {8, -16}, four[] = {4}, times[] = {96, -192}, over[] = {48, -96}, neither[] = {24, -48};
  cl_mem vector = UPLOAD(shared, x), scalar = UPLOAD(shared, four);
  OK(clblasSscalQuotient(2, 3, scalar, 0, NULL, 99, vector, 0, 1, ON(shared)));
  CHECK(HOLDS(shared, vector, times));
  OK(clblasSscalQuotient(2, 2, NULL, 99, scalar, 0, vector, 0, 1, ON(shared)));
  CHECK(HOLDS(shared, vector, over));
  OK(clblasSscalQuotient(2, 0.5f, NULL, 0, NULL, 0, vector, 0, 1, ON(shared)));
  CHECK(HOLDS(shared, vector, neither));
  RELEASE(vector, scalar);
}

TEST(numbers_quiet_zero_over_zero_adds_nothing) {
  const float x[] = {INFINITY, NAN}, y[] = {-0.0f, 2}, zero[] = {0};
  cl_mem from = UPLOAD(shared, x), to = UPLOAD(shared, y), scalar = UPLOAD(shared, zero);
  OK(clblasSaxpyQuotient(2, 1, scalar, 0, scalar, 0, from, 0, 1, to, 0, 1, ON(shared)));
  CHECK(HOLDS(shared, to, y));
  RELEASE(from, to, scalar);
}

/* The first two lie just beyond a tie, which a float would round them to. There are enough for a vector, and more. */
TEST(numbers_are_rounded_once_from_double_to_half) {
  const double values[] = {1 + 0x1p-11 + 0x1p-40, 1 + 0x3p-11 - 0x1p-40, 1 + 0x1p-11, 65519.999, -65520, 0x1p-25 + 0x1p-70, -0.0};
  const cl_half halves[] = {0x3c01, 0x3c01, 0x3c00, 0x7bff, 0xfc00, 0x0001, 0x8000};
  double a[5 * COUNT(values)];
  cl_half want[COUNT(a)];
  for (size_t i = 0; i < COUNT(a); i++) a[i] = values[i % COUNT(values)], want[i] = halves[i % COUNT(values)];
  cl_mem from = UPLOAD(shared, a), to = upload(&shared, NULL, sizeof want);
  OK(clblasHdconvert(clblasColumnMajor, COUNT(a), 1, from, 0, COUNT(a), to, 0, COUNT(a), ON(shared)));
  CHECK(HOLDS(shared, to, want));
  RELEASE(from, to);
}

enum { MEMBERS = 6 };

static clblasStatus listed_products(cl_mem in, const size_t *a, const size_t *b, cl_mem out, const size_t *c, size_t count, cl_event after) {
  return clblasSgemmBatched(clblasRowMajor, clblasNoTrans, clblasNoTrans, 1, 2, 1, 1, in, a, 1, in, b, 2, 0, out, c, 2, count,
                            1, &shared.queue, after != NULL, after ? &after : NULL, NULL);
}

TEST(lists_of_offsets_may_change_once_the_call_returns) {
  const float values[] = {2, 3, 5, 7, 11}, want[2 * MEMBERS] = {35, 55, 6, 9, 21, 33, 10, 14, 22, 33, 6, 10};
  size_t a[] = {0, 1, 4, 0, 1, 2}, b[] = {1, 3, 0, 2, 0, 3}, c[] = {10, 4, 8, 6, 2, 0};
  cl_mem in = UPLOAD(shared, values), out = upload(&shared, NULL, sizeof want);
  cl_event user_event = clCreateUserEvent(shared.context, NULL);
  OK(listed_products(in, a, b, out, c, MEMBERS, user_event));
  memset(a, 0, sizeof a), memset(b, 0, sizeof b), memset(c, 0, sizeof c);
  OK(clSetUserEventStatus(user_event, CL_COMPLETE));
  CHECK(HOLDS(shared, out, want));
  clReleaseEvent(user_event);
  RELEASE(in, out);
}

TEST(every_offset_of_a_list_is_checked) {
  const size_t good[MEMBERS] = {0, 2, 4, 6, 8, 10};
  cl_mem in = upload(&shared, NULL, 12 * sizeof(float)), out = upload(&shared, NULL, 12 * sizeof(float));
  for (int i = 0; i < MEMBERS; i++) {
    size_t bad[MEMBERS];
    memcpy(bad, good, sizeof bad);
    bad[i] = i % 2 ? SIZE_MAX : 12;
    RETURNS(clblasInsufficientMemMatA, listed_products(in, bad, good, out, good, MEMBERS, NULL));
    RETURNS(clblasInsufficientMemMatB, listed_products(in, good, bad, out, good, MEMBERS, NULL));
    RETURNS(clblasInsufficientMemMatC, listed_products(in, good, good, out, bad, MEMBERS, NULL));
  }
  RETURNS(clblasInvalidValue, listed_products(in, good, NULL, out, good, MEMBERS, NULL));
  CHECK(strstr(clblasLastError(), "offsetsB is NULL"));
  RETURNS(clblasInvalidDim, listed_products(in, good, good, out, good, 0, NULL));
  RETURNS(clblasInvalidDim, listed_products(in, good, good, out, good, SIZE_MAX, NULL));
  RELEASE(in, out);
}
