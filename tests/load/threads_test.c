/* Many threads, contexts and queues at once. */
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "../faults/job.h"

enum { THREADS = 16, CONTEXT_COUNT = 4 };

/* All but the first take workspace or chain several kernels. */
static const char *const names[] = {"Saxpy", "Sdot", "Sgemv", "Ssymv", "Strmv", "Sgemm", "Strsm"};

struct worker {
  pthread_t thread;
  size_t number;
  struct rig rig;
  struct job jobs[COUNT(names)];
};

static atomic_int working, teardowns;

static void *work(void *worker) {
  struct worker *w = worker;
  size_t least = (long_form ? 100 : 4) * COUNT(names);
  for (size_t i = 0; i < least || teardowns < 4; i++) check_job(&w->jobs[(w->number + i) % COUNT(names)]);
  working--;
  return NULL;
}

/* In each context two threads share a queue and two have their own, and both in-order and
 * out-of-order queues are used each way. */
static struct rig rig_for(size_t number, const struct worker *workers) {
  size_t place = number % (THREADS / CONTEXT_COUNT), group = number / (THREADS / CONTEXT_COUNT);
  struct rig s = {.device = shared.device};
  s.context = place == 0 ? clCreateContext(NULL, 1, &s.device, NULL, NULL, NULL) : workers[number - 1].rig.context;
  if (place == 1) return workers[number - 1].rig;
  s.queue = (place == 0 ? group : place) % 2 ? new_unordered_queue(&s) : new_queue(&s);
  return s;
}

TEST(threads_get_right_results_while_another_tears_down) {
  static struct worker workers[THREADS];
  clblasTeardown();
  struct census before = take_census();
  for (size_t i = 0; i < THREADS; i++) {
    workers[i].number = i;
    workers[i].rig = rig_for(i, workers);
    for (size_t j = 0; j < COUNT(names); j++) workers[i].jobs[j] = busy_job(names[j], &workers[i].rig);
  }

  working = THREADS;
  for (size_t i = 0; i < THREADS; i++) CHECK(pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0);
  for (; working > 0; teardowns++) { /* the longer pauses let the caches fill, and be shared */
    usleep(1000u << teardowns % 10);
    clblasTeardown();
    if (teardowns % 3) OK(clblasSetup());
  }

  for (size_t i = THREADS; i-- > 0;) {
    size_t place = i % (THREADS / CONTEXT_COUNT);
    pthread_join(workers[i].thread, NULL);
    for (size_t j = 0; j < COUNT(names); j++) free_job(&workers[i].jobs[j]);
    if (place != 1) OK(clReleaseCommandQueue(workers[i].rig.queue));
    if (place == 0) OK(clReleaseContext(workers[i].rig.context));
  }
  clblasTeardown();
  check_references(before);
}
