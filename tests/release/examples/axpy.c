/* y += alpha*x for complex floats.
 *   cc axpy.c $(pkg-config --cflags --libs clBLAS) -lOpenCL */
#include "common.h"

int main(void) {
  FloatComplex x[] = {floatComplex(1, 2), floatComplex(3, 4)};
  FloatComplex y[] = {floatComplex(10, 0), floatComplex(0, 10)};
  device d = open_device(0);
  cl_mem X = upload(&d, x, sizeof x), Y = upload(&d, y, sizeof y);

  CHECK(clblasCaxpy(2, floatComplex(2, -3), X, 0, 1, Y, 0, 1, 1, &d.queue, 0, NULL, NULL));
  download(&d, Y, y, sizeof y);
  printf("y = (%g%+gi, %g%+gi)\n", CREAL(y[0]), CIMAG(y[0]), CREAL(y[1]), CIMAG(y[1]));

  clReleaseMemObject(X);
  clReleaseMemObject(Y);
  close_device(&d);
  return 0;
}
