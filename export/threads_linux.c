/* Go aborts the process when it cannot create a thread, as under `ulimit -u`. So the threads that it
 * will want are reserved before it starts, while a failure can still become a status. */
#include "process_linux.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <unistd.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

typedef struct {
  pthread_t thread;
  sem_t hired;
  void *(*run)(void *); /* NULL if the thread is dismissed */
  void *argument;
} spare_thread;

static spare_thread spares[MOST_RESERVED_THREADS];
static int reserved, hired;

int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attr, void *(*run)(void *), void *argument);

static void *wait_for_work(void *data) {
  spare_thread *self = data;
#ifdef __SSE__
  /* A thread inherits the floating-point traps of its creator, and Go's collector expects none. */
  _mm_setcsr(_MM_MASK_MASK);
#endif
  while (sem_wait(&self->hired) != 0) continue;
  return self->run ? self->run(self->argument) : NULL;
}

int reserve_threads(int count) {
  /* The threads inherit this mask, and so leave every signal to the host's own threads. */
  sigset_t all, host_mask;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &host_mask);
  for (; reserved < count; reserved++) {
    spare_thread *spare = &spares[reserved];
    sem_init(&spare->hired, 0, 0);
    if (__real_pthread_create(&spare->thread, NULL, wait_for_work, spare) != 0) break;
  }
  pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
  return reserved;
}

void dismiss_threads_beyond(int count) {
  for (; reserved > count; reserved--) {
    spare_thread *spare = &spares[reserved - 1];
    sem_post(&spare->hired);
    pthread_join(spare->thread, NULL);
  }
}

/* The linker sends Go's requests here. They are all for a detached thread with the default stack. */
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attr, void *(*run)(void *), void *argument) {
  int index = __atomic_fetch_add(&hired, 1, __ATOMIC_RELAXED);
  if (index < reserved) {
    spare_thread *spare = &spares[index];
    *thread = spare->thread;
    spare->run = run;
    spare->argument = argument;
    pthread_detach(spare->thread);
    sem_post(&spare->hired);
    return 0;
  }
  /* scripts/go-runtime.sh keeps Go within the reserve. Should it want more, to wait is better than to abort. */
  int error;
  while ((error = __real_pthread_create(thread, attr, run, argument)) == EAGAIN) usleep(10000);
  return error;
}
