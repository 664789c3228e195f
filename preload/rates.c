/* Predicts the time of a call on the devices, from rates that three small products measure.
 *
 * A busy machine can make those probes many times too slow, and a call that is never sent cannot put that right.
 * So each probe keeps its best time, and they are repeated, ever more rarely, while they keep work on the host. */
#include "preload.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* The first probe is all overhead, the second all transfer, and the third adds the arithmetic. */
enum probe { TINY, THIN, SQUARE, PROBES };
enum { SMALL = 32, LARGE = 1024 };

/* Before the probes are repeated, the time that they have kept on the host must grow so many times over. */
enum { GROWTH = 4 };

typedef struct {
  bool is_known;
  double best_times[PROBES];
  double kept, due; /* the seconds of calls that it has kept on the host, and those at which it is to be doubted */
} gauge;

double time_at(const rates *r, const call *c) {
  return r->seconds_per_call + r->seconds_per_byte * bytes_moved(c) + r->seconds_per_flop * flops(c);
}

static call describe_probe(enum probe probe, enum precision precision) {
  const int64_t order = probe == TINY ? SMALL : LARGE, k = probe == SQUARE ? LARGE : SMALL;
  return (call){.routine = &routines[precision], .order = clblasColumnMajor, .M = order, .N = order, .K = k,
                .alpha = {1}, .beta = {1}, .lda = LARGE, .ldb = LARGE, .ldc = LARGE};
}

/* Returns the best time of a product on the devices, or infinity if they fail. */
static double time_on_devices(const call *c) {
  size_t finished[CLBLAS_FINISHED_SIZE];
  double best = INFINITY;
  for (int trial = 0; trial < TRIALS; trial++) {
    const double started = seconds_now();
    if (send_call(c, finished) != SENT) return INFINITY;
    best = fmin(best, seconds_now() - started);
  }
  return best;
}

static void run_probes(gauge *g, enum precision precision) {
  const size_t bytes = LARGE * LARGE * element_size(precision);
  char *data = malloc(3 * bytes);
  if (!data) return;
  memset(data, 0x3c, 3 * bytes); /* small numbers, in every precision */
  double total = 0;
  for (enum probe probe = 0; probe < PROBES; probe++) {
    call c = describe_probe(probe, precision);
    c.A = data, c.B = data + bytes, c.C = data + 2 * bytes;
    g->best_times[probe] = fmin(time_on_devices(&c), g->is_known ? g->best_times[probe] : INFINITY);
    total += g->best_times[probe];
  }
  free(data);
  g->is_known = isfinite(total);
  if (g->is_known) g->due = GROWTH * fmax(g->kept, TRIALS * total);
}

static double predicted_time(const gauge *g, const call *c) {
  if (!g->is_known) return INFINITY;
  const call thin = describe_probe(THIN, c->routine->precision), square = describe_probe(SQUARE, c->routine->precision);
  rates r = {.seconds_per_call = g->best_times[TINY]};
  r.seconds_per_byte = fmax(g->best_times[THIN] - time_at(&r, &thin), 0) / bytes_moved(&thin);
  r.seconds_per_flop = fmax(g->best_times[SQUARE] - time_at(&r, &square), 0) / flops(&square);
  return time_at(&r, c);
}

/* While one thread runs the probes, the others go by the earlier times, if there are any. */
bool is_predicted_to_beat(const call *c, double seconds) {
  static gauge gauges[PRECISIONS];
  static pthread_mutex_t reading = PTHREAD_MUTEX_INITIALIZER, probing = PTHREAD_MUTEX_INITIALIZER;
  gauge *shared = &gauges[c->routine->precision];
  pthread_mutex_lock(&reading);
  if (predicted_time(shared, c) >= seconds) shared->kept += seconds;
  gauge g = *shared;
  const bool must_probe = g.kept > g.due && pthread_mutex_trylock(&probing) == 0;
  pthread_mutex_unlock(&reading);

  if (must_probe) {
    run_probes(&g, c->routine->precision);
    pthread_mutex_lock(&reading);
    *shared = g;
    pthread_mutex_unlock(&reading);
    pthread_mutex_unlock(&probing);
  }
  return predicted_time(&g, c) < seconds;
}
