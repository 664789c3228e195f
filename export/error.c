/* The messages hang on a key, not on a thread-local variable: the Go runtime makes this library's
 * variables static TLS, of which a process has very little to spare for dlopen. */
#include "error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../core/settings/host.h"

#ifdef _WIN32
#include <windows.h>
static DWORD key;
static void WINAPI drop(void *message) { free(message); }
static int make_key(void) { return (key = FlsAlloc(drop)) != FLS_OUT_OF_INDEXES; }
static char *load(void) { return FlsGetValue(key); }
static int store(char *message) { return FlsSetValue(key, message); }
#else
#include <pthread.h>
static pthread_key_t key;
static int make_key(void) { return pthread_key_create(&key, free) == 0; }
static char *load(void) { return pthread_getspecific(key); }
static int store(char *message) { return pthread_setspecific(key, message) == 0; }
#endif

static int have_key;

__attribute__((constructor)) static void prepare_errors(void) { have_key = make_key(); }

const char *last_error(void) {
  const char *message = have_key ? load() : NULL;
  return message ? message : "";
}

void set_last_error(const char *message) {
  if (!have_key) return;
  char *old = load(), *copy = strdup(message);
  free(store(copy) ? old : copy);
}

int refuse(int status, const char *routine, const char *reason) {
  char message[400];
  snprintf(message, sizeof message, "%s: %s", routine, reason);
  set_last_error(message);
  if (settings_logs_errors()) {
    snprintf(message, sizeof message, "clblas: %s: %s\n", routine, reason);
    settings_write_log(message);
  }
  return status;
}
