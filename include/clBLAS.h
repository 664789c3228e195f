/* clBLAS: BLAS routines on OpenCL buffers.
 *
 * What holds for every routine:
 *   - Sizes, offsets (off*), increments (inc*) and leading dimensions (ld*) count elements. A size
 *     or increment of 0 is refused. A buffer need only reach the last element of a vector or
 *     matrix, with no padding after it. Of a band it must hold the whole last line, used or not:
 *     offa + (lines-1)*lda + KL + KU + 1 elements.
 *   - Element i of a vector of n is at off + i*inc, or at off + (n-1-i)*|inc| if inc < 0.
 *   - Element (i, j) of a matrix is at off + i + j*ld in column-major order, and at off + i*ld + j
 *     in row-major order. op(A) is A, A^T or A^H, as its clblasTranspose argument says.
 *   - Of a triangular, symmetric or Hermitian matrix only the uplo triangle is used. A unit
 *     diagonal is not read, and a Hermitian diagonal is taken as real.
 *   - With beta = 0 the output is not read, and with alpha = 0 the inputs are not. Only scal
 *     multiplies by a zero alpha, so it keeps a NaN.
 *   - scratchBuff is never used, and may be NULL.
 *   - A call only enqueues work (see CLBLAS_QUEUES), and may be made from any thread.
 *   - A refused call enqueues nothing. clblasLastError, in clBLAS-ext.h, says what was wrong.
 */
#ifndef CLBLAS_H_
#define CLBLAS_H_

#include <stddef.h>

#include "clBLAS-complex.h"

/* Compilers disagree on how to pass cl_float2 and cl_double2 by value. So each function marked
 * CLBLAS_BY_VALUE is an inline one that calls a twin, such as clblasZaxpy_ptr, with a pointer to
 * each complex scalar. Define CLBLAS_PLAIN_PROTOTYPES to call the by-value symbols instead, for a
 * binary that must also run with another library of this interface. */
#ifdef CLBLAS_PLAIN_PROTOTYPES
#define CLBLAS_BY_VALUE
#else
#define CLBLAS_BY_VALUE CLBLAS_INLINE
#endif

#if defined(_WIN32) && !defined(CLBLAS_BUILDING)
#define CLBLAS_DATA extern __declspec(dllimport)
#else
#define CLBLAS_DATA extern
#endif

/* The last five parameters of every BLAS routine. The work runs on commandQueues[0], after the
 * events of the wait list. If events is not NULL it has numCommandQueues entries, and each queue
 * that is not NULL gets an event that completes with the whole call. The caller releases them.
 *
 * A call may enqueue several kernels, and its event is that of the last, so the event's profiling
 * times cover only that one. To time a call on an in-order queue, enqueue a marker just before it,
 * and subtract the marker's CL_PROFILING_COMMAND_END from that of the call's event. */
#define CLBLAS_QUEUES                                                                       \
    cl_uint numCommandQueues, cl_command_queue *commandQueues, cl_uint numEventsInWaitList, \
    const cl_event *eventWaitList, cl_event *events

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the elements of a row or those of a column are adjacent. */
typedef enum clblasOrder_ { clblasRowMajor, clblasColumnMajor } clblasOrder;

/* What op() does. For real matrices clblasConjTrans means clblasTrans. */
typedef enum clblasTranspose_ { clblasNoTrans, clblasTrans, clblasConjTrans } clblasTranspose;

/* Which triangle of a matrix is stored. */
typedef enum clblasUplo_ { clblasUpper, clblasLower } clblasUplo;

/* Whether the diagonal of a triangular matrix is taken to be all ones. */
typedef enum clblasDiag_ { clblasUnit, clblasNonUnit } clblasDiag;

/* On which side of the product A stands. */
typedef enum clblasSide_ { clblasLeft, clblasRight } clblasSide;

/* The result of a call. Any other OpenCL error code may be passed on as well. */
typedef enum clblasStatus_ {
    clblasSuccess = 0,
    clblasCompilerNotAvailable = -3,   /* the device cannot compile kernels */
    clblasOutOfResources = -5,         /* the device ran out of something */
    clblasOutOfHostMemory = -6,        /* the driver ran out of host memory */
    clblasBuildProgramFailure = -11,   /* a kernel did not compile */
    clblasInvalidValue = -30,          /* a bad enum, count, pointer or range */
    clblasInvalidDevice = -33,         /* the device lacks double precision */
    clblasInvalidContext = -34,        /* a bad context, or objects from different ones */
    clblasInvalidCommandQueue = -36,   /* the first queue is NULL or invalid */
    clblasInvalidMemObject = -38,      /* a bad buffer in a transfer or fill */
    clblasInvalidEventWaitList = -57,  /* the wait list is NULL or holds a bad event */
    clblasInvalidOperation = -59,      /* the process cannot use OpenCL now */

    clblasNotImplemented = -1024,      /* never returned */
    clblasNotInitialized = -1023,      /* never returned */
    clblasInvalidMatA = -1022,         /* the operand is NULL or not a buffer */
    clblasInvalidMatB = -1021,
    clblasInvalidMatC = -1020,
    clblasInvalidVecX = -1019,
    clblasInvalidVecY = -1018,
    clblasInvalidDim = -1017,          /* a size is 0 */
    clblasInvalidLeadDimA = -1016,     /* ld is shorter than a stored line */
    clblasInvalidLeadDimB = -1015,
    clblasInvalidLeadDimC = -1014,
    clblasInvalidIncX = -1013,         /* the increment is 0 */
    clblasInvalidIncY = -1012,
    clblasInsufficientMemMatA = -1011, /* the buffer ends before the operand does */
    clblasInsufficientMemMatB = -1010,
    clblasInsufficientMemMatC = -1009,
    clblasInsufficientMemVecX = -1008,
    clblasInsufficientMemVecY = -1007
} clblasStatus;

/* ---- The library ----------------------------------------------------------------------------- */

/* Stores the version, 2.12.0, through each pointer that is not NULL. */
clblasStatus clblasGetVersion(cl_uint *major, cl_uint *minor, cl_uint *patch);

/* Starts using the library. It may be repeated or left out: every function works without it. */
clblasStatus clblasSetup(void);

/* Drops cached programs and workspace. Later calls build what they need again. */
void clblasTeardown(void);

/* Not zero between clblasSetup and clblasTeardown. */
CLBLAS_DATA int clblasInitialized;

/* ---- Level 1: vectors of N elements ---------------------------------------------------------- */

/* Exchanges X and Y (float). */
clblasStatus clblasSswap(size_t N, cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);
/* Exchanges X and Y (double). */
clblasStatus clblasDswap(size_t N, cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);
/* Exchanges X and Y (float complex). */
clblasStatus clblasCswap(size_t N, cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);
/* Exchanges X and Y (double complex). */
clblasStatus clblasZswap(size_t N, cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);

