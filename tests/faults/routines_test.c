/* The BLAS routines when OpenCL calls fail. */
#include <stdlib.h>
#include <string.h>

#include "sweep.h"

static clblasStatus run_job(void *job, const struct call *tail) {
  struct problem p = ((struct job *)job)->problem;
  p.call.queue_count = tail->queue_count, p.call.queues = tail->queues;
  p.call.wait_count = tail->wait_count, p.call.wait = tail->wait, p.call.events = tail->events;
  return run(&p);
}

static void reset(void *job) { reset_job(job); }
static void inputs(void *job) { check_inputs(job); }
static void result(void *job) { check_result(job); }

static void sweep_routine(const char *name, enum start start) {
  subject = name;
  struct job j = busy_job(name, &shared);
  sweep(&(struct target){name, &j, true, true, run_job, reset, inputs, result}, start);
  free_job(&j);
}

/* The host's work differs little between precisions, so one stands for each family and for its batch, besides half. */
static bool stands_for_its_family(const struct routine *r) {
  const struct routine *first = routines;
  while (first->family != r->family || is_batched(first) != is_batched(r) || first->precision == 'H') first++;
  return r == first || r->precision == 'H';
}

TEST(each_call_of_a_warm_routine_fails_in_turn) {
  EACH_ROUTINE(r) if (long_form || stands_for_its_family(r)) sweep_routine(r->name, EVERYTHING);
}

TEST(each_call_of_a_routine_that_loads_its_kernels_fails_in_turn) {
  EACH_ROUTINE(r) if (stands_for_its_family(r)) sweep_routine(r->name, BINARIES_ON_DISK);
}

TEST(each_call_of_a_routine_that_builds_its_kernels_fails_in_turn) {
  sweep_routine("Sdot", NOTHING);
  if (long_form) sweep_routine("Strsm", NOTHING);
}

TEST(process_with_a_chained_solver_has_each_call_fail_in_turn) { sweep_routine("Strsv", EVERYTHING); }

TEST(a_kernel_that_does_not_compile_gives_the_log_and_is_tried_again) {
  struct job j = busy_job("Sgemm", &shared);
  char *cache = strdup(getenv("CLBLAS_CACHE_PATH"));
  setenv("CLBLAS_CACHE_PATH", "off", 1);
  clblasTeardown();
  struct census idle = take_census();
  begin_fault((struct fault){.spoils_source = true});
  RETURNS(clblasBuildProgramFailure, run(&j.problem));
  CHECKF(strstr(clblasLastError(), "SPOILED"), "the compiler's log is not in: %s", clblasLastError());
  end_fault();
  check_job(&j);
  clblasTeardown();
  check_references(idle);
  setenv("CLBLAS_CACHE_PATH", cache, 1);
  free(cache);
  free_job(&j);
}

/* A driver refuses memory either when the buffer is made or at its first use. */
TEST(a_full_device_costs_only_the_workspace_and_only_while_it_is_full) {
  static const char *const refusers[] = {"clCreateBuffer", "clEnqueueFillBuffer"};
  static const char *const borrowers[] = {"Sdot", "Snrm2", "Sgemv", "Ssymv", "Strmv", "Sgemm", "Ssyrk", "Ssum", "Shgemm"};
  for (size_t i = 0; i < COUNT(borrowers) * COUNT(refusers); i++) {
    struct job j = busy_job(subject = borrowers[i / COUNT(refusers)], &shared);
    clblasTeardown();
    long buffers = take_census().references[BUFFERS];
    begin_fault((struct fault){.function = refusers[i % COUNT(refusers)], .lasting = true});
    check_job(&j);
    CHECK(end_fault() && take_census().references[BUFFERS] == buffers);
    check_job(&j);
    CHECK(take_census().references[BUFFERS] > buffers);
    free_job(&j);
  }
}

TEST(a_list_of_offsets_does_without_its_table_on_a_full_device) {
  struct job j = busy_job(subject = "SgemmBatched", &shared);
  begin_fault((struct fault){.function = "clCreateBuffer", .lasting = true});
  check_job(&j);
  CHECK(end_fault());
  free_job(&j);
}

TEST(a_call_hands_over_one_event_for_each_queue_and_keeps_none) {
  struct call c = square_call(97);
  c.k = 16;
  struct job j = new_job(find_routine("Sgemm"), c, &shared);
  cl_command_queue queues[] = {shared.queue, new_queue(&shared), new_queue(&shared)};
  cl_event events[COUNT(queues)];
  clblasTeardown();
  long before = take_census().references[EVENTS];
  for (cl_uint count = 1; count <= COUNT(queues); count++) {
    reset_job(&j);
    OK(run_job(&j, &(struct call){.queue_count = count, .queues = queues, .events = events}));
    CHECK(take_census().references[EVENTS] == before + count);
    for (cl_uint i = 0; i < count; i++) CHECK(completes(events[i]));
    check_result(&j);
    OK(run_job(&j, &(struct call){.queue_count = count, .queues = queues}));
    CHECK(take_census().references[EVENTS] == before);
  }
  for (size_t i = 1; i < COUNT(queues); i++) OK(clReleaseCommandQueue(queues[i]));
  free_job(&j);
}

TEST(a_hundred_rounds_of_context_setup_sgemm_and_teardown_leave_nothing) {
  clblasTeardown();
  struct census before = take_census();
  for (int round = 0; round < 100; round++) {
    struct rig s = open_rig(shared.device);
    struct job j = busy_job("Sgemm", &s);
    OK(clblasSetup());
    check_job(&j);
    free_job(&j);
    if (round % 2) clblasTeardown();
    close_rig(&s);
    if (round % 2 == 0) clblasTeardown();
    check_references(before);
  }
}
