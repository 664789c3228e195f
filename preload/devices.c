/* Loads libclBLAS when the first call is to be sent, and gives up on devices that keep failing. */
#include "preload.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* A full card may have room later. One that fails this many calls in a row is left alone. */
enum { MOST_FAILURES = 8 };

/* The bus serves one call at a time, and so one ring and one set of tiles are enough. */
static pthread_mutex_t sending = PTHREAD_MUTEX_INITIALIZER;
static void *library;
static int failures[PRECISIONS];
static char trouble[512];

bool has_device(enum precision precision) { return __atomic_load_n(&failures[precision], __ATOMIC_RELAXED) < MOST_FAILURES; }

const char *last_trouble(void) { return trouble; }

static void set_failures(enum precision precision, int count) { __atomic_store_n(&failures[precision], count, __ATOMIC_RELAXED); }

/* Having no GPU is no fault. But a user who has named a device, or whose installation is broken, is told once. */
static enum outcome do_without(enum precision precision, const char *reason, bool is_a_fault) {
  static bool told;
  snprintf(trouble, sizeof trouble, "%s", reason);
  if (is_a_fault && !told) complain("the program's own BLAS does the work: %s", reason);
  told |= is_a_fault;
  set_failures(precision, MOST_FAILURES);
  return NO_DEVICE;
}

static bool is_set(const char *text) { return text && *text; }

static bool blames_arguments(clblasStatus status) { return status == clblasInvalidValue || status <= clblasInsufficientMemVecY; }

static enum outcome send_alone(const call *c, size_t *finished) {
  const enum precision precision = c->routine->precision;
  const char *path = getenv("CLBLAS_LIBRARY");
  if (!library) library = dlopen(is_set(path) ? path : "libclBLAS.so.2", RTLD_NOW | RTLD_LOCAL);
  void *function = library ? look_up(library, c->routine->symbol) : NULL;
  if (!function) return do_without(precision, dlerror(), true);

  const clblasStatus status = c->routine->send(function, c, finished);
  if (status == clblasSuccess) {
    set_failures(precision, 0);
    return SENT;
  }
  if (blames_arguments(status)) return NO_WORK;
  __typeof__(clblasLastError) *last_error = look_up(library, "clblasLastError");
  if (status == clblasInvalidDevice) return do_without(precision, last_error(), is_set(getenv("CLBLAS_HOST_DEVICES")));
  snprintf(trouble, sizeof trouble, "%s", last_error());
  set_failures(precision, failures[precision] + 1);
  return DEVICE_FAILED;
}

enum outcome send_call(const call *c, size_t *finished) {
  int cancel_state;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  pthread_mutex_lock(&sending);
  const enum outcome outcome = has_device(c->routine->precision) ? send_alone(c, finished) : NO_DEVICE;
  pthread_mutex_unlock(&sending);
  pthread_setcancelstate(cancel_state, NULL);
  return outcome;
}
