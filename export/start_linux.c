/* Starts the Go runtime at the first call that needs it, and not when the library is loaded. Until
 * then the host is as it would be without us, and a runtime that cannot start costs only a status. */
#include "shim.h"

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>

#include "process_linux.h"

enum {
  /* Go has a thread for each processor that it uses. Beside those it has two of its own, up to four
   * that wait for the driver's compiler (core/device/build.go), and two that are between jobs. */
  EXTRA_THREADS = 8,
  MOST_PROCESSORS = MOST_RESERVED_THREADS - EXTRA_THREADS,

  /* The address space that Go maps as it starts. It touches very little of it. */
  ADDRESS_SPACE_MB = sizeof(void *) == 8 ? 1300 : 640,
};

static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
static void *(*go_entry)(void *);
static int processors = MOST_PROCESSORS;
static int begun, running, lost;
static const char *failure;

void __real_x_cgo_sys_thread_create(void *(*entry)(void *), void *unused);

/* Go's constructor does nothing but ask for a thread to start on, and the linker sends it here. The
 * processors are counted now, because the thread that calls first may be pinned to one of them. */
void __wrap_x_cgo_sys_thread_create(void *(*entry)(void *), void *unused) {
  go_entry = entry;
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_COUNT(&allowed) < processors)
    processors = CPU_COUNT(&allowed);
}

static int has_address_space(void) {
  size_t size = (size_t)ADDRESS_SPACE_MB << 20;
  void *trial = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return trial != MAP_FAILED && munmap(trial, size) == 0;
}

/* Returns NULL, or what the process lacks. */
static const char *launch(void) {
  int threads = reserve_threads(processors + EXTRA_THREADS);
  const char *lack = NULL;
  if (!has_address_space())
    lack = "the library needs over 1 GB of address space, and cannot have it: raise ulimit -v";
  else if (threads < 1 + EXTRA_THREADS)
    lack = "the library needs 9 threads, and cannot create them: raise ulimit -u, or the cgroup's pids.max";
  if (lack) {
    dismiss_threads_beyond(0);
    return lack;
  }
  /* A process that is short of threads keeps as many as possible for itself. */
  if (threads < processors + EXTRA_THREADS) {
    processors = 1;
    dismiss_threads_beyond(1 + EXTRA_THREADS);
  }
  __real_x_cgo_sys_thread_create(go_entry, NULL);
  (void)UNTRAPPED(goUseProcessors(processors));
  __atomic_store_n(&running, 1, __ATOMIC_RELEASE);
  return NULL;
}

int go_is_running(void) { return __atomic_load_n(&running, __ATOMIC_ACQUIRE); }

int start_go(void) {
  if (lost || parent_had_driver()) return 0;
  int cancel_state;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  pthread_mutex_lock(&starting);
  if (!running) {
    __atomic_store_n(&begun, 1, __ATOMIC_SEQ_CST);
    const char *lack = launch();
    if (lack) {
      __atomic_store_n(&failure, lack, __ATOMIC_RELAXED);
      __atomic_store_n(&begun, 0, __ATOMIC_SEQ_CST);
    }
  }
  pthread_mutex_unlock(&starting);
  pthread_setcancelstate(cancel_state, NULL);
  return go_is_running();
}

const char *start_failure(void) { return __atomic_load_n(&failure, __ATOMIC_RELAXED); }

void forget_go_threads(void) {
  lost = begun;
  running = 0;
  pthread_mutex_init(&starting, NULL);
}

int go_was_lost(void) { return lost; }
