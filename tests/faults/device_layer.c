/* A layer that makes PoCL play other devices. PLAY lists a role for each device, with commas between.
 * Whatever goes beyond a role's limits ends the process, so that no fallback can hide it.
 * If PLAY_SOURCES names a folder, each program is saved there, for a stricter compiler to read. */
#define _GNU_SOURCE
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "layer.h"

/* A zero leaves the real device's value. */
struct role {
  const char *name;
  size_t group, items[3], kernel_group;
  cl_ulong local, allocation, memory;
  cl_uint address_bits, units;
  bool no_fp64, only_1_2, nvidia;
  const char *version, *language, *profile;
  bool own_memory;        /* it does not share the host's */
  bool counts_only_calls; /* a context's queues and other objects are left out of its reference count */
  bool builds_ptx; /* a vendor kernel builds, and then cannot be launched */
};

#define NARROW .group = 1024, .items = {1024, 1, 1}
#define LITTLE_MEMORY .allocation = 1 << 20, .memory = 16 << 20
/* With few compute units, the paths for large problems begin at sizes that a CPU can run. */
#define H100 .nvidia = true, .group = 1024, .local = 48 << 10, .units = 2

static const struct role roles[] = {
    {"itself", .group = 0},
    {"no-fp64", .no_fp64 = true},
    {"narrow", NARROW},
    {"groups-of-64", .group = 64, .items = {64, 64, 64}},
    {"groups-of-1", .group = 1, .items = {1, 1, 1}, .local = 16 << 10},
    {"kernels-of-64", .kernel_group = 64},
    {"local-16k", .local = 16 << 10},
    {"little-memory", LITTLE_MEMORY},
    {"own-memory", .own_memory = true},
    {"own-little-memory", .own_memory = true, .allocation = 64 << 10, .memory = 16 << 20},
    {"32-bit", .address_bits = 32, .allocation = 256 << 20, .memory = 1 << 30},
    {"opencl-1.2", .only_1_2 = true},
    {"smallest", .group = 64, .items = {64, 1, 1}, .local = 16 << 10, LITTLE_MEMORY, .address_bits = 32, .no_fp64 = true, .only_1_2 = true},
    {"opencl-1.1", .version = "OpenCL 1.1 played"},
    {"opencl-c-1.1", .language = "OpenCL C 1.1"},
    {"embedded", .profile = "EMBEDDED_PROFILE"},
    {"counts-only-calls", .counts_only_calls = true},
    {"h100", H100},
    {"h100-no-launch", H100, .builds_ptx = true},
};

#define REQUIRE(condition, ...)                \
  do {                                         \
    if (condition) break;                      \
    fprintf(stderr, "device layer: " __VA_ARGS__); \
    fputc('\n', stderr);                       \
    _exit(3);                                  \
  } while (0)

static bool exceeds(cl_ulong value, cl_ulong limit) { return limit && value > limit; }

static const struct role *role_of(cl_device_id device) {
  cl_platform_id platform;
  cl_device_id devices[8];
  const char *name = getenv("PLAY");
  REQUIRE(name, "PLAY is not set");
  next.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
  next.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 8, devices, NULL);
  for (int i = 0; devices[i] != device && strchr(name, ','); i++) name = strchr(name, ',') + 1;
  size_t length = strcspn(name, ","), i = 0;
  while (strlen(roles[i].name) != length || strncmp(roles[i].name, name, length) != 0)
    REQUIRE(++i < sizeof roles / sizeof *roles, "there is no role %s", name);
  return &roles[i];
}

/* A context has the role of its first device. */
static const struct role *role_in(cl_context context, cl_device_id *first) {
  cl_device_id devices[8];
  next.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);
  if (first) *first = devices[0];
  return role_of(devices[0]);
}

#define SAY(property, when, type, number) \
  if (name == (property) && (when)) return answer(&(type){number}, sizeof(type), size, value, written)
#define SAY_TEXT(property, when, text) \
  if (name == (property) && (when)) return answer(text, strlen(text) + 1, size, value, written)
