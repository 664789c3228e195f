/* Devices that the device layer plays. Each test needs its own value of PLAY, as run.sh sets it. */
#include <stdlib.h>
#include <string.h>

#include "job.h"

TEST(process_without_fp64) {
  EACH_ROUTINE(r) {
    if (part_size(r, A) < 8 && part_size(r, B) < 8) continue;
    struct problem p = distinct_problem(r, 0);
    send_all(&p, 0);
    RETURNS(clblasInvalidDevice, run(&p));
    CHECK(strstr(clblasLastError(), "double precision"));
    check_buffers(&p);
    p.call.queue_count = 0; /* any other fault is told first */
    RETURNS(clblasInvalidValue, run(&p));
    free_problem(&p);
  }
}

/* UNSUPPORTED is what the message must say. */
TEST(process_with_an_unsupported_device) {
  float x[] = {1, 2};
  cl_mem buffer = UPLOAD(shared, x);
  RETURNS(clblasInvalidDevice, clblasSscal(2, 3, buffer, 0, 1, ON(shared)));
  CHECKF(strstr(clblasLastError(), getenv("UNSUPPORTED")), "%s", clblasLastError());
  RETURNS(clblasInvalidDevice, clblasFillVector(2, sizeof *x, buffer, 0, x, shared.queue, 0, NULL));
  CHECK(HOLDS(shared, buffer, x));
  OK(clReleaseMemObject(buffer));
}

/* Neither context's reference count shows that it is alive, yet one must not drive the other out. A
 * context that gets no more calls is let go in the end. */
TEST(process_whose_contexts_live_through_their_queues) {
  struct rig s[] = {open_rig(shared.device), open_rig(shared.device)};
  float x[] = {1};
  cl_mem buffers[] = {UPLOAD(s[0], x), UPLOAD(s[1], x)};
  for (int i = 0; i < 2; i++) OK(clReleaseContext(s[i].context));
  struct census before = take_census();
  for (int call = 0; call < 4000 && take_census().compilations <= before.compilations + 2; call++)
    OK(clblasSscal(1, -1, buffers[call % 2], 0, 1, ON(s[call % 2])));
  if (!CHECK(take_census().compilations == before.compilations + 2)) return;

  for (int call = 0; call < 100000 && take_census().references[CONTEXTS] > before.references[CONTEXTS] + 1; call++)
    OK(clblasSscal(1, -1, buffers[0], 0, 1, ON(s[0])));
  CHECK(take_census().references[CONTEXTS] == before.references[CONTEXTS] + 1);
  CHECK(take_census().compilations == before.compilations + 2);
  for (int i = 0; i < 2; i++) OK(clFinish(s[i].queue));
}

/* The second device is the smallest, so nothing that was made for the first will do for it. */
TEST(process_with_unlike_devices_in_one_context) {
  struct rig s[] = {{.device = nth_device(0)}, {.device = nth_device(1)}};
  if (!CHECK(s[1].device)) return;
  s[0].context = s[1].context = clCreateContext(NULL, 2, (cl_device_id[]){s[0].device, s[1].device}, NULL, NULL, NULL);
  s[0].queue = new_queue(&s[0]), s[1].queue = new_queue(&s[1]);
  struct census before = take_census();
  struct call c = square_call(5);
  c.order = clblasRowMajor, c.m = 4, c.n = 3, c.k = 5;
  struct job jobs[4];
  for (int i = 0; i < 4; i++) jobs[i] = new_job(find_routine(i < 2 ? "Sgemm" : "Strsm"), c, &s[i % 2]);
  for (int i = 0; i < 4; i++) check_job(&jobs[i]);
  clblasTeardown();
  for (int i = 0; i < 4; i++) reset_job(&jobs[i]);
  for (int i = 0; i < 4; i++) OK(run(&jobs[i].problem));
  for (int i = 0; i < 4; i++) check_result(&jobs[i]), free_job(&jobs[i]);

  struct problem doubles = distinct_problem(find_routine("Daxpy"), 0);
  doubles.rig = &s[0];
  send_all(&doubles, 0);
  doubles.call.queues = &s[1].queue;
  RETURNS(clblasInvalidDevice, run(&doubles));
  doubles.call.queues = &s[0].queue;
  check_solves(&doubles);
  free_problem(&doubles);
  clblasTeardown();
  check_references(before);
}

/* A later call must not try the vendor's kernels again. A product may put off compiling some of them
 * until its shape comes a second time. */
static void check_gives_way(const char *name, struct call c) {
  struct job j = new_job(find_routine(subject = name), c, &shared);
  check_job(&j);
  if (level(find_routine(name)) == 3) check_job(&j);
  long compilations = take_census().compilations;
  check_job(&j);
  CHECK(take_census().compilations == compilations);
  free_job(&j);
}

TEST(process_whose_vendor_kernels_fail) {
  struct census before = take_census();
  struct call large = square_call(1024);
  large.k = 256;
  check_gives_way("Sgemm", large);
  check_gives_way("Dgemm", square_call(260));
  check_gives_way("Strsv", busy_call(find_routine("Strsv")));
  check_gives_way("Sgemv", busy_call(find_routine("Sgemv")));
  check_gives_way("Ssymv", busy_call(find_routine("Ssymv")));
  check_gives_way("Dtrmv", busy_call(find_routine("Dtrmv")));
  if (long_form) {
    check_gives_way("Hgemm", large);
    check_gives_way("Cgemm", large);
    check_gives_way("Ssyrk", large);
    EACH_ROUTINE(r) if (level(r) == 3 && (r->precision == 'D' || r->precision == 'Z')) check_gives_way(r->name, square_call(260));
  }
  clblasTeardown();
  check_references(before);
}

static void allow_the_matrix_units(void) { OK(clblasSetMathMode(clblasMathDefault)); }

/* Syr2k is two products. A product that may use the matrix units gives itself away by building their kernels. */
TEST(process_whose_math_mode_changes_during_a_call) {
  struct call large = square_call(1024);
  large.k = 512;
  struct job j = new_job(find_routine("Ssyr2k"), large, &shared);
  OK(clblasSetMathMode(clblasMathStrict));
  check_job(&j);
  long strict = take_census().compilations;

  begin_fault((struct fault){.function = "clEnqueueNDRangeKernel", .instead = allow_the_matrix_units});
  check_job(&j);
  CHECK(end_fault() && clblasGetMathMode() == clblasMathDefault);
  CHECKF(take_census().compilations == strict, "the second product took the new mode");
  check_job(&j);
  CHECKF(take_census().compilations > strict, "the next call did not take the new mode");
  free_job(&j);
}

/* The product is cut into ever smaller panels, 15 in all, in search of one whose packed operands fit.
 * They need blocks of only three sizes, and a size that has been refused is not worth asking for again. */
TEST(process_on_a_full_card_asks_once_for_each_size_of_workspace) {
  struct call large = square_call(2048);
  large.n = 1024, large.k = 256;
  struct job j = new_job(find_routine("Sgemm"), large, &shared);
  begin_fault((struct fault){.function = "clCreateBuffer", .spared = 1, .lasting = true});
  check_job(&j);
  end_fault();
  long refusals = take_census().refusals;
  CHECKF(refusals >= 1 && refusals <= 3, "%ld buffers were refused", refusals);
  free_job(&j);
}
