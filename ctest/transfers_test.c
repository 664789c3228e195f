/* The utilities that make, copy and fill matrices and vectors. */
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

enum { BYTES = 4096 };
#define EACH_ORDER(order) for (clblasOrder order = clblasRowMajor; order <= clblasColumnMajor; order++)

/* A matrix of nr rows and nc columns, and the corner of a block in it. */
struct place {
  size_t off, ld, nr, nc, x, y;
};
#define PLACE(p) p.off, p.ld, p.nr, p.nc, p.x, p.y

static const struct place from = {3, 12, 9, 10, 1, 2}, to = {5, 14, 11, 13, 6, 7};
static const size_t nx = 4, ny = 5;

/* Two memories, each on the host and on the device, and what the destination should come to hold. */
static struct {
  unsigned char a[BYTES], b[BYTES], want[BYTES];
  cl_mem A, B;
  cl_event user_event, event;
} t;

static void begin(void) {
  for (int i = 0; i < BYTES; i++) t.a[i] = (unsigned char)(i % 251 + 1), t.b[i] = t.want[i] = (unsigned char)(255 - i % 241);
  t.A = UPLOAD(shared, t.a), t.B = UPLOAD(shared, t.b);
  t.user_event = t.event = NULL;
}

static size_t address(clblasOrder order, struct place p, size_t x, size_t y) {
  return p.off + (order == clblasRowMajor ? (p.x + x) * p.ld + p.y + y : p.x + x + (p.y + y) * p.ld);
}

/* With no source, each element gets the first of a. */
static void expect_block(clblasOrder order, size_t size, const struct place *source, struct place target, size_t rows, size_t columns) {
  begin();
  for (size_t x = 0; x < rows; x++)
    for (size_t y = 0; y < columns; y++)
      memcpy(t.want + size * address(order, target, x, y), t.a + (source ? size * address(order, *source, x, y) : 0), size);
}

/* The tail of an Async call. It would never return if it waited for its wait list. */
static const cl_event *new_user_event(void) {
  t.user_event = clCreateUserEvent(shared.context, NULL);
  return &t.user_event;
}
#define BLOCKING shared.queue, 0, NULL
#define ASYNC shared.queue, 1, new_user_event(), &t.event

/* The result is read on another queue, so the call or its event must have covered the work. */
static bool arrived(bool on_host) {
  struct rig reader = {shared.device, shared.context, new_queue(&shared)};
  bool right = true;
  if (t.user_event) {
    right = !is_complete(t.event) && clSetUserEventStatus(t.user_event, CL_COMPLETE) == CL_SUCCESS && completes(t.event);
    clReleaseEvent(t.user_event);
  }
  right = right && (on_host ? memcmp(t.b, t.want, BYTES) == 0 : HOLDS(reader, t.B, t.want)) && HOLDS(reader, t.A, t.a);
  clReleaseCommandQueue(reader.queue);
  RELEASE(t.A, t.B);
  return right;
}

