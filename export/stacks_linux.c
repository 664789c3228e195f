/* Keeps the Go runtime from being slow on the stacks of the host's coroutines. */
#include <pthread.h>
#include <stdlib.h>

static pthread_key_t stack_key;
static int have_key;

__attribute__((constructor)) static void make_stack_key(void) { have_key = pthread_key_create(&stack_key, free) == 0; }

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
