/* The OpenCL set-up that the C examples share. */
#ifndef EXAMPLES_COMMON_H
#define EXAMPLES_COMMON_H

#define CL_TARGET_OPENCL_VERSION 120
#include <clBLAS-ext.h>
#include <stdio.h>
#include <stdlib.h>

/* Ends the program if an OpenCL or clBLAS call fails. */
#define CHECK(call) check_status(call, #call)

static inline void check_status(int status, const char *call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s gave %s\n%s\n", call, clblasStatusString((clblasStatus)status), clblasLastError());
  exit(1);
}

typedef struct {
  char name[256];
  int has_double;
  cl_context context;
  cl_command_queue queue;
} device;

/* The index-th GPU, or the index-th device if there is no GPU, counting round. */
static inline cl_device_id find_device(unsigned index) {
  enum { MOST = 64 };
  const cl_device_type types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL};
  cl_platform_id platforms[MOST];
  cl_device_id devices[MOST];
  cl_uint platform_count = 0, count = 0, found;
  clGetPlatformIDs(MOST, platforms, &platform_count);
  for (int t = 0; t < 2 && count == 0; t++)
    for (cl_uint p = 0; p < platform_count && p < MOST && count < MOST; p++)
      if (clGetDeviceIDs(platforms[p], types[t], MOST - count, devices + count, &found) == CL_SUCCESS) count += found;
  if (count == 0) {
    fprintf(stderr, "No OpenCL device: install your GPU's driver, or PoCL for the CPU.\n");
    exit(1);
  }
  return devices[index % (count < MOST ? count : MOST)];
}

static inline device open_device(unsigned index) {
  cl_device_id id = find_device(index);
  cl_device_fp_config fp64 = 0;
  cl_int status;
  device d;
  CHECK(clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof d.name, d.name, NULL));
  clGetDeviceInfo(id, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof fp64, &fp64, NULL);
  d.has_double = fp64 != 0;
  d.context = clCreateContext(NULL, 1, &id, NULL, NULL, &status);
  CHECK(status);
  d.queue = clCreateCommandQueue(d.context, id, 0, &status);
  CHECK(status);
  return d;
}

static inline void close_device(device *d) {
  clblasTeardown();
  clReleaseCommandQueue(d->queue);
  clReleaseContext(d->context);
}

/* A buffer that holds a copy of the data. */
static inline cl_mem upload(device *d, void *data, size_t bytes) {
  cl_int status;
  cl_mem buffer = clCreateBuffer(d->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, data, &status);
  CHECK(status);
  return buffer;
}

/* Waits for the queue's work, and copies the start of a buffer to the host. */
static inline void download(device *d, cl_mem buffer, void *data, size_t bytes) {
  CHECK(clEnqueueReadBuffer(d->queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL));
}

#endif
