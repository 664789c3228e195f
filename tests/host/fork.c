#include "host.h"

static void compute(void) {
  make_refused_calls(MANY);
  open_device();
  REQUIRE(saxpy() == clblasSuccess);
}

static void child_works_before_and_after_a_call(void) {
  load();
  REQUIRE(in_child(compute) == 0);
  make_refused_calls(1);
  REQUIRE(in_child(compute) == 0);
  compute();
}

static void check_settings(void) {
  int *initialized = dlsym(library, "clblasInitialized");
  REQUIRE(CALL(clblasGetMathMode)() == clblasMathStrict && *initialized);
  CALL(clblasTeardown)();
  REQUIRE(!*initialized);
  REQUIRE(CALL(clblasSetup)() == clblasSuccess && *initialized);
}

static void child_keeps_settings(void) {
  load();
  REQUIRE(CALL(clblasSetup)() == clblasSuccess && CALL(clblasSetMathMode)(clblasMathStrict) == clblasSuccess);
  REQUIRE(in_child(check_settings) == 0);
}

static void become_daemon(void) {
  REQUIRE(chdir("/") == 0);
  for (int file = 3; file < 100; file++) close(file);
  make_refused_calls(1);
  REQUIRE(in_child(compute) == 0);
}

static void copy_library_here(void) {
  setenv("LIBRARY", library_path, 1);
  REQUIRE(system("cp \"$LIBRARY\" copy.so") == 0);
  library_path = "./copy.so";
}

static void daemon_works(void) {
  copy_library_here();
  load();
  make_refused_calls(1);
  REQUIRE(in_child(become_daemon) == 0);
}

static void be_refused(const char *reason) {
  cl_int status;
  cl_uint major;
  REQUIRE(CALL(clblasSscal)(1, 2, NULL, 0, 1, 1, &queue, 0, NULL, NULL) == clblasInvalidOperation);
  REQUIRE(strstr(CALL(clblasLastError)(), "clblasSscal") && strstr(CALL(clblasLastError)(), reason));
  REQUIRE(!CALL(clblasCreateMatrixWithLd)(context, clblasRowMajor, 1, 1, 4, 1, NULL, &status));
  REQUIRE(status == clblasInvalidOperation);
  REQUIRE(CALL(clblasGetVersion)(&major, NULL, NULL) == clblasSuccess && major == 2);
  CALL(clblasTeardown)();
  _exit(0); /* the driver's exit handlers may wait for its threads */
}

static void be_refused_for_opencl(void) { be_refused("had used OpenCL"); }
static void be_refused_for_the_file(void) { be_refused("fresh copy"); }

static void child_is_refused_once_parent_used_opencl(void) {
  load();
  open_device();
  REQUIRE(in_child(be_refused_for_opencl) == 0);
  REQUIRE(saxpy() == clblasSuccess);
  REQUIRE(in_child(be_refused_for_opencl) == 0);
  REQUIRE(saxpy() == clblasSuccess);
}

static void child_is_refused_if_the_file_is_gone(void) {
  copy_library_here();
  load();
  make_refused_calls(1);
  REQUIRE(unlink(library_path) == 0);
  REQUIRE(in_child(be_refused_for_the_file) == 0);
}

static void *call_many(void *unused) {
  make_refused_calls(MANY);
  return unused;
}

static void call_from_threads(void) {
  pthread_t threads[2];
  for (int i = 0; i < 2; i++) REQUIRE(pthread_create(&threads[i], NULL, call_many, NULL) == 0);
  for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
}

static void fork_while_another_thread_calls(void) {
  pthread_t thread;
  load();
  REQUIRE(pthread_create(&thread, NULL, call_many, NULL) == 0);
  REQUIRE(in_child(call_from_threads) == 0);
  pthread_join(thread, NULL);
}

const scenario fork_scenarios[] = {
    SCENARIO(child_works_before_and_after_a_call),
    SCENARIO(child_keeps_settings),
    SCENARIO(daemon_works),
    SCENARIO(child_is_refused_once_parent_used_opencl),
    SCENARIO(child_is_refused_if_the_file_is_gone),
    SCENARIO(fork_while_another_thread_calls),
    {0},
};
