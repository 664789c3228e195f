#include "host.h"

#include <fenv.h>
#include <sys/time.h>

static volatile sig_atomic_t caught;
static void count(int signal) { caught += signal > 0; }

static void handle(int signal) {
  struct sigaction action = {.sa_handler = count, .sa_flags = SA_ONSTACK};
  REQUIRE(sigaction(signal, &action, NULL) == 0);
}

typedef struct {
  sigset_t mask;
  struct sigaction actions[NSIG];
  stack_t alternate_stack;
} signal_state;

static signal_state current_state(void) {
  signal_state state = {0};
  pthread_sigmask(SIG_SETMASK, NULL, &state.mask);
  for (int signal = 1; signal < NSIG; signal++) sigaction(signal, NULL, &state.actions[signal]);
  sigaltstack(NULL, &state.alternate_stack);
  return state;
}

static void require_state(const signal_state *before) {
  signal_state now = current_state();
  REQUIRE(now.alternate_stack.ss_flags == before->alternate_stack.ss_flags);
  for (int signal = 1; signal < NSIG; signal++) {
    REQUIRE(sigismember(&now.mask, signal) == sigismember(&before->mask, signal));
    REQUIRE(now.actions[signal].sa_handler == before->actions[signal].sa_handler);
    REQUIRE(((now.actions[signal].sa_flags ^ before->actions[signal].sa_flags) & (SA_ONSTACK | SA_RESTART)) == 0);
  }
}

static void *call_and_compare(void *unused) {
  signal_state before = current_state();
  load();
  REQUIRE(CALL(clblasSetup)() == clblasSuccess);
  make_refused_calls(MANY / 10);
  require_state(&before);
  return unused;
}

static void handlers_and_masks_are_unchanged(void) {
  signal(SIGUSR1, count);
  signal(SIGPIPE, SIG_IGN);
  call_and_compare(NULL);
}

static void a_full_mask_is_unchanged_on_every_thread(void) {
  sigset_t all;
  pthread_t other;
  sigfillset(&all);
  sigdelset(&all, SIGALRM); /* it ends a scenario that hangs */
  pthread_sigmask(SIG_SETMASK, &all, NULL);
  call_and_compare(NULL);
  REQUIRE(pthread_create(&other, NULL, call_and_compare, NULL) == 0);
  pthread_join(other, NULL);
}

/* A signal for the process goes to any thread that has not blocked it. */
static void sigwait_gets_every_signal_blocked_after_loading(void) {
  load();
  make_refused_calls(MANY);
  for (int signal = 1; signal <= SIGRTMAX; signal++) {
    sigset_t one;
    sigemptyset(&one);
    if (signal == SIGKILL || signal == SIGSTOP || sigaddset(&one, signal) != 0) continue;
    pthread_sigmask(SIG_BLOCK, &one, NULL);
    kill(getpid(), signal);
    make_refused_calls(1000);
    REQUIRE(sigtimedwait(&one, NULL, &(struct timespec){.tv_sec = 5}) == signal);
    pthread_sigmask(SIG_UNBLOCK, &one, NULL);
  }
}

static void use_much_stack(int signal) {
  volatile char frame[128 << 10];
  for (size_t i = 0; i < sizeof frame; i += 8) frame[i] = -1;
  count(signal);
}

/* A profiler's handler has no stack of its own, and most often interrupts Go here. */
static void a_handler_may_interrupt_a_call(void) {
  const struct timeval period = {.tv_usec = 1000};
  load();
  make_refused_calls(MANY);
  signal(SIGPROF, use_much_stack);
  REQUIRE(setitimer(ITIMER_PROF, &(struct itimerval){period, period}, NULL) == 0);
  while (caught < 100) make_refused_calls(1000);
}

static void no_preemption_signals(void) {
  load();
  make_refused_calls(1);
  handle(SIGURG);
  make_refused_calls(5 * MANY);
  REQUIRE(caught == 0);
}

static void *interrupt_soon(void *thread) {
  usleep(20000);
  pthread_kill(*(pthread_t *)thread, SIGINT);
  return NULL;
}

static void call_until_interrupted(void) {
  pthread_t self = pthread_self(), other;
  load();
  REQUIRE(pthread_create(&other, NULL, interrupt_soon, &self) == 0);
  while (!caught) make_refused_calls(1);
}

static void ctrl_c_ends_the_process(void) {
  signal(SIGINT, SIG_DFL);
  int status = in_child(call_until_interrupted);
  REQUIRE(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
}

static void ctrl_c_reaches_a_handler(void) {
  signal(SIGINT, count);
  call_until_interrupted();
  make_refused_calls(1);
}

static void divide_by_zero(void) {
  volatile float zero = 0;
  zero = 1 / zero;
}

/* Go's collector does its sums on the thread that makes the garbage. */
static void floating_point_traps_are_kept_and_do_not_fire(void) {
  load();
  feenableexcept(FE_ALL_EXCEPT);
  make_refused_calls(MANY);
  REQUIRE(CALL(clblasSetup)() == clblasSuccess);
  CALL(clblasTeardown)();
  REQUIRE(fegetexcept() == FE_ALL_EXCEPT);
  const int status = in_child(divide_by_zero);
  REQUIRE(WIFSIGNALED(status) && WTERMSIG(status) == SIGFPE);
}

/* With this setting, PoCL's compiler installs its one-shot handlers in the first build. */
static void cold_build_keeps_the_handlers(void) {
  setenv("POCL_SIGFPE_HANDLER", "0", 1);
  load();
  open_device();
  handle(SIGSEGV);
  signal_state before = current_state();
  REQUIRE(saxpy() == clblasSuccess);
  require_state(&before);
}

const scenario signal_scenarios[] = {
    SCENARIO(handlers_and_masks_are_unchanged),
    SCENARIO(a_full_mask_is_unchanged_on_every_thread),
    SCENARIO(sigwait_gets_every_signal_blocked_after_loading),
    SCENARIO(a_handler_may_interrupt_a_call),
    SCENARIO(no_preemption_signals),
    SCENARIO(ctrl_c_ends_the_process),
    SCENARIO(ctrl_c_reaches_a_handler),
    SCENARIO(floating_point_traps_are_kept_and_do_not_fire),
    SCENARIO(cold_build_keeps_the_handlers),
    {0},
};
