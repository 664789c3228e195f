/* A module that has its own BLAS under the names of NumPy's and SciPy's wheels, as PART 1 and PART 2, and
 * a program that loads it privately. That BLAS has only products of order 1, and negates them. */
#include <dlfcn.h>
#include <stdint.h>

void scipy_cblas_dgemm64_(int order, int transA, int transB, int64_t m, int64_t n, int64_t k, double alpha, const double *a,
                          int64_t lda, const double *b, int64_t ldb, double beta, double *c, int64_t ldc);
void scipy_dgemm_(const char *transA, const char *transB, const int *m, const int *n, const int *k, const double *alpha,
                  const double *a, const int *lda, const double *b, const int *ldb, const double *beta, double *c, const int *ldc);

#if PART == 1
void scipy_cblas_dgemm64_(int, int, int, int64_t, int64_t, int64_t, double, const double *a, int64_t, const double *b, int64_t,
                          double, double *c, int64_t) {
  *c = -*a * *b;
}

void scipy_dgemm_(const char *, const char *, const int *, const int *, const int *, const double *, const double *a, const int *,
                  const double *b, const int *, const double *, double *c, const int *) {
  *c = -*a * *b;
}
#elif PART == 2
double two_products(void) {
  const int size = 1;
  double one = 1, zero = 0, a = 2, b = 3, first, second;
  scipy_cblas_dgemm64_(101, 111, 111, 1, 1, 1, 1, &a, 1, &b, 1, 0, &first, 1);
  scipy_dgemm_("N", "N", &size, &size, &size, &one, &a, &size, &a, &size, &zero, &second, &size);
  return first + second;
}
#else
#include <stdio.h>

int main(void) {
  double (*two_products)(void) = dlsym(dlopen("./module.so", RTLD_NOW | RTLD_LOCAL), "two_products");
  printf("sum %g\n", two_products());
}
#endif
