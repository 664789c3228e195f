/* Events, several queues and several threads, for every routine. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "problem.h"

enum { LARGE = 2048 };

/* A large call on zeros, for tests that look only at its events. Level 3 is smaller in the short form. */
static struct call large_call(const struct routine *r) {
  static cl_mem buffers[SLOTS];
  struct call c = square_call(level(r) < 3 || long_form ? LARGE : 160);
  for (int slot = 0; slot < SLOTS; slot++) {
    size_t bytes = (slot <= C ? LARGE : 1) * LARGE * sizeof(cl_double2);
    if (!buffers[slot]) {
      buffers[slot] = upload(&shared, NULL, bytes);
      OK(clEnqueueFillBuffer(shared.queue, buffers[slot], &(cl_ulong){0}, sizeof(cl_ulong), 0, bytes, 0, NULL, NULL));
    }
    c.at[slot].mem = buffers[slot];
  }
  return c;
}

TEST(the_event_is_complete_once_the_queue_has_finished) {
  EACH_ROUTINE(r) {
    cl_event event = NULL;
    struct call c = large_call(r);
    c.events = &event;
    OK(r->call(&c));
    OK(clFinish(shared.queue));
    CHECK(is_complete(event) && completes(event));
  }
}

TEST(a_call_returns_before_its_wait_list_and_runs_after_it) {
  struct rig reader = shared;
  reader.queue = new_queue(&shared);
  EACH_ROUTINE(r) {
    struct problem p = distinct_problem(r, 1);
    cl_event user_event = clCreateUserEvent(shared.context, NULL), twice[] = {user_event, user_event}, event = NULL;
    p.call.wait_count = 2, p.call.wait = twice, p.call.events = &event;
    p.rig = &reader;
    send_all(&p, 0);
    OK(run(&p));
    OK(clFlush(shared.queue));
    CHECK(!is_complete(event));
    OK(clSetUserEventStatus(user_event, CL_COMPLETE));
    CHECK(completes(event));
    apply_reference(&p);
    check_buffers(&p);
    clReleaseEvent(user_event);
    free_problem(&p);
  }
  clReleaseCommandQueue(reader.queue);
}

/* Says whether an event completes within a few seconds. */
static bool completes_soon(cl_event event) {
  for (int i = 0; i < 5000 && !is_complete(event); i++) usleep(1000);
  return is_complete(event);
}

