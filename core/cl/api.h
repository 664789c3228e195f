/* The OpenCL entry points that the project uses, reached through a loader opened at run time.
 * Handles are integers here, so that Go's collector never takes one for a pointer. */
#ifndef CLBLAS_CL_API_H
#define CLBLAS_CL_API_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#ifdef _WIN32
#define OCL_CALL __stdcall
#else
#define OCL_CALL
#endif

typedef uintptr_t handle;

#define AFTER uint32_t waits, const handle *wait, handle *event
#define INFO uint32_t name, size_t size, void *value, size_t *written
#define BLOCKS const size_t *origin1, const size_t *origin2, const size_t *region, \
             size_t row1, size_t slice1, size_t row2, size_t slice2
#define AFTER_ARGS waits, wait, event
#define INFO_ARGS name, size, value, written
#define RECT_ARGS origin1, origin2, region, row1, slice1, row2, slice2

#define OCL_FUNCTIONS(F) \
  F(int32_t, GetPlatformIDs, (uint32_t n, handle *list, uint32_t *found), (n, list, found)) \
  F(int32_t, GetPlatformInfo, (handle h, INFO), (h, INFO_ARGS)) \
  F(int32_t, GetDeviceIDs, (handle h, uint64_t type, uint32_t n, handle *list, uint32_t *found), (h, type, n, list, found)) \
  F(int32_t, GetDeviceInfo, (handle h, INFO), (h, INFO_ARGS)) \
  F(handle, CreateContext, (const intptr_t *props, uint32_t n, const handle *devices, void *notify, void *data, int32_t *err), (props, n, devices, notify, data, err)) \
  F(int32_t, GetContextInfo, (handle h, INFO), (h, INFO_ARGS)) \
  F(int32_t, RetainContext, (handle h), (h)) \
  F(int32_t, ReleaseContext, (handle h), (h)) \
  F(handle, CreateCommandQueue, (handle h, handle device, uint64_t props, int32_t *err), (h, device, props, err)) \
  F(int32_t, GetCommandQueueInfo, (handle h, INFO), (h, INFO_ARGS)) \
  F(int32_t, ReleaseCommandQueue, (handle h), (h)) \
  F(int32_t, Flush, (handle h), (h)) \
  F(int32_t, Finish, (handle h), (h)) \
  F(handle, CreateBuffer, (handle h, uint64_t flags, size_t size, void *host, int32_t *err), (h, flags, size, host, err)) \
  F(int32_t, GetMemObjectInfo, (handle h, INFO), (h, INFO_ARGS)) \
  F(int32_t, ReleaseMemObject, (handle h), (h)) \
  F(int32_t, SetMemObjectDestructorCallback, (handle h, void *notify, void *data), (h, notify, data)) \
  F(handle, EnqueueMapBuffer, (handle q, handle mem, uint32_t block, uint64_t flags, size_t offset, size_t size, AFTER, int32_t *err), (q, mem, block, flags, offset, size, AFTER_ARGS, err)) \
  F(int32_t, EnqueueUnmapMemObject, (handle q, handle mem, void *host, AFTER), (q, mem, host, AFTER_ARGS)) \
  F(handle, CreateProgramWithSource, (handle h, uint32_t n, char **text, const size_t *size, int32_t *err), (h, n, text, size, err)) \
  F(handle, CreateProgramWithBinary, (handle h, uint32_t n, const handle *devices, const size_t *size, void **binary, int32_t *status, int32_t *err), (h, n, devices, size, binary, status, err)) \
  F(int32_t, BuildProgram, (handle h, uint32_t n, const handle *devices, const char *options, void *notify, void *data), (h, n, devices, options, notify, data)) \
  F(int32_t, GetProgramInfo, (handle h, INFO), (h, INFO_ARGS)) \
  F(int32_t, GetProgramBuildInfo, (handle h, handle device, INFO), (h, device, INFO_ARGS)) \
  F(int32_t, ReleaseProgram, (handle h), (h)) \
  F(handle, CreateKernel, (handle h, const char *name, int32_t *err), (h, name, err)) \
  F(int32_t, GetKernelWorkGroupInfo, (handle h, handle device, INFO), (h, device, INFO_ARGS)) \
  F(int32_t, SetKernelArg, (handle h, uint32_t index, size_t size, const void *value), (h, index, size, value)) \
  F(int32_t, ReleaseKernel, (handle h), (h)) \
  F(handle, CreateUserEvent, (handle h, int32_t *err), (h, err)) \
  F(int32_t, SetUserEventStatus, (handle h, int32_t status), (h, status)) \
  F(int32_t, GetEventInfo, (handle h, INFO), (h, INFO_ARGS)) \
  F(int32_t, WaitForEvents, (uint32_t n, const handle *list), (n, list)) \
  F(int32_t, RetainEvent, (handle h), (h)) \
  F(int32_t, ReleaseEvent, (handle h), (h)) \
  F(int32_t, EnqueueNDRangeKernel, (handle q, handle kernel, uint32_t dims, const size_t *offset, const size_t *global, const size_t *group, AFTER), (q, kernel, dims, offset, global, group, AFTER_ARGS)) \
  F(int32_t, EnqueueMarkerWithWaitList, (handle q, AFTER), (q, AFTER_ARGS)) \
  F(int32_t, EnqueueReadBuffer, (handle q, handle mem, uint32_t block, size_t offset, size_t size, void *host, AFTER), (q, mem, block, offset, size, host, AFTER_ARGS)) \
  F(int32_t, EnqueueWriteBuffer, (handle q, handle mem, uint32_t block, size_t offset, size_t size, const void *host, AFTER), (q, mem, block, offset, size, host, AFTER_ARGS)) \
  F(int32_t, EnqueueCopyBuffer, (handle q, handle from, handle to, size_t fromOffset, size_t toOffset, size_t size, AFTER), (q, from, to, fromOffset, toOffset, size, AFTER_ARGS)) \
  F(int32_t, EnqueueFillBuffer, (handle q, handle mem, const void *pattern, size_t patternSize, size_t offset, size_t size, AFTER), (q, mem, pattern, patternSize, offset, size, AFTER_ARGS)) \
  F(int32_t, EnqueueReadBufferRect, (handle q, handle mem, uint32_t block, BLOCKS, void *host, AFTER), (q, mem, block, RECT_ARGS, host, AFTER_ARGS)) \
  F(int32_t, EnqueueWriteBufferRect, (handle q, handle mem, uint32_t block, BLOCKS, const void *host, AFTER), (q, mem, block, RECT_ARGS, host, AFTER_ARGS)) \
  F(int32_t, EnqueueCopyBufferRect, (handle q, handle from, handle to, BLOCKS, AFTER), (q, from, to, RECT_ARGS, AFTER_ARGS))

