/* The expected results: the system's CBLAS and LAPACKE in double complex, which serves every precision. */
#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <stdlib.h>

#include "problem.h"

#define AT(slot) (p->host[slot] + c->at[slot].off + member * c->at[slot].stride)
#define VECTOR(slot) AT(slot), c->at[slot].inc
#define MATRIX(slot) AT(slot), (int)c->at[slot].ld
#define ORDER (c->order == clblasRowMajor ? CblasRowMajor : CblasColMajor)
#define SIDE (c->side == clblasLeft ? CblasLeft : CblasRight)
#define UPLO (c->uplo == clblasUpper ? CblasUpper : CblasLower)
#define DIAG (c->diag == clblasUnit ? CblasUnit : CblasNonUnit)
#define TRANS(t) (c->t == clblasNoTrans ? CblasNoTrans : c->t == clblasTrans ? CblasTrans : CblasConjTrans)
#define TRIANGLE ORDER, UPLO, TRANS(transA), DIAG, n
#define RANK_K ORDER, UPLO, TRANS(transA), n, k

static void rotate(int n, double complex *x, int incx, double complex *y, int incy, const double complex h[4]) {
  x += incx < 0 ? (1 - n) * incx : 0;
  y += incy < 0 ? (1 - n) * incy : 0;
  for (int i = 0; i < n; i++) {
    double complex u = x[i * incx], v = y[i * incy];
    x[i * incx] = h[0] * u + h[2] * v;
    y[i * incy] = h[1] * u + h[3] * v;
  }
}

static void real_rotg(double complex *a, double complex *b, double complex *cosine, double complex *sine) {
  double v[4] = {creal(*a), creal(*b)};
  cblas_drotg(&v[0], &v[1], &v[2], &v[3]);
  *a = v[0], *b = v[1], *cosine = v[2], *sine = v[3];
}

static void complex_rotg(double complex *a, double complex b, double complex *cosine, double complex *sine) {
  double norm = hypot(cabs(*a), cabs(b));
  double complex phase = *a / cabs(*a);
  *cosine = cabs(*a) / norm, *sine = phase * conj(b) / norm, *a = phase * norm;
}

static void rotmg(double complex *d1, double complex *d2, double complex *x1, double complex y1, double complex *param) {
  double v[3] = {creal(*d1), creal(*d2), creal(*x1)}, h[5];
  for (int i = 0; i < 5; i++) h[i] = creal(param[i]);
  cblas_drotmg(&v[0], &v[1], &v[2], creal(y1), h);
  for (int i = 0; i < 5; i++) param[i] = h[i];
  *d1 = v[0], *d2 = v[1], *x1 = v[2];
}

static double complex *entry(const struct problem *p, enum slot slot, clblasTranspose trans, int i, int j) {
  const bool by_rows = (p->call.order == clblasRowMajor) == (trans == clblasNoTrans);
  return p->host[slot] + p->call.at[slot].off + (by_rows ? j + i * p->call.at[slot].ld : i + j * p->call.at[slot].ld);
}

static double complex operated(const struct problem *p, enum slot slot, clblasTranspose trans, int i, int j) {
  return trans == clblasConjTrans ? conj(*entry(p, slot, trans, i, j)) : *entry(p, slot, trans, i, j);
}

static double complex component(const struct problem *p, enum slot slot, int n, int i) {
  const int inc = p->call.at[slot].inc;
  return p->host[slot][p->call.at[slot].off + (inc < 0 ? i - n + 1 : i) * inc];
}

/* The routines that take each element of a matrix on its own, which CBLAS lacks. */
static void apply_to_elements(struct problem *p, double complex alpha, double complex beta) {
  const struct call *c = &p->call;
  const int m = (int)c->m, n = (int)c->n;
#define ENTRY(slot) (*entry(p, slot, clblasNoTrans, i, j))
  for (int j = 0; j < n; j++)
    for (int i = 0; i < m; i++) switch (p->routine->family) {
        case GEAM: ENTRY(C) = alpha * operated(p, A, c->transA, i, j) + beta * operated(p, B, c->transB, i, j); break;
        case HADAMARD: ENTRY(C) = alpha * ENTRY(A) * ENTRY(B) + beta * ENTRY(C); break;
        case DGMM: ENTRY(C) = ENTRY(A) * (c->side == clblasLeft ? component(p, X, m, i) : component(p, X, n, j)); break;
        default: ENTRY(B) = ENTRY(A);
      }
}

static double complex sum(const struct problem *p, int n) {
  double complex total = 0;
  for (int i = 0; i < n; i++) total += component(p, X, n, i);
  return total;
}

