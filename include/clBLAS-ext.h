/* What this library adds to the clBLAS interface. The conventions of clBLAS.h hold here too. */
#ifndef CLBLAS_EXT_H_
#define CLBLAS_EXT_H_

#include "clBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---------------------------------------------------------------------------------- */

/* The name of a status, such as "clblasInvalidDim" or "CL_INVALID_EVENT". Never NULL. */
const char *clblasStatusString(clblasStatus status);

/* Why the calling thread's last failed call failed, or "" if none has. A successful call does not
 * clear it. The text is valid until the thread's next failure. */
const char *clblasLastError(void);

/* ---- Arithmetic ------------------------------------------------------------------------------ */

/* How level 3 may multiply. */
typedef enum clblasMathMode_ {
    clblasMathDefault = 0, /* where that is faster, floats in double or as bf16 terms, and any product by residues */
    clblasMathStrict = 1   /* each term by one fused multiply-add in its own precision */
} clblasMathMode;

CLBLAS_ASSERT(math_mode,
    sizeof(clblasMathMode) == 4 && clblasMathDefault == 0 && clblasMathStrict == 1);

/* Sets the mode of the whole process, overriding the CLBLAS_MATH environment variable. */
clblasStatus clblasSetMathMode(clblasMathMode mode);

/* The mode in force. */
clblasMathMode clblasGetMathMode(void);

/* ---- Building kernels ahead of time ---------------------------------------------------------- */

/* The bits of a set of precisions. */
typedef enum clblasPrecisions_ {
    clblasSinglePrecision = 1,
    clblasDoublePrecision = 2,
    clblasComplexPrecision = 4,
    clblasDoubleComplexPrecision = 8,
    clblasHalfPrecision = 16,
    clblasAllPrecisions = 31
} clblasPrecisions;

/* Builds the kernels of some precisions, side by side, for the queue's device and context, and
 * returns when they are ready. Later calls then do not wait for the compiler, and the disk cache
 * keeps the kernels for other processes. No result changes by it, and nothing is enqueued.
 * precisions is one or more clblasPrecisions, joined by |. Those that the device lacks are left out. */
clblasStatus clblasWarm(cl_command_queue command_queue, cl_uint precisions);

/* ---- Which kernels ran ----------------------------------------------------------------------- */

/* Takes one entry off the list of the kernels that the process has launched, or returns "" if the
 * list is empty. An entry is a kernel's name and then the options of its variant, with spaces
 * between, and comes back when that variant is launched again. The text stays valid. The names and
 * options are for people to read, and may change with any version. */
const char *clblasTakeLaunchedKernel(void);

/* ---- Half precision -------------------------------------------------------------------------- */

/* Vectors and matrices hold cl_half. Scalars and sums are float, and so is the result of
 * clblasHdot and clblasHasum, whose offset counts floats. Every device can run these. The
 * arguments are otherwise those of the S routines. */

/* X = alpha*X; nothing happens if incx < 0. */
clblasStatus clblasHscal(size_t N, cl_float alpha, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);

/* Y = X. */
clblasStatus clblasHcopy(size_t N, const cl_mem X, size_t offx, int incx,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);

/* Y = alpha*X + Y. */
clblasStatus clblasHaxpy(size_t N, cl_float alpha, const cl_mem X, size_t offx, int incx,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);

/* dotProduct[offDP] = sum of X[i]*Y[i]. */
clblasStatus clblasHdot(size_t N, cl_mem dotProduct, size_t offDP,
    const cl_mem X, size_t offx, int incx, const cl_mem Y, size_t offy, int incy,
    cl_mem scratchBuff, CLBLAS_QUEUES);

/* asum[offAsum] = sum of |X[i]|; 0 if incx < 0. */
clblasStatus clblasHasum(size_t N, cl_mem asum, size_t offAsum,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);

/* y = alpha*op(A)*x + beta*y; A is M x N. */
clblasStatus clblasHgemv(clblasOrder order, clblasTranspose transA, size_t M, size_t N,
    cl_float alpha, const cl_mem A, size_t offA, size_t lda, const cl_mem x, size_t offx, int incx,
    cl_float beta, cl_mem y, size_t offy, int incy, CLBLAS_QUEUES);

/* C = alpha*op(A)*op(B) + beta*C; op(A) is M x K and op(B) is K x N. */
clblasStatus clblasHgemm(clblasOrder order, clblasTranspose transA, clblasTranspose transB,
    size_t M, size_t N, size_t K, cl_float alpha, const cl_mem A, size_t offA, size_t lda,
    const cl_mem B, size_t offB, size_t ldb, cl_float beta, cl_mem C, size_t offC, size_t ldc,
    CLBLAS_QUEUES);

/* ---- Batches --------------------------------------------------------------------------------- */

/* Problem p of the batchCount, which must not be 0, finds each operand at off + p*stride. An input
 * with a stride of 0 is shared by all. The outputs must lie one after another (the stride is at
 * least the extent of one), or be interleaved (the stride is at least the length of a stored line,
 * and the lines of the whole batch fit within ld; for y, a line is one element and they fit
 * within |incy|). The whole batch is checked before any of it is enqueued. */

/* C = alpha*op(A)*op(B) + beta*C for each problem (half). */
clblasStatus clblasHgemmStridedBatched(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, size_t K, cl_float alpha,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem B, size_t offB, size_t ldb, size_t strideB, cl_float beta,
    cl_mem C, size_t offC, size_t ldc, size_t strideC, size_t batchCount, CLBLAS_QUEUES);
/* C = alpha*op(A)*op(B) + beta*C for each problem (float). */
clblasStatus clblasSgemmStridedBatched(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, size_t K, cl_float alpha,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem B, size_t offB, size_t ldb, size_t strideB, cl_float beta,
    cl_mem C, size_t offC, size_t ldc, size_t strideC, size_t batchCount, CLBLAS_QUEUES);