#define SAY_LIMIT(property, field) \
  if (name == (property) && r->field) return answer(&r->field, sizeof r->field, size, value, written)

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *written) {
  const struct role *r = role_of(device);
  REQUIRE(!r->only_1_2 || name <= CL_DEVICE_PRINTF_BUFFER_SIZE, "OpenCL 1.2 has no device property %#x", name);
  SAY_TEXT(CL_DEVICE_NAME, true, r->name);
  SAY_LIMIT(CL_DEVICE_MAX_WORK_GROUP_SIZE, group);
  SAY_LIMIT(CL_DEVICE_LOCAL_MEM_SIZE, local);
  SAY_LIMIT(CL_DEVICE_MAX_MEM_ALLOC_SIZE, allocation);
  SAY_LIMIT(CL_DEVICE_GLOBAL_MEM_SIZE, memory);
  SAY_LIMIT(CL_DEVICE_ADDRESS_BITS, address_bits);
  SAY_LIMIT(CL_DEVICE_MAX_COMPUTE_UNITS, units);
  SAY(CL_DEVICE_HOST_UNIFIED_MEMORY, r->own_memory, cl_bool, CL_FALSE);
  if (name == CL_DEVICE_MAX_WORK_ITEM_SIZES && r->items[0]) return answer(r->items, sizeof r->items, size, value, written);

  SAY_TEXT(CL_DEVICE_VERSION, r->version, r->version);
  SAY_TEXT(CL_DEVICE_OPENCL_C_VERSION, r->language, r->language);
  SAY_TEXT(CL_DEVICE_PROFILE, r->profile, r->profile);
  SAY_TEXT(CL_DEVICE_VERSION, r->only_1_2, "OpenCL 1.2 played");
  SAY_TEXT(CL_DEVICE_EXTENSIONS, r->no_fp64, "cl_khr_byte_addressable_store");
  SAY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, r->no_fp64, cl_uint, 0);
  SAY(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, r->no_fp64, cl_uint, 0);
  SAY(CL_DEVICE_DOUBLE_FP_CONFIG, r->no_fp64, cl_device_fp_config, 0);

  SAY_TEXT(CL_DEVICE_VENDOR, r->nvidia, "NVIDIA Corporation");
  SAY_TEXT(CL_DEVICE_EXTENSIONS, r->nvidia, "cl_khr_fp64 cl_nv_compiler_options cl_nv_device_attribute_query");
  SAY(CL_DEVICE_TYPE, r->nvidia, cl_device_type, CL_DEVICE_TYPE_GPU);
  SAY(CL_DEVICE_VENDOR_ID, r->nvidia, cl_uint, 0x10DE);
  SAY(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, r->nvidia, cl_uint, 9);
  SAY(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, r->nvidia, cl_uint, 0);
  return next.clGetDeviceInfo(device, name, size, value, written);
}

static cl_int kernel_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t size, void *value, size_t *written) {
  const struct role *r = role_of(device);
  SAY_LIMIT(CL_KERNEL_WORK_GROUP_SIZE, kernel_group);
  SAY(CL_KERNEL_WORK_GROUP_SIZE, r->nvidia, size_t, 256);
  SAY_LIMIT(CL_KERNEL_WORK_GROUP_SIZE, group);
  return next.clGetKernelWorkGroupInfo(kernel, device, name, size, value, written);
}

/* What clRetainContext and clReleaseContext have added to a context's first reference. It serves a few
 * contexts, on one thread. */
static int *retentions(cl_context context) {
  static struct { cl_context context; int count; } known[8];
  size_t i = 0;
  while (known[i].context && known[i].context != context) REQUIRE(++i < sizeof known / sizeof *known, "there are too many contexts");
  known[i].context = context;
  return &known[i].count;
}

static cl_int retain_context(cl_context context) {
  if (role_in(context, NULL)->counts_only_calls) ++*retentions(context);
  return next.clRetainContext(context);
}

static cl_int release_context(cl_context context) {
  if (role_in(context, NULL)->counts_only_calls) --*retentions(context);
  return next.clReleaseContext(context);
}

static cl_int context_info(cl_context context, cl_context_info name, size_t size, void *value, size_t *written) {
  SAY(CL_CONTEXT_REFERENCE_COUNT, role_in(context, NULL)->counts_only_calls, cl_uint, 1 + *retentions(context));
  return next.clGetContextInfo(context, name, size, value, written);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
  REQUIRE(!exceeds(size, role_in(context, NULL)->allocation), "a buffer of %zu bytes is too large", size);
  return next.clCreateBuffer(context, flags, size, host, status);
}