/* Go cannot call a function pointer, so each has a wrapper: oclFlush calls clFlush. */
#define DECLARE(type, name, params, args) \
  extern type(OCL_CALL *ocl_entry_##name) params; \
  static inline type ocl##name params { return ocl_entry_##name args; }
OCL_FUNCTIONS(DECLARE)
#undef DECLARE

/* Opens the loader. Returns NULL, or the name of the library or function that is missing. */
const char *ocl_load(void);

/* The warm path. Each of these does in one crossing from Go what would take several, and returns
 * its results by value, because a Go variable whose address reaches C moves to the heap. */

typedef struct { int32_t status; handle context, device; uint64_t properties; } ocl_queue_info;
ocl_queue_info ocl_describe_queue(handle queue);

typedef struct { int32_t status; uint32_t type; size_t size; uintptr_t host; } ocl_mem_info;
ocl_mem_info ocl_describe_mem(handle mem);

enum { OCL_MAX_MEMS = 5 };
typedef struct {
  uint32_t count;
  handle mems[OCL_MAX_MEMS], queue;
  ocl_mem_info mem_info[OCL_MAX_MEMS];
  ocl_queue_info queue_info;
} ocl_survey;
void ocl_run_survey(ocl_survey *survey);

int32_t ocl_event_status(handle event);

enum { OCL_MAX_ARGS = 24, OCL_ARG_BYTES = 768 };
typedef struct {
  size_t offset[3], global[3], group[3];
  uint32_t dimensions, count, used;
  struct { uint16_t at, size, is_buffer; } args[OCL_MAX_ARGS];
  unsigned char bytes[OCL_ARG_BYTES];
} ocl_launch;
typedef struct { int32_t status; handle event; } ocl_enqueued;
/* `held` has the arguments that the kernel object holds, if its count is not 0. */
ocl_enqueued ocl_enqueue(handle queue, handle kernel, ocl_launch *held, const ocl_launch *launch, uint32_t waits, const handle *wait,
                         int signal);
/* It returns its event by value, since one that Go passed by address would be allocated. */
ocl_enqueued ocl_fill(handle queue, handle mem, const void *pattern, size_t pattern_size, size_t offset, size_t size, uint32_t waits,
                      const handle *wait);

#endif
