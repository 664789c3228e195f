/* Solves A*x = b by conjugate gradients, for a symmetric band matrix. The dot products stay on the
 * device, so the host waits only to test for convergence, every few steps. Each call follows the
 * event of the one before, so the order would hold on an out-of-order queue too.
 *   cc cg.c $(pkg-config --cflags --libs clBLAS) -lOpenCL -lm */
#include <math.h>

#include "common.h"

enum { N = 1000, STEPS_PER_TEST = 4 };

/* The places in the buffer of scalars. Those of r.r are used in turn, for the old value and the new. */
enum { RR_EVEN, RR_ODD, PQ, SCALARS };

static device d;
static cl_event last, next;

/* The last five arguments of a call that follows the one before. */
#define CHAINED 1, &d.queue, last ? 1 : 0, last ? &last : NULL, &next

static void then(clblasStatus status) {
  CHECK(status);
  if (last) clReleaseEvent(last);
  last = next;
}

int main(void) {
  /* A has 4 on its diagonal and -1 beside it, and b is A times a vector of ones. */
  static float band[N][2], b[N], x[N];
  for (int i = 0; i < N; i++) {
    band[i][0] = 4;
    band[i][1] = -1;
    b[i] = i == 0 || i == N - 1 ? 3 : 2;
  }
  d = open_device(0);
  cl_mem A = upload(&d, band, sizeof band), X = upload(&d, x, sizeof x), Q = upload(&d, x, sizeof x);
  cl_mem R = upload(&d, b, sizeof b), P = upload(&d, b, sizeof b), S = upload(&d, x, SCALARS * sizeof *x);

  int steps = 0;
  then(clblasSdot(N, S, RR_EVEN, R, 0, 1, R, 0, 1, NULL, CHAINED));
  for (float rr = INFINITY; rr > 1e-10f && steps < N; steps++) {
    const size_t old_rr = steps % 2 ? RR_ODD : RR_EVEN, new_rr = steps % 2 ? RR_EVEN : RR_ODD;
    then(clblasSsbmv(clblasColumnMajor, clblasLower, N, 1, 1, A, 0, 2, P, 0, 1, 0, Q, 0, 1, CHAINED));
    then(clblasSdot(N, S, PQ, P, 0, 1, Q, 0, 1, NULL, CHAINED));
    then(clblasSaxpyQuotient(N, 1, S, old_rr, S, PQ, P, 0, 1, X, 0, 1, CHAINED));  /* x += (rr / pq) p */
    then(clblasSaxpyQuotient(N, -1, S, old_rr, S, PQ, Q, 0, 1, R, 0, 1, CHAINED)); /* r -= (rr / pq) q */
    then(clblasSdot(N, S, new_rr, R, 0, 1, R, 0, 1, NULL, CHAINED));
    then(clblasSscalQuotient(N, 1, S, new_rr, S, old_rr, P, 0, 1, CHAINED)); /* p = (new rr / old rr) p + r */
    then(clblasSaxpy(N, 1, R, 0, 1, P, 0, 1, CHAINED));
    if ((steps + 1) % STEPS_PER_TEST == 0) CHECK(clblasReadVector(1, sizeof rr, S, new_rr, &rr, 0, d.queue, 1, &last));
  }
  CHECK(clblasReadVector(N, sizeof *x, X, 0, x, 0, d.queue, 1, &last));

  int wrong = 0;
  for (int i = 0; i < N; i++) wrong += !(fabsf(x[i] - 1) < 1e-4f);
  printf("%s after %d steps\n", wrong ? "WRONG" : "Solved", steps);

  cl_mem buffers[] = {A, X, Q, R, P, S};
  for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) clReleaseMemObject(buffers[i]);
  clReleaseEvent(last);
  close_device(&d);
  return wrong != 0;
}