/* C = alpha*op(A)*op(B) + beta*C for each problem (double). */
clblasStatus clblasDgemmStridedBatched(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, size_t K, cl_double alpha,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem B, size_t offB, size_t ldb, size_t strideB, cl_double beta,
    cl_mem C, size_t offC, size_t ldc, size_t strideC, size_t batchCount, CLBLAS_QUEUES);
/* C = alpha*op(A)*op(B) + beta*C for each problem (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCgemmStridedBatched(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, size_t K, FloatComplex alpha,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem B, size_t offB, size_t ldb, size_t strideB, FloatComplex beta,
    cl_mem C, size_t offC, size_t ldc, size_t strideC, size_t batchCount, CLBLAS_QUEUES);
/* C = alpha*op(A)*op(B) + beta*C for each problem (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZgemmStridedBatched(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, size_t K, DoubleComplex alpha,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem B, size_t offB, size_t ldb, size_t strideB, DoubleComplex beta,
    cl_mem C, size_t offC, size_t ldc, size_t strideC, size_t batchCount, CLBLAS_QUEUES);

/* y = alpha*op(A)*x + beta*y for each problem (float). */
clblasStatus clblasSgemvStridedBatched(clblasOrder order, clblasTranspose transA, size_t M,
    size_t N, cl_float alpha, const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem x, size_t offx, int incx, size_t stridex, cl_float beta,
    cl_mem y, size_t offy, int incy, size_t stridey, size_t batchCount, CLBLAS_QUEUES);
/* y = alpha*op(A)*x + beta*y for each problem (double). */
clblasStatus clblasDgemvStridedBatched(clblasOrder order, clblasTranspose transA, size_t M,
    size_t N, cl_double alpha, const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem x, size_t offx, int incx, size_t stridex, cl_double beta,
    cl_mem y, size_t offy, int incy, size_t stridey, size_t batchCount, CLBLAS_QUEUES);
/* y = alpha*op(A)*x + beta*y for each problem (float complex). */
CLBLAS_BY_VALUE clblasStatus clblasCgemvStridedBatched(clblasOrder order, clblasTranspose transA,
    size_t M, size_t N, FloatComplex alpha, const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem x, size_t offx, int incx, size_t stridex, FloatComplex beta,
    cl_mem y, size_t offy, int incy, size_t stridey, size_t batchCount, CLBLAS_QUEUES);
/* y = alpha*op(A)*x + beta*y for each problem (double complex). */
CLBLAS_BY_VALUE clblasStatus clblasZgemvStridedBatched(clblasOrder order, clblasTranspose transA,
    size_t M, size_t N, DoubleComplex alpha,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem x, size_t offx, int incx, size_t stridex, DoubleComplex beta,
    cl_mem y, size_t offy, int incy, size_t stridey, size_t batchCount, CLBLAS_QUEUES);

/* C = alpha*op(A)*op(B) + beta*C for problems that lie anywhere in their buffers. Each list is an
 * array of batchCount offsets in the host's memory, and is not needed once the call has returned.
 * Inputs may repeat. The outputs must not overlap, which is not checked. */
clblasStatus clblasHgemmBatched(clblasOrder order, clblasTranspose transA, clblasTranspose transB,
    size_t M, size_t N, size_t K, cl_float alpha,
    const cl_mem A, const size_t *offsetsA, size_t lda,
    const cl_mem B, const size_t *offsetsB, size_t ldb, cl_float beta,
    cl_mem C, const size_t *offsetsC, size_t ldc, size_t batchCount, CLBLAS_QUEUES);
clblasStatus clblasSgemmBatched(clblasOrder order, clblasTranspose transA, clblasTranspose transB,
    size_t M, size_t N, size_t K, cl_float alpha,
    const cl_mem A, const size_t *offsetsA, size_t lda,
    const cl_mem B, const size_t *offsetsB, size_t ldb, cl_float beta,
    cl_mem C, const size_t *offsetsC, size_t ldc, size_t batchCount, CLBLAS_QUEUES);
