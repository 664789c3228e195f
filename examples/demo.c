/* Runs Sgemm, Cgemm and Zaxpy, and checks each against the host. ./build.sh demo builds it.
 * An argument sets the size of the Sgemm. */
#include <time.h>

#include "common.h"

static device d;

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

static int report(const char *what, int right) {
  printf("%s: %s\n", what, right ? "right" : "WRONG");
  return right;
}

/* The best rate of a few runs, in GFLOP/s. The first also compiles the kernel. */
static double time_sgemm(size_t n, cl_mem A, cl_mem B, cl_mem C) {
  double best = 0;
  for (int run = 0; run < 5; run++) {
    double start = seconds();
    CHECK(clblasSgemm(clblasRowMajor, clblasNoTrans, clblasNoTrans, n, n, n,
                      1, A, 0, n, B, 0, n, 0, C, 0, n, 1, &d.queue, 0, NULL, NULL));
    CHECK(clFinish(d.queue));
    double rate = 2e-9 * n * n * n / (seconds() - start);
    if (rate > best) best = rate;
  }
  return best;
}

/* The elements are small integers, so every sum is exact. */
static int sgemm(size_t n) {
  size_t bytes = n * n * sizeof(float);
  float *a = malloc(bytes), *b = malloc(bytes), *c = calloc(1, bytes);
  if (!a || !b || !c) CHECK(CL_OUT_OF_HOST_MEMORY);
  for (size_t e = 0; e < n * n; e++) a[e] = rand() % 9 - 4, b[e] = rand() % 9 - 4;
  cl_mem A = upload(&d, a, bytes), B = upload(&d, b, bytes), C = upload(&d, c, bytes);
  double rate = time_sgemm(n, A, B, C);
  download(&d, C, c, bytes);

  int right = 1;
  for (size_t i = 0; i < n; i++) {
    for (size_t k = 0; k < n; k++)
      for (size_t j = 0; j < n; j++) c[i * n + j] -= a[i * n + k] * b[k * n + j];
    for (size_t j = 0; j < n; j++) right &= c[i * n + j] == 0;
  }
  clReleaseMemObject(A), clReleaseMemObject(B), clReleaseMemObject(C);
  free(a), free(b), free(c);
  char what[80];
  snprintf(what, sizeof what, "Sgemm, n = %d, at %.1f GFLOP/s", (int)n, rate);
  return report(what, right);
}

/* (2 - 3i) * (1 + 2i, 3 + 4i) * (5 + 6i, 7 + 8i)^T + i * (1 + i) */
static int cgemm(void) {
  float a[] = {1, 2, 3, 4}, b[] = {5, 6, 7, 8}, c[] = {1, 1};
  cl_mem A = upload(&d, a, sizeof a), B = upload(&d, b, sizeof b), C = upload(&d, c, sizeof c);
  CHECK(clblasCgemm(clblasRowMajor, clblasNoTrans, clblasNoTrans, 1, 1, 2, floatComplex(2, -3), A, 0, 2, B, 0, 1,
                    floatComplex(0, 1), C, 0, 1, 1, &d.queue, 0, NULL, NULL));
  download(&d, C, c, sizeof c);
  clReleaseMemObject(A), clReleaseMemObject(B), clReleaseMemObject(C);
  return report("Cgemm", c[0] == 167 && c[1] == 191);
}

/* (2 - 3i) * (1 + 2i, 3 + 4i) + (10, 10i) */
static int zaxpy(void) {
  if (!d.has_double) return puts("Zaxpy: not run, as the device has no double precision"), 1;
  double x[] = {1, 2, 3, 4}, y[] = {10, 0, 0, 10};
  cl_mem X = upload(&d, x, sizeof x), Y = upload(&d, y, sizeof y);
  CHECK(clblasZaxpy(2, doubleComplex(2, -3), X, 0, 1, Y, 0, 1, 1, &d.queue, 0, NULL, NULL));
  download(&d, Y, y, sizeof y);
  clReleaseMemObject(X), clReleaseMemObject(Y);
  return report("Zaxpy", y[0] == 18 && y[1] == 1 && y[2] == 18 && y[3] == 9);
}

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 1024;
  if (n < 1 || n > 16384) return fputs("usage: demo [SIZE from 1 to 16384]\n", stderr), 2;
  d = open_device(0);
  printf("Device: %s\n", d.name);
  int right = sgemm(n);
  right &= cgemm();
  right &= zaxpy();
  close_device(&d);
  return !right;
}
