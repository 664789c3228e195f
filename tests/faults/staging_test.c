/* The routines on host memory, at sizes that take many tiles: their traffic, and what a failure leaves. */
#include <stdlib.h>
#include <string.h>

#include "job.h"

static void allow(const char *memory) {
  setenv("CLBLAS_WORKSPACE_MB", memory, 1);
  OK(clblasSetup());
}

TEST(process_on_host_arrays_anywhere_has_right_results_out_of_order) {
  allow(LITTLE_MEMORY);
  cl_command_queue unordered = new_unordered_queue(&shared);
  check_host_families(1, &unordered, 13);
  OK(clReleaseCommandQueue(unordered));
}

TEST(process_on_host_arrays_that_are_sent_has_right_results) {
  allow(LITTLE_MEMORY);
  check_host_families(1, &shared.queue, 1);
}

TEST(process_on_host_arrays_with_two_unlike_devices) {
  struct rig second = open_rig(nth_device(1));
  cl_command_queue queues[] = {shared.queue, second.queue};
  check_host_families(2, queues, 13);

  /* The first device shares the host's memory and is sent no input, so only the second can make up the traffic. */
  struct problem p = host_problem("ZgemmHost", 128, 128, 128, 1, 0);
  p.call.queue_count = 2, p.call.queues = queues, p.call.beta[0] = p.call.beta[1] = 0;
  const long before = take_census().sent, matrix = 128 * 128 * 16;
  check_solves(&p);
  CHECKF(take_census().sent - before == matrix / 2 + matrix, "%ld bytes were sent", take_census().sent - before);
  free_problem(&p);
  close_rig(&second);
}

static void check_traffic(struct problem p, long sent, long fetched) {
  const struct census before = take_census();
  check_solves(&p);
  const struct census after = take_census();
  CHECKF(after.sent - before.sent == sent, "%ld bytes were sent, and not %ld", after.sent - before.sent, sent);
  CHECKF(after.fetched - before.fetched == fetched, "%ld bytes came back, and not %ld", after.fetched - before.fetched, fetched);
  free_problem(&p);
}

static struct problem without_beta(struct problem p) {
  p.call.beta[0] = p.call.beta[1] = 0;
  return p;
}

enum { TILE = 64 * 64 * 16 };

TEST(process_on_host_arrays_that_are_shared_copies_only_an_output_that_it_needs) {
  allow("");
  check_traffic(without_beta(host_problem("ZgemmHost", 128, 128, 128, 1, 0)), 0, 0);
  check_traffic(host_problem("ZgemmHost", 128, 128, 128, 1, 0), 4 * TILE, 4 * TILE);
}

TEST(process_on_host_arrays_that_are_sent_sends_nothing_twice) {
  allow("1M"); /* for 16 tiles */
  check_traffic(without_beta(host_problem("ZgemmHost", 128, 128, 128, 1, 3)), 8 * TILE, 4 * TILE);
  check_traffic(host_problem("ZgemmHost", 128, 128, 128, 0x18, 3), 12 * TILE, 4 * TILE);
  check_traffic(without_beta(host_problem("ZherkHost", 128, 128, 128, 1, 3)), 4 * TILE, 3 * TILE);
  check_traffic(without_beta(host_problem("ZhemmHost", 128, 128, 128, 1, 3)), 7 * TILE, 4 * TILE);
  check_traffic(host_problem("ZtrsmHost", 128, 128, 128, 1, 3), 7 * TILE, 4 * TILE);
}

static long most_bytes;
static void note_bytes(void) { most_bytes = take_census().bytes > most_bytes ? take_census().bytes : most_bytes; }

TEST(process_on_host_arrays_that_are_sent_may_be_many_times_the_memory) {
  enum { RING_BYTES = 4 * (8 << 20), WORKSPACE_BYTES = LITTLE_BYTES };
  const char *const routines[] = {"ZgemmHost", "Zher2kHost", "ZtrsmHost"};
  for (size_t i = 0; i < COUNT(routines); i++) {
    clblasTeardown();
    allow(LITTLE_MEMORY);
    struct problem p = host_problem(routines[i], 290, 290, 290, 1, 0); /* Each matrix is five times the memory. */
    most_bytes = 0;
    begin_fault((struct fault){.lasting = true, .instead = note_bytes});
    check_solves(&p);
    end_fault();
    CHECKF(most_bytes <= RING_BYTES + LITTLE_BYTES + WORKSPACE_BYTES, "the buffers took %ld bytes", most_bytes);
    free_problem(&p);
  }
}

TEST(process_on_host_arrays_that_are_sent_makes_do_on_a_nearly_full_card) {
  allow("1M");
  struct problem p = host_problem("ZgemmHost", 200, 200, 200, 1, 0);
  check_solves(&p);
  clblasTeardown();
  begin_fault((struct fault){.function = "clCreateBuffer", .spared = 10, .lasting = true});
  check_solves(&p);
  CHECK(end_fault() != NULL);
  free_problem(&p);
}