/* Tries a utility in both its forms. */
#define BOTH(name, on_host, prepare, ...)                                    \
  do {                                                                       \
    subject = #name;                                                         \
    prepare, OK(name(__VA_ARGS__, BLOCKING)), CHECK(arrived(on_host));       \
    subject = #name "Async";                                                 \
    prepare, OK(name##Async(__VA_ARGS__, ASYNC)), CHECK(arrived(on_host));   \
  } while (0)

#define THREE_WAYS(kind, prepare, arguments)                          \
  do {                                                                \
    BOTH(clblasWrite##kind, false, prepare, arguments(t.a, t.B));     \
    BOTH(clblasRead##kind, true, prepare, arguments(t.A, t.b));       \
    BOTH(clblasCopy##kind, false, prepare, arguments(t.A, t.B));      \
  } while (0)

#define SUB_MATRIX(a, b) order, size, a, PLACE(from), b, PLACE(to), rows, columns
#define MATRIX(a, b) order, rows, columns, size, a, from.off, from.ld, b, to.off, to.ld
#define VECTOR(a, b) rows, size, a, from.off, b, to.off

static void check_copies(clblasOrder order, size_t size, size_t rows, size_t columns) {
  const struct place source = {from.off, from.ld, 0, 0, 0, 0}, target = {to.off, to.ld, 0, 0, 0, 0};
  THREE_WAYS(SubMatrix, expect_block(order, size, &from, to, rows, columns), SUB_MATRIX);
  THREE_WAYS(Matrix, expect_block(order, size, &source, target, rows, columns), MATRIX);
  THREE_WAYS(Vector, expect_block(clblasColumnMajor, size, &source, target, rows, 1), VECTOR);
}

static void check_fills(clblasOrder order, size_t size, size_t rows, size_t columns) {
  const struct place whole = {to.off, to.ld, 0, 0, 0, 0};
  BOTH(clblasFillSubMatrix, false, expect_block(order, size, NULL, to, rows, columns), order, size, t.B, PLACE(to), rows, columns, t.a);
  BOTH(clblasFillMatrix, false, expect_block(order, size, NULL, whole, rows, columns), order, size, t.B, to.off, to.ld, rows, columns, t.a);
  BOTH(clblasFillVector, false, expect_block(clblasColumnMajor, size, NULL, whole, rows, 1), rows, size, t.B, to.off, t.a);
}

TEST(blocks_are_copied) {
  EACH_ORDER(order) {
    check_copies(order, 8, nx, ny);
    check_copies(order, 3, 1, ny);
    check_copies(order, 16, nx, 1);
  }
}

TEST(blocks_are_filled) {
  EACH_ORDER(order) for (size_t size = 1; size <= 16; size *= 2) check_fills(order, size, nx, ny);
}

TEST(empty_transfers_succeed_and_keep_their_place_in_the_queue) {
  EACH_ORDER(order) {
    check_copies(order, 4, 0, ny);
    check_fills(order, 4, 0, ny);
  }
}

TEST(an_empty_transfer_on_an_unordered_queue_has_an_event) {
  cl_command_queue queue = clCreateCommandQueue(shared.context, shared.device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
  if (!queue) return skip("the device has no out-of-order queues");
  cl_event event = NULL;
  OK(clblasCopyVectorAsync(0, 4, NULL, 0, NULL, 0, queue, 0, NULL, &event));
  CHECK(completes(event));
  OK(clReleaseCommandQueue(queue));
}

TEST(an_async_transfer_needs_no_event) {
  const clblasOrder order = clblasColumnMajor;
  for (size_t size = 4, rows = 0, columns = ny; rows <= nx; rows += nx) {
    expect_block(order, size, &from, to, rows, columns);
    OK(clblasReadSubMatrixAsync(SUB_MATRIX(t.A, t.b), BLOCKING, NULL));
    OK(clFinish(shared.queue));
    CHECK(arrived(true));
  }
}

TEST(a_vector_is_copied_within_one_buffer) {
  const cl_int before[] = {1, 2, 3, 4, 5, 6, 7}, want[] = {1, 2, 3, 4, 2, 3, 4};
  cl_mem buffer = UPLOAD(shared, before);
  OK(clblasCopyVector(3, sizeof(cl_int), buffer, 1, buffer, 4, BLOCKING));
  CHECK(HOLDS(shared, buffer, want));
  RELEASE(buffer);
}

TEST(bad_transfers_are_refused_and_change_nothing) {
  const size_t size = 4;
  begin();
  EACH_ORDER(order) {
    size_t rows = to.nr - to.x + 1, columns = 1;
    RETURNS(clblasInvalidValue, clblasWriteSubMatrix(SUB_MATRIX(t.a, t.B), BLOCKING));
    CHECK(strstr(clblasLastError(), "clblasWriteSubMatrix"));
    RETURNS(clblasInvalidValue, clblasFillSubMatrix(order, size, t.B, PLACE(to), rows, columns, t.a, BLOCKING));
    rows = 1, columns = to.nc - to.y + 1;
    RETURNS(clblasInvalidValue, clblasCopySubMatrix(SUB_MATRIX(t.A, t.B), BLOCKING));
    rows = SIZE_MAX, columns = 1;
    RETURNS(clblasInvalidValue, clblasReadSubMatrix(SUB_MATRIX(t.A, t.b), BLOCKING));
    RETURNS(clblasInvalidValue, clblasFillSubMatrixAsync(order, size, t.B, 0, 14, 11, 13, -1, 0, 2, 2, t.a, BLOCKING, NULL));
    RETURNS(clblasInvalidValue, clblasFillSubMatrix(order, 3, t.B, PLACE(to), nx, ny, t.a, BLOCKING));
    RETURNS(clblasInvalidValue, clblasFillMatrix(order, size, t.B, 0, 100, 50, 50, t.a, BLOCKING));
    RETURNS(clblasInvalidValue, clblasWriteMatrix(order, 5, 5, size, t.a, 0, 5, t.B, 0, 4, BLOCKING));
  }
  RETURNS(clblasInvalidValue, clblasWriteVector(BYTES, 1, t.a, 0, t.B, 1, BLOCKING));
  RETURNS(clblasInvalidValue, clblasWriteVector(2, size, t.a, 0, t.B, SIZE_MAX / size + 1, BLOCKING));
  RETURNS(clblasInvalidValue, clblasWriteVector(2, size, NULL, 0, t.B, 0, BLOCKING));
  RETURNS(clblasInvalidValue, clblasFillVector(2, size, t.B, 0, NULL, BLOCKING));
  RETURNS(clblasInvalidMemObject, clblasCopyVector(2, size, NULL, 0, t.B, 0, BLOCKING));
  RETURNS(clblasInvalidCommandQueue, clblasWriteVector(2, size, t.a, 0, t.B, 0, NULL, 0, NULL));
  RETURNS(clblasInvalidEventWaitList, clblasWriteVector(2, size, t.a, 0, t.B, 0, shared.queue, 1, NULL));
  CHECK(memcmp(t.b, t.want, BYTES) == 0 && arrived(false));
}

/* Releases the buffer. */
static size_t size_of(cl_mem buffer) {
  size_t bytes = 0;
  if (buffer) OK(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, NULL));
  RELEASE(buffer);
  return bytes;
}

TEST(matrices_are_sized_and_made) {
  EACH_ORDER(order) {
    const size_t line = order == clblasRowMajor ? 7 : 5, lines = 12 - line;
    size_t ld = 0, bytes = 0;
    cl_int status = 1;
    OK(clblasMatrixSizeInfo(order, 5, 7, 8, 3, &ld, &bytes));
    CHECK(ld == line + 3 && bytes == ld * lines * 8);
    OK(clblasMatrixSizeInfo(order, 5, 7, 8, 3, NULL, NULL));

    CHECK(size_of(clblasCreateMatrix(shared.context, order, 5, 7, 4, 2, &ld, &bytes, &status)) == (line + 2) * lines * 4);
    CHECK(status == CL_SUCCESS && ld == line + 2 && bytes == ld * lines * 4);
    CHECK(size_of(clblasCreateMatrix(shared.context, order, 5, 7, 4, 0, NULL, NULL, NULL)) == 5 * 7 * 4);
    CHECK(!clblasCreateMatrix(NULL, order, 5, 7, 4, 0, NULL, NULL, &status) && status == CL_INVALID_CONTEXT);
    CHECK(!clblasCreateMatrix(shared.context, order, SIZE_MAX / 2 + 2, 2, 4, 0, NULL, NULL, &status) && status != CL_SUCCESS);

    CHECK(size_of(clblasCreateMatrixWithLd(shared.context, order, 5, 7, 16, 9, &bytes, &status)) == 9 * lines * 16);
    CHECK(status == CL_SUCCESS && bytes == 9 * lines * 16);
    CHECK(size_of(clblasCreateMatrixWithLd(shared.context, order, 5, 7, 1, line, NULL, NULL)) == 5 * 7);
    CHECK(!clblasCreateMatrixWithLd(shared.context, order, 5, 7, 4, line - 1, NULL, &status) && status == CL_INVALID_VALUE);
    CHECK(!clblasCreateMatrixWithLd(shared.context, order, 5, 7, 4, line - 1, NULL, NULL));
  }
}

TEST(a_matrix_is_made_from_the_host) {
  const struct place source = {3, 12, 0, 0, 0, 0}, target = {0, 9, 0, 0, 0, 0};
  cl_int host[128], got[128], status = 1;
  for (int i = 0; i < 128; i++) host[i] = 1000 + i;
  EACH_ORDER(order) {
    cl_mem buffer = clblasCreateMatrixFromHost(shared.context, order, 5, 7, 4, target.ld, host, source.off, source.ld, BLOCKING, &status);
    if (!OK(status)) continue;
    download(&shared, buffer, got, target.ld * (order == clblasRowMajor ? 5 : 7) * 4);
    for (size_t x = 0; x < 5; x++)
      for (size_t y = 0; y < 7; y++) CHECK(got[address(order, target, x, y)] == host[address(order, source, x, y)]);
    RELEASE(buffer);
    CHECK(!clblasCreateMatrixFromHost(shared.context, order, 5, 7, 4, 4, host, 0, 12, BLOCKING, NULL));
  }
}
