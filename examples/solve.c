/* Solves A*x = b by LU factorization, and fits a line to points by least squares.
 *   cc solve.c $(pkg-config --cflags --libs clBLAS) -lOpenCL */
#include "common.h"

static device d;

/* The last five arguments of a call on an in-order queue. */
#define QUEUE 1, &d.queue, 0, NULL, NULL

/* A call only enqueues its work, so it is info that tells of a singular matrix. */
static void check_info(cl_mem info) {
  cl_int column;
  download(&d, info, &column, sizeof column);
  if (column == 0) return;
  fprintf(stderr, "The matrix is singular in column %d.\n", column);
  exit(1);
}

static void solve(cl_mem info) {
  enum { N = 3 };
  float a[N][N] = {{0, 2, 1}, {1, 1, 1}, {4, 1, 0}}, b[N] = {7, 6, 6};
  cl_int pivots[N] = {0};
  cl_mem A = upload(&d, a, sizeof a), B = upload(&d, b, sizeof b), ipiv = upload(&d, pivots, sizeof pivots);

  CHECK(clblasSgetrf(clblasRowMajor, N, N, A, 0, N, ipiv, 0, info, 0, QUEUE));
  CHECK(clblasSgetrs(clblasRowMajor, clblasNoTrans, N, 1, A, 0, N, ipiv, 0, B, 0, 1, QUEUE));
  check_info(info);
  download(&d, B, b, sizeof b);
  printf("x = (%.3g, %.3g, %.3g)", b[0], b[1], b[2]);

  clReleaseMemObject(A);
  clReleaseMemObject(B);
  clReleaseMemObject(ipiv);
}

/* Each row of A is (1, t) for one point, and B has the heights. */
static void fit_line(cl_mem info) {
  enum { POINTS = 4, TERMS = 2 };
  float a[POINTS][TERMS] = {{1, 0}, {1, 1}, {1, 2}, {1, 3}}, b[POINTS] = {1, 2, 6, 7}, scalars[TERMS] = {0};
  cl_mem A = upload(&d, a, sizeof a), B = upload(&d, b, sizeof b), tau = upload(&d, scalars, sizeof scalars);

  CHECK(clblasSgels(clblasRowMajor, POINTS, TERMS, 1, A, 0, TERMS, tau, 0, B, 0, 1, info, 0, QUEUE));
  check_info(info);
  download(&d, B, b, sizeof b);
  printf("; the line is %.3g + %.3g t\n", b[0], b[1]);

  clReleaseMemObject(A);
  clReleaseMemObject(B);
  clReleaseMemObject(tau);
}

int main(void) {
  d = open_device(0);
  cl_mem info = upload(&d, &(cl_int){0}, sizeof(cl_int));
  solve(info);
  fit_line(info);
  clReleaseMemObject(info);
  close_device(&d);
  return 0;
}
