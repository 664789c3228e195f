/* The test runner, and the OpenCL objects that tests share. */
#ifndef HARNESS_H
#define HARNESS_H

#define CL_TARGET_OPENCL_VERSION 120
#include <clBLAS-ext.h>
#include <stdbool.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

#define TEST(name)                                                                          \
  static void name(void);                                                                   \
  __attribute__((constructor)) static void register_##name(void) { add_test(#name, name); } \
  static void name(void)

/* A failed check is reported, with the subject if one is set, and the test goes on. */
#define CHECK(condition) check((condition), __FILE__, __LINE__, "%s", #condition)
#define CHECKF(condition, ...) check((condition), __FILE__, __LINE__, __VA_ARGS__)
#define RETURNS(want, call) check_status((call), (want), __FILE__, __LINE__, #call)
#define OK(call) RETURNS(clblasSuccess, call)

void add_test(const char *name, void (*run)(void));
__attribute__((format(printf, 4, 5))) bool check(bool holds, const char *file, int line, const char *format, ...);
bool check_status(int got, int want, const char *file, int line, const char *call);
void skip(const char *reason);
extern const char *subject;
extern bool long_form;

struct rig {
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
};

/* The first device, for tests that need no context of their own. */
extern struct rig shared;
#define ON(rig) 1, &(rig).queue, 0, NULL, NULL

cl_device_id nth_device(cl_uint index); /* NULL if the platform has no more */
struct rig open_rig(cl_device_id device);
void close_rig(struct rig *s);
cl_command_queue new_queue(const struct rig *s);

cl_mem upload(const struct rig *s, const void *data, size_t bytes);
void download(const struct rig *s, cl_mem buffer, void *data, size_t bytes);
#define UPLOAD(rig, array) upload(&(rig), array, sizeof(array))

/* Says whether a buffer starts with the given bytes, once the queue has finished. */
bool holds(const struct rig *s, cl_mem buffer, const void *want, size_t bytes);
#define HOLDS(rig, buffer, array) holds(&(rig), buffer, array, sizeof(array))

void release(size_t count, const cl_mem *buffers);
#define RELEASE(...) release(sizeof((cl_mem[]){__VA_ARGS__}) / sizeof(cl_mem), (cl_mem[]){__VA_ARGS__})

bool is_complete(cl_event event);

/* Waits for an event and releases it. Says whether it was there, and completed. */
bool completes(cl_event event);

#endif