/* X = alpha*X; nothing happens if incx < 0 (float). */
clblasStatus clblasSscal(size_t N, cl_float alpha, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);
/* X = alpha*X; nothing happens if incx < 0 (double). */
clblasStatus clblasDscal(size_t N, cl_double alpha, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);
/* X = alpha*X; nothing happens if incx < 0 (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCscal(size_t N, cl_float2 alpha, cl_mem X, size_t offx, int incx,
    CLBLAS_QUEUES);
/* X = alpha*X; nothing happens if incx < 0 (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZscal(size_t N, cl_double2 alpha,
    cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);

/* X = alpha*X with a real alpha; nothing happens if incx < 0 (float complex). */
clblasStatus clblasCsscal(size_t N, cl_float alpha, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);
/* X = alpha*X with a real alpha; nothing happens if incx < 0 (double complex). */
clblasStatus clblasZdscal(size_t N, cl_double alpha, cl_mem X, size_t offx, int incx,
    CLBLAS_QUEUES);

/* Y = X (float). */
clblasStatus clblasScopy(size_t N, const cl_mem X, size_t offx, int incx,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
/* Y = X (double). */
clblasStatus clblasDcopy(size_t N, const cl_mem X, size_t offx, int incx,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
/* Y = X (float complex). */
clblasStatus clblasCcopy(size_t N, const cl_mem X, size_t offx, int incx,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
/* Y = X (double complex). */
clblasStatus clblasZcopy(size_t N, const cl_mem X, size_t offx, int incx,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);

/* Y = alpha*X + Y (float). */
clblasStatus clblasSaxpy(size_t N, cl_float alpha, const cl_mem X, size_t offx, int incx,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
/* Y = alpha*X + Y (double). */
clblasStatus clblasDaxpy(size_t N, cl_double alpha, const cl_mem X, size_t offx, int incx,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
/* Y = alpha*X + Y (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCaxpy(size_t N, cl_float2 alpha,
    const cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
/* Y = alpha*X + Y (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZaxpy(size_t N, cl_double2 alpha,
    const cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);

/* dotProduct[offDP] = sum of X[i]*Y[i] (float). */
clblasStatus clblasSdot(size_t N, cl_mem dotProduct, size_t offDP,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem scratchBuff, CLBLAS_QUEUES);
/* dotProduct[offDP] = sum of X[i]*Y[i] (double). */
clblasStatus clblasDdot(size_t N, cl_mem dotProduct, size_t offDP,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem scratchBuff, CLBLAS_QUEUES);

/* dotProduct[offDP] = sum of X[i]*Y[i] (float complex). */
clblasStatus clblasCdotu(size_t N, cl_mem dotProduct, size_t offDP,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem scratchBuff, CLBLAS_QUEUES);
/* dotProduct[offDP] = sum of X[i]*Y[i] (double complex). */
clblasStatus clblasZdotu(size_t N, cl_mem dotProduct, size_t offDP,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem scratchBuff, CLBLAS_QUEUES);

/* dotProduct[offDP] = sum of conj(X[i])*Y[i] (float complex). */
clblasStatus clblasCdotc(size_t N, cl_mem dotProduct, size_t offDP,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem scratchBuff, CLBLAS_QUEUES);
/* dotProduct[offDP] = sum of conj(X[i])*Y[i] (double complex). */
clblasStatus clblasZdotc(size_t N, cl_mem dotProduct, size_t offDP,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem scratchBuff, CLBLAS_QUEUES);

/* rotg: each buffer holds one element. From the first two, a and b, it finds a real C and an S
 * with C*a + S*b = r and C*b = conj(S)*a, and stores r over a. Real b is overwritten with the
 * number from which C and S can be recovered; complex b is left alone. */

/* Makes a Givens rotation (float). */
clblasStatus clblasSrotg(cl_mem SA, size_t offSA, cl_mem SB, size_t offSB, cl_mem C, size_t offC,
    cl_mem S, size_t offS, CLBLAS_QUEUES);
/* Makes a Givens rotation (double). */
clblasStatus clblasDrotg(cl_mem DA, size_t offDA, cl_mem DB, size_t offDB, cl_mem C, size_t offC,
    cl_mem S, size_t offS, CLBLAS_QUEUES);
/* Makes a Givens rotation (float complex). */
clblasStatus clblasCrotg(cl_mem CA, size_t offCA, cl_mem CB, size_t offCB, cl_mem C, size_t offC,
    cl_mem S, size_t offS, CLBLAS_QUEUES);
/* Makes a Givens rotation (double complex). */
clblasStatus clblasZrotg(cl_mem CA, size_t offCA, cl_mem CB, size_t offCB, cl_mem C, size_t offC,
    cl_mem S, size_t offS, CLBLAS_QUEUES);

/* rotmg: finds the 2 x 2 matrix H that zeroes the second element of (sqrt(D1)*X1, sqrt(D2)*Y1),
 * and updates D1, D2 and X1. PARAM has five elements: flag, h11, h21, h12, h22. Flag -1 means
 * all four are stored; 0 that the diagonal is 1; 1 that h12 = 1 and h21 = -1; -2 that H is the
 * identity. Implied entries are not written. */

/* Makes a modified Givens rotation (float). */
clblasStatus clblasSrotmg(cl_mem SD1, size_t offSD1, cl_mem SD2, size_t offSD2,
    cl_mem SX1, size_t offSX1, const cl_mem SY1, size_t offSY1, cl_mem SPARAM, size_t offSparam,
    CLBLAS_QUEUES);
/* Makes a modified Givens rotation (double). */
clblasStatus clblasDrotmg(cl_mem DD1, size_t offDD1, cl_mem DD2, size_t offDD2,
    cl_mem DX1, size_t offDX1, const cl_mem DY1, size_t offDY1, cl_mem DPARAM, size_t offDparam,
    CLBLAS_QUEUES);

/* (X, Y) = (C*X + S*Y, C*Y - S*X), with real C and S (float). */
clblasStatus clblasSrot(size_t N, cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy,
    cl_float C, cl_float S, CLBLAS_QUEUES);
/* (X, Y) = (C*X + S*Y, C*Y - S*X), with real C and S (double). */
clblasStatus clblasDrot(size_t N, cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy,
    cl_double C, cl_double S, CLBLAS_QUEUES);
/* (X, Y) = (C*X + S*Y, C*Y - S*X), with real C and S (float complex). */
clblasStatus clblasCsrot(size_t N, cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy,
    cl_float C, cl_float S, CLBLAS_QUEUES);
/* (X, Y) = (C*X + S*Y, C*Y - S*X), with real C and S (double complex). */
clblasStatus clblasZdrot(size_t N, cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy,
    cl_double C, cl_double S, CLBLAS_QUEUES);

/* (X[i], Y[i]) = H*(X[i], Y[i]), with H as rotmg stores it (float). */
clblasStatus clblasSrotm(size_t N, cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy,
    const cl_mem SPARAM, size_t offSparam, CLBLAS_QUEUES);
/* (X[i], Y[i]) = H*(X[i], Y[i]), with H as rotmg stores it (double). */
clblasStatus clblasDrotm(size_t N, cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy,
    const cl_mem DPARAM, size_t offDparam, CLBLAS_QUEUES);

/* NRM2[offNRM2] = the Euclidean norm of X, one real (float). */
clblasStatus clblasSnrm2(size_t N, cl_mem NRM2, size_t offNRM2,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);
/* NRM2[offNRM2] = the Euclidean norm of X, one real (double). */
clblasStatus clblasDnrm2(size_t N, cl_mem NRM2, size_t offNRM2,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);
/* NRM2[offNRM2] = the Euclidean norm of X, one real (float complex). */
clblasStatus clblasScnrm2(size_t N, cl_mem NRM2, size_t offNRM2,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);
/* NRM2[offNRM2] = the Euclidean norm of X, one real (double complex). */
clblasStatus clblasDznrm2(size_t N, cl_mem NRM2, size_t offNRM2,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);

/* iamax: the result is one cl_uint that counts from 1. Size means |re| + |im|, the first of
 * equals wins, the first NaN wins over any number, and incx < 0 gives 0. */

/* iMax[offiMax] = the index of the largest element (float). */
clblasStatus clblasiSamax(size_t N, cl_mem iMax, size_t offiMax,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);
/* iMax[offiMax] = the index of the largest element (double). */
clblasStatus clblasiDamax(size_t N, cl_mem iMax, size_t offiMax,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);
/* iMax[offiMax] = the index of the largest element (float complex). */
clblasStatus clblasiCamax(size_t N, cl_mem iMax, size_t offiMax,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);
/* iMax[offiMax] = the index of the largest element (double complex). */
clblasStatus clblasiZamax(size_t N, cl_mem iMax, size_t offiMax,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);

/* asum[offAsum] = sum of |re| + |im| over X, one real; 0 if incx < 0 (float). */
clblasStatus clblasSasum(size_t N, cl_mem asum, size_t offAsum,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);
/* asum[offAsum] = sum of |re| + |im| over X, one real; 0 if incx < 0 (double). */
clblasStatus clblasDasum(size_t N, cl_mem asum, size_t offAsum,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);
/* asum[offAsum] = sum of |re| + |im| over X, one real; 0 if incx < 0 (float complex). */
clblasStatus clblasScasum(size_t N, cl_mem asum, size_t offAsum,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);
/* asum[offAsum] = sum of |re| + |im| over X, one real; 0 if incx < 0 (double complex). */
clblasStatus clblasDzasum(size_t N, cl_mem asum, size_t offAsum,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);

/* ---- Level 2: a full matrix and vectors ------------------------------------------------------ */

/* y = alpha*op(A)*x + beta*y; A is M x N (float). */
clblasStatus clblasSgemv(clblasOrder order, clblasTranspose transA, size_t M, size_t N,
    cl_float alpha, const cl_mem A, size_t offA, size_t lda, const cl_mem x, size_t offx, int incx,
    cl_float beta, cl_mem y, size_t offy, int incy, CLBLAS_QUEUES);
/* y = alpha*op(A)*x + beta*y; A is M x N (double). */
clblasStatus clblasDgemv(clblasOrder order, clblasTranspose transA, size_t M, size_t N,
    cl_double alpha, const cl_mem A, size_t offA, size_t lda, const cl_mem x, size_t offx, int incx,
    cl_double beta, cl_mem y, size_t offy, int incy, CLBLAS_QUEUES);
/* y = alpha*op(A)*x + beta*y; A is M x N (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCgemv(clblasOrder order, clblasTranspose transA, size_t M,
    size_t N, FloatComplex alpha, const cl_mem A, size_t offA, size_t lda,
    const cl_mem x, size_t offx, int incx, FloatComplex beta, cl_mem y, size_t offy, int incy,
    CLBLAS_QUEUES);
/* y = alpha*op(A)*x + beta*y; A is M x N (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZgemv(clblasOrder order, clblasTranspose transA, size_t M,
    size_t N, DoubleComplex alpha, const cl_mem A, size_t offA, size_t lda,
    const cl_mem x, size_t offx, int incx, DoubleComplex beta, cl_mem y, size_t offy, int incy,
    CLBLAS_QUEUES);

/* y = alpha*A*x + beta*y; A is symmetric, N x N (float). */
clblasStatus clblasSsymv(clblasOrder order, clblasUplo uplo, size_t N, cl_float alpha,
    const cl_mem A, size_t offA, size_t lda, const cl_mem x, size_t offx, int incx, cl_float beta,
    cl_mem y, size_t offy, int incy, CLBLAS_QUEUES);
/* y = alpha*A*x + beta*y; A is symmetric, N x N (double). */
clblasStatus clblasDsymv(clblasOrder order, clblasUplo uplo, size_t N, cl_double alpha,
    const cl_mem A, size_t offA, size_t lda, const cl_mem x, size_t offx, int incx, cl_double beta,
    cl_mem y, size_t offy, int incy, CLBLAS_QUEUES);

/* Y = alpha*A*X + beta*Y; A is Hermitian, N x N (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasChemv(clblasOrder order, clblasUplo uplo, size_t N,
    FloatComplex alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem X, size_t offx, int incx, FloatComplex beta, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);
/* Y = alpha*A*X + beta*Y; A is Hermitian, N x N (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZhemv(clblasOrder order, clblasUplo uplo, size_t N,
    DoubleComplex alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem X, size_t offx, int incx, DoubleComplex beta, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);

/* X = op(A)*X; A is triangular, N x N (float). */
clblasStatus clblasStrmv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);
/* X = op(A)*X; A is triangular, N x N (double). */
clblasStatus clblasDtrmv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);
/* X = op(A)*X; A is triangular, N x N (float complex). */
clblasStatus clblasCtrmv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);
/* X = op(A)*X; A is triangular, N x N (double complex). */
clblasStatus clblasZtrmv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);

/* Solves op(A)*z = X and stores z in X; A is triangular, N x N (float). */
clblasStatus clblasStrsv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    CLBLAS_QUEUES);
/* Solves op(A)*z = X and stores z in X; A is triangular, N x N (double). */
clblasStatus clblasDtrsv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    CLBLAS_QUEUES);
/* Solves op(A)*z = X and stores z in X; A is triangular, N x N (float complex). */
clblasStatus clblasCtrsv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    CLBLAS_QUEUES);
/* Solves op(A)*z = X and stores z in X; A is triangular, N x N (double complex). */
clblasStatus clblasZtrsv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    CLBLAS_QUEUES);

