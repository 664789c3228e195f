/* How Fortran and CBLAS spell each flag, in the order of clBLAS's values. */
#ifndef CLBLAS_PRELOAD_FLAGS_H
#define CLBLAS_PRELOAD_FLAGS_H

typedef struct {
  const char *letters;
  int numbers[3];
} flag;

static const flag Order = {"RC", {101, 102}}, Transpose = {"NTC", {111, 112, 113}}, Uplo = {"UL", {121, 122}},
                  Diag = {"UN", {132, 131}}, Side = {"LR", {141, 142}};

static inline int from_fortran(const flag *f, const char *letter) {
  for (int value = 0; f->letters[value]; value++)
    if (*letter == f->letters[value] || *letter == f->letters[value] - 'A' + 'a') return value;
  return -1;
}

static inline int from_cblas(const flag *f, int number) {
  for (int value = 0; f->letters[value]; value++)
    if (number == f->numbers[value]) return value;
  return -1;
}

#endif
