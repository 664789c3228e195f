#include "sweep.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The manner of a call is a set of these flags. With none, it has an in-order queue and no event. */
enum { ELABORATE = 1, LASTING = 2, MANNERS = 4 };

#define UNTOUCHED ((cl_event)1)

struct trial {
  const struct target *target;
  struct call call;
  cl_command_queue queues[2];
  cl_event wait, events[2];
};

static void open_trial(struct trial *t, int manner) {
  t->queues[0] = manner & ELABORATE ? new_unordered_queue(&shared) : new_queue(&shared);
  t->queues[1] = new_queue(&shared);
  OK(clEnqueueMarkerWithWaitList(shared.queue, 0, NULL, &t->wait));
  t->call = (struct call){.queue_count = 1, .queues = t->queues};
  if (manner & ELABORATE) {
    t->call.queue_count += t->target->takes_queues;
    t->call.wait_count = 1, t->call.wait = &t->wait;
    t->call.events = t->target->gives_event ? t->events : NULL;
  }
}

static void close_trial(struct trial *t) {
  CHECK(completes(t->wait));
  for (int i = 0; i < 2; i++) OK(clReleaseCommandQueue(t->queues[i]));
}

/* A call either is right, with its events, or leaves a message of its own and no event. */
static void check_outcome(struct trial *t, clblasStatus status) {
  char prefix[64];
  for (cl_uint i = 0; i < 2; i++) {
    bool due = status == clblasSuccess && t->call.events && i < t->call.queue_count;
    CHECKF(due ? t->events[i] != UNTOUCHED && completes(t->events[i]) : t->events[i] == UNTOUCHED, "events[%u] is wrong", i);
    OK(clFinish(t->queues[i]));
  }
  if (status == clblasSuccess) return t->target->check_result(t->target->data);
  int length = snprintf(prefix, sizeof prefix, "clblas%s: ", t->target->name);
  const char *message = clblasLastError();
  CHECKF(strncmp(message, prefix, (size_t)length) == 0 && !strstr(message, "internal error"), "the message is: %s", message);
  t->target->check_inputs(t->target->data);
}

static clblasStatus attempt(struct trial *t, const struct fault *fault, const char **failed) {
  t->target->reset(t->target->data);
  t->events[0] = t->events[1] = UNTOUCHED;
  clblasSetMathMode((clblasMathMode)-1); /* replaces the last message */
  if (fault) begin_fault(*fault);
  clblasStatus status = t->target->run(t->target->data, &t->call);
  if (fault) *failed = end_fault();
  return status;
}

static void check_works(struct trial *t) {
  clblasStatus status = attempt(t, NULL, NULL);
  OK(status);
  check_outcome(t, status);
}

/* Says whether the call got as far as the fault. */
static bool try_fault(struct trial *t, struct fault fault, int *refusals) {
  static char text[200];
  const char *failed;
  clblasStatus status = attempt(t, &fault, &failed);
  snprintf(text, sizeof text, "%s, with call %ld (%s) failing%s", t->target->name, fault.spared + 1, failed ? failed : "none",
           fault.lasting ? " and all later" : "");
  subject = text;
  if (!failed) OK(status);
  *refusals += status != clblasSuccess;
  check_outcome(t, status);
  check_works(t);
  return failed != NULL;
}

/* step is the longest gap between the calls that fail. */
static int sweep_in(const struct target *target, enum start start, int manner, long step) {
  struct trial t = {.target = target};
  int refusals = 0;
  open_trial(&t, manner);
  clblasTeardown();
  struct census idle = take_census();
  check_works(&t);
  for (long spared = random() % step, reached = true; reached; spared += 1 + random() % step) {
    if (start != EVERYTHING) {
      clblasTeardown();
      check_references(idle);
    }
    reached = try_fault(&t, (struct fault){.spared = spared, .lasting = manner & LASTING}, &refusals);
  }
  clblasTeardown();
  check_references(idle);
  close_trial(&t);
  return refusals;
}

void sweep(const struct target *t, enum start start) {
  char *cache = strdup(getenv("CLBLAS_CACHE_PATH"));
  if (start == NOTHING) setenv("CLBLAS_CACHE_PATH", "off", 1);
  subject = t->name;
  int refusals = 0;
  if (long_form) {
    for (int manner = 0; manner < MANNERS; manner++) refusals += sweep_in(t, start, manner, 1);
  } else {
    refusals = sweep_in(t, start, (int)(random() % MANNERS), start == BINARIES_ON_DISK ? 15 : 1);
  }
  CHECKF(refusals > 0 || (!long_form && start == BINARIES_ON_DISK), "no fault ever made the call fail");
  setenv("CLBLAS_CACHE_PATH", cache, 1);
  free(cache);
}

__attribute__((constructor)) static void seed(void) { srandom(getenv("SEED") ? (unsigned)atoi(getenv("SEED")) : 1); }
