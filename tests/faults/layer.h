/* What makes a shared object an OpenCL layer: the ICD loader puts each one named in OPENCL_LAYERS
 * between the program and the driver. A layer includes this once, and defines override. */
#ifndef LAYER_H
#define LAYER_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <string.h>

static cl_icd_dispatch next;
static void override(cl_icd_dispatch *table);

/* Answers one of the clGet...Info functions. */
static cl_int answer(const void *data, size_t length, size_t size, void *value, size_t *written) {
  if (value && size < length) return CL_INVALID_VALUE;
  if (value) memcpy(value, data, length);
  if (written) *written = length;
  return CL_SUCCESS;
}

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void *value, size_t *written) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  return name == CL_LAYER_API_VERSION ? answer(&version, sizeof version, size, value, written) : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *own_entries, const cl_icd_dispatch **own) {
  static cl_icd_dispatch table;
  const cl_uint known = sizeof table / sizeof(void *);
  *own_entries = entries < known ? entries : known;
  memcpy(&next, target, *own_entries * sizeof(void *));
  table = next;
  override(&table);
  *own = &table;
  return CL_SUCCESS;
}

#endif
