/* Setup, Teardown, and contexts that come and go. */
#include <clBLAS.version.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "problem.h"

static struct problem problem_in(struct rig *s, const char *name, clblasOrder order, clblasTranspose transA, size_t m,
                                 size_t n, size_t k) {
  size_t ld = m > n ? (m > k ? m : k) : (n > k ? n : k);
  struct call c = square_call(ld);
  c.order = order, c.transA = transA, c.m = m, c.n = n, c.k = k, c.queues = &s->queue;
  struct problem p = new_problem(find_routine(name), c, ld * ld, 1);
  p.rig = s;
  send_all(&p, 0);
  return p;
}

static void check_sgemm(struct rig *s) {
  struct problem p = problem_in(s, "Sgemm", clblasColumnMajor, clblasTrans, 4, 3, 16);
  check_solves(&p);
  free_problem(&p);
}

TEST(the_version_is_2_12_0) {
  cl_uint major = 9, minor = 9, patch = 9;
  OK(clblasGetVersion(&major, &minor, &patch));
  CHECK(major == 2 && minor == 12 && patch == 0);
  CHECK(clblasVersionMajor == 2 && clblasVersionMinor == 12 && clblasVersionPatch == 0);
  OK(clblasGetVersion(NULL, NULL, NULL));
}

TEST(a_launched_kernel_is_listed_once_until_it_runs_again) {
  while (*clblasTakeLaunchedKernel()) continue;
  for (int round = 0; round < 2; round++) {
    check_sgemm(&shared);
    check_sgemm(&shared);
    const char *variant = clblasTakeLaunchedKernel();
    CHECKF(!*clblasTakeLaunchedKernel(), "one small product gave two entries");
    CHECKF(strncmp(variant, "gemm", 4) == 0 && strchr(variant, '='), "the entry is \"%s\"", variant);
  }
}

TEST(warm_needs_a_queue_and_known_precisions) {
  RETURNS(clblasInvalidCommandQueue, clblasWarm(NULL, clblasSinglePrecision));
  RETURNS(clblasInvalidValue, clblasWarm(shared.queue, 0));
  RETURNS(clblasInvalidValue, clblasWarm(shared.queue, clblasAllPrecisions + 1));
  CHECK(strstr(clblasLastError(), "clblasWarm: precisions = 0x20"));
}

TEST(setup_is_not_counted_and_not_needed) {
  OK(clblasSetup());
  OK(clblasSetup());
  CHECK(clblasInitialized);
  check_sgemm(&shared);
  clblasTeardown();
  CHECK(!clblasInitialized);
  clblasTeardown();
  check_sgemm(&shared);
  CHECK(!clblasInitialized);
}

TEST(teardown_spares_work_that_is_still_queued) {
  struct problem p = problem_in(&shared, "Sdot", clblasColumnMajor, clblasNoTrans, 1, 300, 1);
  cl_event user_event = clCreateUserEvent(shared.context, NULL);
  p.call.n = 300 * 300, p.call.wait_count = 1, p.call.wait = &user_event;
  OK(run(&p));
  clblasTeardown();
  OK(clSetUserEventStatus(user_event, CL_COMPLETE));
  apply_reference(&p);
  check_buffers(&p);
  clReleaseEvent(user_event);
  free_problem(&p);
}

/* Row-major Sgemm and then Strsm in each rig: first in turn, then with all calls in flight together. */
static void check_rigs(struct rig *first, struct rig *second) {
  for (int interleaved = 0; interleaved <= 1; interleaved++) {
    struct problem p[4];
    for (int i = 0; i < 4; i++) {
      bool in_second = interleaved ? i % 2 : i / 2, solve = interleaved ? i / 2 : i % 2;
      p[i] = problem_in(in_second ? second : first, solve ? "Strsm" : "Sgemm", clblasRowMajor, clblasNoTrans, 4, 3, 5);
      OK(run(&p[i]));
      if (!interleaved) OK(clFinish(p[i].rig->queue));
    }
    for (int i = 0; i < 4; i++) {
      apply_reference(&p[i]);
      check_buffers(&p[i]);
      free_problem(&p[i]);
    }
  }
  close_rig(first);
  close_rig(second);
}

TEST(two_contexts_of_one_device) {
  struct rig first = open_rig(shared.device), second = open_rig(shared.device);
  check_rigs(&first, &second);
}