static void save(const char *source) {
  static atomic_int count;
  char path[4096];
  if (!getenv("PLAY_SOURCES")) return;
  snprintf(path, sizeof path, "%s/%d-%d.cl", getenv("PLAY_SOURCES"), getpid(), count++);
  FILE *file = fopen(path, "w");
  REQUIRE(file && fputs(source, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

/* PoCL would accept some PTX as its own processor's assembly, and die of it at the launch. */
static const char ptx_is_an_error[] = "#define asm this_compiler_has_no PTX\n";
static const char ptx_is_left_out[] = "#define ptx(...)\n";

static cl_program after(const char *prelude, const char *source, cl_context context, cl_int *status) {
  return next.clCreateProgramWithSource(context, 2, (const char *[]){prelude, source}, NULL, status);
}

static cl_program without_ptx(const char *source, cl_context context, cl_int *status) {
  char *copy = strdup(source);
  for (char *at = copy; (at = strstr(at, "asm volatile("));) memcpy(at, "         ptx(", 13);
  for (char *at = copy; (at = strstr(at, "asm("));) memcpy(at, "ptx(", 4);
  cl_program program = after(ptx_is_left_out, copy, context, status);
  free(copy);
  return program;
}

static cl_program create_program(cl_context context, cl_uint count, const char **texts, const size_t *sizes, cl_int *status) {
  cl_device_id device;
  const struct role *r = role_in(context, &device);
  REQUIRE(count == 1 && !sizes, "only one string of source is expected");
  save(*texts);
  if (r->builds_ptx && strstr(*texts, "asm")) { /* only a compiler can tell whether the PTX is in use */
    cl_program trial = after(ptx_is_an_error, *texts, context, NULL);
    cl_int built = next.clBuildProgram(trial, 1, &device, "-cl-std=CL1.2 -w", NULL, NULL);
    next.clReleaseProgram(trial);
    if (built != CL_SUCCESS) return without_ptx(*texts, context, status);
  }
  return after(ptx_is_an_error, *texts, context, status);
}

/* The caller frees the text. */
static char *source_of(cl_program program) {
  size_t size = 0;
  next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
  char *source = calloc(size + 1, 1);
  next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
  return source;
}

/* The library reads some programs' PTX, changes its target, and loads it again. So where PTX builds, a
 * program's binary is played by a line that names the target, and then its source. */
static cl_int program_info(cl_program program, cl_program_info name, size_t size, void *value, size_t *written) {
  cl_context context;
  next.clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof context, &context, NULL);
  if ((name != CL_PROGRAM_BINARY_SIZES && name != CL_PROGRAM_BINARIES) || !role_in(context, NULL)->builds_ptx)
    return next.clGetProgramInfo(program, name, size, value, written);
  char *source = source_of(program), *binary;
  REQUIRE(asprintf(&binary, ".target sm_90\n%s", source) > 0, "there is no memory for a binary");
  size_t length = strlen(binary) + 1;
  if (name == CL_PROGRAM_BINARIES) memcpy(*(char **)value, binary, length);
  free(source);
  free(binary);
  return name == CL_PROGRAM_BINARIES ? CL_SUCCESS : answer(&length, sizeof length, size, value, written);
}

static cl_program load_program(cl_context context, cl_uint count, const cl_device_id *devices, const size_t *sizes,
                               const unsigned char **binaries, cl_int *statuses, cl_int *status) {
  if (!role_of(*devices)->builds_ptx) return next.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status);
  if (statuses) *statuses = CL_SUCCESS;
  const char *source = strchr((const char *)*binaries, '\n') + 1;
  return next.clCreateProgramWithSource(context, 1, &source, NULL, status);
}

/* The chained solver is the one vendor kernel in plain OpenCL C. */
static bool is_vendors(cl_kernel kernel) {
  cl_program program;
  next.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
  char *source = source_of(program);
  bool is = strstr(source, ptx_is_left_out) == source || strstr(source, "#define CHAINED 1\n");
  free(source);
  return is;
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                    void (*notify)(cl_program, void *), void *data) {
  static const char known[] = " -cl-std=CL1.2 -w -Werror -cl-mad-enable -cl-single-precision-constant -cl-fp32-correctly-rounded-divide-sqrt ";
  char kept[512] = "", option[64], spaced[sizeof option + 2];
  for (int length; sscanf(options, "%63s%n", option, &length) == 1; options += length) {
    if (role_of(*devices)->nvidia && strstr(option, "-cl-nv-")) continue;
    snprintf(spaced, sizeof spaced, " %s ", option);
    REQUIRE(strstr(known, spaced), "the device knows no build option %s", option);
    strcat(strcat(kept, *kept ? " " : ""), option);
  }
  return next.clBuildProgram(program, count, devices, kept, notify, data);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                     const size_t *group, cl_uint waits, const cl_event *wait, cl_event *event) {
  cl_device_id device;
  cl_ulong local = 0, items = 1;
  char name[64] = "";
  next.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
  const struct role *r = role_of(device);
  if (r->builds_ptx && is_vendors(kernel)) return CL_OUT_OF_RESOURCES;

  next.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
  next.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local, &local, NULL);
  REQUIRE(!exceeds(local, r->local), "%s needs %lu bytes of local memory", name, (unsigned long)local);
  for (cl_uint d = 0; d < dimensions; items *= group[d++]) {
    REQUIRE(!exceeds(group[d], r->items[d]), "%s has %zu items in dimension %u", name, group[d], d);
    REQUIRE(global[d] > 0 && global[d] % group[d] == 0, "%s has a global size of %zu in groups of %zu", name, global[d], group[d]);
    REQUIRE(r->address_bits != 32 || (cl_ulong)offset[d] + global[d] <= CL_UINT_MAX, "%s counts past 32 bits", name);
  }
  REQUIRE(!exceeds(items, r->group) && !exceeds(items, r->kernel_group), "%s has a group of %lu", name, (unsigned long)items);
  return next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, group, waits, wait, event);
}

static void override(cl_icd_dispatch *table) {
  table->clGetDeviceInfo = device_info;
  table->clGetKernelWorkGroupInfo = kernel_info;
  table->clRetainContext = retain_context;
  table->clReleaseContext = release_context;
  table->clGetContextInfo = context_info;
  table->clCreateBuffer = create_buffer;
  table->clCreateProgramWithSource = create_program;
  table->clCreateProgramWithBinary = load_program;
  table->clGetProgramInfo = program_info;
  table->clBuildProgram = build;
  table->clEnqueueNDRangeKernel = launch;
}
