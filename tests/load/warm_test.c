/* clblasWarm and clblas warm, in processes for run.sh to start. The short form keeps to floats. */
#include <stdint.h>
#include <stdlib.h>

#include "../faults/job.h"

/* Makes a call on data whose products must be rounded, and adds the bits of every operand to an FNV-1a digest. */
static void digest_call(uint64_t *digest, const struct routine *r, struct call call) {
  struct job j = new_job(r, call, &shared);
  struct problem *p = &j.problem;
  for (int slot = 0; slot < R; slot++)
    for (size_t i = 0; i < p->length[slot]; i++) p->host[slot][i] /= 7;
  send_all(p, 0);
  OK(run(p));
  for (int slot = 0; slot < SLOTS; slot++) {
    size_t size = p->length[slot] * element_size(r, slot);
    unsigned char *bytes = malloc(size);
    download(&shared, p->call.at[slot].mem, bytes, size);
    for (size_t i = 0; i < size; i++) *digest = (*digest ^ bytes[i]) * 0x100000001b3;
    free(bytes);
  }
  free_job(&j);
}

/* Calls each routine on a small problem, on the same one transposed, and on one that takes several kernels. */
static uint64_t digest_calls(void) {
  uint64_t digest = 0xcbf29ce484222325;
  struct call transposed = square_call(50);
  transposed.order = clblasRowMajor;
  EACH_ROUTINE(r) {
    if (r->precision != 'S' && !long_form) continue;
    digest_call(&digest, r, square_call(50));
    digest_call(&digest, r, transposed);
    digest_call(&digest, r, busy_call(r));
  }
  return digest;
}

/* This one runs with no disk cache. */
TEST(process_that_warms_itself) {
  uint64_t cold = digest_calls();
  clblasTeardown();
  long before = take_census().compilations;
  OK(clblasWarm(shared.queue, long_form ? clblasAllPrecisions : clblasSinglePrecision));
  long warmed = take_census().compilations;
  CHECKF(digest_calls() == cold, "the results differ from those of a cold start");
  CHECKF(warmed > before, "clblasWarm compiled nothing");
  CHECKF(take_census().compilations == warmed, "%ld programs were left to compile", take_census().compilations - warmed);
}

TEST(process_after_clblas_warm) {
  digest_calls();
  CHECKF(take_census().compilations == 0, "%ld programs were left to compile", take_census().compilations);
}
