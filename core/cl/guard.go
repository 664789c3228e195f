package cl

/*
#include <signal.h>
#include <stdlib.h>

#ifdef _WIN32
typedef struct { int none; } handlers;
static void save_handlers(handlers *saved) {}
static void restore_handlers(const handlers *saved) {}
#else
enum { STANDARD_SIGNALS = 32 };
typedef struct { struct sigaction of[STANDARD_SIGNALS]; } handlers;

static void save_handlers(handlers *saved) {
  for (int signal = 1; signal < STANDARD_SIGNALS; signal++) sigaction(signal, NULL, &saved->of[signal]);
}

// LLVM gives itself away by a new one-shot handler for SIGSEGV. Without that nothing is undone, in case
// the host has installed a handler of its own meanwhile.
static void restore_handlers(const handlers *saved) {
  handlers now = {0};
  save_handlers(&now);
  if (!(now.of[SIGSEGV].sa_flags & ~saved->of[SIGSEGV].sa_flags & SA_RESETHAND)) return;
  for (int signal = 1; signal < STANDARD_SIGNALS; signal++)
    if (now.of[signal].sa_handler != saved->of[signal].sa_handler) sigaction(signal, &saved->of[signal], NULL);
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

// IsExiting says whether the process has begun to exit, after which no program can be built.
func IsExiting() bool { return C.is_exiting() != 0 }

// guardBuild shields the host from two habits of LLVM, the compiler of most drivers. It replaces
// the handlers of many signals, such as SIGSEGV, on which Julia and the JVM rely; and it crashes if
// it is used after its destructors have run.
func guardBuild(build func() C.int) error {
	if IsExiting() {
		return fmt.Errorf("the process is exiting, and the driver's compiler is gone: %w", InvalidOperation)
	}
	defer watchForExit()
	return KeepingHandlers(func() error { return check(build()) })
}

// KeepingHandlers runs steps in which a driver may start LLVM, and then gives the host its signal handlers back.
func KeepingHandlers(steps func() error) error {
	var saved C.handlers
	C.save_handlers(&saved)
	defer C.restore_handlers(&saved)
	return steps()
}
