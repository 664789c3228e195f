/* Times sgemm_ and dgemm_ on host arrays, beside the same functions of other libraries. The first of those
 * must be the program's BLAS. docs/host.md has the command.
 * usage: clblas run -- speed LARGEST_ORDER LIBRARY... */
#include <dlfcn.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

typedef void gemm(const char *, const char *, const int *, const int *, const int *, const void *, const void *, const int *,
                  const void *, const int *, const void *, void *, const int *);

enum { MOST_LIBRARIES = 4, WARMING_CALLS = 8, SAMPLES = 7 };

typedef struct {
  int order;
  const void *one, *zero;
  void *a, *b, *c;
} problem;

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

static double time_calls(gemm *f, const problem *p, long calls) {
  const int *n = &p->order;
  const double started = now();
  for (long i = 0; i < calls; i++) f("N", "N", n, n, n, p->one, p->a, n, p->b, n, p->zero, p->c, n);
  return (now() - started) / (double)calls;
}

static int ascending(const void *x, const void *y) { return (*(const double *)x > *(const double *)y) - (*(const double *)x < *(const double *)y); }

/* Returns the median time of a call, once the library has settled and the last one's threads have stopped spinning. */
static double steady_time(gemm *f, const problem *p) {
  if (p->order >= 128) usleep(100000);
  double once = time_calls(f, p, 1), samples[SAMPLES];
  for (int i = 1; i < WARMING_CALLS && (i < 2 || once < 0.5); i++) once = time_calls(f, p, 1);
  const int count = once < 0.5 ? SAMPLES : 3;
  for (int i = 0; i < count; i++) samples[i] = time_calls(f, p, 1 + (long)(0.005 / once));
  qsort(samples, (size_t)count, sizeof *samples, ascending);
  return samples[count / 2];
}

static void *random_matrix(size_t count, char precision) {
  void *m = malloc(count * (precision == 's' ? sizeof(float) : sizeof(double)));
  for (size_t i = 0; i < count; i++)
    if (precision == 's') ((float *)m)[i] = (float)(drand48() - 0.5);
    else ((double *)m)[i] = drand48() - 0.5;
  return m;
}

static double element(const void *m, size_t index, char precision) { return precision == 's' ? ((const float *)m)[index] : ((const double *)m)[index]; }

/* Checks one element of each column, since a fast wrong answer must not count. */
static void check_product(const problem *p, char precision) {
  const size_t n = (size_t)p->order;
  for (size_t j = 0, i = 0; j < n; j++, i = (i + 769) % n) {
    double error = element(p->c, i + j * n, precision), size = 0;
    for (size_t k = 0; k < n; k++) {
      const double term = element(p->a, i + k * n, precision) * element(p->b, k + j * n, precision);
      error -= term, size += fabs(term);
    }
    if (!(fabs(error) <= (double)n * (precision == 's' ? FLT_EPSILON : DBL_EPSILON) * size)) puts("The product is wrong."), exit(1);
  }
}

static void time_routine(const char *name, int largest, void **libraries, int count) {
  static const float floats[] = {1, 0};
  static const double doubles[] = {1, 0};
  const size_t elements = (size_t)largest * (size_t)largest;
  problem p = {.a = random_matrix(elements, *name), .b = random_matrix(elements, *name), .c = random_matrix(elements, *name)};
  p.one = *name == 's' ? (const void *)floats : doubles, p.zero = *name == 's' ? (const void *)&floats[1] : &doubles[1];
  /* The orders are the powers of two, and half as much again as each. */
  for (p.order = 8; p.order <= largest; p.order += p.order % 3 ? p.order / 2 : p.order / 3) {
    const double ours = steady_time(dlsym(libraries[0], name), &p);
    check_product(&p, *name);
    printf("%s %5d %12.3f us", name, p.order, 1e6 * ours);
    for (int i = 1; i < count; i++) {
      const double theirs = steady_time(dlsym(libraries[i], name), &p);
      printf(" | %12.3f us %6.2f x", 1e6 * theirs, theirs / ours);
    }
    puts("");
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