static int iamin(const struct problem *p, int n) {
  double least = INFINITY;
  int index = 0;
  for (int i = 0; i < n; i++) {
    const double size = fabs(creal(component(p, X, n, i))) + fabs(cimag(component(p, X, n, i)));
    if (size < least) least = size, index = i + 1;
  }
  return index;
}

static void apply_lapack(struct problem *p, size_t member) {
  const struct call *c = &p->call;
  const int m = (int)c->m, n = (int)c->n, k = (int)c->k, order = c->order == clblasRowMajor ? LAPACK_ROW_MAJOR : LAPACK_COL_MAJOR;
  const char uplo = "UL"[c->uplo], trans = "NTC"[c->transA];
  double complex *info = p->host[R] + c->at[R].off + member;
  int *pivots = malloc(c->n * sizeof *pivots);
  switch (p->routine->family) {
    case POTRF: *info = LAPACKE_zpotrf(order, uplo, n, MATRIX(A)); break;
    case POTRS: LAPACKE_zpotrs(order, uplo, n, k, MATRIX(A), MATRIX(B)); break;
    case GETRF:
      *info = LAPACKE_zgetrf(order, m, n, MATRIX(A), pivots);
      for (int i = 0; i < m && i < n; i++) AT(X)[i] = pivots[i];
      break;
    case GETRS:
      for (int i = 0; i < n; i++) pivots[i] = (int)creal(AT(X)[i]);
      LAPACKE_zgetrs(order, trans, n, k, MATRIX(A), pivots, MATRIX(B));
      break;
    case GEQRF: LAPACKE_zgeqrf(order, m, n, MATRIX(A), AT(X)); break;
    case ORMQR: LAPACKE_zunmqr(order, "LR"[c->side], trans, m, n, k, MATRIX(A), AT(X), MATRIX(C)); break;
    case ORGQR: LAPACKE_zungqr(order, m, n, k, MATRIX(A), AT(X)); break;
    default: /* LAPACK's own gels keeps no tau. */
      LAPACKE_zgeqrf(order, m, n, MATRIX(A), AT(X));
      LAPACKE_zunmqr(order, 'L', 'C', m, k, n, MATRIX(A), AT(X), MATRIX(B));
      *info = LAPACKE_ztrtrs(order, 'U', 'N', 'N', n, k, MATRIX(A), MATRIX(B));
  }
  free(pivots);
}

