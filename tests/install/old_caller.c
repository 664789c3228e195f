/* Passes a cl_float2 by value, with arguments after it that would be shifted by a disagreement. */
#include "../../examples/common.h"

int main(void) {
  float v[] = {1, 2, 10, 0};
  device d = open_device(0);
  cl_mem V = upload(&d, v, sizeof v);
  CHECK(clblasCaxpy(1, floatComplex(2, -3), V, 0, 1, V, 1, 1, 1, &d.queue, 0, NULL, NULL));
  download(&d, V, v, sizeof v);
  return !(v[2] == 18 && v[3] == 1);
}
