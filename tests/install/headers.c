/* Uses every header, in a way that is valid from C89 to C++, and needs no device. */
#include <clAmdBlas.h>
#include <clBLAS-complex.h>
#include <clBLAS-ext.h>
#include <clBLAS.h>
#include <clBLAS.version.h>
#include <stdio.h>
#include <string.h>

#define REQUIRE(condition) if (!(condition)) return puts(#condition), 1

int main(void) {
  clblasStatus (*by_address)(size_t, cl_double2, cl_mem, size_t, int, CLBLAS_QUEUES) = clblasZscal;
  cl_uint major, minor, patch;
  DoubleComplex z = doubleComplex(1, 2);

  CIMAG(z) += CREAL(z);
  REQUIRE(z.s[0] == 1 && z.s[1] == 3);
  REQUIRE(by_address(0, z, NULL, 0, 1, 0, NULL, 0, NULL, NULL) == clblasInvalidDim);
  REQUIRE(!strncmp(clblasLastError(), "clblasZscal", 11));

  REQUIRE(clAmdBlasGetVersion(&major, &minor, &patch) == clAmdBlasSuccess);
  REQUIRE(major == clblasVersionMajor && minor == clblasVersionMinor && patch == clblasVersionPatch);
  REQUIRE(!clblasInitialized && clAmdBlasSetup() == clAmdBlasSuccess && clblasInitialized);
  clAmdBlasTeardown();
  REQUIRE(!clblasInitialized);

  REQUIRE(!strcmp(clblasStatusString(clblasInvalidDim), "clblasInvalidDim"));
  REQUIRE(!strcmp(clblasStatusString((clblasStatus)CL_INVALID_EVENT), "CL_INVALID_EVENT"));
  REQUIRE(!strcmp(clblasStatusString((clblasStatus)-500), "unknown status"));
  return 0;
}
