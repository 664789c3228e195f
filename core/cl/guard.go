package cl

/*
#include <signal.h>
#include <stdlib.h>

#ifdef _WIN32
typedef int segv_action;
static segv_action save_segv(void) { return 0; }
static void restore_segv(segv_action saved) {}
#else
typedef struct { struct sigaction action; } segv_action;

static segv_action save_segv(void) {
  segv_action saved;
  sigaction(SIGSEGV, NULL, &saved.action);
  return saved;
}

// Only a new one-shot handler is undone, in case the host has installed its own meanwhile.
static void restore_segv(segv_action saved) {
  if (save_segv().action.sa_flags & ~saved.action.sa_flags & SA_RESETHAND) sigaction(SIGSEGV, &saved.action, NULL);
}
#endif

static int exiting;
static void note_exit(void) { __atomic_store_n(&exiting, 1, __ATOMIC_RELAXED); }
static int is_exiting(void) { return __atomic_load_n(&exiting, __ATOMIC_RELAXED); }
static void watch_for_exit(void) { atexit(note_exit); }
*/
import "C"

import (
	"fmt"
	"sync"
)

// Exit handlers run last first, so one registered after a build runs before the destructors of the
// driver's compiler.
var watchForExit = sync.OnceFunc(func() { C.watch_for_exit() })

// guardBuild shields the host from two habits of LLVM, the compiler of most drivers. It replaces
// the SIGSEGV handler, on which Julia and the JVM rely, with one that works only once; and it
// crashes if it is used after its destructors have run.
func guardBuild(build func() C.int) error {
	if C.is_exiting() != 0 {
		return fmt.Errorf("the process is exiting, and the driver's compiler is gone: %w", InvalidOperation)
	}
	defer watchForExit()
	defer C.restore_segv(C.save_segv())
	return check(build())
}