/* Lines with gaps, more than the ring holds, from and to an odd place. */
TEST(process_on_host_arrays_that_are_sent_reads_and_writes_large_matrices) {
  enum { ROWS = 3001, COLS = 4500, SIZE = 3, LD = ROWS + 2, BYTES = (1 + LD * COLS) * SIZE };
  unsigned char *source = malloc(BYTES), *back = calloc(BYTES, 1), *raw = calloc(BYTES, 1);
  for (size_t i = 0; i < BYTES; i++) source[i] = (unsigned char)(1 + i % 251);
  cl_mem buffer = upload(&shared, raw, BYTES);
  clblasTeardown();
  const long before = take_census().references[QUEUES];
  OK(clblasWriteMatrix(clblasColumnMajor, ROWS, COLS, SIZE, source, 1, LD, buffer, 1, LD, shared.queue, 0, NULL));
  OK(clblasReadMatrix(clblasColumnMajor, ROWS, COLS, SIZE, buffer, 1, LD, back, 1, LD, shared.queue, 0, NULL));
  CHECKF(take_census().references[QUEUES] == before + 1, "the ring and its queue were not used");
  download(&shared, buffer, raw, BYTES);
  size_t wrong = 0;
  for (size_t i = 0; i < BYTES; i++) {
    const int want = i >= SIZE && (i / SIZE - 1) % LD < ROWS ? source[i] : 0;
    wrong += raw[i] != want || back[i] != want;
  }
  CHECKF(wrong == 0, "%zu bytes are wrong", wrong);

  OK(clblasWriteVector(BYTES - 1, 1, source, 1, buffer, 0, shared.queue, 0, NULL));
  OK(clblasReadVector(BYTES - 1, 1, buffer, 0, back, 1, shared.queue, 0, NULL));
  CHECK(memcmp(back + 1, source + 1, BYTES - 1) == 0);
  RELEASE(buffer);
  free(source), free(back), free(raw);
}

/* Says whether a failed call has left each element either finished and right, or as it was. */
static bool keeps_its_word(const struct problem *p, enum slot out, const char *old, const char *right) {
  const size_t size = element_size(p->routine, out), ld = p->call.at[out].ld, *corners = p->call.finished;
  const bool needs_old = out == B || p->call.beta[0] != 0;
  for (size_t i = 0; i < p->length[out]; i++) {
    const size_t row = p->call.order == clblasRowMajor ? i / ld : i % ld, col = i / ld + i % ld - row;
    bool finished = false;
    for (int c = 0; c < CLBLAS_FINISHED_SIZE; c += 2) finished |= row < corners[c] && col < corners[c + 1];
    if ((finished || needs_old) && memcmp(p->call.at[out].array + i * size, (finished ? right : old) + i * size, size) != 0) return false;
  }
  return true;
}

/* Fails each call of one OpenCL function, or of any if that is NULL. */
static void fail_each_call(struct problem p, enum slot out, const char *function) {
  const size_t bytes = p.length[out] * element_size(p.routine, out);
  char *array = p.call.at[out].array, *old = memcpy(malloc(bytes), array, bytes), *right = malloc(bytes);
  size_t finished[CLBLAS_FINISHED_SIZE], partial = 0;
  p.call.finished = finished;
  clblasTeardown();
  const struct census idle = take_census();
  check_solves(&p);
  memcpy(right, array, bytes);
  for (int lasting = 0; lasting < 2; lasting++)
    for (long spared = 0, reached = true; reached; spared++) {
      memcpy(array, old, bytes);
      begin_fault((struct fault){.function = function, .spared = spared, .lasting = lasting});
      const clblasStatus status = run(&p);
      const char *failed = end_fault();
      OK(clFinish(shared.queue));
      if (!(reached = failed != NULL)) OK(status);
      CHECKF(status == clblasSuccess ? memcmp(array, right, bytes) == 0 : keeps_its_word(&p, out, old, right),
             "the output is wrong after call %ld (%s) failed, with status %d", spared + 1, failed, status);
      CHECK(status == clblasSuccess || !strstr(clblasLastError(), "internal error"));
      partial += status != clblasSuccess && finished[4] > 0;
    }
  CHECKF(partial > 0 || p.call.beta[0] == 0, "no failure came after a part was finished");
  clblasTeardown();
  check_references(idle);
  free(old), free(right);
  free_problem(&p);
}

TEST(process_on_host_arrays_anywhere_fails_at_each_call_in_turn) {
  allow(LITTLE_MEMORY);
  fail_each_call(host_problem("ZgemmHost", 50, 45, 20, 0, 1), C, NULL);
  fail_each_call(without_beta(host_problem("ZgemmHost", 40, 40, 20, 1, 0)), C, NULL);
  fail_each_call(host_problem("ZherkHost", 50, 50, 20, 5, 1), C, NULL);
  fail_each_call(host_problem("ZtrmmHost", 50, 45, 20, 3, 1), B, NULL);
}

/* The one block of the output takes several of the ring's buffers. For the solve it is cut across its lines. */
TEST(process_on_host_arrays_that_are_shared_fails_part_way_through_a_block) {
  allow("");
  fail_each_call(host_problem("ZherkHost", 1, 900, 2, 5, 0), C, "clWaitForEvents");

  enum { ORDER = 3, SIDES = 200000 };
  struct call c = square_call(ORDER);
  c.side = clblasRight, c.m = c.at[B].ld = SIDES;
  struct problem p = new_problem(find_routine("ZtrsmHost"), c, ORDER * SIDES, 1);
  fill_arrays(&p);
  fail_each_call(p, B, "clWaitForEvents");
}
