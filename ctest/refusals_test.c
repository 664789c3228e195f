/* Bad arguments: the status, the order of the checks, and the message. */
#include <limits.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "problem.h"

/* Checks that a changed call is refused with a message that has the given words, and does nothing. */
static void check_refused(struct problem *p, struct call c, clblasStatus want, const char *words, int line) {
  cl_event mark = (cl_event)&mark, event = mark;
  char copy[64];
  c.events = &event;
  check_status(p->routine->call(&c), want, __FILE__, line, "the call");
  check(event == mark, __FILE__, line, "events was written");
  snprintf(copy, sizeof copy, "%s %s", p->routine->name, words);
  for (char *word = strtok(copy, " "); word; word = strtok(NULL, " "))
    check(strstr(clblasLastError(), word), __FILE__, line, "\"%s\" is not in the message: %s", word, clblasLastError());
  check_buffers(p);
}

/* The changes are assignments to the fields of c. */
#define REFUSED(routine, want, words, ...)                   \
  do {                                                       \
    struct problem p = distinct_problem(routine, 0);         \
    send_all(&p, 0);                                         \
    struct call c = p.call;                                  \
    __VA_ARGS__;                                             \
    check_refused(&p, c, clblas##want, words, __LINE__);     \
    free_problem(&p);                                        \
  } while (0)
#define ROW(name, ...) REFUSED(find_routine(subject = #name), __VA_ARGS__)

static cl_command_queue no_queue;

TEST(bad_queues_and_wait_lists_are_refused) {
  const cl_event no_event = NULL;
  EACH_ROUTINE(r) {
    REFUSED(r, InvalidValue, "numCommandQueues", c.queue_count = 0);
    REFUSED(r, InvalidValue, "commandQueues NULL", c.queues = NULL);
    REFUSED(r, InvalidCommandQueue, "commandQueues[0]", c.queues = &no_queue);
    REFUSED(r, InvalidEventWaitList, "eventWaitList NULL", c.wait_count = 1);
    REFUSED(r, InvalidEventWaitList, "eventWaitList NULL", c.wait_count = 1, c.wait = &no_event);
    REFUSED(r, InvalidCommandQueue, "", c.queues = &no_queue, c.wait_count = 1);
  }
}

static void replace_buffers(struct call *c, cl_mem buffer) {
  for (int slot = 0; slot < SLOTS; slot++) c->at[slot].mem = buffer;
}

TEST(the_first_bad_operand_is_blamed) {
  EACH_ROUTINE(r) {
    if (level(r) == 1)
      REFUSED(r, InvalidVecX, "buffer", replace_buffers(&c, NULL), c.queues = &no_queue);
    else
      REFUSED(r, InvalidMatA, "A buffer", replace_buffers(&c, NULL), c.queues = &no_queue);
  }
}

TEST(buffers_made_for_half_the_size_are_refused) {
  enum { SIZE = 1024 };
  EACH_ROUTINE(r) {
    struct call c = square_call(2 * SIZE);
    if (r->family == ROTG || r->family == ROTMG) continue;
    if (r->family == TBSV) c.k = 1, c.at[A].ld = 2;
    for (int slot = 0; slot < SLOTS; slot++)
      c.at[slot].mem = upload(&shared, NULL, (slot <= C ? SIZE : 1) * SIZE * element_size(r, slot));
    RETURNS(level(r) == 1 || r->family == TBSV ? clblasInsufficientMemVecX : clblasInsufficientMemMatA, r->call(&c));
    for (int slot = 0; slot < SLOTS; slot++) RELEASE(c.at[slot].mem);
  }
}

TEST(bad_sizes_and_steps_are_refused) {
  EACH_ROUTINE(r) if (r->family != ROTG && r->family != ROTMG) REFUSED(r, InvalidDim, "N 0", c.n = 0);
  ROW(Sgemm, InvalidDim, "M 0", c.m = 0);
  ROW(Dsyrk, InvalidDim, "K 0", c.k = 0);
  ROW(Zher2k, InvalidDim, "K 0", c.k = 0);
  ROW(SgemmStridedBatched, InvalidDim, "batchCount 0", c.batch = 0);
  ROW(Sgemm, InvalidLeadDimA, "lda 4 16", c.transA = clblasTrans, c.m = 4, c.n = 3, c.k = 16, c.at[A].ld = 4);
  ROW(Sgemm, InvalidLeadDimB, "ldb 5 6", c.at[B].ld = 5);
  ROW(Sgemm, InvalidLeadDimC, "ldc 0 5", c.at[C].ld = 0);
  ROW(Cgemv, InvalidLeadDimA, "lda 5 6", c.order = clblasRowMajor, c.at[A].ld = 5);
  ROW(Dtrsm, InvalidLeadDimB, "ldb 4 5", c.at[B].ld = 4);
  ROW(Dgbmv, InvalidLeadDimA, "lda 4 5", c.at[A].ld = 4);
  ROW(Ztbsv, InvalidLeadDimA, "lda 4 5", c.at[A].ld = 4);
  ROW(Saxpy, InvalidIncX, "incx 0", c.at[X].inc = 0);
  ROW(Zher2, InvalidIncY, "incy 0", c.at[Y].inc = 0);
  ROW(Sger, InvalidLeadDimA, "lda", c.at[X].inc = 0, c.at[A].ld = 1);
  ROW(DgemmStridedBatched, InvalidValue, "strideC 3", c.at[C].stride = 3);
  ROW(CgemvStridedBatched, InvalidValue, "stridey 0", c.at[Y].stride = 0);
}

TEST(extents_cannot_wrap) {
  const size_t half = SIZE_MAX / 2 + 1;
  ROW(Saxpy, InsufficientMemVecX, "X", c.at[X].off = SIZE_MAX);
  ROW(Zaxpy, InsufficientMemVecY, "Y", c.at[Y].off = half / 8);
  ROW(Sscal, InsufficientMemVecX, "X", c.n = half + 1);
  ROW(Dcopy, InsufficientMemVecY, "Y", c.at[Y].inc = INT_MIN);
  ROW(Sgemm, InsufficientMemMatB, "B", c.k = 3, c.at[B].ld = half);
  ROW(Sspmv, InsufficientMemMatA, "AP", c.n = SIZE_MAX);
  ROW(Sgbmv, InvalidLeadDimA, "lda", c.kl = c.ku = half);
  ROW(Stbmv, InvalidLeadDimA, "lda", c.k = SIZE_MAX);
  ROW(SgemmStridedBatched, InsufficientMemMatC, "C", c.batch = 3, c.at[A].stride = c.at[B].stride = 0, c.at[C].stride = half);
}

TEST(results_are_blamed_under_borrowed_letters) {
  ROW(Sdot, InvalidVecY, "dotProduct", c.at[R].mem = NULL);
  ROW(Zdotc, InsufficientMemVecY, "dotProduct", c.at[R].off = 160);
  ROW(Dznrm2, InvalidVecY, "NRM2", c.at[R].mem = NULL);
  ROW(Sasum, InvalidVecX, "asum", c.at[R].mem = NULL);
  ROW(iDamax, InsufficientMemVecX, "iMax", c.at[R].off = 160);
  ROW(Srotg, InvalidVecY, "SB", c.at[Y].mem = NULL);
  ROW(Crotg, InvalidVecX, "C", c.at[R].mem = NULL);
  ROW(Zrotg, InsufficientMemVecY, "S", c.at[C].off = 160);
  ROW(Srotmg, InvalidVecX, "SX1", c.at[B].mem = NULL);
  ROW(Srotmg, InvalidVecY, "SY1", c.at[C].mem = NULL);
  ROW(Drotmg, InsufficientMemVecY, "DPARAM", c.at[R].off = 156);
  ROW(Srotm, InsufficientMemVecY, "SPARAM", c.at[R].off = 156);
}

TEST(the_scalars_of_a_quotient_are_blamed_as_x_and_y) {
  ROW(SaxpyQuotient, InsufficientMemVecX, "numerator offNum", c.at[R].off = 160);
  ROW(ZdscalQuotient, InsufficientMemVecY, "denominator offDen", c.at[B].off = 160);
}

TEST(an_input_that_begins_where_the_output_does_must_lie_as_it_does) {
  ROW(Sgeam, InvalidValue, "A transposed", c.at[A] = c.at[C], c.transA = clblasTrans);
  ROW(Zgeam, InvalidValue, "B ldb", c.at[B] = c.at[C], c.at[B].ld++, c.transB = clblasNoTrans);
  ROW(Dhadamard, InvalidValue, "B ldb", c.at[B] = c.at[C], c.at[B].ld++);
  ROW(Hdgmm, InvalidValue, "A lda", c.at[A] = c.at[C], c.at[A].ld++);
  ROW(Sdconvert, InvalidValue, "place", c.at[B] = c.at[A], c.at[B].off *= 2);
}

TEST(the_sizes_of_a_factorization_must_go_together) {
  ROW(Sgels, InvalidDim, "N 6 M 5", c.m = 5);
  ROW(Dorgqr, InvalidDim, "N 6 M 5", c.m = 5);
  ROW(Zungqr, InvalidDim, "K 7 N 6", c.k = 7);
  ROW(Sormqr, InvalidDim, "K 6 M 5", c.k = 6);
  ROW(Cunmqr, InvalidDim, "K 7 N 6", c.k = 7, c.side = clblasRight);
  ROW(Dpotrs, InvalidDim, "nrhs 0", c.k = 0);
  ROW(Sgetrf, InvalidDim, "M cl_int", c.m = (size_t)INT_MAX + 1);
}

TEST(pivots_and_tau_are_blamed_as_x_and_info_as_y) {
  ROW(Zgetrf, InsufficientMemVecX, "ipiv offIpiv", c.at[X].off = 156);
  ROW(Sgeqrf, InvalidVecX, "tau", c.at[X].mem = NULL);
  ROW(Dpotrf, InvalidVecY, "info", c.at[R].mem = NULL);
  ROW(CpotrfStridedBatched, InsufficientMemVecY, "info offInfo", c.at[R].off = 159);
  ROW(SgetrfStridedBatched, InvalidValue, "strideIpiv 4", c.at[X].stride = 4);
  ROW(DpotrfStridedBatched, InvalidValue, "strideA 0", c.at[A].stride = 0);
  ROW(ZtrsmStridedBatched, InvalidValue, "strideB 0", c.at[B].stride = 0);
}

TEST(bad_flags_are_refused_first) {
  EACH_ROUTINE(r) if (level(r) > 1) REFUSED(r, InvalidValue, "order 101", c.order = (clblasOrder)101, c.n = 0);
  ROW(Sgemm, InvalidValue, "transB 3", c.transB = (clblasTranspose)3);
  ROW(Dgemv, InvalidValue, "trans -1", c.transA = (clblasTranspose)-1);
  ROW(Csymm, InvalidValue, "side 2", c.side = (clblasSide)2);
  ROW(Sspr, InvalidValue, "uplo 2", c.uplo = (clblasUplo)2);
  ROW(Ztpsv, InvalidValue, "diag 2", c.diag = (clblasDiag)2);
  ROW(Csyrk, InvalidValue, "trans", c.transA = clblasConjTrans, c.n = 0);
  ROW(Zsyr2k, InvalidValue, "trans", c.transA = clblasConjTrans);
  ROW(Zherk, InvalidValue, "trans", c.transA = clblasTrans);
  ROW(Cher2k, InvalidValue, "trans", c.transA = clblasTrans);
}

TEST(images_are_refused_before_other_operands) {
  const cl_image_format format = {CL_RGBA, CL_FLOAT};
  const cl_image_desc size = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 64, .image_height = 64};
  cl_mem image = clCreateImage(shared.context, 0, &format, &size, NULL, NULL);
  if (!image) return skip("the device has no images");
  ROW(Sgemm, InvalidMatA, "A", c.at[A].mem = image);
  ROW(Sgemm, InvalidMatC, "C", c.at[C].mem = image, c.at[A].ld = 0);
  ROW(Dtrsm, InvalidMatB, "B", c.at[B].mem = image);
  ROW(Sgemv, InvalidVecY, "y", c.at[Y].mem = image, c.at[X].inc = 0);
  ROW(Cherk, InvalidMatA, "A", c.at[A].mem = image, c.transA = clblasTrans);
  ROW(Snrm2, InvalidVecY, "NRM2", c.at[R].mem = image);
  ROW(Sdot, InvalidVecX, "dotProduct", c.at[R].mem = image);
  ROW(Srotm, InvalidVecX, "SPARAM", c.at[R].mem = image);
  ROW(Srotmg, InvalidVecX, "SY1", c.at[C].mem = image);
  RELEASE(image);
}

