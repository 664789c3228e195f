/* usage: private_loader FILE
 * A host that opens an ICD loader for itself alone, as Python does for an extension. The library must
 * work on its handles. */
#define CL_TARGET_OPENCL_VERSION 120
#include <clBLAS-ext.h>
#include <dlfcn.h>
#include <stdio.h>

#define CALL(function, ...) ((__typeof__(function) *)dlsym(loader, #function))(__VA_ARGS__)

int main(int argc, char **argv) {
  void *loader = argc == 2 ? dlopen(argv[1], RTLD_NOW | RTLD_LOCAL) : NULL;
  cl_platform_id platform;
  cl_device_id device;
  if (!loader || CALL(clGetPlatformIDs, 1, &platform, NULL) || CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return 2;
  cl_context context = CALL(clCreateContext, NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = CALL(clCreateCommandQueue, context, device, 0, NULL);
  float sent = 7, received = 0;
  cl_mem buffer = CALL(clCreateBuffer, context, CL_MEM_COPY_HOST_PTR, sizeof sent, &sent, NULL);
  if (clblasSetup() || clblasReadVector(1, sizeof received, buffer, 0, &received, 0, queue, 0, NULL)) puts(clblasLastError());
  return received != sent;
}