/* A += alpha*X*Y^T; A is M x N (float). */
clblasStatus clblasSger(clblasOrder order, size_t M, size_t N, cl_float alpha,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);
/* A += alpha*X*Y^T; A is M x N (double). */
clblasStatus clblasDger(clblasOrder order, size_t M, size_t N, cl_double alpha,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);

/* A += alpha*X*Y^T; A is M x N (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCgeru(clblasOrder order, size_t M, size_t N, cl_float2 alpha,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);
/* A += alpha*X*Y^T; A is M x N (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZgeru(clblasOrder order, size_t M, size_t N, cl_double2 alpha,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);

/* A += alpha*X*Y^H; A is M x N (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCgerc(clblasOrder order, size_t M, size_t N, cl_float2 alpha,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);
/* A += alpha*X*Y^H; A is M x N (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZgerc(clblasOrder order, size_t M, size_t N, cl_double2 alpha,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);

/* A += alpha*X*X^T; A is symmetric, N x N (float). */
clblasStatus clblasSsyr(clblasOrder order, clblasUplo uplo, size_t N, cl_float alpha,
    const cl_mem X, size_t offx, int incx, cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);
/* A += alpha*X*X^T; A is symmetric, N x N (double). */
clblasStatus clblasDsyr(clblasOrder order, clblasUplo uplo, size_t N, cl_double alpha,
    const cl_mem X, size_t offx, int incx, cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);