TEST(process_with_two_devices) {
  cl_device_id devices[] = {nth_device(0), nth_device(1)};
  if (!devices[1]) return skip("the platform has one device");
  struct rig first = open_rig(devices[0]), second = open_rig(devices[1]);
  check_rigs(&first, &second);

  first.context = second.context = clCreateContext(NULL, 2, devices, NULL, NULL, NULL);
  OK(clRetainContext(first.context));
  first.queue = new_queue(&first), second.queue = new_queue(&second);
  check_rigs(&first, &second);
}

/* A driver may drop its own references a moment after the queue has finished. */
static cl_uint settled_references(cl_context context, cl_event event) {
  cl_uint count = 0;
  for (int tries = 0; tries < 2000 && count != 1; tries++) {
    if (tries > 0) usleep(1000);
    OK(event ? clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, sizeof count, &count, NULL)
             : clGetContextInfo(context, CL_CONTEXT_REFERENCE_COUNT, sizeof count, &count, NULL));
  }
  return count;
}

/* Every program, kernel, buffer and event holds its context, so the context's count shows a leak of any. */
static void close_and_check_for_leaks(struct rig *s) {
  OK(clRetainContext(s->context));
  close_rig(s);
  clblasTeardown();
  CHECK(settled_references(s->context, NULL) == 1);
  OK(clReleaseContext(s->context));
}

TEST(rounds_of_context_setup_call_and_teardown_keep_memory_flat) {
  enum { ROUNDS = 100, WARM = 20, GROWTH_PER_ROUND = 32 << 10 };
  size_t warm = 0;
  for (int round = 0; round < ROUNDS; round++) {
    struct rig s = open_rig(shared.device);
    OK(clblasSetup());
    check_sgemm(&s);
    close_and_check_for_leaks(&s);
    if (round == WARM) warm = mallinfo2().uordblks;
  }
  size_t used = mallinfo2().uordblks;
  CHECKF(used < warm + (ROUNDS - WARM) * GROWTH_PER_ROUND, "the heap grew from %zu to %zu bytes", warm, used);
}

TEST(one_event_for_each_queue_is_handed_over_and_none_leaks) {
  struct rig s = open_rig(shared.device);
  cl_command_queue queues[] = {s.queue, new_queue(&s)};
  cl_event events[2];
  struct problem p = problem_in(&s, "Sgemm", clblasColumnMajor, clblasNoTrans, 97, 97, 16);
  p.call.queue_count = 2, p.call.queues = queues, p.call.events = events;
  check_solves(&p);
  p.call.events = NULL;
  check_solves(&p);
  OK(clFinish(queues[1]));
  free_problem(&p);
  clblasTeardown();
  for (int i = 1; i >= 0; i--) CHECK(settled_references(NULL, events[i]) == 1 && completes(events[i]));
  OK(clReleaseCommandQueue(queues[1]));
  close_and_check_for_leaks(&s);
}

TEST(process_that_exits_with_work_cached_and_no_teardown) {
  CHECK(!clblasInitialized);
  CHECK(strcmp(clblasLastError(), "") == 0);
  check_sgemm(&shared);
  OK(clblasSetup());
}

TEST(process_that_tears_down_in_an_exit_handler) {
  OK(clblasSetup());
  check_sgemm(&shared);
  close_rig(&shared);
  OK(atexit(clblasTeardown));
}

TEST(process_that_chooses_its_math_mode) {
  OK(setenv("CLBLAS_MATH", "strict", 1));
  OK(clblasSetup());
  CHECK(clblasGetMathMode() == clblasMathStrict);
  check_sgemm(&shared);
  OK(clblasSetMathMode(clblasMathDefault));
  RETURNS(clblasInvalidValue, clblasSetMathMode((clblasMathMode)2));
  CHECK(clblasGetMathMode() == clblasMathDefault);
  OK(clblasSetMathMode(clblasMathStrict));
  CHECK(clblasGetMathMode() == clblasMathStrict);
}

TEST(scratch_images_do_nothing) {
  clblasStatus status = clblasNotImplemented;
  CHECK(clblasAddScratchImage(shared.context, 64, 32, &status) == 0);
  OK(status);
  CHECK(clblasAddScratchImage(shared.context, 64, 32, NULL) == 0);
  OK(clblasRemoveScratchImage(0));
}
