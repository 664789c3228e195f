#define _GNU_SOURCE
#include "api.h"

#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define LOADER "OpenCL.dll"
#define open_loader() LoadLibraryExA(LOADER, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
#define find_symbol(library, name) ((void *)GetProcAddress(library, name))
#else
#include <dlfcn.h>
#ifdef __APPLE__
#define LOADER "/System/Library/Frameworks/OpenCL.framework/OpenCL"
#define open_loader() dlopen(LOADER, RTLD_NOW | RTLD_LOCAL)
#else
#include <link.h>
#define LOADER "libOpenCL.so.1"

/* A Python wheel's own loader has a name such as libOpenCL-1ef0e16e.so.1.0.0. */
static int note_loader(struct dl_phdr_info *object, size_t size, void *path) {
  const char *name = basename(object->dlpi_name);
  if (strncmp(name, "libOpenCL.", 10) != 0 && strncmp(name, "libOpenCL-", 10) != 0) return 0;
  *(char **)path = strdup(object->dlpi_name);
  return 1;
}

/* Takes the loader that the host has, or else the system's. Some vendors ship that without a version. */
static void *open_loader(void) {
  char *hosts = NULL;
  dl_iterate_phdr(note_loader, &hosts);
  const char *names[] = {hosts, LOADER, "libOpenCL.so"};
  void *library = NULL;
  for (size_t i = !hosts; i < sizeof names / sizeof *names && !library; i++) library = dlopen(names[i], RTLD_NOW | RTLD_LOCAL);
  free(hosts);
  return library;
}
#endif

/* The host's handles come from the OpenCL that it sees, which may be a preloaded one, such as Oclgrind. */
static void *find_symbol(void *library, const char *name) {
  void *hosts = dlsym(RTLD_DEFAULT, name);
  return hosts ? hosts : dlsym(library, name);
}
#endif

#define DEFINE(type, name, params, args) type(OCL_CALL *ocl_entry_##name) params;
OCL_FUNCTIONS(DEFINE)

const char *ocl_load(void) {
  void *library = open_loader();
  if (!library) return LOADER;
#define RESOLVE(type, name, params, args) \
  if (!(ocl_entry_##name = (type(OCL_CALL *) params)find_symbol(library, "cl" #name))) return "cl" #name " in " LOADER;
  OCL_FUNCTIONS(RESOLVE)
  return NULL;
}

enum {
  QUEUE_CONTEXT = 0x1090, QUEUE_DEVICE = 0x1091, QUEUE_PROPERTIES = 0x1093,
  MEM_TYPE = 0x1100, MEM_SIZE = 0x1102, MEM_HOST_PTR = 0x1103, BUFFER = 0x10F0,
  EVENT_STATUS = 0x11D3, QUEUED = 3
};
#define QUERY(function, object, name, field) function(object, name, sizeof field, &field, NULL)

ocl_queue_info ocl_describe_queue(handle queue) {
  ocl_queue_info info = {0};
  info.status = QUERY(oclGetCommandQueueInfo, queue, QUEUE_CONTEXT, info.context);
  if (!info.status) info.status = QUERY(oclGetCommandQueueInfo, queue, QUEUE_DEVICE, info.device);
  if (!info.status) info.status = QUERY(oclGetCommandQueueInfo, queue, QUEUE_PROPERTIES, info.properties);
  return info;
}

ocl_mem_info ocl_describe_mem(handle mem) {
  ocl_mem_info info = {0};
  info.status = QUERY(oclGetMemObjectInfo, mem, MEM_TYPE, info.type);
  if (!info.status) info.status = QUERY(oclGetMemObjectInfo, mem, MEM_SIZE, info.size);
  if (!info.status && info.type == BUFFER) info.status = QUERY(oclGetMemObjectInfo, mem, MEM_HOST_PTR, info.host);
  return info;
}

void ocl_run_survey(ocl_survey *survey) {
  for (uint32_t i = 0; i < survey->count; i++)
    if (survey->mems[i]) survey->mem_info[i] = ocl_describe_mem(survey->mems[i]);
  if (survey->queue) survey->queue_info = ocl_describe_queue(survey->queue);
}

/* A failed query gives the answer that is always safe. */
int32_t ocl_event_status(handle event) {
  int32_t status;
  return QUERY(oclGetEventInfo, event, EVENT_STATUS, status) ? QUEUED : status;
}

/* Sets the arguments that have changed. A buffer is always set, since its handle may have come to name another. */
static int32_t set_arguments(handle kernel, ocl_launch *held, const ocl_launch *launch) {
  const int known = held->count == launch->count;
  held->count = 0;
  for (uint32_t i = 0; i < launch->count; i++) {
    const size_t at = launch->args[i].at, size = launch->args[i].size;
    if (known && !launch->args[i].is_buffer && !memcmp(held->bytes + at, launch->bytes + at, size)) continue;
    const int32_t status = oclSetKernelArg(kernel, i, size, launch->bytes + at);
    if (status) return status;
    memcpy(held->bytes + at, launch->bytes + at, size);
  }
  held->count = launch->count;
  return 0;
}

ocl_enqueued ocl_enqueue(handle queue, handle kernel, ocl_launch *held, const ocl_launch *launch, uint32_t waits, const handle *wait,
                         int signal) {
  ocl_enqueued result = {set_arguments(kernel, held, launch), 0};
  if (!result.status)
    result.status = oclEnqueueNDRangeKernel(queue, kernel, launch->dimensions, launch->offset, launch->global, launch->group, waits, wait, signal ? &result.event : NULL);
  return result;
}

ocl_enqueued ocl_fill(handle queue, handle mem, const void *pattern, size_t pattern_size, size_t offset, size_t size, uint32_t waits,
                      const handle *wait) {
  ocl_enqueued result = {0};
  result.status = oclEnqueueFillBuffer(queue, mem, pattern, pattern_size, offset, size, waits, wait, &result.event);
  return result;
}
