/* Every BLAS function delivers its arguments and gives right values, whatever memory it is given. */
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include "problem.h"

/* With alpha = 2 - 3i, this is also the test of complex scalars passed by value. */
TEST(results_of_every_routine) {
  EACH_ROUTINE(r) {
    for (int variant = 0; variant < VARIANTS; variant++) {
      struct problem p = distinct_problem(r, variant);
      send_all(&p, 0);
      check_solves(&p);
      free_problem(&p);
    }
  }
}

TEST(results_of_a_small_zaxpy) {
  const double x[] = {11, 0, 21, 0}, y[] = {15, 0, 11, 0}, want[] = {125, 0, 221, 0};
  struct call c = square_call(2);
  c.alpha[0] = 10, c.alpha[1] = 0;
  c.at[X].mem = UPLOAD(shared, x), c.at[Y].mem = UPLOAD(shared, y);
  OK(find_routine("Zaxpy")->call(&c));
  CHECK(HOLDS(shared, c.at[Y].mem, want));
  RELEASE(c.at[X].mem, c.at[Y].mem);
}

/* Existing callers pass read-only outputs and write-only inputs. */
TEST(access_flags_are_ignored) {
  const cl_mem_flags flags[] = {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
  EACH_ROUTINE(r) {
    for (size_t i = 0; i < COUNT(flags); i++) {
      struct problem p = distinct_problem(r, 0);
      send_all(&p, flags[i]);
      check_solves(&p);
      free_problem(&p);
    }
  }
}

TEST(scratch_is_never_touched) {
  const char marks[] = "too short";
  cl_mem scratch = UPLOAD(shared, marks);
  EACH_ROUTINE(r) {
    struct problem p = distinct_problem(r, 0);
    p.call.scratch = scratch;
    send_all(&p, 0);
    check_solves(&p);
    CHECK(HOLDS(shared, scratch, marks));
    free_problem(&p);
  }
  RELEASE(scratch);
}

TEST(scratch_may_be_released_at_once) {
  EACH_ROUTINE(r) {
    for (int inc = 2; inc <= 7 && r->family >= TRMV && r->family <= TPMV; inc += 5) {
      struct problem p = distinct_problem(r, inc % VARIANTS);
      cl_event user_event = clCreateUserEvent(shared.context, NULL);
      p.call.at[X].inc = inc;
      p.call.scratch = upload(&shared, NULL, p.call.n * element_size(r, X));
      p.call.wait_count = 1, p.call.wait = &user_event;
      send_all(&p, 0);
      OK(run(&p));
      RELEASE(p.call.scratch);
      OK(clSetUserEventStatus(user_event, CL_COMPLETE));
      apply_reference(&p);
      check_buffers(&p);
      clReleaseEvent(user_event);
      free_problem(&p);
    }
  }
}

/* Cuts an operand's buffer down to the shortest that is accepted. Operands are checked before the
 * queue, so a call without one tells that and does no work. */
static void shorten(struct problem *p, enum slot slot) {
  size_t refused = 0, accepted = p->length[slot];
  p->call.queue_count = 0;
  while (accepted - refused > 1) {
    p->length[slot] = (accepted + refused) / 2;
    send(p, slot, 0, NULL);
    clblasStatus status = run(p);
    CHECK(status == clblasInvalidValue || (status >= clblasInsufficientMemMatA && status <= clblasInsufficientMemVecY));
    *(status == clblasInvalidValue ? &accepted : &refused) = p->length[slot];
  }
  p->call.queue_count = 1;
  p->length[slot] = accepted;
  send(p, slot, 0, NULL);
}

TEST(a_buffer_may_end_at_the_last_element) {
  static const struct {
    const char *name;
    enum slot slot;
    size_t length;
  } rows[] = {
      {"Sgemv", A, 10 + 5 * 7 + 5}, {"Dsymv", A, 10 + 5 * 7 + 6},         {"Ctpmv", A, 10 + 6 * 7 / 2},
      {"Zaxpy", X, 13 + 5 * 2 + 1}, {"Zaxpy", Y, 14 + 5 * 3 + 1},         {"Sgemm", C, 12 + 5 * 9 + 5},
      {"Scasum", R, 15 + 1},        {"Srotmg", R, 15 + 5},                {"DgemmStridedBatched", C, 12 + 62 + 5 * 9 + 5},
  };
  for (size_t i = 0; i < COUNT(rows); i++) {
    struct problem p = distinct_problem(find_routine(subject = rows[i].name), 0);
    send_all(&p, 0);
    shorten(&p, rows[i].slot);
    CHECKF(p.length[rows[i].slot] == rows[i].length, "needs %zu elements, want %zu", p.length[rows[i].slot], rows[i].length);
    free_problem(&p);
  }
}

/* As in clBLAS, the last line of a band counts in full, although the matrix may end before it does. */
TEST(a_buffer_must_hold_the_whole_last_line_of_a_band) {
  static const char *const names[] = {"Dgbmv", "Ssbmv", "Zhbmv", "Ctbmv", "Stbsv"};
  for (size_t i = 0; i < COUNT(names); i++) {
    for (int variant = 0; variant < VARIANTS; variant++) {
      struct problem p = distinct_problem(find_routine(subject = names[i]), variant);
      const struct call *c = &p.call;
      const bool general = p.routine->family == GBMV;
      const size_t lines = general && c->order == clblasRowMajor ? c->m : c->n;
      const size_t width = (general ? c->kl + c->ku : c->k) + 1;
      const size_t want = c->at[A].off + (lines - 1) * c->at[A].ld + width;
      send_all(&p, 0);
      shorten(&p, A);
      CHECKF(p.length[A] == want, "variant %d needs %zu elements, want %zu", variant, p.length[A], want);
      free_problem(&p);
    }
  }
}

/* A CPU device works on host memory in place, so a read past the end of these buffers faults. They
 * are also aligned only to an element. */
TEST(nothing_past_a_buffer_is_touched) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  char *memory = mmap(NULL, 2 * SLOTS * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (size_t slot = 0; slot < SLOTS; slot++) OK(mprotect(memory + (2 * slot + 1) * page, page, PROT_NONE));
  EACH_ROUTINE(r) {
    for (int variant = 0; variant < VARIANTS; variant++) {
      struct problem p = distinct_problem(r, variant);
      p.call.at[X].inc = p.call.at[Y].inc = variant + 1;
      send_all(&p, 0);
      for (size_t slot = 0; slot < SLOTS; slot++) {
        shorten(&p, slot);
        send(&p, slot, 0, memory + (2 * slot + 1) * page - p.length[slot] * element_size(r, slot));
      }
      check_solves(&p);
      free_problem(&p);
    }
  }
  munmap(memory, 2 * SLOTS * page);
}

static cl_uint isamax(const float *x, size_t off, size_t n) {
  cl_uint index = 99;
  cl_mem data = upload(&shared, x, (off + n) * sizeof *x), result = upload(&shared, &index, sizeof index);
  OK(clblasiSamax(n, result, 0, data, off, 1, NULL, ON(shared)));
  download(&shared, result, &index, sizeof index);
  RELEASE(data, result);
  return index;
}

TEST(iamax_gives_the_first_of_equals) {
  static float x[100000];
  CHECK(isamax(x, 0, 300) == 1);
  CHECK(isamax((float[]){3, -3, 1, 3}, 0, 4) == 1);
  x[40] = 2;
  for (cl_uint off = 1; off <= 3; off++) CHECK(isamax(x, off, 64) == 41 - off);
  x[30000] = -5, x[60000] = x[99999] = 5;
  CHECK(isamax(x, 0, COUNT(x)) == 30001);
}

TEST(scasum_writes_one_real) {
  const float x[] = {1, -2, -3, 4}, marks[] = {7, 8}, want[] = {10, 8};
  cl_mem data = UPLOAD(shared, x), one = upload(&shared, marks, sizeof(float)), two = UPLOAD(shared, marks);
  OK(clblasScasum(2, one, 0, data, 0, 1, NULL, ON(shared)));
  OK(clblasScasum(2, two, 0, data, 0, 1, NULL, ON(shared)));
  CHECK(holds(&shared, one, want, sizeof(float)));
  CHECK(HOLDS(shared, two, want));
  RELEASE(data, one, two);
}

TEST(gemm_with_no_depth_scales_c) {
  const float c[] = {1, 2, 3, 4, 5, 6}, want[] = {3, 6, 3, 12, 15, 6};
  cl_mem buffer = UPLOAD(shared, c);
  cl_event event = NULL;
  OK(clblasSgemm(clblasColumnMajor, clblasNoTrans, clblasNoTrans, 2, 2, 0, 5, NULL, 0, 0, NULL, 0, 0, 3, buffer, 0, 3, 1,
                 &shared.queue, 0, NULL, &event));
  CHECK(completes(event));
  CHECK(HOLDS(shared, buffer, want));
  RELEASE(buffer);
}

TEST(a_real_factor_scales_each_part_alone) {
  const float x[] = {INFINITY, 2}, want[] = {INFINITY, 6};
  cl_mem buffer = UPLOAD(shared, x);
  OK(clblasCsscal(1, 3, buffer, 0, 1, ON(shared)));
  CHECK(HOLDS(shared, buffer, want));
  RELEASE(buffer);
}
