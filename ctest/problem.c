#include "problem.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct routine *find_routine(const char *name) {
  for (const struct routine *r = routines; r->name; r++)
    if (strcmp(r->name, name) == 0) return r;
  for (const struct routine *r = host_routines; r->name; r++)
    if (strcmp(r->name, name) == 0) return r;
  abort();
}

int level(const struct routine *r) { return r->family < GEMV ? 1 : r->family < GEMM ? 2 : 3; }

bool is_complex(const struct routine *r) { return r->precision == 'C' || r->precision == 'Z'; }

bool solves(const struct routine *r) { return r->family == TRSM || (r->family >= TRSV && r->family <= TPSV); }

bool is_batched(const struct routine *r) { return strstr(r->name, "Batched"); }

bool is_lapack(const struct routine *r) { return r->family >= POTRF; }

static bool has_pivots(const struct routine *r) { return r->family == GETRF || r->family == GETRS; }

static bool has_quotient(const struct routine *r) { return r->family >= AXPY_QUOTIENT && r->family <= REAL_SCAL_QUOTIENT; }

/* A precision's letter, or U for a 32-bit integer. */
static char element_type(const struct routine *r, enum slot slot) {
  const bool gives_reals = r->family == ROTG || r->family == NRM2 || r->family == ASUM || r->family == REAL_SCAL_QUOTIENT;
  if ((slot == R && is_lapack(r)) || (slot == X && has_pivots(r))) return 'U';
  if (level(r) == 3 && slot == (r->family == CONVERT ? B : C)) return r->name[0];
  if (slot != R && !(slot == B && has_quotient(r))) return r->precision;
  if (r->family == IAMAX || r->family == IAMIN) return 'U';
  if (is_complex(r) && !gives_reals) return r->precision;
  return r->precision == 'D' || r->precision == 'Z' ? 'D' : 'S';
}

size_t element_size(const struct routine *r, enum slot slot) {
  char type = element_type(r, slot);
  return type == 'H' ? 2 : type == 'Z' ? 16 : type == 'D' || type == 'C' ? 8 : 4;
}

size_t part_size(const struct routine *r, enum slot slot) {
  return element_size(r, slot) / (strchr("CZ", element_type(r, slot)) ? 2 : 1);
}

/* These two serve for all but subnormal numbers and those that need rounding. */
static cl_half to_half(double v) {
  int exponent, sign = signbit(v) ? 0x8000 : 0;
  double fraction = frexp(fabs(v), &exponent);
  if (!isfinite(v)) return (cl_half)(sign | (isnan(v) ? 0x7e00 : 0x7c00));
  return (cl_half)(sign | (v == 0 ? 0 : (exponent + 14) << 10 | ((int)(fraction * 2048) & 1023)));
}

static double from_half(cl_half h) {
  double size = (h & 0x7fff) == 0 ? 0 : ldexp(1024 + (h & 1023), (h >> 10 & 31) - 25);
  if ((h & 0x7c00) == 0x7c00) size = h & 1023 ? NAN : INFINITY;
  return h >> 15 ? -size : size;
}

static void store(char type, void *data, size_t i, double complex v) {
  switch (type) {
    case 'H': ((cl_half *)data)[i] = to_half(creal(v)); break;
    case 'S': ((float *)data)[i] = (float)v; break;
    case 'D': ((double *)data)[i] = creal(v); break;
    case 'C': ((float complex *)data)[i] = (float complex)v; break;
    case 'Z': ((double complex *)data)[i] = v; break;
    default: ((cl_int *)data)[i] = (cl_int)v;
  }
}

static double complex load(char type, const void *data, size_t i) {
  switch (type) {
    case 'H': return from_half(((const cl_half *)data)[i]);
    case 'S': return ((const float *)data)[i];
    case 'D': return ((const double *)data)[i];
    case 'C': return ((const float complex *)data)[i];
    case 'Z': return ((const double complex *)data)[i];
    default: return ((const cl_int *)data)[i];
  }
}

struct call square_call(size_t size) {
  struct call c = {.order = clblasColumnMajor, .diag = clblasUnit, .m = size, .n = size, .k = size - 1, .kl = 1, .ku = 1,
                   .batch = 1, .alpha = {2, -3}, .beta = {-1, 4}, .queue_count = 1, .queues = &shared.queue};
  for (int slot = 0; slot < SLOTS; slot++) c.at[slot] = (struct operand){.ld = size, .inc = 1};
  return c;
}

