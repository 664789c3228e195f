/* Times sgemm_ and dgemm_ on host arrays, beside the same functions of other libraries. The first of those
 * must be the program's BLAS. docs/host.md has the command.
 *
 * The libraries take short turns, so that a change in the machine's load moves them all alike. A time is the
 * median of a library's turns, and a ratio is the median of those of the rounds. Our first calls of each order,
 * in which kernels are built and the crossover is learnt, are not timed.
 * usage: clblas run -- speed LARGEST_ORDER LIBRARY... */
#include <dlfcn.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef void gemm(const char *, const char *, const int *, const int *, const int *, const void *, const void *, const int *,
                  const void *, const int *, const void *, void *, const int *);

enum { MOST_LIBRARIES = 4, SETTLING_CALLS = 10, FEW_ROUNDS = 5, MOST_ROUNDS = 901 };

/* in seconds */
static const double least_turn = 100e-6, long_call = 15e-3, time_for_an_order = 0.8, time_for_a_library = 0.8;

typedef struct {
  char precision;
  int order;
  const void *one, *zero;
  void *a, *b, *c;
} problem;

static double read_clock(clockid_t clock) {
  struct timespec t;
  clock_gettime(clock, &t);
  return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

static double now(void) { return read_clock(CLOCK_MONOTONIC); }

static double time_calls(gemm *f, const problem *p, long calls) {
  const int *n = &p->order;
  const double started = now();
  for (long i = 0; i < calls; i++) f("N", "N", n, n, n, p->one, p->a, n, p->b, n, p->zero, p->c, n);
  return (now() - started) / (double)calls;
}

static int ascending(const void *x, const void *y) { return (*(const double *)x > *(const double *)y) - (*(const double *)x < *(const double *)y); }

static double median(double *values, int count) {
  qsort(values, (size_t)count, sizeof *values, ascending);
  return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* A BLAS's threads spin for a while after a call, and would take processors from the next library. */
static void await_quiet(void) {
  for (int i = 0; i < 50; i++) {
    const double used = read_clock(CLOCK_PROCESS_CPUTIME_ID);
    usleep(10000);
    if (read_clock(CLOCK_PROCESS_CPUTIME_ID) - used < 0.002) return;
  }
}

static size_t element_size(const problem *p) { return p->precision == 's' ? sizeof(float) : sizeof(double); }

static double element(const problem *p, const void *m, size_t index) { return p->precision == 's' ? ((const float *)m)[index] : ((const double *)m)[index]; }

static void *random_matrix(const problem *p, size_t count) {
  static unsigned long long state = 1;
  void *m = malloc(count * element_size(p));
  for (size_t i = 0; i < count; i++) {
    state = state * 6364136223846793005 + 1442695040888963407;
    const double value = (double)(state >> 11) * 0x1p-53 - 0.5;
    if (p->precision == 's') ((float *)m)[i] = (float)value;
    else ((double *)m)[i] = value;
  }
  return m;
}

/* Makes a product over NaNs, and checks one element of each column, since a fast wrong answer must not count. */
static void check_product(gemm *f, const problem *p) {
  const size_t n = (size_t)p->order, rows = n < 61 ? n : 61;
  double row[n];
  memset(p->c, 0xff, n * n * element_size(p));
  time_calls(f, p, 1);
  for (size_t first = 0; first < rows; first++) {
    const size_t i = first * (n - 1) / (rows - 1);
    for (size_t k = 0; k < n; k++) row[k] = element(p, p->a, i + k * n);
    for (size_t j = first; j < n; j += rows) {
      double error = element(p, p->c, i + j * n), size = 0;
      for (size_t k = 0; k < n; k++) {
        const double term = row[k] * element(p, p->b, k + j * n);
        error -= term, size += fabs(term);
      }
      if (!(fabs(error) <= (double)n * (p->precision == 's' ? FLT_EPSILON : DBL_EPSILON) * size)) puts("The product is wrong."), exit(1);
    }
  }
}

typedef struct {
  gemm *function;
  double latest; /* the time of a call, at this order or the last */
  double spent, times[MOST_ROUNDS];
  int turns;
} contender;

/* A call that is not timed comes first, to wake the library's threads, unless calls are so long that it does not matter. */
static void take_turn(contender *c, const problem *p) {
  if (c->latest < 4 * long_call) c->latest = time_calls(c->function, p, 1);
  const long calls = 1 + (long)(least_turn / c->latest);
  c->latest = c->times[c->turns++] = time_calls(c->function, p, calls);
  c->spent += (double)calls * c->latest;
}

/* The first two contenders are compared most closely, and each goes first in every other round. Short calls
 * leave no time to wait for quiet, and so ours must bear the spinning threads of the program's BLAS. */
static void take_turns(contender *all, int count, const problem *p) {
  for (int i = 0; i < (all[1].latest < long_call ? SETTLING_CALLS : 1); i++) all[0].latest = time_calls(all[0].function, p, 1);
  check_product(all[0].function, p);
  for (int i = 0; i < count; i++) all[i].spent = all[i].turns = 0;
  const double end = now() + time_for_an_order;
  bool is_quiet = false;
  for (int round = 0; round < MOST_ROUNDS && (round < FEW_ROUNDS || now() < end); round++)
    for (int place = 0; place < (round < FEW_ROUNDS ? count : 2); place++) {
      contender *c = &all[place < 2 ? (place + round) % 2 : place];
      if (c != all && c->spent > time_for_a_library) continue;
      if (c != &all[1] && !is_quiet && all[1].latest > long_call) await_quiet();
      take_turn(c, p);
      is_quiet = c != &all[1];
    }
}

static void print_results(contender *all, int count) {
  double ratios[MOST_LIBRARIES][MOST_ROUNDS];
  for (int i = 0; i < count; i++)
    for (int round = 0; round < all[i].turns; round++) ratios[i][round] = all[i].times[round] / all[0].times[round];
  for (int i = 0; i < count; i++) {
    printf(" | %3d turns %12.3f us", all[i].turns, 1e6 * median(all[i].times, all[i].turns));
    if (i > 0) printf(" %6.2f x", median(ratios[i], all[i].turns));
  }
  puts("");
}

static void time_routine(const char *name, int largest, void **libraries, int count) {
  static const float floats[] = {1, 0};
  static const double doubles[] = {1, 0};
  const size_t elements = (size_t)largest * (size_t)largest;
  problem p = {.precision = *name};
  p.a = random_matrix(&p, elements), p.b = random_matrix(&p, elements), p.c = random_matrix(&p, elements);
  p.one = *name == 's' ? (const void *)floats : doubles, p.zero = *name == 's' ? (const void *)&floats[1] : &doubles[1];
  contender all[MOST_LIBRARIES];
  for (int i = 0; i < count; i++) all[i] = (contender){.function = dlsym(libraries[i], name)};
  /* The orders are the powers of two, and half as much again as each. */
  for (p.order = 8; p.order <= largest; p.order += p.order % 3 ? p.order / 2 : p.order / 3) {
    take_turns(all, count, &p);
    printf("%s %5d", name, p.order);
    print_results(all, count);
  }
  /* The arrays are not freed, since a library may still have them pinned. */
}

int main(int argc, char **argv) {
  if (argc < 3 || argc - 1 > MOST_LIBRARIES) return fputs("usage: clblas run -- speed LARGEST_ORDER LIBRARY...\n", stderr), 2;
  void *libraries[MOST_LIBRARIES] = {dlopen(NULL, RTLD_NOW)};
  for (int i = 2; i < argc; i++)
    if (!(libraries[i - 1] = dlopen(argv[i], RTLD_NOW | (i == 2 ? RTLD_GLOBAL : RTLD_LOCAL)))) return fprintf(stderr, "%s\n", dlerror()), 3;
  setvbuf(stdout, NULL, _IOLBF, 0);
  time_routine("sgemm_", atoi(argv[1]), libraries, argc - 1);
  time_routine("dgemm_", atoi(argv[1]), libraries, argc - 1);
}
