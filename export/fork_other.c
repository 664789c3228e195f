//go:build !linux && !windows

/* Go's threads do not survive fork, so a child's calls are refused. */
#include "shim.h"

#include <pthread.h>

static int forked;

static void in_child(void) { forked = 1; }

__attribute__((constructor)) static void watch_for_forks(void) { pthread_atfork(NULL, NULL, in_child); }

int go_is_running(void) { return !forked; }

int start_go(void) { return 0; }

void *ready_stand_in(const char *name) { return NULL; }

void *stand_in(const char *name) {
  refuse(clblasInvalidOperation, name, "this process was forked after the library was loaded: start a new program");
  return NULL;
}
