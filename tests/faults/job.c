#include "job.h"

#include <stdlib.h>
#include <string.h>

struct call busy_call(const struct routine *r) {
  struct call c = square_call(level(r) == 1 ? 140001 : level(r) == 2 ? 300 : 140);
  c.kl = c.ku = c.k = 140;
  if (level(r) == 3) c.n = 20;
  if (is_lapack(r)) c.m = 80, c.n = 70, c.k = 12; /* a few panels */
  if (r->family == GEMM || (r->family >= SYRK && r->family <= HER2K)) { /* K is long enough to be split, yet the sums are exact in fp16 */
    c.m = c.n = c.at[A].ld = c.at[B].ld = c.at[C].ld = 16;
    c.k = r->name[0] == 'H' ? 600 : 4200, c.transB = clblasTrans;
  }
  if (r->family == GEMV && r->precision != 'H') /* so wide that both shapes of kernel split its columns */
    c.m = c.at[A].ld = 8, c.n = 40000;
  if (is_batched(r)) {
    c = square_call(20);
    c.batch = 5; /* so that a list is more than a few strided batches */
    for (int slot = 0; slot < SLOTS; slot++) c.at[slot].stride = 400;
  }
  return c;
}

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

/* Enough elements for an operand, and few for one that the routine's level does not have. */
static size_t length_of(const struct routine *r, const struct call *c, enum slot slot) {
  size_t side = larger(c->m, c->n), length = 8;
  if (slot == X || slot == Y) length = side;
  if (level(r) == 2 && slot == A) length = c->at[A].ld * side;
  if (level(r) == 3 && slot <= C) length = c->at[slot].ld * larger(side, slot == C ? 0 : c->k);
  return length + (c->batch - 1) * c->at[slot].stride;
}

static size_t bytes_of(const struct job *j, enum slot slot) { return j->problem.length[slot] * element_size(j->problem.routine, slot); }

static void *contents(const struct job *j, enum slot slot) {
  void *data = malloc(bytes_of(j, slot));
  download(j->problem.rig, j->problem.call.at[slot].mem, data, bytes_of(j, slot));
  return data;
}

static bool has(const struct job *j, enum slot slot, const void *data) {
  return holds(j->problem.rig, j->problem.call.at[slot].mem, data, bytes_of(j, slot));
}

struct job new_job(const struct routine *r, struct call call, struct rig *s) {
  size_t longest = 0;
  for (int slot = 0; slot < SLOTS; slot++) longest = larger(longest, length_of(r, &call, slot));
  call.queues = &s->queue;
  struct job j = {.problem = new_problem(r, call, longest, solves(r) ? 1.0 / 1024 : 1)};
  j.problem.rig = s;
  for (int slot = 0; slot < SLOTS; slot++) j.problem.length[slot] = length_of(r, &call, slot);
  send_all(&j.problem, 0);
  for (int slot = 0; slot < SLOTS; slot++) j.before[slot] = contents(&j, slot);
  apply_reference(&j.problem);
  send_all(&j.problem, 0);
  for (int slot = 0; slot < SLOTS; slot++) {
    j.right[slot] = contents(&j, slot);
    j.is_output[slot] = !has(&j, slot, j.before[slot]);
  }
  reset_job(&j);
  return j;
}

struct job busy_job(const char *routine, struct rig *s) {
  return new_job(find_routine(routine), busy_call(find_routine(routine)), s);
}

void free_job(struct job *j) {
  free_problem(&j->problem);
  for (int slot = 0; slot < SLOTS; slot++) free(j->before[slot]), free(j->right[slot]);
}

void reset_job(struct job *j) {
  const struct problem *p = &j->problem;
  for (int slot = 0; slot < SLOTS; slot++)
    if (j->is_output[slot])
      OK(clEnqueueWriteBuffer(p->rig->queue, p->call.at[slot].mem, CL_TRUE, 0, bytes_of(j, slot), j->before[slot], 0, NULL, NULL));
  OK(clFinish(p->rig->queue));
}

void check_inputs(struct job *j) {
  for (int slot = 0; slot < SLOTS; slot++)
    CHECKF(j->is_output[slot] || has(j, slot, j->before[slot]), "the input %c has changed", "ABCXYR"[slot]);
}

/* Another path may round differently, so bytes that have not been seen before are checked against the reference. */
void check_result(struct job *j) {
  bool known = true;
  for (int slot = 0; slot < SLOTS; slot++) known &= !j->is_output[slot] || has(j, slot, j->right[slot]);
  check_inputs(j);
  if (known) return;
  struct problem copy = j->problem;
  for (int slot = 0; slot < SLOTS; slot++) {
    size_t bytes = copy.length[slot] * sizeof **copy.host;
    copy.host[slot] = memcpy(malloc(bytes), j->problem.host[slot], bytes);
  }
  check_buffers(&copy);
  for (int slot = 0; slot < SLOTS; slot++) {
    free(copy.host[slot]), free(j->right[slot]);
    j->right[slot] = contents(j, slot);
  }
}

void check_job(struct job *j) {
  struct problem p = j->problem;
  cl_event done = NULL;
  p.call.events = &done;
  reset_job(j);
  if (OK(run(&p)) && CHECK(completes(done))) check_result(j);
}

cl_command_queue new_unordered_queue(const struct rig *s) {
  cl_int status;
  cl_command_queue queue = clCreateCommandQueue(s->context, s->device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &status);
  OK(status);
  return queue;
}

void check_references(struct census before) {
  static const char *const names[] = {"contexts", "queues", "buffers", "programs", "kernels", "events"};
  struct census now = take_census();
  CHECKF(now.references[CONTEXTS] > 0, "the fault layer is not in OPENCL_LAYERS");
  for (int kind = 0; kind < KINDS; kind++)
    CHECKF(now.references[kind] == before.references[kind], "the references to %s went from %ld to %ld", names[kind],
           before.references[kind], now.references[kind]);
}
