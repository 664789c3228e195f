/* The routines on host memory give right results, and refuse bad arguments. tests/faults has their traffic and failures. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "problem.h"

TEST(results_on_host_arrays) {
  EACH_HOST_ROUTINE(r) {
    for (int variant = 0; variant < VARIANTS; variant++) {
      struct problem p = host_problem(r->name, 5, 6, 4, variant_flags[variant], 1);
      check_solves(&p);
      free_problem(&p);
    }
  }
}

TEST(process_that_cuts_host_arrays_into_tiles) {
  setenv("CLBLAS_WORKSPACE_MB", LITTLE_MEMORY, 1);
  OK(clblasSetup());
  check_host_families(1, &shared.queue, 1);
}

static void spoil(struct problem *p, enum slot slot) { memset(p->call.at[slot].array, 0xff, p->length[slot] * element_size(p->routine, slot)); }

TEST(a_zero_scalar_does_not_read_its_host_arrays) {
  const struct routine *gemm = find_routine("DgemmHost");
  struct problem p = host_problem(gemm->name, 5, 5, 4, 1, 0);
  p.call.beta[0] = 0;
  spoil(&p, C);
  check_solves(&p);

  const struct operand a = p.call.at[A], b = p.call.at[B];
  struct call c = p.call;
  c.alpha[0] = 0, c.beta[0] = 3;
  c.at[A].array = c.at[B].array = (char *)16; /* which no process can read */
  OK(gemm->call(&c));
  p.call = c, p.call.at[A] = a, p.call.at[B] = b;
  apply_reference(&p);
  check_buffers(&p);

  c.k = 0, c.alpha[0] = 2, c.at[A].array = c.at[B].array = NULL;
  OK(gemm->call(&c));
  apply_reference(&p);
  check_buffers(&p);
  free_problem(&p);

  p = host_problem("DtrsmHost", 5, 5, 4, 1, 0);
  c = p.call, c.alpha[0] = p.call.alpha[0] = 0, c.at[A].array = (char *)16;
  spoil(&p, B);
  OK(p.routine->call(&c));
  apply_reference(&p);
  check_buffers(&p);
  free_problem(&p);
}

#define REFUSED(status, text, change)                                   \
  do {                                                                  \
    struct call c = p.call;                                             \
    change;                                                             \
    finished[0] = 7;                                                    \
    RETURNS(status, p.routine->call(&c));                               \
    CHECKF(strstr(clblasLastError(), text), "%s", clblasLastError());   \
    CHECK(finished[0] == 0);                                            \
  } while (0)

TEST(bad_host_arguments_are_refused) {
  size_t finished[CLBLAS_FINISHED_SIZE];
  cl_command_queue queues[] = {shared.queue, NULL};
  struct problem p = host_problem("SgemmHost", 5, 6, 4, 1, 1);
  p.call.finished = finished;
  REFUSED(clblasInvalidValue, "order", c.order = (clblasOrder)9);
  REFUSED(clblasInvalidDim, "M = 0", c.m = 0);
  REFUSED(clblasInvalidMatA, "A is NULL", c.at[A].array = NULL);
  REFUSED(clblasInvalidMatC, "C is NULL", c.at[C].array = NULL);
  REFUSED(clblasInvalidLeadDimB, "ldb = 1", c.at[B].ld = 1);
  REFUSED(clblasInsufficientMemMatC, "no array can have", c.at[C].ld = SIZE_MAX / 8);
  REFUSED(clblasInvalidValue, "commandQueues is NULL", c.queues = NULL);
  REFUSED(clblasInvalidCommandQueue, "commandQueues[1]", (c.queues = queues, c.queue_count = 2));

  setenv("CLBLAS_HOST_DEVICES", " 0, abacus ", 1);
  clblasSetup();
  REFUSED(clblasInvalidDevice, "no OpenCL device matches \"abacus\"", c.queue_count = 0);
  check_buffers(&p);

  setenv("CLBLAS_HOST_DEVICES", "0", 1);
  clblasSetup();
  p.call.queue_count = 0, p.call.queues = NULL;
  check_solves(&p);
  unsetenv("CLBLAS_HOST_DEVICES");
  free_problem(&p);
}
