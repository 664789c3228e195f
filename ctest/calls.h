/* Every BLAS function behind one signature, so that a test can loop over them all. */
#ifndef CALLS_H
#define CALLS_H

#include "harness.h"

/* A symmetric family is its Hermitian one on real numbers, and goes by that name. */
enum family {
  SWAP, SCAL, REAL_SCAL, COPY, AXPY, DOTU, DOTC, ROTG, ROTMG, ROT, ROTM, NRM2, ASUM, IAMAX,
  AXPBY, SUM, IAMIN, AXPY_QUOTIENT, SCAL_QUOTIENT, REAL_SCAL_QUOTIENT,
  GEMV, GEMV_BATCH, GBMV, HEMV, HBMV, HPMV, TRMV, TBMV, TPMV, TRSV, TBSV, TPSV, GERU, GERC, HER, HPR, HER2, HPR2,
  GEMM, GEMM_BATCH, GEMM_LIST, HADAMARD, SYMM, HEMM, SYRK, HERK, SYR2K, HER2K, TRMM, TRSM,
  GEAM, DGMM, CONVERT, POTRF, POTRS, GETRF, GETRS, GEQRF, ORMQR, ORGQR, GELS
};

/* R is a result, or a rotation's parameters. rotg takes X, Y, R and C; rotmg X, Y, B, C and R. A quotient
 * is R over B. A factorization has its pivots or tau in X, and its info in R. */
enum slot { A, B, C, X, Y, R, SLOTS };

struct operand {
  cl_mem mem;
  char *array; /* in place of mem, for a routine on host memory */
  size_t off, ld, stride;
  int inc;
};

struct call {
  clblasOrder order;
  clblasSide side;
  clblasUplo uplo;
  clblasTranspose transA, transB;
  clblasDiag diag;
  size_t m, n, k, kl, ku, batch;
  float alpha[2], beta[2]; /* also rot's cosine and sine */
  struct operand at[SLOTS];
  cl_mem scratch;
  cl_uint queue_count, wait_count;
  cl_command_queue *queues;
  const cl_event *wait;
  cl_event *events;
  size_t *finished;
};

struct routine {
  const char *name;
  char precision; /* of the inputs; if the output has another, it is the first letter of the name */
  enum family family;
  bool matrix_offsets; /* false for the legacy names that lack them */
  clblasStatus (*call)(const struct call *);
};

/* Each ends with a NULL name. The second has the routines on host memory, whose operands' offsets must be 0. */
extern const struct routine routines[], host_routines[];

#endif
