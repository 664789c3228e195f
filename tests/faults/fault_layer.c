/* A layer that fails OpenCL calls and counts OpenCL objects. It wraps every function in the
 * library's own list, so one that the library comes to use cannot be left out. */
#include "fault_layer.h"

#include <stdatomic.h>

#include "../../core/cl/api.h"
#include "layer.h"

static struct fault fault;
static atomic_bool armed;
static atomic_long calls, references[KINDS], bytes, compilations, sent, fetched, refusals;
static const char *_Atomic first_failed;

void begin_fault(struct fault f) {
  fault = f;
  calls = 0;
  first_failed = NULL;
  armed = true;
}

const char *end_fault(void) {
  armed = false;
  return first_failed;
}

struct census take_census(void) {
  struct census c = {.bytes = bytes, .compilations = compilations, .sent = sent, .fetched = fetched, .refusals = refusals};
  for (int kind = 0; kind < KINDS; kind++) c.references[kind] = references[kind];
  return c;
}

static cl_int injected(const char *function) {
  if (!armed || fault.spoils_source || (fault.function && strcmp(fault.function, function) != 0)) return CL_SUCCESS;
  long past = calls++ - fault.spared;
  if (past < 0 || (past > 0 && !fault.lasting)) return CL_SUCCESS;
  if (past == 0) first_failed = function;
  if (fault.instead) return fault.instead(), CL_SUCCESS;
  if (strstr(function, "Release")) return CL_SUCCESS; /* a caller could do nothing about it */
  refusals++;
  if (strstr(function, "BuildProgram")) return CL_BUILD_PROGRAM_FAILURE;
  return fault.spared % 2 ? CL_OUT_OF_RESOURCES : CL_OUT_OF_HOST_MEMORY;
}

static void note_destruction(cl_mem buffer, void *size) { bytes -= (long)size; }

static void note_buffer(cl_mem buffer) {
  size_t size = 0;
  next.clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
  next.clSetMemObjectDestructorCallback(buffer, note_destruction, (void *)size);
  bytes += (long)size;
}

static const char *spoiled = "#error SPOILED";

/* The library makes an empty program to learn how the driver counts references. */
static cl_program create_from_source(cl_context context, cl_uint count, const char **texts, const size_t *sizes, cl_int *err) {
  compilations += strstr(texts[count - 1], "kernel") != NULL;
  if (armed && fault.spoils_source) count = 1, texts = &spoiled, sizes = NULL;
  return next.clCreateProgramWithSource(context, count, texts, sizes, err);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, const void *host,
                           cl_uint waits, const cl_event *wait, cl_event *event) {
  sent += (long)size;
  return next.clEnqueueWriteBuffer(queue, buffer, blocks, offset, size, host, waits, wait, event);
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, void *host,
                          cl_uint waits, const cl_event *wait, cl_event *event) {
  fetched += (long)size;
  return next.clEnqueueReadBuffer(queue, buffer, blocks, offset, size, host, waits, wait, event);
}

/* A function's name says what a successful call does to the references. */
static void note_success(const char *function, handle result) {
  static const char *const nouns[][2] = {
      {"Context", "Context"}, {"Queue", "Queue"}, {"Buffer", "MemObject"}, {"Program", "Program"}, {"Kernel", "Kernel"}, {"Event", "Event"}};
  int change = strstr(function, "clCreate") || strstr(function, "clRetain") ? 1 : strstr(function, "clRelease") ? -1 : 0;
  for (int kind = 0; change && kind < KINDS; kind++)
    if (strstr(function, nouns[kind][0]) || strstr(function, nouns[kind][1])) references[kind] += change;
  if (strcmp(function, "clCreateBuffer") == 0) note_buffer((cl_mem)result);
}

/* These null pointers let one macro wrap every function. A parameter of the same name shadows them. */
static int32_t *err;
static handle *event;

static cl_icd_dispatch inner;

#define WRAP(type, function, params, args)                                   \
  static type wrapped_##function params {                                    \
    const bool creates = _Generic((type)0, handle: true, default: false);    \
    cl_int failure = injected("cl" #function);                               \
    if (failure && err) *err = failure;                                      \
    if (failure) return creates ? 0 : (type)failure;                         \
    type result = ((type(*) params)(void *)inner.cl##function)args;          \
    if (creates != (result != 0)) return result;                             \
    note_success("cl" #function, (handle)result);                            \
    references[EVENTS] += event != NULL;                                     \
    return result;                                                           \
  }
OCL_FUNCTIONS(WRAP)

static void override(cl_icd_dispatch *table) {
  inner = next;
  inner.clCreateProgramWithSource = create_from_source;
  inner.clEnqueueWriteBuffer = write_buffer;
  inner.clEnqueueReadBuffer = read_buffer;
#define INSTALL(type, function, params, args) table->cl##function = (void *)wrapped_##function;
  OCL_FUNCTIONS(INSTALL)
}