static void *fail_on_a_new_thread(void *unused) {
  CHECK(strcmp(clblasLastError(), "") == 0);
  RETURNS(clblasInvalidDim, clblasDscal(0, 1, NULL, 0, 1, ON(shared)));
  CHECK(strstr(clblasLastError(), "clblasDscal"));
  return unused;
}

TEST(the_last_error_belongs_to_its_thread_and_outlives_a_success) {
  pthread_t thread;
  RETURNS(clblasInvalidDim, clblasSscal(0, 1, NULL, 0, 1, ON(shared)));
  OK(pthread_create(&thread, NULL, fail_on_a_new_thread, NULL));
  pthread_join(thread, NULL);
  OK(clblasSetup());
  CHECK(strstr(clblasLastError(), "clblasSscal"));
}

TEST(statuses_have_names) {
  CHECK(strcmp(clblasStatusString(clblasSuccess), "clblasSuccess") == 0);
  CHECK(strcmp(clblasStatusString(clblasInvalidValue), "clblasInvalidValue") == 0);
  CHECK(strcmp(clblasStatusString(clblasInvalidLeadDimB), "clblasInvalidLeadDimB") == 0);
  CHECK(strcmp(clblasStatusString((clblasStatus)CL_INVALID_EVENT), "CL_INVALID_EVENT") == 0);
  CHECK(strlen(clblasStatusString((clblasStatus)12345)) > 0);
  for (int status = clblasNotImplemented; status <= clblasInsufficientMemVecY; status++)
    CHECK(strncmp(clblasStatusString((clblasStatus)status), "clblas", 6) == 0);
}