static void apply_to_member(struct problem *p, size_t member) {
  const struct call *c = &p->call;
  const int m = (int)c->m, n = (int)c->n, k = (int)c->k;
  const double a = c->alpha[0], b = c->beta[0];
  const double complex alpha = a + is_complex(p->routine) * c->alpha[1] * I, beta = b + is_complex(p->routine) * c->beta[1] * I;
  switch (p->routine->family) {
    case SWAP: cblas_zswap(n, VECTOR(X), VECTOR(Y)); break;
    case SCAL: cblas_zscal(n, &alpha, VECTOR(X)); break;
    case REAL_SCAL: cblas_zdscal(n, a, VECTOR(X)); break;
    case COPY: cblas_zcopy(n, VECTOR(X), VECTOR(Y)); break;
    case AXPY: cblas_zaxpy(n, &alpha, VECTOR(X), VECTOR(Y)); break;
    case DOTU: cblas_zdotu_sub(n, VECTOR(X), VECTOR(Y), AT(R)); break;
    case DOTC: cblas_zdotc_sub(n, VECTOR(X), VECTOR(Y), AT(R)); break;
    case ROTG: is_complex(p->routine) ? complex_rotg(AT(X), *AT(Y), AT(R), AT(C)) : real_rotg(AT(X), AT(Y), AT(R), AT(C)); break;
    case ROTMG: rotmg(AT(X), AT(Y), AT(B), *AT(C), AT(R)); break;
    case ROT: rotate(n, VECTOR(X), VECTOR(Y), (double complex[]){a, -b, b, a}); break;
    case ROTM: rotate(n, VECTOR(X), VECTOR(Y), AT(R) + 1); break;
    case NRM2: *AT(R) = cblas_dznrm2(n, VECTOR(X)); break;
    case ASUM: *AT(R) = cblas_dzasum(n, VECTOR(X)); break;
    case IAMAX: *AT(R) = 1 + (double)cblas_izamax(n, VECTOR(X)); break;
    case AXPBY: cblas_zscal(n, &beta, AT(Y), abs(c->at[Y].inc)), cblas_zaxpy(n, &alpha, VECTOR(X), VECTOR(Y)); break;
    case SUM: *AT(R) = sum(p, n); break;
    case IAMIN: *AT(R) = iamin(p, n); break;
    case AXPY_QUOTIENT: cblas_zaxpy(n, &(double complex){alpha * *AT(R) / *AT(B)}, VECTOR(X), VECTOR(Y)); break;
    case SCAL_QUOTIENT: cblas_zscal(n, &(double complex){alpha * *AT(R) / *AT(B)}, VECTOR(X)); break;
    case REAL_SCAL_QUOTIENT: cblas_zdscal(n, a * creal(*AT(R) / *AT(B)), VECTOR(X)); break;

    case GEMV:
    case GEMV_BATCH: cblas_zgemv(ORDER, TRANS(transA), m, n, &alpha, MATRIX(A), VECTOR(X), &beta, VECTOR(Y)); break;
    case GBMV: cblas_zgbmv(ORDER, TRANS(transA), m, n, (int)c->kl, (int)c->ku, &alpha, MATRIX(A), VECTOR(X), &beta, VECTOR(Y)); break;
    case HEMV: cblas_zhemv(ORDER, UPLO, n, &alpha, MATRIX(A), VECTOR(X), &beta, VECTOR(Y)); break;
    case HBMV: cblas_zhbmv(ORDER, UPLO, n, k, &alpha, MATRIX(A), VECTOR(X), &beta, VECTOR(Y)); break;
    case HPMV: cblas_zhpmv(ORDER, UPLO, n, &alpha, AT(A), VECTOR(X), &beta, VECTOR(Y)); break;
    case TRMV: cblas_ztrmv(TRIANGLE, MATRIX(A), VECTOR(X)); break;
    case TBMV: cblas_ztbmv(TRIANGLE, k, MATRIX(A), VECTOR(X)); break;
    case TPMV: cblas_ztpmv(TRIANGLE, AT(A), VECTOR(X)); break;
    case TRSV: cblas_ztrsv(TRIANGLE, MATRIX(A), VECTOR(X)); break;
    case TBSV: cblas_ztbsv(TRIANGLE, k, MATRIX(A), VECTOR(X)); break;
    case TPSV: cblas_ztpsv(TRIANGLE, AT(A), VECTOR(X)); break;
    case GERU: cblas_zgeru(ORDER, m, n, &alpha, VECTOR(X), VECTOR(Y), MATRIX(A)); break;
    case GERC: cblas_zgerc(ORDER, m, n, &alpha, VECTOR(X), VECTOR(Y), MATRIX(A)); break;
    case HER: cblas_zher(ORDER, UPLO, n, a, VECTOR(X), MATRIX(A)); break;
    case HPR: cblas_zhpr(ORDER, UPLO, n, a, VECTOR(X), AT(A)); break;
    case HER2: cblas_zher2(ORDER, UPLO, n, &alpha, VECTOR(X), VECTOR(Y), MATRIX(A)); break;
    case HPR2: cblas_zhpr2(ORDER, UPLO, n, &alpha, VECTOR(X), VECTOR(Y), AT(A)); break;

    case GEMM:
    case GEMM_LIST:
    case GEMM_BATCH: cblas_zgemm(ORDER, TRANS(transA), TRANS(transB), m, n, k, &alpha, MATRIX(A), MATRIX(B), &beta, MATRIX(C)); break;
    case SYMM: cblas_zsymm(ORDER, SIDE, UPLO, m, n, &alpha, MATRIX(A), MATRIX(B), &beta, MATRIX(C)); break;
    case HEMM: cblas_zhemm(ORDER, SIDE, UPLO, m, n, &alpha, MATRIX(A), MATRIX(B), &beta, MATRIX(C)); break;
    case SYRK: cblas_zsyrk(RANK_K, &alpha, MATRIX(A), &beta, MATRIX(C)); break;
    case HERK: cblas_zherk(RANK_K, a, MATRIX(A), b, MATRIX(C)); break;
    case SYR2K: cblas_zsyr2k(RANK_K, &alpha, MATRIX(A), MATRIX(B), &beta, MATRIX(C)); break;
    case HER2K: cblas_zher2k(RANK_K, &alpha, MATRIX(A), MATRIX(B), b, MATRIX(C)); break;
    case TRMM: cblas_ztrmm(ORDER, SIDE, UPLO, TRANS(transA), DIAG, m, n, &alpha, MATRIX(A), MATRIX(B)); break;
    case TRSM: cblas_ztrsm(ORDER, SIDE, UPLO, TRANS(transA), DIAG, m, n, &alpha, MATRIX(A), MATRIX(B)); break;

    case GEAM:
    case HADAMARD:
    case DGMM:
    case CONVERT: apply_to_elements(p, alpha, beta); break;

    default: apply_lapack(p, member);
  }
}

void apply_reference(struct problem *p) {
  for (size_t member = 0; member < (is_batched(p->routine) ? p->call.batch : 1); member++) apply_to_member(p, member);
}
