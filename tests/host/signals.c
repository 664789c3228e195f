#include "host.h"

static volatile sig_atomic_t caught;
static void count(int signal) { caught += signal > 0; }

static void handle(int signal) {
  struct sigaction action = {.sa_handler = count, .sa_flags = SA_ONSTACK};
  REQUIRE(sigaction(signal, &action, NULL) == 0);
}

static void loading_keeps_the_mask(void) {
  sigset_t mask;
  sigemptyset(&mask);
  sigaddset(&mask, SIGUSR1);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  load();
  make_refused_calls(1);
  pthread_sigmask(SIG_SETMASK, NULL, &mask);
  for (int signal = 1; signal < 32; signal++) REQUIRE(sigismember(&mask, signal) == (signal == SIGUSR1));
}

static void sigwait_gets_signals_blocked_after_loading(void) {
  const int signals[] = {SIGTERM, SIGINT, SIGHUP, SIGUSR1};
  load();
  make_refused_calls(MANY);
  for (int i = 0; i < 4; i++) {
    sigset_t one;
    int got;
    sigemptyset(&one);
    sigaddset(&one, signals[i]);
    pthread_sigmask(SIG_BLOCK, &one, NULL);
    kill(getpid(), signals[i]);
    make_refused_calls(1000);
    REQUIRE(sigwait(&one, &got) == 0 && got == signals[i]);
  }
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

/* With this setting, PoCL's compiler installs its one-shot handler in the first build. */
static void cold_build_keeps_the_segv_handler(void) {
  struct sigaction after;
  setenv("POCL_SIGFPE_HANDLER", "0", 1);
  load();
  open_device();
  handle(SIGSEGV);
  REQUIRE(saxpy() == clblasSuccess);
  sigaction(SIGSEGV, NULL, &after);
  REQUIRE(after.sa_handler == count);
}

const scenario signal_scenarios[] = {
    SCENARIO(loading_keeps_the_mask),
    SCENARIO(sigwait_gets_signals_blocked_after_loading),
    SCENARIO(no_preemption_signals),
    SCENARIO(ctrl_c_ends_the_process),
    SCENARIO(ctrl_c_reaches_a_handler),
    SCENARIO(cold_build_keeps_the_segv_handler),
    {0},
};