static void choose_flags(struct call *c, const struct routine *r, int bits) {
  clblasTranspose transposed = r->family == SYRK || r->family == SYR2K ? clblasTrans : clblasConjTrans;
  c->order = (clblasOrder)(bits & 1);
  c->side = (clblasSide)(bits >> 1 & 1);
  c->uplo = (clblasUplo)(bits >> 2 & 1);
  c->transA = bits >> 3 & 1 ? transposed : clblasNoTrans;
  c->transB = (clblasTranspose)(bits >> 4 & 1);
  c->diag = (clblasDiag)(bits >> 5 & 1);
}

const int variant_flags[VARIANTS] = {0x15, 0x26, 0x38};

struct problem distinct_problem(const struct routine *r, int variant) {
  struct call c = square_call(5);
  choose_flags(&c, r, variant_flags[variant]);
  c.m = 5, c.n = 6, c.k = 4, c.kl = 1, c.ku = 3, c.batch = 2;
  if (r->family == ORGQR || r->family == GELS) c.m = 7; /* They must not be wide. */
  for (int slot = 0; slot < SLOTS; slot++) {
    size_t off = slot <= C && !r->matrix_offsets ? 0 : 10 + (size_t)slot;
    c.at[slot] = (struct operand){.off = off, .ld = 7 + (size_t)slot, .stride = 60 + (size_t)slot, .inc = slot == X ? 2 : -3};
  }
  return new_problem(r, c, 160, 1);
}

static double nonzero_integer(unsigned *state) {
  *state = *state * 1664525 + 1013904223;
  int v = (int)(*state >> 16) % 6 - 3;
  return v < 0 ? v : v + 1;
}

/* Makes A well conditioned, by a large element in each column. For getrf those lie off the diagonal, and leave
 * no doubt of the pivots. Pivots that are an input go down the matrix, and reflectors are nearly unitary. */
static void suit_factorization(struct problem *p) {
  const struct call *c = &p->call;
  const enum family family = p->routine->family;
  const bool reflects = family == ORMQR || family == ORGQR;
  const size_t rows = family == GETRF || family >= GEQRF ? c->m : c->n, side = rows < c->n ? rows : c->n;
  for (size_t i = 0; i < p->length[A]; i++) p->host[A][i] /= 8.0 * (double)c->n;
  for (size_t member = 0; member < (is_batched(p->routine) ? c->batch : 1) && !reflects; member++)
    for (size_t j = 0; j < side; j++) {
      const size_t i = family == GETRF ? (j + 2) % side : j, ld = c->at[A].ld;
      p->host[A][c->at[A].off + member * c->at[A].stride + (c->order == clblasRowMajor ? i * ld + j : i + j * ld)] = 2;
      if (family == GETRS) p->host[X][c->at[X].off + member * c->at[X].stride + j] = (double)(1 + j + (member + 2) % (side - j));
    }
  for (size_t j = 0; j < c->k && reflects; j++) p->host[X][c->at[X].off + j] = 1.75 + is_complex(p->routine) * 0.5 * I;
}

struct problem new_problem(const struct routine *r, struct call call, size_t length, double scale) {
  struct problem p = {.routine = r, .rig = &shared, .call = call};
  unsigned state = 1;
  for (int slot = 0; slot < SLOTS; slot++) {
    char type = element_type(r, slot);
    p.length[slot] = length;
    p.host[slot] = malloc(length * sizeof(double complex));
    for (size_t i = 0; i < length; i++) {
      double real = nonzero_integer(&state), imaginary = nonzero_integer(&state);
      p.host[slot][i] = (slot == A ? scale : 1) * (type == 'C' || type == 'Z' ? real + imaginary * I : real);
    }
  }
  if (has_quotient(r) && r->precision == 'H') p.host[B][call.at[B].off] = 2; /* so that halves hold the results */
  if (is_lapack(r)) suit_factorization(&p);
  if (r->family == ROTM) p.host[R][call.at[R].off] = -1; /* the flag for a full matrix */
  if (r->family == ROTMG) p.host[X][call.at[X].off] = 5, p.host[Y][call.at[Y].off] = 7; /* weights are positive */
  return p;
}

