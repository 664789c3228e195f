/* Keeps the Go runtime from disturbing the host's signals, and from being slow on its stacks. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

static sigset_t host_mask;
static pthread_key_t stack_key;
static int have_key;

/* Go's threads inherit the mask of the thread that runs its constructor. With every signal blocked
 * they leave the host's signals to the host, which may be about to block them for sigwait. Having a
 * priority puts this before Go's constructor; the next comes after it by link order. */
__attribute__((constructor(101))) static void before_go_starts(void) {
  have_key = pthread_key_create(&stack_key, free) == 0;
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &host_mask);
}

__attribute__((constructor)) static void after_go_starts(void) { pthread_sigmask(SIG_SETMASK, &host_mask, NULL); }

typedef struct { void *low; size_t size; } stack;

int __real_pthread_getattr_np(pthread_t thread, pthread_attr_t *attr);

/* Called from a coroutine's stack, as in a Julia task, Go asks for the thread's own stack at every
 * entry, and on the main thread glibc reads /proc/self/maps to answer. The linker sends the question
 * here. Go asks only about the calling thread, and initialises attr first. */
int __wrap_pthread_getattr_np(pthread_t thread, pthread_attr_t *attr) {
  stack *known = have_key ? pthread_getspecific(stack_key) : NULL;
  if (known) return pthread_attr_setstack(attr, known->low, known->size);
  int error = __real_pthread_getattr_np(thread, attr);
  if (error || !have_key || !(known = malloc(sizeof *known))) return error;
  if (pthread_attr_getstack(attr, &known->low, &known->size) || pthread_setspecific(stack_key, known)) free(known);
  return 0;
}