/* Some devices run such a queue in order all the same, which the first Saxpy finds out. */
TEST(a_call_with_nothing_to_do_passes_unrelated_work_on_an_unordered_queue) {
  struct problem work = distinct_problem(find_routine("Saxpy"), 0);
  send_all(&work, 0);
  check_solves(&work);
  cl_command_queue queue = clCreateCommandQueue(shared.context, shared.device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
  if (!queue) return free_problem(&work);
  cl_event user_event = clCreateUserEvent(shared.context, NULL), event = NULL;
  cl_mem unrelated = upload(&shared, NULL, sizeof(float));
  OK(clblasSscal(1, 2, unrelated, 0, 1, 1, &queue, 1, &user_event, NULL));
  work.call.queues = &queue, work.call.events = &event;
  OK(run(&work));
  OK(clFlush(queue));
  bool passes = completes_soon(event);
  clReleaseEvent(event);

  EACH_ROUTINE(r) {
    const bool scales = r->family == SCAL || r->family == REAL_SCAL;
    const bool adds = r->family == AXPY || r->family == AXPBY || r->family == AXPY_QUOTIENT ||
                      (r->family >= GEMV && r->family <= HPMV) || (r->family >= GERU && r->family <= HER2K);
    if (!passes || !(scales || adds)) continue;
    struct call c = square_call(3);
    for (int slot = 0; slot < SLOTS; slot++) c.at[slot].mem = work.call.at[slot].mem;
    c.alpha[0] = scales, c.alpha[1] = 0, c.beta[0] = 1, c.beta[1] = 0;
    c.queues = &queue, c.events = &event;
    OK(r->call(&c));
    OK(clFlush(queue));
    passes = CHECK(completes_soon(event));
    clReleaseEvent(event);
  }
  if (passes) {
    OK(clblasCopyVectorAsync(0, sizeof(float), work.call.at[X].mem, 0, work.call.at[Y].mem, 0, queue, 0, NULL, &event));
    OK(clFlush(queue));
    CHECK(completes_soon(event));
    clReleaseEvent(event);

    cl_event both[2] = {NULL, NULL}; /* A second queue has nothing to do either. */
    work.call.queues = (cl_command_queue[]){shared.queue, queue}, work.call.queue_count = 2, work.call.events = both;
    OK(run(&work));
    OK(clFlush(queue));
    CHECK(completes_soon(both[1]));
    clReleaseEvent(both[0]);
    clReleaseEvent(both[1]);
  }
  OK(clSetUserEventStatus(user_event, CL_COMPLETE));
  OK(clFinish(queue));
  clReleaseEvent(user_event);
  clReleaseCommandQueue(queue);
  RELEASE(unrelated);
  free_problem(&work);
}

/* Each launch is wider than any before it, while narrower ones are still running on other queues. */
TEST(process_that_grows_a_batch_over_four_queues) {
  enum { SIZE = 192, MEMBER = SIZE * SIZE, MOST = 24, QUEUES = 4 };
  static float ones[MEMBER], product[MOST * MEMBER];
  cl_command_queue queues[QUEUES];
  cl_mem results[QUEUES];
  for (size_t i = 0; i < MEMBER; i++) ones[i] = 1;
  for (size_t i = 0; i < COUNT(product); i++) product[i] = SIZE;
  cl_mem factor = UPLOAD(shared, ones);
  for (int q = 0; q < QUEUES; q++) queues[q] = new_queue(&shared), results[q] = upload(&shared, NULL, sizeof product);

  for (size_t batch = 1; batch <= MOST; batch++)
    OK(clblasSgemmStridedBatched(clblasColumnMajor, clblasNoTrans, clblasNoTrans, SIZE, SIZE, SIZE, 1, factor, 0, SIZE, 0, factor, 0,
                                 SIZE, 0, 0, results[batch % QUEUES], 0, SIZE, MEMBER, batch, 1, &queues[batch % QUEUES], 0, NULL, NULL));
  for (size_t batch = MOST - QUEUES + 1; batch <= MOST; batch++) {
    OK(clFinish(queues[batch % QUEUES]));
    CHECK(holds(&shared, results[batch % QUEUES], product, batch * sizeof ones));
    clReleaseCommandQueue(queues[batch % QUEUES]);
  }
  release(QUEUES, results);
  RELEASE(factor);
}

/* To fill its cache, the library asks the driver for a program's binary. Here older launches of the
 * same kernel end meanwhile, since with an empty cache of its own the driver is slow to answer. */
TEST(process_with_a_kernel_cached_as_it_runs) {
  enum { LENGTH = 1 << 20, CALLS = 3001 };
  char folder[] = "cache-XXXXXX";
  struct problem p = new_problem(find_routine("Sswap"), square_call(LENGTH), LENGTH, 1);
  send_all(&p, 0);
  OK(setenv("CLBLAS_CACHE_PATH", "off", 1));
  check_solves(&p);
  for (int i = 0; i < CALLS; i++) OK(run(&p));
  apply_reference(&p);
  OK(setenv("CLBLAS_CACHE_PATH", mkdtemp(folder), 1));
  clblasTeardown();
  check_solves(&p);
  free_problem(&p);
}

/* The runner reads from the log that these launch no idle groups. */
TEST(process_with_many_tiny_members) {
  enum { MEMBERS = 70000, SIZE = 2 };
  static const char *const names[] = {"SgemmStridedBatched", "SgemvStridedBatched"};
  for (size_t i = 0; i < COUNT(names); i++) {
    struct problem p = new_problem(find_routine(subject = names[i]), square_call(SIZE), MEMBERS * SIZE * SIZE, 1);
    p.call.batch = MEMBERS;
    for (int slot = 0; slot < SLOTS; slot++) p.call.at[slot].stride = SIZE * SIZE;
    send_all(&p, 0);
    check_solves(&p);
    free_problem(&p);
  }
}

static cl_ulong time_of(cl_event event, cl_profiling_info moment) {
  cl_ulong time = 0;
  OK(clGetEventProfilingInfo(event, moment, sizeof time, &time, NULL));
  return time;
}

/* This is how clBLAS.h says to time a call. This one has two kernels. */
TEST(a_marker_and_the_event_enclose_a_whole_call) {
  cl_command_queue queue = clCreateCommandQueue(shared.context, shared.device, CL_QUEUE_PROFILING_ENABLE, NULL);
  cl_event before = NULL, event = NULL;
  struct problem p = distinct_problem(find_routine("Ssyr2k"), 0);
  p.call.queues = &queue, p.call.events = &event;
  send_all(&p, 0);
  OK(clEnqueueMarkerWithWaitList(queue, 0, NULL, &before));
  OK(run(&p));
  OK(clWaitForEvents(1, &event));
  const cl_ulong begun = time_of(before, CL_PROFILING_COMMAND_END);
  CHECK(begun > 0 && begun < time_of(event, CL_PROFILING_COMMAND_START));
  apply_reference(&p);
  check_buffers(&p);
  CHECK(completes(before) && completes(event));
  clReleaseCommandQueue(queue);
  free_problem(&p);
}

static cl_command_queue queue_of(cl_event event) {
  cl_command_queue queue = NULL;
  OK(clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue, NULL));
  return queue;
}

