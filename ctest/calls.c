/* The calls themselves. This file is built with each compiler and each form of the headers: as it
 * is, with CLBLAS_PLAIN_PROTOTYPES, and with LEGACY for the names of clAmdBlas.h. */
#include "calls.h"

#ifdef LEGACY
#include <clAmdBlas.h>
#define FUNCTION(name) clAmdBlas##name
#define WITH_EX(F, P, name, family, arguments) \
  F(P, name##Ex, family, true, arguments(P, MATRIX)) F(P, name, family, false, arguments(P, MATRIX_AT_ZERO))
#define EXTENSIONS(F)
#else
#define FUNCTION(name) clblas##name
#define WITH_EX(F, P, name, family, arguments) F(P, name, family, true, arguments(P, MATRIX))
#define EXTENSIONS(F) \
  HALF(F) MIXED(F) HELPERS(F, H) ADDED(F, S) ADDED(F, D) ADDED(F, C) ADDED(F, Z) \
  LAPACK(F, S, or) LAPACK(F, D, or) LAPACK(F, C, un) LAPACK(F, Z, un)
#endif

#define SCALAR_H(v) v[0]
#define SCALAR_S(v) v[0]
#define SCALAR_D(v) v[0]
#define SCALAR_C(v) floatComplex(v[0], v[1])
#define SCALAR_Z(v) doubleComplex(v[0], v[1])
#define ALPHA(P) SCALAR_##P(c->alpha)
#define BETA(P) SCALAR_##P(c->beta)

#define AT(slot) c->at[slot].mem, c->at[slot].off
#define VECTOR(slot) AT(slot), c->at[slot].inc
#define MATRIX(slot) AT(slot), c->at[slot].ld
#define MATRIX_AT_ZERO(slot) c->at[slot].mem, c->at[slot].ld
#define MATRICES(slot) MATRIX(slot), c->at[slot].stride
#define VECTORS(slot) VECTOR(slot), c->at[slot].stride
#define LISTED(slot) c->at[slot].mem, list_offsets(c, slot, (size_t[LONGEST_LIST]){0}), c->at[slot].ld

enum { LONGEST_LIST = 8 };

/* Lists the members of a strided batch from both ends in turn. */
__attribute__((unused)) static size_t *list_offsets(const struct call *c, enum slot slot, size_t *list) {
  for (size_t i = 0; i < c->batch; i++) list[i] = c->at[slot].off + (i % 2 ? c->batch - 1 - i / 2 : i / 2) * c->at[slot].stride;
  return list;
}

#define XY VECTOR(X), VECTOR(Y)
#define DOT c->n, AT(R), XY, c->scratch
#define NORM c->n, AT(R), VECTOR(X), c->scratch
#define QUOTIENT(P) c->n, ALPHA(P), AT(R), AT(B), VECTOR(X)
#define OBLONG c->order, c->m, c->n
#define SQUARE c->order, c->uplo, c->n
#define TRIANGLE c->order, c->uplo, c->transA, c->diag, c->n
#define RANK_K c->order, c->uplo, c->transA, c->n, c->k
#define TIMES_X(P, ...) ALPHA(P), __VA_ARGS__, VECTOR(X), BETA(P), VECTOR(Y)
#define GEMV_ARGS(P, M) c->order, c->transA, c->m, c->n, TIMES_X(P, M(A))
#define SYMV_ARGS(P, M) SQUARE, TIMES_X(P, M(A))
#define GER_ARGS(P) c->order, c->m, c->n, ALPHA(P), XY, MATRIX(A)
#define GEMM_ARGS(P, M) c->order, c->transA, c->transB, c->m, c->n, c->k, ALPHA(P), M(A), M(B), BETA(P), M(C)
#define SYMM_ARGS(P) c->order, c->side, c->uplo, c->m, c->n, ALPHA(P), MATRIX(A), MATRIX(B), BETA(P), MATRIX(C)
#define SYRK_ARGS(P, M) RANK_K, ALPHA(P), M(A), BETA(P), M(C)
#define SYR2K_ARGS(P, M) RANK_K, ALPHA(P), M(A), M(B), BETA(P), M(C)
#define TRMM_ARGS(P, M) c->order, c->side, c->uplo, c->transA, c->diag, c->m, c->n, ALPHA(P), M(A), M(B)

/* Each list applies F(precision, name, family, has matrix offsets, arguments...). */
#define EVERY(F, P)                                                                                  \
  F(P, P##swap, SWAP, true, c->n, XY)                                                                \
  F(P, P##scal, SCAL, true, c->n, ALPHA(P), VECTOR(X))                                               \
  F(P, P##copy, COPY, true, c->n, XY)                                                                \
  F(P, P##axpy, AXPY, true, c->n, ALPHA(P), XY)                                                      \
  F(P, P##rotg, ROTG, true, AT(X), AT(Y), AT(R), AT(C))                                              \
  F(P, i##P##amax, IAMAX, true, NORM)                                                                \
  WITH_EX(F, P, P##gemv, GEMV, GEMV_ARGS)                                                            \
  F(P, P##gbmv, GBMV, true, c->order, c->transA, c->m, c->n, c->kl, c->ku, TIMES_X(P, MATRIX(A)))    \
  F(P, P##trmv, TRMV, true, TRIANGLE, MATRIX(A), VECTOR(X), c->scratch)                              \
  F(P, P##tbmv, TBMV, true, TRIANGLE, c->k, MATRIX(A), VECTOR(X), c->scratch)                        \
  F(P, P##tpmv, TPMV, true, TRIANGLE, AT(A), VECTOR(X), c->scratch)                                  \
  F(P, P##trsv, TRSV, true, TRIANGLE, MATRIX(A), VECTOR(X))                                          \
  F(P, P##tbsv, TBSV, true, TRIANGLE, c->k, MATRIX(A), VECTOR(X))                                    \
  F(P, P##tpsv, TPSV, true, TRIANGLE, AT(A), VECTOR(X))                                              \
  WITH_EX(F, P, P##gemm, GEMM, GEMM_ARGS)                                                            \
  F(P, P##symm, SYMM, true, SYMM_ARGS(P))                                                            \
  WITH_EX(F, P, P##syrk, SYRK, SYRK_ARGS)                                                            \
  WITH_EX(F, P, P##syr2k, SYR2K, SYR2K_ARGS)                                                         \
  WITH_EX(F, P, P##trmm, TRMM, TRMM_ARGS)                                                            \
  WITH_EX(F, P, P##trsm, TRSM, TRMM_ARGS)

/* The routines that are named with an s for real numbers and an h for complex ones. */
#define SELF_ADJOINT(F, P, s, syr)                                  \
  F(P, P##s##bmv, HBMV, true, SQUARE, c->k, TIMES_X(P, MATRIX(A)))  \
  F(P, P##s##pmv, HPMV, true, SQUARE, TIMES_X(P, AT(A)))            \
  F(P, P##syr, HER, true, SQUARE, ALPHA(S), VECTOR(X), MATRIX(A))   \
  F(P, P##s##pr, HPR, true, SQUARE, ALPHA(S), VECTOR(X), AT(A))     \
  F(P, P##syr##2, HER2, true, SQUARE, ALPHA(P), XY, MATRIX(A))      \
  F(P, P##s##pr2, HPR2, true, SQUARE, ALPHA(P), XY, AT(A))

#define REAL(F, P)                                                  \
  EVERY(F, P)                                                       \
  SELF_ADJOINT(F, P, s, syr)                                        \
  F(P, P##dot, DOTU, true, DOT)                                     \
  F(P, P##rotmg, ROTMG, true, AT(X), AT(Y), AT(B), AT(C), AT(R))    \
  F(P, P##rot, ROT, true, c->n, XY, ALPHA(S), BETA(S))              \
  F(P, P##rotm, ROTM, true, c->n, XY, AT(R))                        \
  F(P, P##nrm2, NRM2, true, NORM)                                   \
  F(P, P##asum, ASUM, true, NORM)                                   \
  WITH_EX(F, P, P##symv, HEMV, SYMV_ARGS)                           \
  F(P, P##ger, GERU, true, GER_ARGS(P))

#define COMPLEX(F, P, by_real, to_real)                                                   \
  EVERY(F, P)                                                                             \
  SELF_ADJOINT(F, P, h, her)                                                              \
  F(P, by_real##scal, REAL_SCAL, true, c->n, ALPHA(S), VECTOR(X))                         \
  F(P, P##dotu, DOTU, true, DOT)                                                          \
  F(P, P##dotc, DOTC, true, DOT)                                                          \
  F(P, by_real##rot, ROT, true, c->n, XY, ALPHA(S), BETA(S))                              \
  F(P, to_real##nrm2, NRM2, true, NORM)                                                   \
  F(P, to_real##asum, ASUM, true, NORM)                                                   \
  F(P, P##hemv, HEMV, true, SYMV_ARGS(P, MATRIX))                                         \
  F(P, P##geru, GERU, true, GER_ARGS(P))                                                  \
  F(P, P##gerc, GERC, true, GER_ARGS(P))                                                  \
  F(P, P##hemm, HEMM, true, SYMM_ARGS(P))                                                 \
  F(P, P##herk, HERK, true, SYRK_ARGS(S, MATRIX))                                         \
  F(P, P##her2k, HER2K, true, RANK_K, ALPHA(P), MATRIX(A), MATRIX(B), BETA(S), MATRIX(C))

#define HALF(F)                                                                \
  F(H, Hscal, SCAL, true, c->n, ALPHA(H), VECTOR(X))                           \
  F(H, Hcopy, COPY, true, c->n, XY)                                            \
  F(H, Haxpy, AXPY, true, c->n, ALPHA(H), XY)                                  \
  F(H, Hdot, DOTU, true, DOT)                                                  \
  F(H, Hasum, ASUM, true, NORM)                                                \
  F(H, Hgemv, GEMV, true, GEMV_ARGS(H, MATRIX))                                \
  F(H, Hgemm, GEMM, true, GEMM_ARGS(H, MATRIX))                                \
  F(H, HgemmStridedBatched, GEMM_BATCH, true, GEMM_ARGS(H, MATRICES), c->batch)

#define HELPERS(F, P)                                                                           \
  F(P, P##axpby, AXPBY, true, c->n, ALPHA(P), VECTOR(X), BETA(P), VECTOR(Y))                    \
  F(P, P##sum, SUM, true, NORM)                                                                 \
  F(P, P##axpyQuotient, AXPY_QUOTIENT, true, QUOTIENT(P), VECTOR(Y))                            \
  F(P, P##scalQuotient, SCAL_QUOTIENT, true, QUOTIENT(P))                                       \
  F(P, P##geam, GEAM, true, c->order, c->transA, c->transB, c->m, c->n,                         \
    ALPHA(P), MATRIX(A), BETA(P), MATRIX(B), MATRIX(C))                                         \
  F(P, P##hadamard, HADAMARD, true, OBLONG, ALPHA(P), MATRIX(A), MATRIX(B), BETA(P), MATRIX(C)) \
  F(P, P##dgmm, DGMM, true, c->order, c->side, c->m, c->n, MATRIX(A), VECTOR(X), MATRIX(C))     \
  F(P, P##gemmBatched, GEMM_LIST, true, GEMM_ARGS(P, LISTED), c->batch)

#define ADDED(F, P)                                                                                     \
  HELPERS(F, P)                                                                                         \
  F(P, i##P##amin, IAMIN, true, NORM)                                                                   \
  F(P, P##gemmStridedBatched, GEMM_BATCH, true, GEMM_ARGS(P, MATRICES), c->batch)                       \
  F(P, P##gemvStridedBatched, GEMV_BATCH, true, c->order, c->transA, c->m, c->n, ALPHA(P), MATRICES(A), \
    VECTORS(X), BETA(P), VECTORS(Y), c->batch)

#define LAPACK(F, P, q)                                                                                     \
  F(P, P##potrf, POTRF, true, SQUARE, MATRIX(A), AT(R))                                                     \
  F(P, P##potrs, POTRS, true, SQUARE, c->k, MATRIX(A), MATRIX(B))                                           \
  F(P, P##getrf, GETRF, true, OBLONG, MATRIX(A), AT(X), AT(R))                                              \
  F(P, P##getrs, GETRS, true, c->order, c->transA, c->n, c->k, MATRIX(A), AT(X), MATRIX(B))                 \
  F(P, P##geqrf, GEQRF, true, OBLONG, MATRIX(A), AT(X))                                                     \
  F(P, P##q##mqr, ORMQR, true, c->order, c->side, c->transA, c->m, c->n, c->k, MATRIX(A), AT(X), MATRIX(C)) \
  F(P, P##q##gqr, ORGQR, true, OBLONG, c->k, MATRIX(A), AT(X))                                              \
  F(P, P##gels, GELS, true, OBLONG, c->k, MATRIX(A), AT(X), MATRIX(B), AT(R))                               \
  F(P, P##potrfStridedBatched, POTRF, true, SQUARE, MATRICES(A), AT(R), c->batch)                           \
  F(P, P##potrsStridedBatched, POTRS, true, SQUARE, c->k, MATRICES(A), MATRICES(B), c->batch)               \
  F(P, P##getrfStridedBatched, GETRF, true, OBLONG, MATRICES(A), AT(X), c->at[X].stride, AT(R), c->batch)   \
  F(P, P##getrsStridedBatched, GETRS, true, c->order, c->transA, c->n, c->k,                                \
    MATRICES(A), AT(X), c->at[X].stride, MATRICES(B), c->batch)                                             \
  F(P, P##trsmStridedBatched, TRSM, true, TRMM_ARGS(P, MATRICES), c->batch)

#define CONVERSION(F, P, letters) F(P, letters##convert, CONVERT, true, OBLONG, MATRIX(A), MATRIX(B))
#define MIXED(F)                                                                      \
  CONVERSION(F, S, Hs) CONVERSION(F, D, Hd) CONVERSION(F, H, Sh) CONVERSION(F, D, Sd) \
  CONVERSION(F, H, Dh) CONVERSION(F, S, Ds) CONVERSION(F, Z, Cz) CONVERSION(F, C, Zc) \
  F(C, CsscalQuotient, REAL_SCAL_QUOTIENT, true, QUOTIENT(S))                         \
  F(Z, ZdscalQuotient, REAL_SCAL_QUOTIENT, true, QUOTIENT(D))                         \
  F(H, Shgemm, GEMM, true, GEMM_ARGS(H, MATRIX))                                      \
  F(H, ShgemmStridedBatched, GEMM_BATCH, true, GEMM_ARGS(H, MATRICES), c->batch)

#define ALL(F) REAL(F, S) REAL(F, D) COMPLEX(F, C, Cs, Sc) COMPLEX(F, Z, Zd, Dz) EXTENSIONS(F)

#define DEFINE(P, name, family, offsets, ...)                                                         \
  static clblasStatus name(const struct call *c) {                                                    \
    return FUNCTION(name)(__VA_ARGS__, c->queue_count, c->queues, c->wait_count, c->wait, c->events); \
  }
#define LETTER_H 'H'
#define LETTER_S 'S'
#define LETTER_D 'D'
#define LETTER_C 'C'
#define LETTER_Z 'Z'
#define ENTRY(P, name, family, offsets, ...) {#name, LETTER_##P, family, offsets, name},

ALL(DEFINE)

const struct routine routines[] = {ALL(ENTRY){0}};

/* The routines on host memory have no legacy names. */
#define ARRAY(slot) c->at[slot].array, c->at[slot].ld
#define SYMM_ON_HOST(P) c->order, c->side, c->uplo, c->m, c->n, ALPHA(P), ARRAY(A), ARRAY(B), BETA(P), ARRAY(C)
#define EVERY_ON_HOST(F, P)                             \
  F(P, P##gemmHost, GEMM, true, GEMM_ARGS(P, ARRAY))    \
  F(P, P##symmHost, SYMM, true, SYMM_ON_HOST(P))        \
  F(P, P##syrkHost, SYRK, true, SYRK_ARGS(P, ARRAY))    \
  F(P, P##syr2kHost, SYR2K, true, SYR2K_ARGS(P, ARRAY)) \
  F(P, P##trmmHost, TRMM, true, TRMM_ARGS(P, ARRAY))    \
  F(P, P##trsmHost, TRSM, true, TRMM_ARGS(P, ARRAY))
#define HERMITIAN_ON_HOST(F, P)                                                \
  F(P, P##hemmHost, HEMM, true, SYMM_ON_HOST(P))                               \
  F(P, P##herkHost, HERK, true, RANK_K, ALPHA(S), ARRAY(A), BETA(S), ARRAY(C)) \
  F(P, P##her2kHost, HER2K, true, RANK_K, ALPHA(P), ARRAY(A), ARRAY(B), BETA(S), ARRAY(C))
#define ON_HOST(F) \
  EVERY_ON_HOST(F, S) EVERY_ON_HOST(F, D) EVERY_ON_HOST(F, C) EVERY_ON_HOST(F, Z) HERMITIAN_ON_HOST(F, C) HERMITIAN_ON_HOST(F, Z)

#define DEFINE_ON_HOST(P, name, family, offsets, ...) \
  static clblasStatus name(const struct call *c) { return clblas##name(__VA_ARGS__, c->queue_count, c->queues, c->finished); }

ON_HOST(DEFINE_ON_HOST)

const struct routine host_routines[] = {ON_HOST(ENTRY){0}};
