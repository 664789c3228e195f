/* The matrix and vector utilities when OpenCL calls fail. */
#include <string.h>

#include "sweep.h"

/* Each utility moves or fills a block at the corner of a matrix of bytes, or the block's first column. */
enum { ROWS = 4, COLS = 5, LD = 12, BYTES = 2 * LD * COLS };

static unsigned char source[BYTES], blank[BYTES], host[BYTES];
static cl_mem from, to, made;

enum effect { WRITES, READS, FILLS, DOUBLES, CREATES, UPLOADS };

struct utility {
  const char *name;
  enum effect effect;
  size_t columns;
  clblasStatus (*call)(const struct call *c);
};

#define ORDER clblasColumnMajor
#define SUB(memory) memory, 0, LD, LD, COLS, 0, 0
#define TAIL c->queues[0], c->wait_count, c->wait

/* Each row names a utility that also has an Async form, and gives its arguments. */
#define MOVES(F, verb, effect, a, b)                                        \
  F(verb##SubMatrix, effect, COLS, ORDER, 1, SUB(a), SUB(b), ROWS, COLS)    \
  F(verb##Matrix, effect, COLS, ORDER, ROWS, COLS, 1, a, 0, LD, b, 0, LD)   \
  F(verb##Vector, effect, 1, ROWS, 1, a, 0, b, 0)
#define UTILITIES(F)                                                        \
  MOVES(F, Write, WRITES, source, to)                                       \
  MOVES(F, Read, READS, from, host)                                         \
  MOVES(F, Copy, WRITES, from, to)                                          \
  F(FillSubMatrix, FILLS, COLS, ORDER, 1, SUB(to), ROWS, COLS, source)      \
  F(FillMatrix, FILLS, COLS, ORDER, 1, to, 0, LD, ROWS, COLS, source)       \
  F(FillVector, FILLS, 1, ROWS, 1, to, 0, source)

#define DEFINE(name, effect, columns, ...)                                                  \
  static clblasStatus name(const struct call *c) { return clblas##name(__VA_ARGS__, TAIL); } \
  static clblasStatus name##Async(const struct call *c) { return clblas##name##Async(__VA_ARGS__, TAIL, c->events); }
UTILITIES(DEFINE)

static clblasStatus within_a_buffer(const struct call *c) {
  return clblasCopyMatrix(ORDER, ROWS, COLS, 1, to, BYTES / 2, LD, to, 0, LD, TAIL);
}

/* These must give a buffer or an error, and never both. */
#define CREATE(name, ...)                                      \
  static clblasStatus name(const struct call *c) {             \
    cl_int status = CL_SUCCESS;                                \
    made = clblas##name(shared.context, ORDER, ROWS, COLS, 1, __VA_ARGS__, &status); \
    CHECK(c && (made != NULL) == (status == CL_SUCCESS));      \
    return (clblasStatus)status;                               \
  }
CREATE(CreateMatrix, LD - ROWS, NULL, NULL)
CREATE(CreateMatrixWithLd, LD, NULL)
CREATE(CreateMatrixFromHost, LD, source, 0, LD, TAIL)

#define LIST(name, effect, columns, ...) {#name, effect, columns, name}, {#name "Async", effect, columns, name##Async},
static struct utility utilities[] = {
    {"CopyMatrix", DOUBLES, COLS, within_a_buffer},
    {"CreateMatrix", CREATES, COLS, CreateMatrix},
    {"CreateMatrixWithLd", CREATES, COLS, CreateMatrixWithLd},
    {"CreateMatrixFromHost", UPLOADS, COLS, CreateMatrixFromHost},
    UTILITIES(LIST)};

static clblasStatus run_utility(void *utility, const struct call *tail) { return ((struct utility *)utility)->call(tail); }

static void reset(__attribute__((unused)) void *utility) {
  memcpy(host, blank, BYTES);
  OK(clEnqueueWriteBuffer(shared.queue, to, CL_TRUE, 0, BYTES, blank, 0, NULL, NULL));
  OK(clFinish(shared.queue));
}

static void inputs(__attribute__((unused)) void *utility) { CHECK(HOLDS(shared, from, source)); }

static void result(void *utility) {
  const struct utility *u = utility;
  unsigned char want[BYTES], got[BYTES];
  memcpy(got, host, BYTES);
  if (u->effect != READS) download(&shared, made ? made : to, got, made ? LD * COLS : BYTES);
  memcpy(want, made ? got : blank, BYTES); /* a new buffer may hold anything */
  for (size_t i = 0; u->effect != CREATES && i < LD * u->columns; i++)
    if (i % LD < ROWS) want[i] = u->effect == DOUBLES ? blank[BYTES / 2 + i] : source[u->effect == FILLS ? 0 : i];
  CHECK(memcmp(got, want, BYTES) == 0);
  inputs(utility);
  RELEASE(made);
  made = NULL;
}

TEST(each_call_of_a_utility_fails_in_turn) {
  for (int i = 0; i < BYTES; i++) source[i] = (unsigned char)(1 + i), blank[i] = (unsigned char)(255 - i);
  from = UPLOAD(shared, source), to = UPLOAD(shared, blank);
  for (struct utility *u = utilities; u < utilities + COUNT(utilities); u++) {
    struct target t = {u->name, u, strstr(u->name, "Async") != NULL, false, run_utility, reset, inputs, result};
    sweep(&t, EVERYTHING);
    sweep(&t, BINARIES_ON_DISK);
  }
  RELEASE(from, to);
}
