/* What follows from a call's arguments. */
#include "preload.h"

size_t element_size(enum precision precision) { return precision == SINGLE ? 4 : precision == DOUBLE_COMPLEX ? 16 : 8; }

typedef struct { double m, n, k; } sizes;

/* Returns the sizes of the product that the routine amounts to. */
static sizes sizes_of(const call *c) {
  const double m = (double)c->M, n = (double)c->N, k = (double)c->K;
  switch (c->routine->form) {
    case PRODUCT: return (sizes){m, n, k};
    case RANK_K:
    case RANK_2K: return (sizes){n, n, k};
    default: return (sizes){m, n, c->side == clblasLeft ? m : n};
  }
}

/* libclBLAS judges the leading dimensions further. A flag or a leading dimension that the routine lacks is 0. */
bool has_work(const call *c) {
  const sizes s = sizes_of(c);
  return (c->order | c->side | c->uplo | c->transA | c->transB | c->diag) >= 0 && (c->lda | c->ldb | c->ldc) >= 0 &&
         s.m > 0 && s.n > 0 && s.k > 0 && (c->alpha[0] != 0 || c->alpha[1] != 0);
}

double volume(const call *c) {
  const sizes s = sizes_of(c);
  return s.m * s.n * s.k;
}

double flops(const call *c) {
  const enum form form = c->routine->form;
  return volume(c) * (form == RANK_K || form == TRIANGULAR ? 1 : 2) * (c->routine->precision >= COMPLEX ? 4 : 1);
}

/* This takes a triangle for a whole matrix. */
double bytes_moved(const call *c) {
  const sizes s = sizes_of(c);
  const enum form form = c->routine->form;
  const double inputs = form == RANK_K ? s.m * s.k : form == TRIANGULAR ? s.k * s.k : (s.m + s.n) * s.k;
  return (inputs + s.m * s.n * (needs_old_output(c) ? 2 : 1)) * (double)element_size(c->routine->precision);
}

bool needs_old_output(const call *c) { return c->routine->form == TRIANGULAR || c->beta[0] != 0 || c->beta[1] != 0; }

matrix output_of(const call *c) {
  const bool in_b = c->routine->form == TRIANGULAR, by_rows = c->order == clblasRowMajor;
  const sizes s = sizes_of(c);
  return (matrix){
      .data = (char *)(in_b ? c->B : c->C),
      .element_size = element_size(c->routine->precision),
      .ld = (size_t)(in_b ? c->ldb : c->ldc),
      .lines = (size_t)(by_rows ? s.m : s.n),
      .length = (size_t)(by_rows ? s.n : s.m),
  };
}