/* A += alpha*X*X^H with a real alpha; A is Hermitian, N x N (float complex). */
clblasStatus clblasCher(clblasOrder order, clblasUplo uplo, size_t N, cl_float alpha,
    const cl_mem X, size_t offx, int incx, cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);
/* A += alpha*X*X^H with a real alpha; A is Hermitian, N x N (double complex). */
clblasStatus clblasZher(clblasOrder order, clblasUplo uplo, size_t N, cl_double alpha,
    const cl_mem X, size_t offx, int incx, cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);

/* A += alpha*X*Y^T + alpha*Y*X^T; A is symmetric, N x N (float). */
clblasStatus clblasSsyr2(clblasOrder order, clblasUplo uplo, size_t N, cl_float alpha,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);
/* A += alpha*X*Y^T + alpha*Y*X^T; A is symmetric, N x N (double). */
clblasStatus clblasDsyr2(clblasOrder order, clblasUplo uplo, size_t N, cl_double alpha,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);

/* A += alpha*X*Y^H + conj(alpha)*Y*X^H; A is Hermitian, N x N (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCher2(clblasOrder order, clblasUplo uplo, size_t N,
    cl_float2 alpha, const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);
/* A += alpha*X*Y^H + conj(alpha)*Y*X^H; A is Hermitian, N x N (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZher2(clblasOrder order, clblasUplo uplo, size_t N,
    cl_double2 alpha, const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem A, size_t offa, size_t lda, CLBLAS_QUEUES);

/* ---- Level 2: packed matrices ---------------------------------------------------------------- */

/* A packed N x N matrix is its uplo triangle alone, N*(N+1)/2 elements with no gaps: one column
 * after another in column-major order, one row after another in row-major order. */

/* X = op(AP)*X; AP is packed triangular (float). */
clblasStatus clblasStpmv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem AP, size_t offa, cl_mem X, size_t offx, int incx, cl_mem scratchBuff,
    CLBLAS_QUEUES);
/* X = op(AP)*X; AP is packed triangular (double). */
clblasStatus clblasDtpmv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem AP, size_t offa, cl_mem X, size_t offx, int incx, cl_mem scratchBuff,
    CLBLAS_QUEUES);
/* X = op(AP)*X; AP is packed triangular (float complex). */
clblasStatus clblasCtpmv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem AP, size_t offa, cl_mem X, size_t offx, int incx, cl_mem scratchBuff,
    CLBLAS_QUEUES);
/* X = op(AP)*X; AP is packed triangular (double complex). */
clblasStatus clblasZtpmv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem AP, size_t offa, cl_mem X, size_t offx, int incx, cl_mem scratchBuff,
    CLBLAS_QUEUES);

/* Solves op(A)*z = X and stores z in X; A is packed triangular (float). */
clblasStatus clblasStpsv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem A, size_t offa, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);
/* Solves op(A)*z = X and stores z in X; A is packed triangular (double). */
clblasStatus clblasDtpsv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem A, size_t offa, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);
/* Solves op(A)*z = X and stores z in X; A is packed triangular (float complex). */
clblasStatus clblasCtpsv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem A, size_t offa, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);
/* Solves op(A)*z = X and stores z in X; A is packed triangular (double complex). */
clblasStatus clblasZtpsv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, const cl_mem A, size_t offa, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);

