/* Learns which calls repay their transfer, from the times that they take on this machine.
 *
 * Calls are sorted into classes, by routine, work and work for each byte. A class keeps its latest
 * times on the host and on the devices. Until it has enough of those, rates stand in for them: the
 * devices' come from probes, and the host's is taken to be that of the best BLAS. The times of
 * the side that has lost grow stale, so now and then they are forgotten, and it is tried again. */
#include "preload.h"

#include <math.h>
#include <pthread.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* No device is expected to do better than this. */
static const rates best_device = {50e-6, 1 / 50e9, 0};

/* Nor is a processor, in double precision. */
static const double best_flops_per_processor = 100e9;

/* It takes five calls to find a typical time. */
enum { TIMES_KEPT = 5 };

/* The delays of a class's first calls add little to one that must take this many seconds, so the host need make it only once. */
static const double long_call = 0.01;

/* Trying the slower side again may cost this share of a class's time. */
static const double share_for_retrials = 0.01;

/* The devices must be this much faster than the host's measured time to get a call, and than its best possible time
 * to get one untried. Loading the library is not worth a narrow win either. */
static const double margin = 1.1, clear_margin = 2;

/* A record holds a time as a multiple of a model's, which evens out the calls of a class. */
typedef struct {
  float times[TIMES_KEPT]; /* the latest first */
  int count;
  unsigned age; /* the calls that the other side has made since the latest */
} record;

enum { WORK_CLASSES = 128, INTENSITY_CLASSES = 16 };
static record records[ROUTINES][WORK_CLASSES][INTENSITY_CLASSES][2];
static pthread_mutex_t recording = PTHREAD_MUTEX_INITIALIZER;

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int octave(double value, int count) { return value < 1 ? 0 : ilogb(value) < count ? ilogb(value) : count - 1; }

static record *records_of(const call *c) {
  const double work = flops(c);
  return records[c->routine - routines][octave(work * work, WORK_CLASSES)][octave(work / bytes_moved(c), INTENSITY_CLASSES)];
}

static double least_time(const call *c, enum side side) {
  static long processors; /* It is under the lock of the records. */
  if (side == DEVICE) return time_at(&best_device, c);
  if (!processors) processors = sysconf(_SC_NPROCESSORS_ONLN);
  const bool is_single = c->routine->precision == SINGLE || c->routine->precision == COMPLEX;
  return flops(c) / (best_flops_per_processor * (double)processors * (is_single ? 2 : 1));
}

/* Returns the median of a full record, the best time of any other, or 0 if there is none. */
static float typical(const record *r) {
  float sorted[TIMES_KEPT] = {0};
  for (int i = 0, j; i < r->count; i++) {
    for (j = i; j > 0 && sorted[j - 1] > r->times[i]; j--) sorted[j] = sorted[j - 1];
    sorted[j] = r->times[i];
  }
  return sorted[r->count == TIMES_KEPT ? TIMES_KEPT / 2 : 0];
}

void note_time(const call *c, enum side side, double seconds) {
  pthread_mutex_lock(&recording);
  record *r = &records_of(c)[side], *other = &records_of(c)[!side];
  const double unit = least_time(c, side);
  memmove(r->times + 1, r->times, sizeof r->times - sizeof *r->times);
  r->times[0] = (float)(seconds / unit);
  r->count += r->count < TIMES_KEPT;
  r->age = 0;

  /* The loss is what a call on the other side would add, as a share of this one. Even between equals, a change of
   * sides costs something. */
  const double loss = fmax(typical(other) * least_time(c, !side) / (typical(r) * unit), margin) - 1;
  if (share_for_retrials * ++other->age > TIMES_KEPT * loss) *other = (record){0};
  pthread_mutex_unlock(&recording);
}

bool repays_sending(const call *c, int calls_ahead) {
  pthread_mutex_lock(&recording);
  const record host = records_of(c)[HOST], device = records_of(c)[DEVICE];
  const double least_on_host = least_time(c, HOST), least_on_device = least_time(c, DEVICE);
  pthread_mutex_unlock(&recording);

  const bool host_is_known = host.count >= (least_on_host > long_call ? 1 : TRIALS);
  const double on_host = host_is_known ? typical(&host) * least_on_host : least_on_host;
  if (clear_margin * least_on_device > on_host) return false;
  const double time_to_beat = on_host / (host_is_known ? margin : clear_margin) / (1 + calls_ahead);
  if (device.count > 0 && typical(&device) * least_on_device < time_to_beat) return true;
  return device.count < TIMES_KEPT && is_predicted_to_beat(c, time_to_beat);
}
