/* The exported functions that do no work on a device. */
#include "shim.h"

#include "clBLAS.version.h"

int clblasInitialized;
int chosen_math_mode = -1;

clblasStatus clblasGetVersion(cl_uint *major, cl_uint *minor, cl_uint *patch) {
  if (major) *major = clblasVersionMajor;
  if (minor) *minor = clblasVersionMinor;
  if (patch) *patch = clblasVersionPatch;
  return clblasSuccess;
}

clblasStatus clblasSetup(void) {
  clblasStatus status = go_is_gone() ? DETOUR(clblasSetup, clblasInvalidOperation) : UNTRAPPED(goSetup());
  if (status == clblasSuccess) __atomic_store_n(&clblasInitialized, 1, __ATOMIC_RELAXED);
  return status;
}

void clblasTeardown(void) {
  __atomic_store_n(&clblasInitialized, 0, __ATOMIC_RELAXED);
  if (go_is_running()) {
    (void)UNTRAPPED(goTeardown());
    return;
  }
  void (*other)(void) = ready_stand_in("clblasTeardown");
  if (other) other();
}

const char *clblasLastError(void) {
  const char *(*other)(void) = ready_stand_in("clblasLastError");
  return other && *other() ? other() : last_error();
}

clblasStatus clblasSetMathMode(clblasMathMode mode) {
  clblasStatus status =
      go_is_gone() ? DETOUR(clblasSetMathMode, clblasInvalidOperation, mode) : UNTRAPPED(goSetMathMode(mode));
  if (status == clblasSuccess) __atomic_store_n(&chosen_math_mode, mode, __ATOMIC_RELAXED);
  return status;
}

clblasMathMode clblasGetMathMode(void) {
  return go_is_gone() ? DETOUR(clblasGetMathMode, clblasMathDefault) : (clblasMathMode)UNTRAPPED(goGetMathMode());
}

const char *clblasTakeLaunchedKernel(void) {
  return go_is_gone() ? DETOUR(clblasTakeLaunchedKernel, "") : UNTRAPPED(goTakeLaunchedKernel());
}

cl_ulong clblasAddScratchImage(cl_context context, size_t width, size_t height, clblasStatus *status) {
  if (status) *status = clblasSuccess;
  return 0;
}

clblasStatus clblasRemoveScratchImage(cl_ulong imageID) { return clblasSuccess; }
