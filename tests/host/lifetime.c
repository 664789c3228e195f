/* Threads, stacks, unloading and exit. */
#include "host.h"

#include <ucontext.h>

static void *compute(void *unused) {
  REQUIRE(saxpy() == clblasSuccess);
  return unused;
}

static void run_thread(void *(*run)(void *), size_t stack) {
  pthread_t thread;
  pthread_attr_t attr;
  pthread_attr_init(&attr);
  REQUIRE(pthread_attr_setstacksize(&attr, stack) == 0 && pthread_create(&thread, &attr, run, NULL) == 0);
  pthread_join(thread, NULL);
}

static void cold_build_from_a_small_stack(void) {
  load();
  open_device();
  run_thread(compute, 32 << 10);
}

static int stack_queries;

/* Takes the place of glibc's function, which is slow on the main thread, and counts its calls. */
int pthread_getattr_np(pthread_t thread, pthread_attr_t *attr) {
  stack_queries += gettid() == getpid();
  return ((__typeof__(pthread_getattr_np) *)dlsym(RTLD_NEXT, "pthread_getattr_np"))(thread, attr);
}

static void coroutine(void) { make_refused_calls(10); }

static void coroutines_ask_for_the_stack_once(void) {
  static char stacks[2][64 << 10];
  static ucontext_t home, away;
  load();
  for (volatile int i = 0; i < 100; i++) {
    getcontext(&away);
    away.uc_stack = (stack_t){.ss_sp = stacks[i % 2], .ss_size = sizeof *stacks};
    away.uc_link = &home;
    makecontext(&away, coroutine, 0);
    swapcontext(&home, &away);
    make_refused_calls(1);
  }
  REQUIRE(stack_queries == 1);
}

static void *fail_otherwise(void *unused) {
  REQUIRE(!*CALL(clblasLastError)());
  REQUIRE(CALL(clblasZscal_ptr)(1, NULL, NULL, 0, 1, 0, NULL, 0, NULL, NULL) == clblasInvalidValue);
  REQUIRE(strstr(CALL(clblasLastError)(), "alpha is NULL"));
  return unused;
}

static void each_thread_has_its_last_error(void) {
  load();
  make_refused_calls(1);
  for (int i = 0; i < 100; i++) run_thread(fail_otherwise, 1 << 20);
  REQUIRE(CALL(clblasSetup)() == clblasSuccess && strstr(CALL(clblasLastError)(), "order"));
}

static void dlclose_and_load_again(void) {
  open_device();
  for (int i = 0; i < 100; i++) {
    load();
    compute(NULL);
    REQUIRE(dlclose(library) == 0);
  }
}

static void compute_and_tear_down(void) {
  make_refused_calls(MANY);
  compute(NULL);
  CALL(clblasTeardown)();
}

/* A handler that is registered first runs last, after the destructors of the driver's compiler. */
static void exit_handler_uses_a_built_kernel(void) {
  atexit(compute_and_tear_down);
  load();
  open_device();
  compute(NULL);
}

static void need_another_kernel(void) {
  cl_mem X = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
  REQUIRE(CALL(clblasScnrm2)(2, X, 8, X, 0, 1, NULL, 1, &queue, 0, NULL, NULL) == clblasInvalidOperation);
  REQUIRE(strstr(CALL(clblasLastError)(), "exiting"));
}

static void cold_build_in_an_exit_handler_is_refused(void) {
  atexit(need_another_kernel);
  load();
  open_device();
  compute(NULL);
}

const scenario lifetime_scenarios[] = {
    SCENARIO(cold_build_from_a_small_stack),
    SCENARIO(coroutines_ask_for_the_stack_once),
    SCENARIO(each_thread_has_its_last_error),
    SCENARIO(dlclose_and_load_again),
    SCENARIO(exit_handler_uses_a_built_kernel),
    SCENARIO(cold_build_in_an_exit_handler_is_refused),
    {0},
};
