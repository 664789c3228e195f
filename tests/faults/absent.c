/* usage: absent TEXT [FILE]
 * On a machine with no OpenCL to make handles with, every kind of call must fail with the text in its
 * message. Removing the file, if one is given, must end that. */
#define CL_TARGET_OPENCL_VERSION 120
#include <clBLAS-ext.h>
#include <stdio.h>
#include <string.h>

static int count_telling(const char *text) {
  cl_command_queue queue = NULL;
  cl_int status;
  float x = 1;
  int count = 0;
#define TRY(failed) count += (failed) && puts(clblasLastError()) >= 0 && strstr(clblasLastError(), text)
  TRY(clblasSscal(1, 2, NULL, 0, 1, 1, &queue, 0, NULL, NULL) == clblasInvalidVecX);
  TRY(clblasWriteVector(1, sizeof x, &x, 0, NULL, 0, queue, 0, NULL) == clblasInvalidMemObject);
  TRY(clblasWriteVector(0, sizeof x, &x, 0, NULL, 0, queue, 0, NULL) == clblasInvalidCommandQueue);
  TRY(!clblasCreateMatrix(NULL, clblasRowMajor, 1, 1, sizeof x, 0, NULL, NULL, &status) && status == CL_INVALID_CONTEXT);
  return count;
}

int main(int argc, char **argv) {
  if (argc < 2 || clblasSetup() != clblasSuccess || count_telling(argv[1]) != 4) return 1;
  if (argc > 2 && (remove(argv[2]) != 0 || count_telling(argv[1]) != 0)) return 1;
  clblasTeardown();
  return 0;
}
