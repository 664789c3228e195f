/* libclBLAS-host.so stands between a program and its BLAS. Each entry point, in the generated
 * entries.c, passes a small call straight on. It describes any other as a `call`, and offers it to the devices. */
#ifndef CLBLAS_PRELOAD_H
#define CLBLAS_PRELOAD_H

#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <clBLAS-ext.h>
#include <stdbool.h>
#include <stdint.h>

#define EXPORTED __attribute__((visibility("default")))

/* ---- Routines and calls ---- */

enum precision { SINGLE, DOUBLE, COMPLEX, DOUBLE_COMPLEX, PRECISIONS };

/* A form says which sizes a routine has: gemm's, symm's, syrk's, syr2k's or trsm's. */
enum form { PRODUCT, SYMMETRIC, RANK_K, RANK_2K, TRIANGULAR };

typedef struct call call;

typedef struct {
  const char *name;   /* as in netlib */
  const char *symbol; /* of its function in libclBLAS */
  enum precision precision;
  enum form form;
  clblasStatus (*send)(void *function, const call *c, size_t *finished);
} routine;

enum { ROUTINES = 30 };
extern const routine routines[ROUTINES]; /* The first are gemm, in the order of the precisions. */

/* The arguments have clBLAS's names and values. A flag that is not valid is -1. */
struct call {
  const routine *routine;
  int order, side, uplo, transA, transB, diag;
  int64_t M, N, K, lda, ldb, ldc;
  double alpha[2], beta[2];
  const void *A, *B, *C;
};

typedef struct {
  char *data;
  size_t element_size, ld;
  size_t lines, length; /* A line is a column, or in row-major order a row. */
} matrix;

size_t element_size(enum precision precision);
bool has_work(const call *c);       /* Its flags are valid, and it multiplies something. */
double volume(const call *c);       /* the product of its three sizes */
double flops(const call *c);
double bytes_moved(const call *c);
bool needs_old_output(const call *c);
matrix output_of(const call *c);

/* ---- The entry points (offer.c) ---- */

/* A call whose volume is less than this is not even described. It is 0 until the settings have been read. */
extern double least_volume;

static inline bool is_small(double m, double n, double k) {
  double least;
  __atomic_load(&least_volume, &least, __ATOMIC_RELAXED);
  return m * n * k < least;
}

/* What there is to do once the program's BLAS has made a call. */
typedef struct {
  bool is_outermost;
  double started; /* if the call is being timed */
  size_t finished[CLBLAS_FINISHED_SIZE];
  char *saved;    /* room for the output, with the results that a device finished before it failed */
} sequel;

/* Says whether the devices have made the call. If not, the program's BLAS must, and then `conclude` must follow. */
bool offer(const call *c, sequel *s);
void conclude(const call *c, sequel *s);

/* The body of an entry point. The last arguments are the fields of its call. */
#define ENTER(call_own_blas, small, ...)     \
  do {                                       \
    if (small) return call_own_blas;         \
    const call described = {__VA_ARGS__};    \
    sequel after;                            \
    if (offer(&described, &after)) return;   \
    call_own_blas;                           \
    conclude(&described, &after);            \
  } while (0)

/* ---- The program's BLAS (own_blas.c) ---- */

typedef struct {
  const char *name;
  void *ours, *own;
} entry;

extern entry entries[]; /* ends with a NULL name */

void *find_own(entry *e, void *caller);
void *look_up(void *library, const char *name); /* the system's dlsym */

#define OWN_BLAS(index) (__atomic_load_n(&entries[index].own, __ATOMIC_ACQUIRE) ?: find_own(&entries[index], __builtin_return_address(0)))

/* ---- The devices (devices.c), which serve one call at a time ---- */

enum outcome { SENT, TOO_SMALL, HOST_IS_FASTER, NO_WORK, NO_DEVICE, NO_MEMORY, DEVICE_FAILED, OUTCOMES };

bool has_device(enum precision precision); /* as far as is known */
enum outcome send_call(const call *c, size_t *finished);
const char *last_trouble(void);

/* ---- The devices' rates (rates.c) ---- */

/* The first two calls of a shape may wait for the compiler, or for the BLAS's threads to start. So it takes three
 * to find a fair time. */
enum { TRIALS = 3 };

typedef struct { double seconds_per_call, seconds_per_byte, seconds_per_flop; } rates;

double time_at(const rates *r, const call *c);
bool is_predicted_to_beat(const call *c, double seconds);

/* ---- The crossover (crossover.c) ---- */

enum side { HOST, DEVICE };

double seconds_now(void);
bool repays_sending(const call *c, int calls_ahead);
void note_time(const call *c, enum side side, double seconds);

/* ---- Messages and the report (report.c) ---- */

__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);
bool start_report(void);
void count_call(const call *c, enum outcome outcome);

#endif
