/* usage: ctest [--long] [[-]PREFIX...]
 * Runs the tests whose names start with a prefix. With none, it runs all but the "process_" tests,
 * each of which needs a process to itself. */
#include "harness.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TESTS = 128, FAILURES_SHOWN = 10, SKIPPED = 77 };

static struct {
  const char *name;
  void (*run)(void);
} tests[MOST_TESTS];
static int test_count;
static atomic_int checks, failures;
static bool skipped;

const char *subject;
bool long_form;
struct rig shared;

void add_test(const char *name, void (*run)(void)) {
  if (test_count == MOST_TESTS) abort();
  tests[test_count].name = name;
  tests[test_count++].run = run;
}

bool check(bool condition, const char *file, int line, const char *format, ...) {
  checks++;
  if (condition) return true;
  if (++failures <= FAILURES_SHOWN) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    printf("  %s:%d: %s%s%s\n", file, line, subject ? subject : "", subject ? ": " : "", text);
  }
  return false;
}

bool check_status(int got, int want, const char *file, int line, const char *call) {
  return check(got == want, file, line, "%s gave %s, want %s; last error: %s", call,
               clblasStatusString((clblasStatus)got), clblasStatusString((clblasStatus)want), clblasLastError());
}

void skip(const char *reason) {
  printf("  skipped: %s\n", reason);
  skipped = true;
  checks++;
}

static void require(cl_int status, const char *what) {
  if (status == CL_SUCCESS) return;
  printf("%s failed with %d\n", what, status);
  exit(2);
}

cl_device_id nth_device(cl_uint index) {
  cl_platform_id platform;
  cl_device_id devices[8];
  cl_uint count;
  require(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
  require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, COUNT(devices), devices, &count), "clGetDeviceIDs");
  return index < count ? devices[index] : NULL;
}

struct rig open_rig(cl_device_id device) {
  cl_int status;
  struct rig s = {device, clCreateContext(NULL, 1, &device, NULL, NULL, &status), NULL};
  require(status, "clCreateContext");
  s.queue = new_queue(&s);
  return s;
}

void close_rig(struct rig *s) {
  OK(clFinish(s->queue));
  OK(clReleaseCommandQueue(s->queue));
  OK(clReleaseContext(s->context));
}

cl_command_queue new_queue(const struct rig *s) {
  cl_int status;
  cl_command_queue queue = clCreateCommandQueue(s->context, s->device, 0, &status);
  require(status, "clCreateCommandQueue");
  return queue;
}

cl_mem upload(const struct rig *s, const void *data, size_t bytes) {
  cl_int status;
  cl_mem buffer = clCreateBuffer(s->context, data ? CL_MEM_COPY_HOST_PTR : 0, bytes, (void *)data, &status);
  require(status, "clCreateBuffer");
  return buffer;
}

void download(const struct rig *s, cl_mem buffer, void *data, size_t bytes) {
  require(clEnqueueReadBuffer(s->queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL), "clEnqueueReadBuffer");
}

bool holds(const struct rig *s, cl_mem buffer, const void *want, size_t bytes) {
  void *got = malloc(bytes);
  download(s, buffer, got, bytes);
  bool same = memcmp(got, want, bytes) == 0;
  free(got);
  return same;
}

void release(size_t count, const cl_mem *buffers) {
  for (size_t i = 0; i < count; i++)
    if (buffers[i]) require(clReleaseMemObject(buffers[i]), "clReleaseMemObject");
}

bool is_complete(cl_event event) {
  cl_int state = CL_QUEUED;
  if (event) clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
  return state == CL_COMPLETE;
}

bool completes(cl_event event) {
  return event && clWaitForEvents(1, &event) == CL_SUCCESS && is_complete(event) && clReleaseEvent(event) == CL_SUCCESS;
}

static bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

/* A prefix takes the tests whose names begin with it. After a minus sign, it leaves them out again. */
static bool chosen(const char *name, char **prefixes) {
  if (!*prefixes) return !starts_with(name, "process_");
  bool taken = false;
  for (; *prefixes; prefixes++) {
    const bool minus = **prefixes == '-';
    if (starts_with(name, *prefixes + minus)) taken = !minus;
  }
  return taken;
}

int main(int argc, char **argv) {
  int ran = 0, failed = 0;
  setvbuf(stdout, NULL, _IOLBF, 0);
  long_form = argc > 1 && strcmp(argv[1], "--long") == 0;
  shared = open_rig(nth_device(0));
  for (int i = 0; i < test_count; i++) {
    if (!chosen(tests[i].name, argv + 1 + long_form)) continue;
    checks = failures = 0;
    tests[i].run();
    subject = NULL;
    CHECKF(checks > 0, "the test checked nothing");
    printf("%-7s %s\n", failures ? "FAILED" : "ok", tests[i].name);
    ran++;
    failed += failures > 0;
  }
  return failed || !ran ? EXIT_FAILURE : skipped ? SKIPPED : EXIT_SUCCESS;
}
