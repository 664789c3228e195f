/* y = 10x + y through standin.c. */
#include <clBLAS-ext.h>
#include <stdio.h>

int main(void) {
  double x[] = {11, 0, 21, 0}, y[] = {15, 0, 11, 0};
  cl_command_queue queue = (cl_command_queue)1;
  clblasZaxpy(2, doubleComplex(10, 0), (cl_mem)x, 0, 1, (cl_mem)y, 0, 1, 1, &queue, 0, NULL, NULL);
  printf("y = (%g%+gi, %g%+gi) %s\n", y[0], y[1], y[2], y[3], clblasLastError());
  return 0;
}
