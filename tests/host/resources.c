/* Descriptors, threads and address space, and the limits on each. */
#include "host.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>

static int count_entries(const char *path) {
  int count = 0;
  DIR *folder = opendir(path);
  REQUIRE(folder);
  for (struct dirent *entry; (entry = readdir(folder));) count += entry->d_name[0] != '.';
  closedir(folder);
  return count;
}

static int threads(void) { return count_entries("/proc/self/task"); }
static int descriptors(void) { return count_entries("/proc/self/fd"); }

static rlim_t address_space(void) {
  unsigned long pages;
  FILE *file = fopen("/proc/self/statm", "r");
  REQUIRE(file && fscanf(file, "%lu", &pages) == 1);
  fclose(file);
  return (rlim_t)pages * getpagesize();
}

static rlim_t limit(int resource) {
  struct rlimit now;
  REQUIRE(getrlimit(resource, &now) == 0);
  return now.rlim_cur;
}

static void set_limit(int resource, rlim_t soft) {
  struct rlimit now;
  REQUIRE(getrlimit(resource, &now) == 0);
  now.rlim_cur = soft;
  REQUIRE(setrlimit(resource, &now) == 0);
}

static void loading_starts_nothing(void) {
  cl_uint major;
  rlim_t before = address_space();
  load();
  REQUIRE(CALL(clblasGetVersion)(&major, NULL, NULL) == clblasSuccess);
  CALL(clblasTeardown)();
  REQUIRE(threads() == 1 && address_space() - before < 64 << 20);
}

static void the_descriptor_limit_is_unchanged(void) {
  set_limit(RLIMIT_NOFILE, 256);
  load();
  make_refused_calls(1);
  REQUIRE(limit(RLIMIT_NOFILE) == 256);
}

/* Writes the disk cache, reads it, and gives Go's collector memory to return. */
static void do_every_kind_of_work(void) {
  setenv("CLBLAS_CACHE_PATH", "cache", 1);
  for (int i = 0; i < 2; i++) {
    CALL(clblasTeardown)();
    REQUIRE(saxpy() == clblasSuccess);
    make_refused_calls(MANY);
  }
  REQUIRE(count_entries("cache") > 0);
}

static void no_descriptor_is_kept(void) {
  open_device();
  int before = descriptors();
  load();
  do_every_kind_of_work();
  REQUIRE(descriptors() == before);
}

static void all_descriptors_are_closed_between_calls(void) {
  load();
  open_device();
  do_every_kind_of_work();
  closefrom(3);
  do_every_kind_of_work();
}

static void leave_free_descriptors(int count) {
  set_limit(RLIMIT_NOFILE, 64);
  while (open("/dev/null", O_RDONLY) >= 0) continue;
  for (int i = 1; i <= count; i++) close(64 - i);
}

static void fill_the_cache(void) {
  load();
  open_device();
  REQUIRE(saxpy() == clblasSuccess);
}

/* The driver may fail for want of descriptors, but then the call returns a status. */
static void first_call_with_free_descriptors(int count) {
  setenv("CLBLAS_CACHE_PATH", "cache", 1);
  REQUIRE(in_child(fill_the_cache) == 0);
  load();
  open_device();
  leave_free_descriptors(count);
  REQUIRE(saxpy() == clblasSuccess || strstr(CALL(clblasLastError)(), "clblasSaxpy"));
  make_refused_calls(MANY);
  set_limit(RLIMIT_NOFILE, 256);
  REQUIRE(saxpy() == clblasSuccess);
}

static void first_call_with_no_free_descriptor(void) { first_call_with_free_descriptors(0); }
static void first_call_with_one_free_descriptor(void) { first_call_with_free_descriptors(1); }

/* RLIMIT_NPROC does not bind root, so this takes the place of glibc's function and has its effect. */
static int threads_left = 1000;

