/* A C program over the system's BLAS. usage: caller SCENARIO */
#define _GNU_SOURCE
#include <cblas.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../faults/fault_layer.h"

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s is false\n", __LINE__, #condition), exit(1)))

static double *integers(int count, int seed) {
  double *values = malloc((size_t)count * sizeof *values);
  for (int i = 0; i < count; i++) values[i] = (i * (2 * seed + 5) + i / 13) % 7 - 3;
  return values;
}

/* C = 2 A B + 3 C, which is wrong if any part is scaled twice. */
static void multiply(int n) {
  double *a = integers(n * n, 0), *b = integers(n * n, 2), *c = integers(n * n, 3), *old = integers(n * n, 3);
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, n, n, n, 2, a, n, b, n, 3, c, n);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) REQUIRE(c[i * n + j] == 2 * cblas_ddot(n, a + i * n, 1, b + j * n, 1) + 3 * old[i * n + j]);
  free(a), free(b), free(c), free(old);
}

/* B = 2 B A, for the unit lower triangle of A. */
static void multiply_in_place(int n) {
  double *a = integers(n * n, 0), *b = integers(n * n, 2), *old = integers(n * n, 2);
  cblas_dtrmm(CblasColMajor, CblasRight, CblasLower, CblasNoTrans, CblasUnit, n, n, 2, a, n, b, n);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      REQUIRE(b[i + j * n] == 2 * (old[i + j * n] + cblas_ddot(n - j - 1, old + i + (j + 1) * n, n, a + j + 1 + j * n, 1)));
  free(a), free(b), free(old);
}

static bool is_loaded(const char *name) { return dlopen(name, RTLD_LAZY | RTLD_NOLOAD) != NULL; }

static void small_calls(void) {
  multiply(100);
  REQUIRE(!is_loaded("libclBLAS.so.2") && !is_loaded("libOpenCL.so.1"));
}

static void one_call(void) { multiply(100); }

static void large_call(void) { multiply(405); }

static void repeated_calls(void) {
  for (int i = 0; i < 8; i++) multiply(500);
}

static int complaints;
void xerbla_(const char *name, const int *argument) { complaints += strncmp(name, "DGEMM", 5) == 0 && *argument > 0; }
void dgemm_(const char *, const char *, const int *, const int *, const int *, const double *, const double *, const int *,
            const double *, const int *, const double *, double *, const int *);

static void odd_arguments(void) {
  const int n = 20, none = 0, negative = -20, too_short = 19;
  const double one = 1, zero = 0;
  double *c = integers(n * n, 0), *old = integers(n * n, 0);
  dgemm_("N", "N", &none, &n, &n, &one, NULL, &n, NULL, &n, &one, NULL, &n);
  dgemm_("N", "N", &n, &n, &none, &one, NULL, &n, NULL, &n, &one, c, &n);
  dgemm_("N", "N", &n, &n, &n, &zero, NULL, &n, NULL, &n, &one, c, &n);
  REQUIRE(complaints == 0);
  dgemm_("X", "N", &n, &n, &n, &one, old, &n, old, &n, &one, c, &n);
  dgemm_("N", "N", &negative, &negative, &n, &one, old, &n, old, &n, &one, c, &n);
  dgemm_("N", "N", &n, &n, &n, &one, old, &negative, old, &n, &one, c, &n);
  dgemm_("N", "N", &n, &n, &n, &one, old, &n, old, &n, &one, c, &too_short);
  REQUIRE(complaints == 4 && memcmp(c, old, sizeof *c * n * n) == 0);
}

static void *multiply_often(void *unused) {
  for (int i = 0; i < 10; i++) multiply(70);
  return unused;
}

/* The child is forked while other threads are in the library. */
static void threads_and_fork(void) {
  pthread_t threads[8];
  int status;
  multiply(70);
  for (int i = 0; i < 8; i++) pthread_create(&threads[i], NULL, multiply_often, NULL);
  if (fork() == 0) multiply(70), exit(0);
  REQUIRE(wait(&status) > 0 && status == 0);
  for (int i = 0; i < 8; i++) pthread_join(threads[i], NULL);
}

/* A call that succeeds follows each that fails, so that the device is not given up on. */
static void failing_device(void) {
  void (*const routines[])(int) = {multiply, multiply_in_place};
  for (int i = 0; i < 4; i++) {
    routines[i % 2](70);
    for (long spared = 0, reached = true; reached; spared++) {
      begin_fault((struct fault){.spared = spared, .lasting = i / 2});
      routines[i % 2](70);
      reached = end_fault() != NULL;
      routines[i % 2](70);
    }
  }
}

static void lost_device(void) {
  begin_fault((struct fault){.function = "clCreateCommandQueue", .lasting = true});
  for (int i = 0; i < 20; i++) multiply(70);
}

/* The preloaded library takes its room from this function, which a starved thread refuses. */
static __thread bool is_starved;
void *reallocarray(void *old, size_t count, size_t size) { return is_starved ? NULL : realloc(old, count * size); }

static void no_memory(void) {
  is_starved = true;
  multiply(70);
  multiply_in_place(70);
}

/* The next dgemm_ after the program is the preloaded one. Asked from there, it would be the BLAS's. */
static void next_symbol(void) {
  Dl_info object;
  REQUIRE(dladdr(dlsym(RTLD_NEXT, "dgemm_"), &object) && strstr(object.dli_fname, "libclBLAS-host"));
  REQUIRE(!dlsym(RTLD_DEFAULT, "no_such_function") && dlerror());
}

int main(__attribute__((unused)) int argc, char **argv) {
#define SCENARIO(name) \
  if (strcmp(argv[1], #name) == 0) return name(), 0
  alarm(300);
  SCENARIO(small_calls);
  SCENARIO(one_call);
  SCENARIO(large_call);
  SCENARIO(repeated_calls);
  SCENARIO(odd_arguments);
  SCENARIO(threads_and_fork);
  SCENARIO(failing_device);
  SCENARIO(lost_device);
  SCENARIO(no_memory);
  SCENARIO(next_symbol);
  return 2;
}