struct problem host_problem(const char *routine, size_t m, size_t n, size_t k, int flags, size_t gap) {
  static char text[100];
  snprintf(text, sizeof text, "%s %zu x %zu x %zu with flags %#x", routine, m, n, k, flags);
  subject = text;
  const struct routine *r = find_routine(routine);
  struct call c = square_call(m);
  c.n = n, c.k = k;
  choose_flags(&c, r, flags);
  const bool triangular = r->family == TRMM || r->family == TRSM;
  const size_t longest = (size_t)fmax(fmax((double)c.m, (double)c.n), (double)c.k), ld = longest + gap;
  for (int slot = 0; slot < SLOTS; slot++) c.at[slot] = (struct operand){.ld = ld};
  struct problem p = new_problem(r, c, ld * longest, solves(r) ? 1.0 / 8192 : 1);
  for (size_t i = 0; triangular && i < longest; i++) p.host[A][i * (ld + 1)] = 2;
  p.length[X] = p.length[Y] = p.length[R] = 1;
  fill_arrays(&p);
  return p;
}

void fill_arrays(struct problem *p) {
  for (int slot = 0; slot < SLOTS; slot++) {
    char **array = &p->call.at[slot].array;
    *array = realloc(*array, p->length[slot] * element_size(p->routine, slot));
    for (size_t i = 0; i < p->length[slot]; i++) store(element_type(p->routine, slot), *array, i, p->host[slot][i]);
  }
}

void send(struct problem *p, enum slot slot, cl_mem_flags flags, void *memory) {
  size_t bytes = p->length[slot] * element_size(p->routine, slot);
  void *data = memory ? memory : malloc(bytes);
  cl_int status;
  for (size_t i = 0; i < p->length[slot]; i++) store(element_type(p->routine, slot), data, i, p->host[slot][i]);
  RELEASE(p->call.at[slot].mem);
  flags |= memory ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR;
  p->call.at[slot].mem = clCreateBuffer(p->rig->context, flags, bytes, data, &status);
  OK(status);
  if (!memory) free(data);
}

void send_all(struct problem *p, cl_mem_flags flags) {
  for (int slot = 0; slot < SLOTS; slot++) send(p, slot, flags, NULL);
}

clblasStatus run(const struct problem *p) { return p->routine->call(&p->call); }

void fetch(struct problem *p, enum slot slot) {
  size_t bytes = p->length[slot] * element_size(p->routine, slot);
  void *data = malloc(bytes);
  if (p->call.at[slot].array) memcpy(data, p->call.at[slot].array, bytes);
  else download(p->rig, p->call.at[slot].mem, data, bytes);
  for (size_t i = 0; i < p->length[slot]; i++) p->host[slot][i] = load(element_type(p->routine, slot), data, i);
  free(data);
}

/* Sums of products of small integers are exact. Only roots and quotients are rounded. */
static double tolerance(const struct routine *r, const double complex *values, size_t count) {
  bool rounds = r->family == ROTG || r->family == ROTMG || r->family == NRM2 || has_quotient(r) || solves(r) || is_lapack(r);
  double largest = 0;
  for (size_t i = 0; rounds && i < count; i++) largest = fmax(largest, cabs(values[i]));
  return largest * (r->precision == 'D' || r->precision == 'Z' ? 1e-14 : 1e-5);
}

void check_buffers(struct problem *p) {
  for (int slot = 0; slot < SLOTS; slot++) {
    double complex *want = p->host[slot], *got = p->host[slot] = malloc(p->length[slot] * sizeof *got);
    double allowed = tolerance(p->routine, want, p->length[slot]);
    size_t i = 0;
    fetch(p, slot);
    while (i + 1 < p->length[slot] && cabs(got[i] - want[i]) <= allowed) i++;
    CHECKF(cabs(got[i] - want[i]) <= allowed, "%c[%zu] is %g%+gi, want %g%+gi", "ABCXYR"[slot], i, creal(got[i]),
           cimag(got[i]), creal(want[i]), cimag(want[i]));
    free(want);
  }
}

void check_solves(struct problem *p) {
  OK(run(p));
  apply_reference(p);
  check_buffers(p);
}

/* The last tile of each size is ragged, or a single line. */
void check_host_families(cl_uint queue_count, cl_command_queue *queues, int step) {
  EACH_HOST_ROUTINE(r) {
    for (int flags = 0; r->precision == 'Z' && flags < FLAG_CHOICES; flags += step) {
      struct problem p = host_problem(r->name, 70, 65, 67, flags, (size_t)flags % 2);
      p.call.queue_count = queue_count, p.call.queues = queues;
      if (flags % 3 == 0) p.call.beta[0] = p.call.beta[1] = 0;
      check_solves(&p);
      free_problem(&p);
    }
  }
}

void free_problem(struct problem *p) {
  for (int slot = 0; slot < SLOTS; slot++) {
    RELEASE(p->call.at[slot].mem);
    free(p->call.at[slot].array);
    free(p->host[slot]);
  }
}
