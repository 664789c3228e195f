/* What clAmdBlas.h has besides the BLAS routines, which calls.c covers. */
#include "harness.h"

#include <clAmdBlas.h>

TEST(legacy_library_calls) {
  cl_uint major, minor, patch;
  clAmdBlasStatus status = clAmdBlasNotImplemented;
  CHECK(clAmdBlasVersionMajor == 2 && clAmdBlasVersionMinor == 0 && clAmdBlasVersionPatch == 0);
  OK(clAmdBlasGetVersion(&major, &minor, &patch));
  CHECK(major == 2 && minor == 12 && patch == 0);
  OK(clAmdBlasSetup());
  CHECK(clblasInitialized);
  cl_ulong image = clAmdBlasAddScratchImage(shared.context, 8, 8, &status);
  OK(status);
  OK(clAmdBlasRemoveScratchImage(image));
  clAmdBlasTeardown();
  CHECK(!clblasInitialized);
}

TEST(legacy_dgemm_takes_doubles) {
  const double one[] = {1}, want[] = {0.1};
  const clAmdBlasOrder order = clAmdBlasRowMajor;
  const clAmdBlasTranspose plain = clAmdBlasNoTrans;
  cl_mem a = UPLOAD(shared, one), c = UPLOAD(shared, one);
  OK(clAmdBlasDgemm(order, plain, plain, 1, 1, 1, 0.1, a, 1, a, 1, 0, c, 1, ON(shared)));
  CHECK(HOLDS(shared, c, want));
  RETURNS(clAmdBlasInvalidDim, clAmdBlasDgemm(order, plain, plain, 0, 1, 1, 0.1, a, 1, a, 1, 0, c, 1, ON(shared)));
  RELEASE(a, c);
}