clblasStatus clblasDgemmBatched(clblasOrder order, clblasTranspose transA, clblasTranspose transB,
    size_t M, size_t N, size_t K, cl_double alpha,
    const cl_mem A, const size_t *offsetsA, size_t lda,
    const cl_mem B, const size_t *offsetsB, size_t ldb, cl_double beta,
    cl_mem C, const size_t *offsetsC, size_t ldc, size_t batchCount, CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasCgemmBatched(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, size_t K, FloatComplex alpha,
    const cl_mem A, const size_t *offsetsA, size_t lda,
    const cl_mem B, const size_t *offsetsB, size_t ldb, FloatComplex beta,
    cl_mem C, const size_t *offsetsC, size_t ldc, size_t batchCount, CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZgemmBatched(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, size_t K, DoubleComplex alpha,
    const cl_mem A, const size_t *offsetsA, size_t lda,
    const cl_mem B, const size_t *offsetsB, size_t ldb, DoubleComplex beta,
    cl_mem C, const size_t *offsetsC, size_t ldc, size_t batchCount, CLBLAS_QUEUES);

/* ---- More on vectors ------------------------------------------------------------------------- */

/* Y = alpha*X + beta*Y. */
clblasStatus clblasHaxpby(size_t N, cl_float alpha, const cl_mem X, size_t offx, int incx,
    cl_float beta, cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
clblasStatus clblasSaxpby(size_t N, cl_float alpha, const cl_mem X, size_t offx, int incx,
    cl_float beta, cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
clblasStatus clblasDaxpby(size_t N, cl_double alpha, const cl_mem X, size_t offx, int incx,
    cl_double beta, cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasCaxpby(size_t N, FloatComplex alpha,
    const cl_mem X, size_t offx, int incx, FloatComplex beta, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZaxpby(size_t N, DoubleComplex alpha,
    const cl_mem X, size_t offx, int incx, DoubleComplex beta, cl_mem Y, size_t offy, int incy,
    CLBLAS_QUEUES);

/* sum[offSum] = sum of X[i]. That of clblasHsum is a float. */
clblasStatus clblasHsum(size_t N, cl_mem sum, size_t offSum, const cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);
clblasStatus clblasSsum(size_t N, cl_mem sum, size_t offSum, const cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);
clblasStatus clblasDsum(size_t N, cl_mem sum, size_t offSum, const cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);
clblasStatus clblasCsum(size_t N, cl_mem sum, size_t offSum, const cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);
clblasStatus clblasZsum(size_t N, cl_mem sum, size_t offSum, const cl_mem X, size_t offx, int incx,
    cl_mem scratchBuff, CLBLAS_QUEUES);

/* iMin[offiMin] = the first index, from 1, of the least |re| + |im| or of the first NaN, as a
 * cl_uint; 0 if incx < 0. */
clblasStatus clblasiSamin(size_t N, cl_mem iMin, size_t offiMin,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);
clblasStatus clblasiDamin(size_t N, cl_mem iMin, size_t offiMin,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);
clblasStatus clblasiCamin(size_t N, cl_mem iMin, size_t offiMin,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);
clblasStatus clblasiZamin(size_t N, cl_mem iMin, size_t offiMin,
    const cl_mem X, size_t offx, int incx, cl_mem scratchBuff, CLBLAS_QUEUES);

/* ---- Scalars on the device ------------------------------------------------------------------- */

/* These multiply by q = alpha * numerator[offNum] / denominator[offDen], so that an iteration need
 * not wait for its dot products. The two scalars have the type of alpha, and must not lie in the
 * output. A NULL buffer stands for 1. If alpha or the numerator is 0 then so is q, whatever the
 * denominator, so an iteration that has converged exactly stays where it is. */

/* Y = q*X + Y; X is not read if q is 0. */
clblasStatus clblasHaxpyQuotient(size_t N, cl_float alpha, const cl_mem numerator, size_t offNum,
    const cl_mem denominator, size_t offDen, const cl_mem X, size_t offx, int incx,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
clblasStatus clblasSaxpyQuotient(size_t N, cl_float alpha, const cl_mem numerator, size_t offNum,
    const cl_mem denominator, size_t offDen, const cl_mem X, size_t offx, int incx,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
clblasStatus clblasDaxpyQuotient(size_t N, cl_double alpha, const cl_mem numerator, size_t offNum,
    const cl_mem denominator, size_t offDen, const cl_mem X, size_t offx, int incx,
    cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasCaxpyQuotient(size_t N, FloatComplex alpha,
    const cl_mem numerator, size_t offNum, const cl_mem denominator, size_t offDen,
    const cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZaxpyQuotient(size_t N, DoubleComplex alpha,
    const cl_mem numerator, size_t offNum, const cl_mem denominator, size_t offDen,
    const cl_mem X, size_t offx, int incx, cl_mem Y, size_t offy, int incy, CLBLAS_QUEUES);

/* X = q*X; nothing happens if incx < 0. */
clblasStatus clblasHscalQuotient(size_t N, cl_float alpha, const cl_mem numerator, size_t offNum,
    const cl_mem denominator, size_t offDen, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);
clblasStatus clblasSscalQuotient(size_t N, cl_float alpha, const cl_mem numerator, size_t offNum,
    const cl_mem denominator, size_t offDen, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);
clblasStatus clblasDscalQuotient(size_t N, cl_double alpha, const cl_mem numerator, size_t offNum,
    const cl_mem denominator, size_t offDen, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasCscalQuotient(size_t N, FloatComplex alpha,
    const cl_mem numerator, size_t offNum, const cl_mem denominator, size_t offDen,
    cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZscalQuotient(size_t N, DoubleComplex alpha,
    const cl_mem numerator, size_t offNum, const cl_mem denominator, size_t offDen,
    cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);

/* The same for a complex X and a real q, such as 1 over its norm. */
clblasStatus clblasCsscalQuotient(size_t N, cl_float alpha, const cl_mem numerator, size_t offNum,
    const cl_mem denominator, size_t offDen, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);
clblasStatus clblasZdscalQuotient(size_t N, cl_double alpha, const cl_mem numerator, size_t offNum,
    const cl_mem denominator, size_t offDen, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES);

/* ---- Matrices, element by element ------------------------------------------------------------ */

/* In geam, hadamard and dgmm, C may be the very matrix A or B: the same buffer, offset and leading
 * dimension, and not transposed. An input that begins where C does and lies otherwise is refused. */

/* C = alpha*op(A) + beta*op(B); all three are M x N. With alpha = 0, A is ignored and may be NULL,
 * and so is B with beta = 0. So this also copies, scales, transposes and clears a matrix. */
clblasStatus clblasHgeam(clblasOrder order, clblasTranspose transA, clblasTranspose transB,
    size_t M, size_t N, cl_float alpha, const cl_mem A, size_t offA, size_t lda, cl_float beta,
    const cl_mem B, size_t offB, size_t ldb, cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
clblasStatus clblasSgeam(clblasOrder order, clblasTranspose transA, clblasTranspose transB,
    size_t M, size_t N, cl_float alpha, const cl_mem A, size_t offA, size_t lda, cl_float beta,
    const cl_mem B, size_t offB, size_t ldb, cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
clblasStatus clblasDgeam(clblasOrder order, clblasTranspose transA, clblasTranspose transB,
    size_t M, size_t N, cl_double alpha, const cl_mem A, size_t offA, size_t lda, cl_double beta,
    const cl_mem B, size_t offB, size_t ldb, cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasCgeam(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, FloatComplex alpha,
    const cl_mem A, size_t offA, size_t lda, FloatComplex beta,
    const cl_mem B, size_t offB, size_t ldb, cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZgeam(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, DoubleComplex alpha,
    const cl_mem A, size_t offA, size_t lda, DoubleComplex beta,
    const cl_mem B, size_t offB, size_t ldb, cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);

/* C(i,j) = alpha*A(i,j)*B(i,j) + beta*C(i,j); all three are M x N. */
clblasStatus clblasHhadamard(clblasOrder order, size_t M, size_t N, cl_float alpha,
    const cl_mem A, size_t offA, size_t lda, const cl_mem B, size_t offB, size_t ldb, cl_float beta,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
clblasStatus clblasShadamard(clblasOrder order, size_t M, size_t N, cl_float alpha,
    const cl_mem A, size_t offA, size_t lda, const cl_mem B, size_t offB, size_t ldb, cl_float beta,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
clblasStatus clblasDhadamard(clblasOrder order, size_t M, size_t N, cl_double alpha,
    const cl_mem A, size_t offA, size_t lda, const cl_mem B, size_t offB, size_t ldb,
    cl_double beta, cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasChadamard(clblasOrder order, size_t M, size_t N,
    FloatComplex alpha, const cl_mem A, size_t offA, size_t lda,
    const cl_mem B, size_t offB, size_t ldb, FloatComplex beta, cl_mem C, size_t offC, size_t ldc,
    CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZhadamard(clblasOrder order, size_t M, size_t N,
    DoubleComplex alpha, const cl_mem A, size_t offA, size_t lda,
    const cl_mem B, size_t offB, size_t ldb, DoubleComplex beta, cl_mem C, size_t offC, size_t ldc,
    CLBLAS_QUEUES);

/* C = diag(x)*A on the left side, or A*diag(x) on the right; A and C are M x N. */
clblasStatus clblasHdgmm(clblasOrder order, clblasSide side, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, const cl_mem x, size_t offx, int incx,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
clblasStatus clblasSdgmm(clblasOrder order, clblasSide side, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, const cl_mem x, size_t offx, int incx,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
clblasStatus clblasDdgmm(clblasOrder order, clblasSide side, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, const cl_mem x, size_t offx, int incx,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
clblasStatus clblasCdgmm(clblasOrder order, clblasSide side, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, const cl_mem x, size_t offx, int incx,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
clblasStatus clblasZdgmm(clblasOrder order, clblasSide side, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, const cl_mem x, size_t offx, int incx,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);

/* ---- Mixed precision ------------------------------------------------------------------------- */

/* As in clblasScnrm2, the first letter is the precision of the result, and the second that of the
 * inputs. Each offset and leading dimension counts the elements of its own matrix. */

/* B = A, both M x N, rounded to the nearest. What is too large for B becomes infinite. */
clblasStatus clblasHsconvert(clblasOrder order, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasHdconvert(clblasOrder order, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasShconvert(clblasOrder order, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasSdconvert(clblasOrder order, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasDhconvert(clblasOrder order, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasDsconvert(clblasOrder order, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasCzconvert(clblasOrder order, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasZcconvert(clblasOrder order, size_t M, size_t N,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);

/* C = alpha*op(A)*op(B) + beta*C, where A and B hold halves and C floats. */
clblasStatus clblasShgemm(clblasOrder order, clblasTranspose transA, clblasTranspose transB,
    size_t M, size_t N, size_t K, cl_float alpha, const cl_mem A, size_t offA, size_t lda,
    const cl_mem B, size_t offB, size_t ldb, cl_float beta, cl_mem C, size_t offC, size_t ldc,
    CLBLAS_QUEUES);
/* The same for each problem of a batch. */
clblasStatus clblasShgemmStridedBatched(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, size_t K, cl_float alpha,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem B, size_t offB, size_t ldb, size_t strideB, cl_float beta,
    cl_mem C, size_t offC, size_t ldc, size_t strideC, size_t batchCount, CLBLAS_QUEUES);

/* ---- Factorizations -------------------------------------------------------------------------- */

/* These have the storage and the meaning of LAPACK's routines of the same names. Row-major order
 * changes only where each element lies: pivots still name rows, and reflectors are still columns.
 *
 * ipiv and info hold cl_int, and count from 1. Like tau they stay in device buffers, so the status
 * of a call does not tell of a singular matrix: read info for that. It is 0 if all is well.
 * M and N must fit a cl_int. */

/* A = L*L^H for the lower triangle, or U^H*U for the upper; A is N x N, Hermitian and positive
 * definite, and the factor replaces that triangle. info = j if the leading minor of order j is not
 * positive definite; then only the factor of order j - 1 is complete. */
clblasStatus clblasSpotrf(clblasOrder order, clblasUplo uplo, size_t N,
    cl_mem A, size_t offA, size_t lda, cl_mem info, size_t offInfo, CLBLAS_QUEUES);
clblasStatus clblasDpotrf(clblasOrder order, clblasUplo uplo, size_t N,
    cl_mem A, size_t offA, size_t lda, cl_mem info, size_t offInfo, CLBLAS_QUEUES);
clblasStatus clblasCpotrf(clblasOrder order, clblasUplo uplo, size_t N,
    cl_mem A, size_t offA, size_t lda, cl_mem info, size_t offInfo, CLBLAS_QUEUES);
clblasStatus clblasZpotrf(clblasOrder order, clblasUplo uplo, size_t N,
    cl_mem A, size_t offA, size_t lda, cl_mem info, size_t offInfo, CLBLAS_QUEUES);

/* B = A^-1*B, given the factor from potrf; B is N x nrhs. */
clblasStatus clblasSpotrs(clblasOrder order, clblasUplo uplo, size_t N, size_t nrhs,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasDpotrs(clblasOrder order, clblasUplo uplo, size_t N, size_t nrhs,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasCpotrs(clblasOrder order, clblasUplo uplo, size_t N, size_t nrhs,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasZpotrs(clblasOrder order, clblasUplo uplo, size_t N, size_t nrhs,
    const cl_mem A, size_t offA, size_t lda, cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);

/* A = P*L*U, with partial pivoting; A is M x N, and L (without its unit diagonal) and U replace it.
 * Row i was exchanged with row ipiv[i], for min(M, N) rows in turn. info = the first j with
 * U(j,j) = 0; the factors are complete even then. */
clblasStatus clblasSgetrf(clblasOrder order, size_t M, size_t N, cl_mem A, size_t offA, size_t lda,
    cl_mem ipiv, size_t offIpiv, cl_mem info, size_t offInfo, CLBLAS_QUEUES);
clblasStatus clblasDgetrf(clblasOrder order, size_t M, size_t N, cl_mem A, size_t offA, size_t lda,
    cl_mem ipiv, size_t offIpiv, cl_mem info, size_t offInfo, CLBLAS_QUEUES);
clblasStatus clblasCgetrf(clblasOrder order, size_t M, size_t N, cl_mem A, size_t offA, size_t lda,
    cl_mem ipiv, size_t offIpiv, cl_mem info, size_t offInfo, CLBLAS_QUEUES);
clblasStatus clblasZgetrf(clblasOrder order, size_t M, size_t N, cl_mem A, size_t offA, size_t lda,
    cl_mem ipiv, size_t offIpiv, cl_mem info, size_t offInfo, CLBLAS_QUEUES);

/* B = op(A)^-1*B, given the factors and pivots from getrf; A is N x N and B is N x nrhs. A pivot
 * that is not from 1 to N exchanges nothing. */
clblasStatus clblasSgetrs(clblasOrder order, clblasTranspose transA, size_t N, size_t nrhs,
    const cl_mem A, size_t offA, size_t lda, const cl_mem ipiv, size_t offIpiv,
    cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasDgetrs(clblasOrder order, clblasTranspose transA, size_t N, size_t nrhs,
    const cl_mem A, size_t offA, size_t lda, const cl_mem ipiv, size_t offIpiv,
    cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasCgetrs(clblasOrder order, clblasTranspose transA, size_t N, size_t nrhs,
    const cl_mem A, size_t offA, size_t lda, const cl_mem ipiv, size_t offIpiv,
    cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);
clblasStatus clblasZgetrs(clblasOrder order, clblasTranspose transA, size_t N, size_t nrhs,
    const cl_mem A, size_t offA, size_t lda, const cl_mem ipiv, size_t offIpiv,
    cl_mem B, size_t offB, size_t ldb, CLBLAS_QUEUES);

/* A = Q*R; A is M x N, and R replaces its upper triangle. Q is the product of min(M, N) reflectors
 * I - tau[j]*v*v^H, where v is 1 in row j, 0 above that, and column j of A below. */
clblasStatus clblasSgeqrf(clblasOrder order, size_t M, size_t N, cl_mem A, size_t offA, size_t lda,
    cl_mem tau, size_t offTau, CLBLAS_QUEUES);
clblasStatus clblasDgeqrf(clblasOrder order, size_t M, size_t N, cl_mem A, size_t offA, size_t lda,
    cl_mem tau, size_t offTau, CLBLAS_QUEUES);
clblasStatus clblasCgeqrf(clblasOrder order, size_t M, size_t N, cl_mem A, size_t offA, size_t lda,
    cl_mem tau, size_t offTau, CLBLAS_QUEUES);
clblasStatus clblasZgeqrf(clblasOrder order, size_t M, size_t N, cl_mem A, size_t offA, size_t lda,
    cl_mem tau, size_t offTau, CLBLAS_QUEUES);

/* C = op(Q)*C on the left side, or C*op(Q) on the right; C is M x N. Q is the product of the first
 * K reflectors from geqrf, and A is M x K on the left or N x K on the right, with K at most that. */
clblasStatus clblasSormqr(clblasOrder order, clblasSide side, clblasTranspose trans, size_t M,
    size_t N, size_t K, const cl_mem A, size_t offA, size_t lda, const cl_mem tau, size_t offTau,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
clblasStatus clblasDormqr(clblasOrder order, clblasSide side, clblasTranspose trans, size_t M,
    size_t N, size_t K, const cl_mem A, size_t offA, size_t lda, const cl_mem tau, size_t offTau,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
clblasStatus clblasCunmqr(clblasOrder order, clblasSide side, clblasTranspose trans, size_t M,
    size_t N, size_t K, const cl_mem A, size_t offA, size_t lda, const cl_mem tau, size_t offTau,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);
clblasStatus clblasZunmqr(clblasOrder order, clblasSide side, clblasTranspose trans, size_t M,
    size_t N, size_t K, const cl_mem A, size_t offA, size_t lda, const cl_mem tau, size_t offTau,
    cl_mem C, size_t offC, size_t ldc, CLBLAS_QUEUES);

/* Replaces A, which is M x N and has K reflectors from geqrf in its first columns, by the first N
 * columns of their product Q; M >= N >= K. */
clblasStatus clblasSorgqr(clblasOrder order, size_t M, size_t N, size_t K,
    cl_mem A, size_t offA, size_t lda, const cl_mem tau, size_t offTau, CLBLAS_QUEUES);
clblasStatus clblasDorgqr(clblasOrder order, size_t M, size_t N, size_t K,
    cl_mem A, size_t offA, size_t lda, const cl_mem tau, size_t offTau, CLBLAS_QUEUES);
clblasStatus clblasCungqr(clblasOrder order, size_t M, size_t N, size_t K,
    cl_mem A, size_t offA, size_t lda, const cl_mem tau, size_t offTau, CLBLAS_QUEUES);
clblasStatus clblasZungqr(clblasOrder order, size_t M, size_t N, size_t K,
    cl_mem A, size_t offA, size_t lda, const cl_mem tau, size_t offTau, CLBLAS_QUEUES);

/* Finds the X that minimises the 2-norm of each column of A*X - B; A is M x N with M >= N, and B is
 * M x nrhs. X replaces the first N rows of B, and the norm of the rest of each column is that of
 * its residual. A and the N elements of tau are left as geqrf leaves them. info = the first j with
 * R(j,j) = 0; then A lacks full rank, and B holds no solution. But an A of nothing but zeros
 * makes B zero, with info = 0. */
clblasStatus clblasSgels(clblasOrder order, size_t M, size_t N, size_t nrhs,
    cl_mem A, size_t offA, size_t lda, cl_mem tau, size_t offTau, cl_mem B, size_t offB, size_t ldb,
    cl_mem info, size_t offInfo, CLBLAS_QUEUES);
clblasStatus clblasDgels(clblasOrder order, size_t M, size_t N, size_t nrhs,
    cl_mem A, size_t offA, size_t lda, cl_mem tau, size_t offTau, cl_mem B, size_t offB, size_t ldb,
    cl_mem info, size_t offInfo, CLBLAS_QUEUES);
clblasStatus clblasCgels(clblasOrder order, size_t M, size_t N, size_t nrhs,
    cl_mem A, size_t offA, size_t lda, cl_mem tau, size_t offTau, cl_mem B, size_t offB, size_t ldb,
    cl_mem info, size_t offInfo, CLBLAS_QUEUES);
clblasStatus clblasZgels(clblasOrder order, size_t M, size_t N, size_t nrhs,
    cl_mem A, size_t offA, size_t lda, cl_mem tau, size_t offTau, cl_mem B, size_t offB, size_t ldb,
    cl_mem info, size_t offInfo, CLBLAS_QUEUES);

/* These are strided batches, as above. info has no stride: that of problem p is at offInfo + p. */

/* potrf for each problem. */
clblasStatus clblasSpotrfStridedBatched(clblasOrder order, clblasUplo uplo, size_t N,
    cl_mem A, size_t offA, size_t lda, size_t strideA, cl_mem info, size_t offInfo,
    size_t batchCount, CLBLAS_QUEUES);
clblasStatus clblasDpotrfStridedBatched(clblasOrder order, clblasUplo uplo, size_t N,
    cl_mem A, size_t offA, size_t lda, size_t strideA, cl_mem info, size_t offInfo,
    size_t batchCount, CLBLAS_QUEUES);
clblasStatus clblasCpotrfStridedBatched(clblasOrder order, clblasUplo uplo, size_t N,
    cl_mem A, size_t offA, size_t lda, size_t strideA, cl_mem info, size_t offInfo,
    size_t batchCount, CLBLAS_QUEUES);
clblasStatus clblasZpotrfStridedBatched(clblasOrder order, clblasUplo uplo, size_t N,
    cl_mem A, size_t offA, size_t lda, size_t strideA, cl_mem info, size_t offInfo,
    size_t batchCount, CLBLAS_QUEUES);

/* potrs for each problem. */
clblasStatus clblasSpotrsStridedBatched(clblasOrder order, clblasUplo uplo, size_t N, size_t nrhs,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    cl_mem B, size_t offB, size_t ldb, size_t strideB, size_t batchCount, CLBLAS_QUEUES);
clblasStatus clblasDpotrsStridedBatched(clblasOrder order, clblasUplo uplo, size_t N, size_t nrhs,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    cl_mem B, size_t offB, size_t ldb, size_t strideB, size_t batchCount, CLBLAS_QUEUES);
clblasStatus clblasCpotrsStridedBatched(clblasOrder order, clblasUplo uplo, size_t N, size_t nrhs,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    cl_mem B, size_t offB, size_t ldb, size_t strideB, size_t batchCount, CLBLAS_QUEUES);
clblasStatus clblasZpotrsStridedBatched(clblasOrder order, clblasUplo uplo, size_t N, size_t nrhs,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    cl_mem B, size_t offB, size_t ldb, size_t strideB, size_t batchCount, CLBLAS_QUEUES);

/* getrf for each problem. */
clblasStatus clblasSgetrfStridedBatched(clblasOrder order, size_t M, size_t N,
    cl_mem A, size_t offA, size_t lda, size_t strideA,
    cl_mem ipiv, size_t offIpiv, size_t strideIpiv, cl_mem info, size_t offInfo, size_t batchCount,
    CLBLAS_QUEUES);
clblasStatus clblasDgetrfStridedBatched(clblasOrder order, size_t M, size_t N,
    cl_mem A, size_t offA, size_t lda, size_t strideA,
    cl_mem ipiv, size_t offIpiv, size_t strideIpiv, cl_mem info, size_t offInfo, size_t batchCount,
    CLBLAS_QUEUES);
clblasStatus clblasCgetrfStridedBatched(clblasOrder order, size_t M, size_t N,
    cl_mem A, size_t offA, size_t lda, size_t strideA,
    cl_mem ipiv, size_t offIpiv, size_t strideIpiv, cl_mem info, size_t offInfo, size_t batchCount,
    CLBLAS_QUEUES);
clblasStatus clblasZgetrfStridedBatched(clblasOrder order, size_t M, size_t N,
    cl_mem A, size_t offA, size_t lda, size_t strideA,
    cl_mem ipiv, size_t offIpiv, size_t strideIpiv, cl_mem info, size_t offInfo, size_t batchCount,
    CLBLAS_QUEUES);

/* getrs for each problem. */
clblasStatus clblasSgetrsStridedBatched(clblasOrder order, clblasTranspose transA, size_t N,
    size_t nrhs, const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem ipiv, size_t offIpiv, size_t strideIpiv,
    cl_mem B, size_t offB, size_t ldb, size_t strideB, size_t batchCount, CLBLAS_QUEUES);
clblasStatus clblasDgetrsStridedBatched(clblasOrder order, clblasTranspose transA, size_t N,
    size_t nrhs, const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem ipiv, size_t offIpiv, size_t strideIpiv,
    cl_mem B, size_t offB, size_t ldb, size_t strideB, size_t batchCount, CLBLAS_QUEUES);
clblasStatus clblasCgetrsStridedBatched(clblasOrder order, clblasTranspose transA, size_t N,
    size_t nrhs, const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem ipiv, size_t offIpiv, size_t strideIpiv,
    cl_mem B, size_t offB, size_t ldb, size_t strideB, size_t batchCount, CLBLAS_QUEUES);
clblasStatus clblasZgetrsStridedBatched(clblasOrder order, clblasTranspose transA, size_t N,
    size_t nrhs, const cl_mem A, size_t offA, size_t lda, size_t strideA,
    const cl_mem ipiv, size_t offIpiv, size_t strideIpiv,
    cl_mem B, size_t offB, size_t ldb, size_t strideB, size_t batchCount, CLBLAS_QUEUES);

/* trsm for each problem. */
clblasStatus clblasStrsmStridedBatched(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, cl_float alpha,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    cl_mem B, size_t offB, size_t ldb, size_t strideB, size_t batchCount, CLBLAS_QUEUES);
clblasStatus clblasDtrsmStridedBatched(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, cl_double alpha,
    const cl_mem A, size_t offA, size_t lda, size_t strideA,
    cl_mem B, size_t offB, size_t ldb, size_t strideB, size_t batchCount, CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasCtrsmStridedBatched(clblasOrder order, clblasSide side,
    clblasUplo uplo, clblasTranspose transA, clblasDiag diag, size_t M, size_t N,
    FloatComplex alpha, const cl_mem A, size_t offA, size_t lda, size_t strideA,
    cl_mem B, size_t offB, size_t ldb, size_t strideB, size_t batchCount, CLBLAS_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZtrsmStridedBatched(clblasOrder order, clblasSide side,
    clblasUplo uplo, clblasTranspose transA, clblasDiag diag, size_t M, size_t N,
    DoubleComplex alpha, const cl_mem A, size_t offA, size_t lda, size_t strideA,
    cl_mem B, size_t offB, size_t ldb, size_t strideB, size_t batchCount, CLBLAS_QUEUES);

/* ---- Level 3 on arrays in host memory -------------------------------------------------------- */

/* Each of these is the routine of the same name without Host, on arrays of that routine's type in
 * the host's memory. It returns when the output holds the result. The operands go to the devices in
 * tiles, so they may be larger than a device's memory.
 *
 * The work is dealt evenly to the devices of the queues, which may be in different contexts. With
 * numCommandQueues = 0 the library uses queues of its own, on the devices that CLBLAS_HOST_DEVICES
 * names or else on the GPUs, and returns clblasInvalidDevice if there are none.
 *
 * finished is NULL, or has room for CLBLAS_FINISHED_SIZE numbers, which say how far a call got before
 * it failed. Each pair of them is a number of rows and of columns. An element of the output that
 * lies within the first rows and columns of any pair has its result. The others have their old
 * values, unless beta is 0 or the alpha of trmm or trsm is. */
#define CLBLAS_HOST_QUEUES cl_uint numCommandQueues, cl_command_queue *commandQueues, size_t *finished
#define CLBLAS_FINISHED_SIZE 6

clblasStatus clblasSgemmHost(clblasOrder order, clblasTranspose transA, clblasTranspose transB,
    size_t M, size_t N, size_t K, cl_float alpha, const void *A, size_t lda,
    const void *B, size_t ldb, cl_float beta, void *C, size_t ldc, CLBLAS_HOST_QUEUES);
clblasStatus clblasDgemmHost(clblasOrder order, clblasTranspose transA, clblasTranspose transB,
    size_t M, size_t N, size_t K, cl_double alpha, const void *A, size_t lda,
    const void *B, size_t ldb, cl_double beta, void *C, size_t ldc, CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasCgemmHost(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, size_t K, FloatComplex alpha,
    const void *A, size_t lda, const void *B, size_t ldb, FloatComplex beta, void *C, size_t ldc,
    CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZgemmHost(clblasOrder order, clblasTranspose transA,
    clblasTranspose transB, size_t M, size_t N, size_t K, DoubleComplex alpha,
    const void *A, size_t lda, const void *B, size_t ldb, DoubleComplex beta, void *C, size_t ldc,
    CLBLAS_HOST_QUEUES);

clblasStatus clblasSsymmHost(clblasOrder order, clblasSide side, clblasUplo uplo, size_t M,
    size_t N, cl_float alpha, const void *A, size_t lda, const void *B, size_t ldb, cl_float beta,
    void *C, size_t ldc, CLBLAS_HOST_QUEUES);
clblasStatus clblasDsymmHost(clblasOrder order, clblasSide side, clblasUplo uplo, size_t M,
    size_t N, cl_double alpha, const void *A, size_t lda, const void *B, size_t ldb, cl_double beta,
    void *C, size_t ldc, CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasCsymmHost(clblasOrder order, clblasSide side, clblasUplo uplo,
    size_t M, size_t N, FloatComplex alpha, const void *A, size_t lda, const void *B, size_t ldb,
    FloatComplex beta, void *C, size_t ldc, CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZsymmHost(clblasOrder order, clblasSide side, clblasUplo uplo,
    size_t M, size_t N, DoubleComplex alpha, const void *A, size_t lda, const void *B, size_t ldb,
    DoubleComplex beta, void *C, size_t ldc, CLBLAS_HOST_QUEUES);

CLBLAS_BY_VALUE clblasStatus clblasChemmHost(clblasOrder order, clblasSide side, clblasUplo uplo,
    size_t M, size_t N, FloatComplex alpha, const void *A, size_t lda, const void *B, size_t ldb,
    FloatComplex beta, void *C, size_t ldc, CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZhemmHost(clblasOrder order, clblasSide side, clblasUplo uplo,
    size_t M, size_t N, DoubleComplex alpha, const void *A, size_t lda, const void *B, size_t ldb,
    DoubleComplex beta, void *C, size_t ldc, CLBLAS_HOST_QUEUES);

clblasStatus clblasSsyrkHost(clblasOrder order, clblasUplo uplo, clblasTranspose transA, size_t N,
    size_t K, cl_float alpha, const void *A, size_t lda, cl_float beta, void *C, size_t ldc,
    CLBLAS_HOST_QUEUES);
clblasStatus clblasDsyrkHost(clblasOrder order, clblasUplo uplo, clblasTranspose transA, size_t N,
    size_t K, cl_double alpha, const void *A, size_t lda, cl_double beta, void *C, size_t ldc,
    CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasCsyrkHost(clblasOrder order, clblasUplo uplo,
    clblasTranspose transA, size_t N, size_t K, FloatComplex alpha, const void *A, size_t lda,
    FloatComplex beta, void *C, size_t ldc, CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZsyrkHost(clblasOrder order, clblasUplo uplo,
    clblasTranspose transA, size_t N, size_t K, DoubleComplex alpha, const void *A, size_t lda,
    DoubleComplex beta, void *C, size_t ldc, CLBLAS_HOST_QUEUES);

clblasStatus clblasCherkHost(clblasOrder order, clblasUplo uplo, clblasTranspose transA, size_t N,
    size_t K, cl_float alpha, const void *A, size_t lda, cl_float beta, void *C, size_t ldc,
    CLBLAS_HOST_QUEUES);
clblasStatus clblasZherkHost(clblasOrder order, clblasUplo uplo, clblasTranspose transA, size_t N,
    size_t K, cl_double alpha, const void *A, size_t lda, cl_double beta, void *C, size_t ldc,
    CLBLAS_HOST_QUEUES);

clblasStatus clblasSsyr2kHost(clblasOrder order, clblasUplo uplo, clblasTranspose transAB, size_t N,
    size_t K, cl_float alpha, const void *A, size_t lda, const void *B, size_t ldb, cl_float beta,
    void *C, size_t ldc, CLBLAS_HOST_QUEUES);
clblasStatus clblasDsyr2kHost(clblasOrder order, clblasUplo uplo, clblasTranspose transAB, size_t N,
    size_t K, cl_double alpha, const void *A, size_t lda, const void *B, size_t ldb, cl_double beta,
    void *C, size_t ldc, CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasCsyr2kHost(clblasOrder order, clblasUplo uplo,
    clblasTranspose transAB, size_t N, size_t K, FloatComplex alpha, const void *A, size_t lda,
    const void *B, size_t ldb, FloatComplex beta, void *C, size_t ldc, CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZsyr2kHost(clblasOrder order, clblasUplo uplo,
    clblasTranspose transAB, size_t N, size_t K, DoubleComplex alpha, const void *A, size_t lda,
    const void *B, size_t ldb, DoubleComplex beta, void *C, size_t ldc, CLBLAS_HOST_QUEUES);

CLBLAS_BY_VALUE clblasStatus clblasCher2kHost(clblasOrder order, clblasUplo uplo,
    clblasTranspose transAB, size_t N, size_t K, FloatComplex alpha, const void *A, size_t lda,
    const void *B, size_t ldb, cl_float beta, void *C, size_t ldc, CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZher2kHost(clblasOrder order, clblasUplo uplo,
    clblasTranspose transAB, size_t N, size_t K, DoubleComplex alpha, const void *A, size_t lda,
    const void *B, size_t ldb, cl_double beta, void *C, size_t ldc, CLBLAS_HOST_QUEUES);

clblasStatus clblasStrmmHost(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, cl_float alpha,
    const void *A, size_t lda, void *B, size_t ldb, CLBLAS_HOST_QUEUES);
clblasStatus clblasDtrmmHost(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, cl_double alpha,
    const void *A, size_t lda, void *B, size_t ldb, CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasCtrmmHost(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, FloatComplex alpha,
    const void *A, size_t lda, void *B, size_t ldb, CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZtrmmHost(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, DoubleComplex alpha,
    const void *A, size_t lda, void *B, size_t ldb, CLBLAS_HOST_QUEUES);

clblasStatus clblasStrsmHost(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, cl_float alpha,
    const void *A, size_t lda, void *B, size_t ldb, CLBLAS_HOST_QUEUES);
clblasStatus clblasDtrsmHost(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, cl_double alpha,
    const void *A, size_t lda, void *B, size_t ldb, CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasCtrsmHost(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, FloatComplex alpha,
    const void *A, size_t lda, void *B, size_t ldb, CLBLAS_HOST_QUEUES);
CLBLAS_BY_VALUE clblasStatus clblasZtrsmHost(clblasOrder order, clblasSide side, clblasUplo uplo,
    clblasTranspose transA, clblasDiag diag, size_t M, size_t N, DoubleComplex alpha,
    const void *A, size_t lda, void *B, size_t ldb, CLBLAS_HOST_QUEUES);

#include "clBLAS-ext-ptr.h"

#ifdef __cplusplus
}
#endif

#endif
