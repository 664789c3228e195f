//go:build !linux && !windows

/* Go's threads do not survive fork, so a child's calls are refused. */
#include "shim.h"

#include <pthread.h>

int forked;

static void in_child(void) { forked = 1; }

__attribute__((constructor)) static void watch_for_forks(void) { pthread_atfork(NULL, NULL, in_child); }

void *ready_stand_in(const char *name) { return NULL; }

void *stand_in(const char *name) {
  refuse(clblasInvalidOperation, name, "this process was forked after the library was loaded: start a new program");
  return NULL;
}