TEST(every_queue_gets_an_event_that_covers_the_call) {
  cl_command_queue queues[] = {shared.queue, new_queue(&shared), NULL, new_queue(&shared)};
  struct rig last = {shared.device, shared.context, queues[3]};
  EACH_ROUTINE(r) {
    struct problem p = distinct_problem(r, 2);
    cl_event user_event = clCreateUserEvent(shared.context, NULL), events[] = {NULL, NULL, user_event, NULL};
    p.call.queue_count = COUNT(queues), p.call.queues = queues, p.call.events = events;
    p.call.wait_count = 1, p.call.wait = &user_event;
    p.rig = &last;
    send_all(&p, 0);
    OK(run(&p));
    CHECKF(events[2] == user_event, "the entry of a NULL queue was written");
    CHECK(!is_complete(events[3]));
    OK(clSetUserEventStatus(user_event, CL_COMPLETE));
    OK(clFlush(queues[0]));
    apply_reference(&p);
    check_buffers(&p);
    for (size_t i = 0; i < COUNT(queues); i++) {
      if (!queues[i]) continue;
      OK(clFinish(queues[i]));
      CHECK(is_complete(events[i]) && queue_of(events[i]) == queues[i] && completes(events[i]));
    }
    p.call.events = NULL;
    OK(run(&p));
    OK(clFinish(queues[0]));
    clReleaseEvent(user_event);
    free_problem(&p);
  }
  clReleaseCommandQueue(queues[1]);
  clReleaseCommandQueue(queues[3]);
}

static void *run_and_fetch(void *problem) {
  struct problem *p = problem;
  send_all(p, 0);
  OK(run(p));
  if (p->call.events) CHECK(completes(*p->call.events));
  for (int slot = 0; slot < SLOTS; slot++) fetch(p, slot);
  return NULL;
}

static bool same_and_finite(const struct problem *p, const struct problem *q) {
  for (int slot = 0; slot < SLOTS; slot++)
    for (size_t i = 0; i < p->length[slot]; i++)
      if (p->host[slot][i] - q->host[slot][i] != 0) return false;
  return true;
}

TEST(threads_on_one_queue_get_the_same_bits) {
  enum { SIZE = 128, THREADS = 5 };
  EACH_ROUTINE(r) {
    struct problem p[1 + THREADS];
    pthread_t threads[1 + THREADS];
    cl_event events[1 + THREADS];
    for (int i = 0; i <= THREADS; i++) {
      p[i] = new_problem(r, square_call(SIZE), level(r) == 1 ? SIZE : SIZE * SIZE, 1.0 / 300);
      p[i].call.events = i == 0 ? NULL : &events[i];
    }
    run_and_fetch(&p[0]);
    for (int i = 1; i <= THREADS; i++) OK(pthread_create(&threads[i], NULL, run_and_fetch, &p[i]));
    for (int i = 1; i <= THREADS; i++) {
      pthread_join(threads[i], NULL);
      CHECK(same_and_finite(&p[0], &p[i]));
      free_problem(&p[i]);
    }
    free_problem(&p[0]);
  }
}
