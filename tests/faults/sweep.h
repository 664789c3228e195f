/* Failing each OpenCL call that a function of the library makes, in turn. */
#ifndef SWEEP_H
#define SWEEP_H

#include "job.h"

/* A function with its operands, in the shared rig. */
struct target {
  const char *name;
  void *data;
  bool gives_event, takes_queues;
  clblasStatus (*run)(void *data, const struct call *queues_and_events);
  void (*reset)(void *data);
  void (*check_inputs)(void *data);
  void (*check_result)(void *data);
};

/* What the library has in hand when the call is made. */
enum start { NOTHING, BINARIES_ON_DISK, EVERYTHING };

/* The short form fails a seeded sample of the calls, in one manner. */
void sweep(const struct target *t, enum start start);

#endif
