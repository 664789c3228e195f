/* Events, several queues and several threads, for every routine. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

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
    cl_event gate = clCreateUserEvent(shared.context, NULL), twice[] = {gate, gate}, event = NULL;
    p.call.wait_count = 2, p.call.wait = twice, p.call.events = &event;
    p.rig = &reader;
    send_all(&p, 0);
    OK(run(&p));
    OK(clFlush(shared.queue));
    CHECK(!is_complete(event));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    CHECK(completes(event));
    apply_reference(&p);
    check_buffers(&p);
    clReleaseEvent(gate);
    free_problem(&p);
  }
  clReleaseCommandQueue(reader.queue);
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
    cl_event gate = clCreateUserEvent(shared.context, NULL), events[] = {NULL, NULL, gate, NULL};
    p.call.queue_count = COUNT(queues), p.call.queues = queues, p.call.events = events;
    p.call.wait_count = 1, p.call.wait = &gate;
    p.rig = &last;
    send_all(&p, 0);
    OK(run(&p));
    CHECKF(events[2] == gate, "the entry of a NULL queue was written");
    CHECK(!is_complete(events[3]));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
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
    clReleaseEvent(gate);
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
