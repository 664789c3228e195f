/* Nothing grows with the number of calls or of contexts. */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "../faults/job.h"

enum { MB = 1 << 20 };

/* The memory in use, which takes in Go's heap and, on PoCL, the device's buffers. */
static long resident_bytes(void) {
  long pages = 0;
  malloc_trim(0);
  FILE *file = fopen("/proc/self/statm", "r");
  CHECK(file && fscanf(file, "%*d %ld", &pages) == 1 && fclose(file) == 0);
  return pages * sysconf(_SC_PAGESIZE);
}

static void check_growth(const char *what, long before, long after, long allowed) {
  printf("  %s: %ld, then %ld\n", what, before, after);
  CHECKF(after - before <= allowed, "%s grew by more than %ld", what, allowed);
}

/* Every second call is given an event. The data stays bounded, as no job reads its output. */
static void make_calls(struct job *jobs, size_t count, long calls) {
  for (long i = 0; i < calls; i++) {
    struct problem p = jobs[(size_t)i % count].problem;
    cl_event event = NULL;
    p.call.events = i % 2 ? &event : NULL;
    if (!OK(run(&p))) return;
    if (event) OK(clReleaseEvent(event));
    if (i % 256 == 0 || i == calls - 1) OK(clFinish(shared.queue));
  }
}

TEST(a_million_small_calls_leave_memory_and_objects_flat) {
  struct call small = square_call(8);
  small.beta[0] = 0;
  struct job jobs[] = {new_job(find_routine("Scopy"), small, &shared), new_job(find_routine("Sdot"), small, &shared),
                       new_job(find_routine("Sgemv"), small, &shared), new_job(find_routine("Ssymv"), small, &shared),
                       new_job(find_routine("Sgemm"), small, &shared)};
  make_calls(jobs, COUNT(jobs), 5000);
  struct census before = take_census();
  long resident = resident_bytes();
  make_calls(jobs, COUNT(jobs), long_form ? 1000000 : 50000);
  check_growth("resident bytes", resident, resident_bytes(), 2 * MB);
  check_growth("device bytes", before.bytes, take_census().bytes, 0);
  check_references(before);
  for (size_t i = 0; i < COUNT(jobs); i++) check_result(&jobs[i]), free_job(&jobs[i]);
}

/* The library lets go of a context when its count of references shows that nobody else has it, and a
 * driver may drop its own a moment after the queue has finished. So a few may linger. */
enum { LINGERING = 4 };

static void use_contexts(int count) {
  long held = take_census().references[CONTEXTS];
  for (int i = 0; i < count; i++) {
    struct rig s = open_rig(shared.device);
    struct job j = new_job(find_routine("Ssymv"), square_call(20), &s);
    check_job(&j);
    free_job(&j);
    close_rig(&s);
    CHECKF(take_census().references[CONTEXTS] <= held + LINGERING, "dead contexts are kept, after %d", i + 1);
  }
}

TEST(contexts_that_end_with_no_teardown_are_let_go) {
  clblasTeardown();
  struct census idle = take_census();
  use_contexts(1);
  struct census one = take_census();
  use_contexts(50);
  long resident = resident_bytes();
  use_contexts(long_form ? 1000 : 100);
  struct census after = take_census();
  check_growth("resident bytes", resident, resident_bytes(), 8 * MB);
  check_growth("device bytes", one.bytes, after.bytes, LINGERING * (one.bytes - idle.bytes));
  for (int kind = 0; kind < KINDS; kind++)
    CHECK(after.references[kind] - idle.references[kind] <= LINGERING * (one.references[kind] - idle.references[kind]));
  clblasTeardown();
  check_references(idle);
}

TEST(contexts_whose_first_call_met_a_fault_are_let_go) {
  clblasTeardown();
  long held = take_census().references[CONTEXTS];
  for (long spared = 0, reached = true; reached; spared++) {
    struct rig s = open_rig(shared.device);
    struct job j = new_job(find_routine("Ssymv"), square_call(20), &s);
    begin_fault((struct fault){.spared = spared});
    run(&j.problem);
    reached = end_fault() != NULL;
    check_job(&j);
    free_job(&j);
    close_rig(&s);
    CHECKF(take_census().references[CONTEXTS] <= held + LINGERING, "dead contexts are kept, after fault %ld", spared + 1);
  }
}

TEST(calls_in_another_context_let_the_last_dead_one_go) {
  struct job j = new_job(find_routine("Scopy"), square_call(8), &shared);
  clblasTeardown();
  check_job(&j);
  struct census before = take_census();
  use_contexts(1);
  for (int i = 0; i < 100 && take_census().references[CONTEXTS] > before.references[CONTEXTS]; i++) make_calls(&j, 1, 1000);
  check_references(before);
  free_job(&j);
}

/* Returns the workspace that the calls took. They all write the same values to the same place. */
static long queue_behind_a_user_event(struct job *j, cl_command_queue *queues, size_t queue_count, int calls) {
  struct problem p = j->problem;
  cl_event user_event = clCreateUserEvent(shared.context, NULL), last = NULL;
  clblasTeardown();
  reset_job(j);
  long before = take_census().bytes;
  p.call.wait_count = 1, p.call.wait = &user_event;
  for (int i = 0; i < calls; i++) {
    p.call.queues = &queues[(size_t)i % queue_count], p.call.events = i == calls - 1 ? &last : NULL;
    OK(run(&p));
  }
  long taken = take_census().bytes - before;
  check_job(j); /* a queue that is not held must not wait for their workspace */
  reset_job(j);
  CHECK(!is_complete(last));
  OK(clSetUserEventStatus(user_event, CL_COMPLETE));
  for (size_t i = 0; i < queue_count; i++) OK(clFinish(queues[i])), OK(clReleaseCommandQueue(queues[i]));
  CHECK(completes(last));
  check_result(j);
  OK(clReleaseEvent(user_event));
  printf("  %d calls on %zu queues took %ld bytes of workspace\n", calls, queue_count, taken);
  return taken;
}

TEST(calls_behind_a_user_event_neither_block_nor_pile_up_workspace) {
  int calls = long_form ? 10000 : 2000;
  struct job j = busy_job("Sdot", &shared);
  cl_command_queue queues[40];
  CHECK(queue_behind_a_user_event(&j, &(cl_command_queue){new_queue(&shared)}, 1, calls) <= 64 << 10);
  CHECK(queue_behind_a_user_event(&j, &(cl_command_queue){new_unordered_queue(&shared)}, 1, calls) <= 16 * MB);

  setenv("CLBLAS_WORKSPACE_MB", "1", 1);
  for (size_t i = 0; i < COUNT(queues); i++) queues[i] = i % 2 ? new_unordered_queue(&shared) : new_queue(&shared);
  long taken = queue_behind_a_user_event(&j, queues, COUNT(queues), calls);
  CHECK(taken > MB / 2 && taken <= MB);
  unsetenv("CLBLAS_WORKSPACE_MB");
  clblasTeardown();
  free_job(&j);
}