/* Y = alpha*AP*X + beta*Y; AP is packed symmetric (float). */
clblasStatus clblasSspmv(clblasOrder order, clblasUplo uplo, size_t N, cl_float alpha,
    const cl_mem AP, size_t offa, const cl_mem X, size_t offx, int incx, cl_float beta,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
/* Y = alpha*AP*X + beta*Y; AP is packed symmetric (double). */
clblasStatus clblasDspmv(clblasOrder order, clblasUplo uplo, size_t N, cl_double alpha,
    const cl_mem AP, size_t offa, const cl_mem X, size_t offx, int incx, cl_double beta,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);

/* Y = alpha*AP*X + beta*Y; AP is packed Hermitian (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasChpmv(clblasOrder order, clblasUplo uplo, size_t N,
    cl_float2 alpha, const cl_mem AP, size_t offa, const cl_mem X, size_t offx, int incx,
    cl_float2 beta, cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
/* Y = alpha*AP*X + beta*Y; AP is packed Hermitian (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZhpmv(clblasOrder order, clblasUplo uplo, size_t N,
    cl_double2 alpha, const cl_mem AP, size_t offa, const cl_mem X, size_t offx, int incx,
    cl_double2 beta, cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);

/* AP += alpha*X*X^T; AP is packed symmetric (float). */
clblasStatus clblasSspr(clblasOrder order, clblasUplo uplo, size_t N, cl_float alpha,
    const cl_mem X, size_t offx, int incx, cl_mem AP, size_t offa, CLBLAS_QUEUES);
/* AP += alpha*X*X^T; AP is packed symmetric (double). */
clblasStatus clblasDspr(clblasOrder order, clblasUplo uplo, size_t N, cl_double alpha,
    const cl_mem X, size_t offx, int incx, cl_mem AP, size_t offa, CLBLAS_QUEUES);

/* AP += alpha*X*X^H with a real alpha; AP is packed Hermitian (float complex). */
clblasStatus clblasChpr(clblasOrder order, clblasUplo uplo, size_t N, cl_float alpha,
    const cl_mem X, size_t offx, int incx, cl_mem AP, size_t offa, CLBLAS_QUEUES);
/* AP += alpha*X*X^H with a real alpha; AP is packed Hermitian (double complex). */
clblasStatus clblasZhpr(clblasOrder order, clblasUplo uplo, size_t N, cl_double alpha,
    const cl_mem X, size_t offx, int incx, cl_mem AP, size_t offa, CLBLAS_QUEUES);

/* AP += alpha*X*Y^T + alpha*Y*X^T; AP is packed symmetric (float). */
clblasStatus clblasSspr2(clblasOrder order, clblasUplo uplo, size_t N, cl_float alpha,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem AP, size_t offa, CLBLAS_QUEUES);
/* AP += alpha*X*Y^T + alpha*Y*X^T; AP is packed symmetric (double). */
clblasStatus clblasDspr2(clblasOrder order, clblasUplo uplo, size_t N, cl_double alpha,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem AP, size_t offa, CLBLAS_QUEUES);

/* AP += alpha*X*Y^H + conj(alpha)*Y*X^H; AP is packed Hermitian (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasChpr2(clblasOrder order, clblasUplo uplo, size_t N,
    cl_float2 alpha, const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem AP, size_t offa, CLBLAS_QUEUES);
/* AP += alpha*X*Y^H + conj(alpha)*Y*X^H; AP is packed Hermitian (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZhpr2(clblasOrder order, clblasUplo uplo, size_t N,
    cl_double2 alpha, const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem AP, size_t offa, CLBLAS_QUEUES);

/* ---- Level 2: band matrices ------------------------------------------------------------------ */

/* A band has KL diagonals below the main one and KU above it, and lda >= KL + KU + 1. Element
 * (i, j) is at offa + j*lda + KU + i - j in column-major order, and at offa + i*lda + KL + j - i
 * in row-major order. Where one width K is given, clblasUpper means KL = 0 and KU = K, and
 * clblasLower the reverse. A width may be 0. */

/* Y = alpha*op(A)*X + beta*Y; A is an M x N band (float). */
clblasStatus clblasSgbmv(clblasOrder order, clblasTranspose trans, size_t M, size_t N, size_t KL,
    size_t KU, cl_float alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem X, size_t offx, int incx, cl_float beta, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);
/* Y = alpha*op(A)*X + beta*Y; A is an M x N band (double). */
clblasStatus clblasDgbmv(clblasOrder order, clblasTranspose trans, size_t M, size_t N, size_t KL,
    size_t KU, cl_double alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem X, size_t offx, int incx, cl_double beta, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);
/* Y = alpha*op(A)*X + beta*Y; A is an M x N band (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCgbmv(clblasOrder order, clblasTranspose trans, size_t M,
    size_t N, size_t KL, size_t KU, cl_float2 alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem X, size_t offx, int incx, cl_float2 beta, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);
/* Y = alpha*op(A)*X + beta*Y; A is an M x N band (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZgbmv(clblasOrder order, clblasTranspose trans, size_t M,
    size_t N, size_t KL, size_t KU, cl_double2 alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem X, size_t offx, int incx, cl_double2 beta, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);

/* X = op(A)*X; A is a triangular N x N band (float). */
clblasStatus clblasStbmv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, size_t K, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);
/* X = op(A)*X; A is a triangular N x N band (double). */
clblasStatus clblasDtbmv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, size_t K, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);
/* X = op(A)*X; A is a triangular N x N band (float complex). */
clblasStatus clblasCtbmv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, size_t K, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);
/* X = op(A)*X; A is a triangular N x N band (double complex). */
clblasStatus clblasZtbmv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, size_t K, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);

/* Y = alpha*A*X + beta*Y; A is a symmetric N x N band (float). */
clblasStatus clblasSsbmv(clblasOrder order, clblasUplo uplo, size_t N, size_t K, cl_float alpha,
    const cl_mem A, size_t offa, size_t lda, const cl_mem X, size_t offx, int incx, cl_float beta,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
/* Y = alpha*A*X + beta*Y; A is a symmetric N x N band (double). */
clblasStatus clblasDsbmv(clblasOrder order, clblasUplo uplo, size_t N, size_t K, cl_double alpha,
    const cl_mem A, size_t offa, size_t lda, const cl_mem X, size_t offx, int incx, cl_double beta,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);

/* Y = alpha*A*X + beta*Y; A is a Hermitian N x N band (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasChbmv(clblasOrder order, clblasUplo uplo, size_t N, size_t K,
    cl_float2 alpha, const cl_mem A, size_t offa, size_t lda, const cl_mem X, size_t offx, int incx,
    cl_float2 beta, cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
/* Y = alpha*A*X + beta*Y; A is a Hermitian N x N band (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZhbmv(clblasOrder order, clblasUplo uplo, size_t N, size_t K,
    cl_double2 alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem X, size_t offx, int incx, cl_double2 beta, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);

/* Solves op(A)*z = X and stores z in X; A is a triangular N x N band (float). */
clblasStatus clblasStbsv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, size_t K, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    CLBLAS_QUEUES);
/* Solves op(A)*z = X and stores z in X; A is a triangular N x N band (double). */
clblasStatus clblasDtbsv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, size_t K, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    CLBLAS_QUEUES);
/* Solves op(A)*z = X and stores z in X; A is a triangular N x N band (float complex). */
clblasStatus clblasCtbsv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, size_t K, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    CLBLAS_QUEUES);
/* Solves op(A)*z = X and stores z in X; A is a triangular N x N band (double complex). */
clblasStatus clblasZtbsv(clblasOrder order, clblasUplo uplo, clblasTranspose trans, clblasDiag diag,
    size_t N, size_t K, const cl_mem A, size_t offa, size_t lda, cl_mem X, size_t offx, int incx,
    CLBLAS_QUEUES);

/* ---- Level 3: matrices ----------------------------------------------------------------------- */

/* gemm: op(A) is M x K, op(B) is K x N and C is M x N. K may be 0, which scales C by beta and
 * ignores A and B. */

/* C = alpha*op(A)*op(B) + beta*C (float). */
clblasStatus clblasSgemm(clblasOrder order, clblasTranspose transA, clblasTranspose transB,
    size_t M, size_t N, size_t K, cl_float alpha, const cl_mem A, size_t offA, size_t lda,
    const cl_mem B, size_t offB, size_t ldb, cl_float beta, cl_mem C, size_t offC, size_t ldc,
    CLBLAS_QUEUES);
