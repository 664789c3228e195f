/* Runs a fragment of C from the documentation. It is given a queue and the row-major float matrices
 * A (M x K), B (K x N) and C (M x N), and C is printed afterwards. */
#include "common.h"

int main(void) {
  enum { M = 2, N = 2, K = 3 };
  float a[M * K] = {1, 2, 3, 4, 5, 6}, b[K * N] = {7, 8, 9, 10, 11, 12}, c[M * N] = {0};
  device d = open_device(0);
  cl_command_queue queue = d.queue;
  cl_mem A = upload(&d, a, sizeof a), B = upload(&d, b, sizeof b), C = upload(&d, c, sizeof c);
  {
#include FRAGMENT
  }
  CHECK(clFinish(queue));
  download(&d, C, c, sizeof c);
  printf("C = [%g %g; %g %g]\n", c[0], c[1], c[2], c[3]);

  clReleaseMemObject(A);
  clReleaseMemObject(B);
  clReleaseMemObject(C);
  close_device(&d);
  if (!*clblasLastError()) return 0;
  fprintf(stderr, "A call failed: %s\n", clblasLastError());
  return 1;
}
