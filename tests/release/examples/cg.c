/* Solves A*x = b by conjugate gradients, for a symmetric band matrix. Each call waits for the event
 * of the one before, so the order would hold on an out-of-order queue too.
 *   cc cg.c $(pkg-config --cflags --libs clBLAS) -lOpenCL -lm */
#include <math.h>

#include "common.h"

enum { N = 1000 };

static device d;
static cl_event last, next;
static cl_mem scalar;

/* The last five arguments of a call that follows the one before. */
#define CHAINED 1, &d.queue, last ? 1 : 0, last ? &last : NULL, &next

static void then(clblasStatus status) {
  CHECK(status);
  if (last) clReleaseEvent(last);
  last = next;
}

/* alpha and beta are host values, so this is where the host waits. */
static float dot(cl_mem u, cl_mem v) {
  float sum;
  then(clblasSdot(N, scalar, 0, u, 0, 1, v, 0, 1, NULL, CHAINED));
  CHECK(clblasReadVector(1, sizeof sum, scalar, 0, &sum, 0, d.queue, 1, &last));
  return sum;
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
  cl_mem R = upload(&d, b, sizeof b), P = upload(&d, b, sizeof b);
  scalar = upload(&d, x, sizeof *x);

  int steps = 0;
  for (float rr = dot(R, R); rr > 1e-10f && steps < N; steps++) {
    then(clblasSsbmv(clblasColumnMajor, clblasLower, N, 1, 1, A, 0, 2, P, 0, 1, 0, Q, 0, 1, CHAINED));
    float alpha = rr / dot(P, Q), before = rr;
    then(clblasSaxpy(N, alpha, P, 0, 1, X, 0, 1, CHAINED));
    then(clblasSaxpy(N, -alpha, Q, 0, 1, R, 0, 1, CHAINED));
    rr = dot(R, R);
    then(clblasSscal(N, rr / before, P, 0, 1, CHAINED));
    then(clblasSaxpy(N, 1, R, 0, 1, P, 0, 1, CHAINED));
  }
  CHECK(clblasReadVector(N, sizeof *x, X, 0, x, 0, d.queue, 1, &last));

  int wrong = 0;
  for (int i = 0; i < N; i++) wrong += !(fabsf(x[i] - 1) < 1e-4f);
  printf("%s after %d steps\n", wrong ? "WRONG" : "Solved", steps);

  cl_mem buffers[] = {A, X, Q, R, P, scalar};
  for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) clReleaseMemObject(buffers[i]);
  clReleaseEvent(last);
  close_device(&d);
  return wrong != 0;
}