/* C = alpha*op(A)*op(B) + beta*C (double). */
clblasStatus clblasDgemm(clblasOrder order, clblasTranspose transA, clblasTranspose transB,
    size_t M, size_t N, size_t K, cl_double alpha, const cl_mem A, size_t offA, size_t lda,
    const cl_mem B, size_t offB, size_t ldb, cl_double beta, cl_mem C, size_t offC, size_t ldc,
    CLBLAS_QUEUES);
/* C = alpha*op(A)*op(B) + beta*C (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCgemm(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, size_t K, FloatComplex alpha,
    const cl_mem A, size_t offA, size_t lda, const cl_mem B, size_t offB, size_t ldb,
    FloatComplex beta, cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
/* C = alpha*op(A)*op(B) + beta*C (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZgemm(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, size_t K, DoubleComplex alpha,
    const cl_mem A, size_t offA, size_t lda, const cl_mem B, size_t offB, size_t ldb,
    DoubleComplex beta, cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);

/* trmm and trsm: B is M x N. A is triangular, M x M on the left side or N x N on the right. */

/* B = alpha*op(A)*B (left) or alpha*B*op(A) (right) (float). */
clblasStatus clblasStrmm(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, cl_float alpha,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
/* B = alpha*op(A)*B (left) or alpha*B*op(A) (right) (double). */
clblasStatus clblasDtrmm(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, cl_double alpha,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
/* B = alpha*op(A)*B (left) or alpha*B*op(A) (right) (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCtrmm(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, FloatComplex alpha,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
/* B = alpha*op(A)*B (left) or alpha*B*op(A) (right) (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZtrmm(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, DoubleComplex alpha,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);

/* Solves op(A)*Z = alpha*B (left) or Z*op(A) = alpha*B (right) into B (float). */
clblasStatus clblasStrsm(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, cl_float alpha,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
/* Solves op(A)*Z = alpha*B (left) or Z*op(A) = alpha*B (right) into B (double). */
clblasStatus clblasDtrsm(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, cl_double alpha,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
/* Solves op(A)*Z = alpha*B (left) or Z*op(A) = alpha*B (right) into B (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCtrsm(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, FloatComplex alpha,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
/* Solves op(A)*Z = alpha*B (left) or Z*op(A) = alpha*B (right) into B (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZtrsm(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, DoubleComplex alpha,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);

/* symm and hemm: B and C are M x N. A is M x M on the left side or N x N on the right. */

/* C = alpha*A*B (left) or alpha*B*A (right) + beta*C; A is symmetric (float). */
clblasStatus clblasSsymm(clblasOrder order, clblasSide side, clblasUplo uplo, size_t M, size_t N,
    cl_float alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem B, size_t offb, size_t ldb, cl_float beta, cl_mem C, size_t offc, size_t ldc,
    CLBLAS_QUEUES);
/* C = alpha*A*B (left) or alpha*B*A (right) + beta*C; A is symmetric (double). */
clblasStatus clblasDsymm(clblasOrder order, clblasSide side, clblasUplo uplo, size_t M, size_t N,
    cl_double alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem B, size_t offb, size_t ldb, cl_double beta, cl_mem C, size_t offc, size_t ldc,
    CLBLAS_QUEUES);
/* C = alpha*A*B (left) or alpha*B*A (right) + beta*C; A is symmetric (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCsymm(clblasOrder order, clblasSide side, clblasUplo uplo,
    size_t M, size_t N, cl_float2 alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem B, size_t offb, size_t ldb, cl_float2 beta, cl_mem C, size_t offc, size_t ldc,
    CLBLAS_QUEUES);
/* C = alpha*A*B (left) or alpha*B*A (right) + beta*C; A is symmetric (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZsymm(clblasOrder order, clblasSide side, clblasUplo uplo,
    size_t M, size_t N, cl_double2 alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem B, size_t offb, size_t ldb, cl_double2 beta, cl_mem C, size_t offc, size_t ldc,
    CLBLAS_QUEUES);

/* C = alpha*A*B (left) or alpha*B*A (right) + beta*C; A is Hermitian (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasChemm(clblasOrder order, clblasSide side, clblasUplo uplo,
    size_t M, size_t N, cl_float2 alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem B, size_t offb, size_t ldb, cl_float2 beta, cl_mem C, size_t offc, size_t ldc,
    CLBLAS_QUEUES);
/* C = alpha*A*B (left) or alpha*B*A (right) + beta*C; A is Hermitian (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZhemm(clblasOrder order, clblasSide side, clblasUplo uplo,
    size_t M, size_t N, cl_double2 alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem B, size_t offb, size_t ldb, cl_double2 beta, cl_mem C, size_t offc, size_t ldc,
    CLBLAS_QUEUES);

/* Rank-K updates: op(A) and op(B) are N x K, and only the uplo triangle of the N x N matrix C is
 * used. Complex syrk and syr2k refuse clblasConjTrans; herk and her2k refuse clblasTrans. */

/* C = alpha*op(A)*op(A)^T + beta*C (float). */
clblasStatus clblasSsyrk(clblasOrder order, clblasUplo uplo, clblasTranspose transA, size_t N,
    size_t K, cl_float alpha, const cl_mem A, size_t offA, size_t lda, cl_float beta,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
/* C = alpha*op(A)*op(A)^T + beta*C (double). */
clblasStatus clblasDsyrk(clblasOrder order, clblasUplo uplo, clblasTranspose transA, size_t N,
    size_t K, cl_double alpha, const cl_mem A, size_t offA, size_t lda, cl_double beta,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
/* C = alpha*op(A)*op(A)^T + beta*C (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCsyrk(clblasOrder order, clblasUplo uplo, clblasTranspose transA,
    size_t N, size_t K, FloatComplex alpha, const cl_mem A, size_t offA, size_t lda,
    FloatComplex beta, cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
/* C = alpha*op(A)*op(A)^T + beta*C (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZsyrk(clblasOrder order, clblasUplo uplo, clblasTranspose transA,
    size_t N, size_t K, DoubleComplex alpha, const cl_mem A, size_t offA, size_t lda,
    DoubleComplex beta, cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);

/* C = alpha*op(A)*op(B)^T + alpha*op(B)*op(A)^T + beta*C (float). */
clblasStatus clblasSsyr2k(clblasOrder order, clblasUplo uplo, clblasTranspose transAB, size_t N,
    size_t K, cl_float alpha, const cl_mem A, size_t offA, size_t lda,
    const cl_mem B, size_t offB, size_t ldb, cl_float beta, cl_mem C, size_t offC, size_t ldc,
    CLBLAS_QUEUES);
/* C = alpha*op(A)*op(B)^T + alpha*op(B)*op(A)^T + beta*C (double). */
clblasStatus clblasDsyr2k(clblasOrder order, clblasUplo uplo, clblasTranspose transAB, size_t N,
    size_t K, cl_double alpha, const cl_mem A, size_t offA, size_t lda,
    const cl_mem B, size_t offB, size_t ldb, cl_double beta, cl_mem C, size_t offC, size_t ldc,
    CLBLAS_QUEUES);
/* C = alpha*op(A)*op(B)^T + alpha*op(B)*op(A)^T + beta*C (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCsyr2k(clblasOrder order, clblasUplo uplo,
    clblasTranspose transAB, size_t N, size_t K, FloatComplex alpha,
    const cl_mem A, size_t offA, size_t lda, const cl_mem B, size_t offB, size_t ldb,
    FloatComplex beta, cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
/* C = alpha*op(A)*op(B)^T + alpha*op(B)*op(A)^T + beta*C (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZsyr2k(clblasOrder order, clblasUplo uplo,
    clblasTranspose transAB, size_t N, size_t K, DoubleComplex alpha,
    const cl_mem A, size_t offA, size_t lda, const cl_mem B, size_t offB, size_t ldb,
    DoubleComplex beta, cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);

/* C = alpha*op(A)*op(A)^H + beta*C, with real alpha and beta (float complex). */
clblasStatus clblasCherk(clblasOrder order, clblasUplo uplo, clblasTranspose transA, size_t N,
    size_t K, float alpha, const cl_mem A, size_t offa, size_t lda, float beta,
    cl_mem C, size_t offc, size_t ldc, CLBLAS_QUEUES);
/* C = alpha*op(A)*op(A)^H + beta*C, with real alpha and beta (double complex). */
clblasStatus clblasZherk(clblasOrder order, clblasUplo uplo, clblasTranspose transA, size_t N,
    size_t K, double alpha, const cl_mem A, size_t offa, size_t lda, double beta,
    cl_mem C, size_t offc, size_t ldc, CLBLAS_QUEUES);

/* C = alpha*op(A)*op(B)^H + conj(alpha)*op(B)*op(A)^H + beta*C (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCher2k(clblasOrder order, clblasUplo uplo, clblasTranspose trans,
    size_t N, size_t K, FloatComplex alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem B, size_t offb, size_t ldb, cl_float beta, cl_mem C, size_t offc, size_t ldc,
    CLBLAS_QUEUES);
/* C = alpha*op(A)*op(B)^H + conj(alpha)*op(B)*op(A)^H + beta*C (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZher2k(clblasOrder order, clblasUplo uplo, clblasTranspose trans,
    size_t N, size_t K, DoubleComplex alpha, const cl_mem A, size_t offa, size_t lda,
    const cl_mem B, size_t offb, size_t ldb, cl_double beta, cl_mem C, size_t offc, size_t ldc,
    CLBLAS_QUEUES);

/* ---- Making, moving and filling matrices ----------------------------------------------------- */

/* Here elemsize, element_size and fullsize count bytes, and all else counts elements. In both
 * orders x, nx, sx and nr are about rows, and y, ny, sy and nc about columns. A is the source and
 * B the destination. A transfer or fill of no elements succeeds.
 *
 * A plain function returns when its work is done. An Async one only enqueues it, and stores an
 * event for the caller to release unless its last argument is NULL; a host matrix or vector must
 * stay in place until then. Any pointer to a result (ld, fullsize, err) may be NULL. */

/* The queue to use, and the events that the work must wait for. */
#define CLBLAS_QUEUE \
    cl_command_queue command_queue, cl_uint numEventsInWaitList, const cl_event *eventWaitList

/* Computes ld, the length of a stored line plus padding, and fullsize, the bytes of all lines. */
clblasStatus clblasMatrixSizeInfo(clblasOrder order, size_t rows, size_t columns, size_t elemsize,
    size_t padding, size_t *ld, size_t *fullsize);

/* Makes an uninitialised buffer with the sizes of clblasMatrixSizeInfo. NULL on failure. */
cl_mem clblasCreateMatrix(cl_context context, clblasOrder order, size_t rows, size_t columns,
    size_t elemsize, size_t padding, size_t *ld, size_t *fullsize, cl_int *err);

/* Makes an uninitialised buffer for a matrix with the given ld. NULL on failure. */
cl_mem clblasCreateMatrixWithLd(cl_context context, clblasOrder order, size_t rows, size_t columns,
    size_t elemsize, size_t ld, size_t *fullsize, cl_int *err);

/* clblasCreateMatrixWithLd, then clblasWriteMatrix from host. NULL on failure. */
cl_mem clblasCreateMatrixFromHost(cl_context context, clblasOrder order, size_t rows,
    size_t columns, size_t elemsize, size_t ld, void *host, size_t off_host, size_t ld_host,
    CLBLAS_QUEUE, cl_int *err);

/* Copies the nx x ny block at (xA, yA) of the nrA x ncA matrix A to (xB, yB) of the nrB x ncB
 * matrix B, from the host to a buffer. */
clblasStatus clblasWriteSubMatrix(clblasOrder order, size_t element_size,
    const void *A, size_t offA, size_t ldA, size_t nrA, size_t ncA, size_t xA, size_t yA,
    cl_mem B, size_t offB, size_t ldB, size_t nrB, size_t ncB, size_t xB, size_t yB, size_t nx,
    size_t ny, CLBLAS_QUEUE);
/* clblasWriteSubMatrix, without waiting. */
clblasStatus clblasWriteSubMatrixAsync(clblasOrder order, size_t element_size,
    const void *A, size_t offA, size_t ldA, size_t nrA, size_t ncA, size_t xA, size_t yA,
    cl_mem B, size_t offB, size_t ldB, size_t nrB, size_t ncB, size_t xB, size_t yB, size_t nx,
    size_t ny, CLBLAS_QUEUE, cl_event *event);

/* Copies a whole sx x sy matrix from the host to a buffer. */
clblasStatus clblasWriteMatrix(clblasOrder order, size_t sx, size_t sy, size_t element_size,
    const void *A, size_t offA, size_t ldA, cl_mem B, size_t offB, size_t ldB, CLBLAS_QUEUE);
/* clblasWriteMatrix, without waiting. */
clblasStatus clblasWriteMatrixAsync(clblasOrder order, size_t sx, size_t sy, size_t element_size,
    const void *A, size_t offA, size_t ldA, cl_mem B, size_t offB, size_t ldB, CLBLAS_QUEUE,
    cl_event *events);

/* Copies nb_elem adjacent elements from the host to a buffer. */
clblasStatus clblasWriteVector(size_t nb_elem, size_t element_size, const void *A, size_t offA,
    cl_mem B, size_t offB, CLBLAS_QUEUE);
/* clblasWriteVector, without waiting. */
clblasStatus clblasWriteVectorAsync(size_t nb_elem, size_t element_size, const void *A, size_t offA,
    cl_mem B, size_t offB, CLBLAS_QUEUE, cl_event *events);

/* Copies the nx x ny block at (xA, yA) of the nrA x ncA matrix A to (xB, yB) of the nrB x ncB
 * matrix B, from a buffer to the host. */
clblasStatus clblasReadSubMatrix(clblasOrder order, size_t element_size,
    const cl_mem A, size_t offA, size_t ldA, size_t nrA, size_t ncA, size_t xA, size_t yA,
    void *B, size_t offB, size_t ldB, size_t nrB, size_t ncB, size_t xB, size_t yB, size_t nx,
    size_t ny, CLBLAS_QUEUE);
/* clblasReadSubMatrix, without waiting. */
clblasStatus clblasReadSubMatrixAsync(clblasOrder order, size_t element_size,
    const cl_mem A, size_t offA, size_t ldA, size_t nrA, size_t ncA, size_t xA, size_t yA,
    void *B, size_t offB, size_t ldB, size_t nrB, size_t ncB, size_t xB, size_t yB, size_t nx,
    size_t ny, CLBLAS_QUEUE, cl_event *event);

/* Copies a whole sx x sy matrix from a buffer to the host. */
clblasStatus clblasReadMatrix(clblasOrder order, size_t sx, size_t sy, size_t element_size,
    const cl_mem A, size_t offA, size_t ldA, void *B, size_t offB, size_t ldB, CLBLAS_QUEUE);
/* clblasReadMatrix, without waiting. */
clblasStatus clblasReadMatrixAsync(clblasOrder order, size_t sx, size_t sy, size_t element_size,
    const cl_mem A, size_t offA, size_t ldA, void *B, size_t offB, size_t ldB, CLBLAS_QUEUE,
    cl_event *events);

/* Copies nb_elem adjacent elements from a buffer to the host. */
clblasStatus clblasReadVector(size_t nb_elem, size_t element_size, const cl_mem A, size_t offA,
    void *B, size_t offB, CLBLAS_QUEUE);
/* clblasReadVector, without waiting. */
clblasStatus clblasReadVectorAsync(size_t nb_elem, size_t element_size, const cl_mem A, size_t offA,
    void *B, size_t offB, CLBLAS_QUEUE, cl_event *events);

/* Copies the nx x ny block at (xA, yA) of the nrA x ncA matrix A to (xB, yB) of the nrB x ncB
 * matrix B, between buffers. */
clblasStatus clblasCopySubMatrix(clblasOrder order, size_t element_size,
    const cl_mem A, size_t offA, size_t ldA, size_t nrA, size_t ncA, size_t xA, size_t yA,
    cl_mem B, size_t offB, size_t ldB, size_t nrB, size_t ncB, size_t xB, size_t yB, size_t nx,
    size_t ny, CLBLAS_QUEUE);
/* clblasCopySubMatrix, without waiting. */
clblasStatus clblasCopySubMatrixAsync(clblasOrder order, size_t element_size,
    const cl_mem A, size_t offA, size_t ldA, size_t nrA, size_t ncA, size_t xA, size_t yA,
    cl_mem B, size_t offB, size_t ldB, size_t nrB, size_t ncB, size_t xB, size_t yB, size_t nx,
    size_t ny, CLBLAS_QUEUE, cl_event *event);

/* Copies a whole sx x sy matrix between buffers. */
clblasStatus clblasCopyMatrix(clblasOrder order, size_t sx, size_t sy, size_t element_size,
    const cl_mem A, size_t offA, size_t ldA, cl_mem B, size_t offB, size_t ldB, CLBLAS_QUEUE);
/* clblasCopyMatrix, without waiting. */
clblasStatus clblasCopyMatrixAsync(clblasOrder order, size_t sx, size_t sy, size_t element_size,
    const cl_mem A, size_t offA, size_t ldA, cl_mem B, size_t offB, size_t ldB, CLBLAS_QUEUE,
    cl_event *events);

/* Copies nb_elem adjacent elements between buffers. */
clblasStatus clblasCopyVector(size_t nb_elem, size_t element_size, const cl_mem A, size_t offA,
    cl_mem B, size_t offB, CLBLAS_QUEUE);
/* clblasCopyVector, without waiting. */
clblasStatus clblasCopyVectorAsync(size_t nb_elem, size_t element_size, const cl_mem A, size_t offA,
    cl_mem B, size_t offB, CLBLAS_QUEUE, cl_event *events);

/* Sets nb_elem adjacent elements to the one at host. The element_size of a fill is 1, 2, 4, 8
 * or 16; it may also be 32, 64 or 128 where the elements are all adjacent. */
clblasStatus clblasFillVector(size_t nb_elem, size_t element_size, cl_mem A, size_t offA,
    const void *host, CLBLAS_QUEUE);
/* clblasFillVector, without waiting. */
clblasStatus clblasFillVectorAsync(size_t nb_elem, size_t element_size, cl_mem A, size_t offA,
    const void *pattern, CLBLAS_QUEUE, cl_event *event);

/* Sets every element of the nrA x ncA matrix A to the one at pattern. */
clblasStatus clblasFillMatrix(clblasOrder order, size_t element_size,
    cl_mem A, size_t offA, size_t ldA, size_t nrA, size_t ncA, const void *pattern, CLBLAS_QUEUE);
/* clblasFillMatrix, without waiting. */
clblasStatus clblasFillMatrixAsync(clblasOrder order, size_t element_size,
    cl_mem A, size_t offA, size_t ldA, size_t nrA, size_t ncA, const void *pattern, CLBLAS_QUEUE,
    cl_event *event);

/* Sets the nx x ny block at (xA, yA) of the nrA x ncA matrix A to the element at pattern. */
clblasStatus clblasFillSubMatrix(clblasOrder order, size_t element_size,
    cl_mem A, size_t offA, size_t ldA, size_t nrA, size_t ncA, size_t xA, size_t yA, size_t nx,
    size_t ny, const void *pattern, CLBLAS_QUEUE);
/* clblasFillSubMatrix, without waiting. */
clblasStatus clblasFillSubMatrixAsync(clblasOrder order, size_t element_size,
    cl_mem A, size_t offA, size_t ldA, size_t sxA, size_t syA, int xA, int yA, size_t nx, size_t ny,
    const void *host, CLBLAS_QUEUE, cl_event *event);

/* ---- Deprecated ------------------------------------------------------------------------------ */

/* Does nothing, since no routine uses images: returns 0, and success in *status if given. */
cl_ulong clblasAddScratchImage(cl_context context, size_t width, size_t height,
    clblasStatus *status);

/* Does nothing, and succeeds. */
clblasStatus clblasRemoveScratchImage(cl_ulong imageID);

#include "clBLAS-abi.h"
#include "clBLAS-ptr.h"

#ifdef __cplusplus
}
#endif

#endif
