/* Finds the functions that the program would have called without us. */
#include "preload.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef void *dlsym_function(void *library, const char *name);

/* We define dlsym ourselves, so the system's is asked for by its version. That is glibc's first on older systems. */
static dlsym_function *system_dlsym(void) {
  static const char *const versions[] = {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17", "GLIBC_2.0"};
  static dlsym_function *known;
  dlsym_function *function = __atomic_load_n(&known, __ATOMIC_RELAXED);
  for (size_t i = 0; !function && i < sizeof versions / sizeof *versions; i++) function = dlvsym(RTLD_NEXT, "dlsym", versions[i]);
  __atomic_store_n(&known, function, __ATOMIC_RELAXED);
  return function;
}

/* The copy keeps this from being a tail call, so that RTLD_NEXT counts from this library. */
void *look_up(void *library, const char *name) {
  void *volatile function = system_dlsym()(library, name);
  return function;
}

/* Searches a loaded object and those that it needs. One that has the function is kept loaded. */
static void *find_through(const char *path, const entry *e) {
  void *library = *path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  void *function = library ? look_up(library, e->name) : NULL;
  if (function && function != e->ours) return function;
  if (library) dlclose(library);
  return NULL;
}

typedef struct {
  int index;
  char path[PATH_MAX];
} object_query;

static int name_object(struct dl_phdr_info *object, __attribute__((unused)) size_t size, void *data) {
  object_query *query = data;
  if (query->index-- > 0) return 0;
  snprintf(query->path, sizeof query->path, "%s", object->dlpi_name);
  return 1;
}

/* The loader would look in the global scope, and then in what was loaded with the caller, as Python loads
 * its modules. After a tail call the caller is not known, and then any loaded object will do. */
void *find_own(entry *e, void *caller) {
  void *function = look_up(RTLD_NEXT, e->name);
  Dl_info object;
  if (!function && dladdr(caller, &object)) function = find_through(object.dli_fname, e);
  for (int index = 0; !function; index++) {
    object_query query = {.index = index};
    if (!dl_iterate_phdr(name_object, &query)) {
      complain("the program calls %s, and has loaded no BLAS that defines it", e->name);
      _exit(127); /* as the loader does for a missing symbol */
    }
    function = find_through(query.path, e);
  }
  dlerror();
  __atomic_store_n(&e->own, function, __ATOMIC_RELEASE);
  return function;
}

/* Returns the entry of a name, if Julia is the one that asks for it. */
__attribute__((noinline)) static entry *wanted_by_julia(const char *name, void *caller) {
  Dl_info object;
  for (entry *e = entries; e->name; e++)
    if (strcmp(e->name, name) == 0) return dladdr(caller, &object) && strstr(object.dli_fname, "libjulia") ? e : NULL;
  return NULL;
}

/* Julia asks its BLAS for each function by name, and so would never meet ours. Every other request goes
 * on by a tail call, since its meaning may depend on who made it. */
EXPORTED void *dlsym(void *library, const char *name) {
  entry *e = wanted_by_julia(name, __builtin_return_address(0));
  if (!e) return system_dlsym()(library, name);
  void *function = look_up(library, name);
  if (!function || function == e->ours) return function;
  __atomic_store_n(&e->own, function, __ATOMIC_RELEASE);
  return e->ours;
}
