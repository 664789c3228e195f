/* usage: host LIBRARY SCENARIO, or host alone to list the scenarios. */
#include "host.h"

const char *library_path;
void *library;
cl_context context;
cl_command_queue queue;

enum { SECONDS_BEFORE_A_HANG = 120 };

void fail(const char *file, int line, const char *condition) {
  fprintf(stderr, "%s:%d: %s is false\n", file, line, condition);
  if (library) fprintf(stderr, "last error: %s\n", CALL(clblasLastError)());
  _exit(1);
}

void load(void) { REQUIRE((library = dlopen(library_path, RTLD_NOW))); }

void open_device(void) {
  cl_platform_id platform;
  cl_device_id device;
  REQUIRE(clGetPlatformIDs(1, &platform, NULL) == CL_SUCCESS);
  REQUIRE(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS);
  REQUIRE((context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL)));
  REQUIRE((queue = clCreateCommandQueue(context, device, 0, NULL)));
}

clblasStatus saxpy(void) { return saxpy_on(context, queue); }

clblasStatus saxpy_on(cl_context context, cl_command_queue queue) {
  float v[] = {1, 2, 30, 40};
  cl_mem V = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof v, v, NULL);
  clblasStatus status = CALL(clblasSaxpy)(2, 3, V, 0, 1, V, 2, 1, 1, &queue, 0, NULL, NULL);
  if (status == clblasSuccess) {
    REQUIRE(clEnqueueReadBuffer(queue, V, CL_TRUE, 0, sizeof v, v, 0, NULL, NULL) == CL_SUCCESS);
    REQUIRE(v[0] == 1 && v[1] == 2 && v[2] == 33 && v[3] == 46);
  }
  clReleaseMemObject(V);
  return status;
}

void make_refused_calls(int count) {
  for (int i = 0; i < count; i++) {
    REQUIRE(CALL(clblasMatrixSizeInfo)((clblasOrder)7, 1, 1, 4, 0, NULL, NULL) == clblasInvalidValue);
    REQUIRE(strstr(CALL(clblasLastError)(), "order"));
  }
}

int in_child(void (*run)(void)) {
  int status;
  pid_t child = fork();
  if (child == 0) {
    alarm(SECONDS_BEFORE_A_HANG);
    run();
    exit(0);
  }
  REQUIRE(waitpid(child, &status, 0) == child);
  return status;
}

int main(int argc, char **argv) {
  const scenario *lists[] = {fork_scenarios, signal_scenarios, lifetime_scenarios, resource_scenarios,
                             environment_scenarios, NULL};
  alarm(SECONDS_BEFORE_A_HANG);
  for (const scenario **list = lists; *list; list++)
    for (const scenario *s = *list; s->name; s++) {
      if (argc < 3) {
        puts(s->name);
      } else if (!strcmp(argv[2], s->name)) {
        library_path = argv[1];
        s->run();
        return 0;
      }
    }
  return argc >= 3;
}
