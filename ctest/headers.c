/* Valid as C89 and C++98. It includes each header twice, and links without optimisation. */
#include <clAmdBlas.h>
#include <clAmdBlas.h>
#include <clAmdBlas.version.h>
#include <clBLAS-complex.h>
#include <clBLAS-complex.h>
#include <clBLAS-ext.h>
#include <clBLAS-ext.h>
#include <clBLAS.h>
#include <clBLAS.version.h>

#if !defined(CLBLAS_H_) || !defined(CLAMDBLAS_H_)
#error "callers test these guards"
#endif

int main(void) {
  /* A function with a complex scalar is no macro, and has an address. */
  clblasStatus (*scale)(size_t, cl_float2, cl_mem, size_t, int, cl_uint, cl_command_queue *, cl_uint, const cl_event *,
                        cl_event *) = clblasCscal;
  enum clblasStatus_ status;
  FloatComplex single = floatComplex(2, -3);
  DoubleComplex wide = doubleComplex(4, 5);
  CREAL(wide) = CIMAG(single);
  status = scale(1, single, NULL, 0, 0, 0, NULL, 0, NULL, NULL);
  return !(status == clblasInvalidIncX && wide.s[0] == -3 && wide.s[1] == 5 &&
           clAmdBlasZscal(1, wide, NULL, 0, 1, 0, NULL, 0, NULL, NULL) == clAmdBlasInvalidVecX);
}