int pthread_create(pthread_t *thread, const pthread_attr_t *attr, void *(*run)(void *), void *argument) {
  if (__atomic_fetch_sub(&threads_left, 1, __ATOMIC_RELAXED) <= 0) return EAGAIN;
  return ((__typeof__(pthread_create) *)dlsym(RTLD_NEXT, "pthread_create"))(thread, attr, run, argument);
}

static pthread_barrier_t all_ready;

/* Each context needs a build of its own. */
static void *build_and_make_garbage(void *unused) {
  cl_device_id device;
  REQUIRE(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL) == CL_SUCCESS);
  cl_context own = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue own_queue = clCreateCommandQueue(own, device, 0, NULL);
  pthread_barrier_wait(&all_ready);
  REQUIRE(saxpy_on(own, own_queue) == clblasSuccess);
  make_refused_calls(MANY / 10);
  return unused;
}

static void builds_need_no_new_thread(void) {
  enum { CALLERS = 16 };
  pthread_t callers[CALLERS];
  load();
  open_device();
  REQUIRE(CALL(clblasSetup)() == clblasSuccess);
  pthread_barrier_init(&all_ready, NULL, CALLERS + 1);
  for (int i = 0; i < CALLERS; i++) REQUIRE(pthread_create(&callers[i], NULL, build_and_make_garbage, NULL) == 0);
  threads_left = 0;
  pthread_barrier_wait(&all_ready);
  for (int i = 0; i < CALLERS; i++) pthread_join(callers[i], NULL);
}

static void first_call_without_threads_is_refused(void) {
  threads_left = 2;
  load();
  REQUIRE(CALL(clblasSetup)() == clblasInvalidOperation && strstr(CALL(clblasLastError)(), "ulimit -u"));
  threads_left = 9;
  make_refused_calls(MANY);
}

/* Under every limit the first call works or is refused, and it works once the limit is lifted. */
static rlim_t allowance;

static void start_within_allowance(void) {
  rlim_t before = limit(RLIMIT_AS);
  set_limit(RLIMIT_AS, address_space() + allowance);
  load();
  clblasStatus status = CALL(clblasSetup)();
  if (status != clblasSuccess) {
    REQUIRE(status == clblasInvalidOperation && strstr(CALL(clblasLastError)(), "ulimit -v"));
    set_limit(RLIMIT_AS, before);
  }
  make_refused_calls(MANY / 10);
}

static void first_call_without_address_space_is_refused(void) {
  for (allowance = 100 << 20; allowance < (rlim_t)2500 << 20; allowance += 50 << 20)
    REQUIRE(in_child(start_within_allowance) == 0);
}

/* The host's threads may take the rest of the address space at any time. Where Go's heap begins
 * follows from the random bytes that Linux gives a program, so many values of those are tried. */
static void run_with_no_address_space_left(void) {
  set_limit(RLIMIT_AS, address_space() + ((rlim_t)8 << 30));
  load();
  REQUIRE(CALL(clblasSetup)() == clblasSuccess);
  for (size_t size = 1 << 30; size >= 4096; size /= 2)
    while (mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != MAP_FAILED) continue;
  make_refused_calls(MANY / 5);
}

static void later_calls_need_no_more_address_space(void) {
  for (int byte = 1; byte <= 64; byte++) {
    memset((void *)getauxval(AT_RANDOM), byte, 16);
    REQUIRE(in_child(run_with_no_address_space_left) == 0);
  }
}

const scenario resource_scenarios[] = {
    SCENARIO(loading_starts_nothing),
    SCENARIO(the_descriptor_limit_is_unchanged),
    SCENARIO(no_descriptor_is_kept),
    SCENARIO(all_descriptors_are_closed_between_calls),
    SCENARIO(first_call_with_no_free_descriptor),
    SCENARIO(first_call_with_one_free_descriptor),
    SCENARIO(builds_need_no_new_thread),
    SCENARIO(first_call_without_threads_is_refused),
    SCENARIO(first_call_without_address_space_is_refused),
    SCENARIO(later_calls_need_no_more_address_space),
    {0},
};
