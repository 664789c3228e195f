/* Go's threads do not survive fork, and its runtime would wait for them for ever. So if the parent had
 * started Go, every call in the child goes to a fresh copy of this library, which starts its own. An
 * OpenCL driver loses its threads too and cannot be restarted: if the parent had one, calls are refused. */
#include "shim.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "process_linux.h"

static char own_path[PATH_MAX];
static int inherited;          /* how many of the loaded objects came from the parent */
static int driver_inherited;   /* whether one of them is known to be a driver */
static void *copy;
static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;

static int count_object(struct dl_phdr_info *object, size_t size, void *count) {
  ++*(int *)count;
  return 0;
}

/* Every fork of the host runs this, so the search for a driver is left to the child's first call. */
static int loaded_at_fork;
static void before_fork(void) {
  int count = 0;
  dl_iterate_phdr(count_object, &count);
  __atomic_store_n(&loaded_at_fork, count, __ATOMIC_RELAXED);
}

static void in_child(void) {
  forget_go_threads();
  inherited = loaded_at_fork;
  copy = NULL;
  pthread_mutex_init(&loading, NULL);
}

/* The path is resolved now because a daemon changes folder. */
__attribute__((constructor)) static void watch_for_forks(void) {
  Dl_info self;
  if (!dladdr(own_path, &self) || !realpath(self.dli_fname, own_path)) own_path[0] = '\0';
  pthread_atfork(before_fork, NULL, in_child);
}

/* Every driver defines this function, and apart from them only the ICD loader does. */
static int is_driver(const char *path) {
  void *library = *path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  if (!library) return 0;
  void *function = dlsym(library, "clGetExtensionFunctionAddress");
  Dl_info owner;
  int found = function && dladdr(function, &owner) && !strstr(owner.dli_fname, "libOpenCL");
  dlclose(library);
  return found;
}

typedef struct { int index; char path[PATH_MAX]; } object_query;

static int name_object(struct dl_phdr_info *object, size_t size, void *data) {
  object_query *query = data;
  if (query->index-- > 0) return 0;
  snprintf(query->path, sizeof query->path, "%s", object->dlpi_name);
  return 1;
}

/* Objects are listed in the order of their loading. dlopen must not be called from inside the walk. */
int parent_had_driver(void) {
  static object_query query; /* too large for a small thread stack */
  pthread_mutex_lock(&loading);
  for (int i = 0; i < inherited && !driver_inherited; i++) {
    query.index = i;
    driver_inherited = dl_iterate_phdr(name_object, &query) && is_driver(query.path);
  }
  pthread_mutex_unlock(&loading);
  return driver_inherited;
}

/* dlopen would take our own file for the library that it already has, so it gets a copy in memory. */
static int copy_file(void) {
  int file = open(own_path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return -1;
  int memory = memfd_create("libclBLAS", MFD_CLOEXEC);
  ssize_t sent = 1;
  while (memory >= 0 && sent > 0) sent = sendfile(memory, file, NULL, 1 << 30);
  close(file);
  if (sent == 0) return memory;
  if (memory >= 0) close(memory);
  return -1;
}

static void *load_copy(void) {
  /* dlopen also goes by name, so each generation of children spells the path with one more slash. */
  static char slashes[1000], path[sizeof slashes + 32];
  size_t generation = strlen(slashes);
  int file = generation + 1 < sizeof slashes ? copy_file() : -1;
  if (file < 0) return NULL;
  slashes[generation] = '/';
  snprintf(path, sizeof path, "/proc/self/fd/%s%d", slashes, file);
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  close(file);
  __typeof__(clblasSetMathMode) *set_mode = library ? dlsym(library, "clblasSetMathMode") : NULL;
  if (set_mode && chosen_math_mode >= 0) set_mode(chosen_math_mode);
  return library;
}

void *ready_stand_in(const char *name) {
  void *library = __atomic_load_n(&copy, __ATOMIC_ACQUIRE);
  return library ? dlsym(library, name) : NULL;
}

static void *refuse_call(const char *name, const char *reason) {
  refuse(clblasInvalidOperation, name, reason);
  return NULL;
}

void *stand_in(const char *name) {
  void *function = ready_stand_in(name);
  if (function) return function;
  if (parent_had_driver())
    return refuse_call(name, "this process was forked from one that had used OpenCL, whose drivers do not survive "
                             "fork: fork earlier, or start a new program (in Python, use spawn or forkserver)");
  if (!go_was_lost()) return refuse_call(name, start_failure());

  pthread_mutex_lock(&loading);
  if (!copy) __atomic_store_n(&copy, load_copy(), __ATOMIC_RELEASE);
  pthread_mutex_unlock(&loading);
  if ((function = ready_stand_in(name))) return function;
  return refuse_call(name, "this process was forked, and cannot load the fresh copy of the library that it needs: "
                           "the library's file and /proc must be readable, and two descriptors free");
}
