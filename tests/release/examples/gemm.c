/* C = A*B for row-major floats.
 *   cc gemm.c $(pkg-config --cflags --libs clBLAS) -lOpenCL */
#include "common.h"

int main(void) {
  enum { M = 2, N = 2, K = 3 };
  float a[M * K] = {1, 2, 3, 4, 5, 6}, b[K * N] = {7, 8, 9, 10, 11, 12}, c[M * N] = {0};
  device d = open_device(0);
  cl_mem A = upload(&d, a, sizeof a), B = upload(&d, b, sizeof b), C = upload(&d, c, sizeof c);

  CHECK(clblasSgemm(clblasRowMajor, clblasNoTrans, clblasNoTrans, M, N, K,
                    1, A, 0, K, B, 0, N, 0, C, 0, N, 1, &d.queue, 0, NULL, NULL));
  download(&d, C, c, sizeof c);
  printf("C = [%g %g; %g %g]\n", c[0], c[1], c[2], c[3]);

  clReleaseMemObject(A);
  clReleaseMemObject(B);
  clReleaseMemObject(C);
  close_device(&d);
  return 0;
}
