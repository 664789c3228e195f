/* Decides who makes a call, and sees that its output is right if a device fails part of the way through. */
#include "preload.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* No device repays the transfer of a product below this order. */
enum { LEAST_ORDER = 128 };

double least_volume;
static double least_to_send;
static bool is_forced;

/* A BLAS may call itself, as the reference CBLAS does. */
static __thread bool in_own_blas;

static void set_least_volume(double least) { __atomic_store(&least_volume, &least, __ATOMIC_RELAXED); }

/* Drivers do not survive fork, and the parent's other threads may have held our locks. */
static void in_child(void) { set_least_volume(INFINITY); }

__attribute__((constructor)) static void watch_for_forks(void) { pthread_atfork(NULL, NULL, in_child); }

static void read_settings(void) {
  static const char spaces[] = " \t\n\v\f\r";
  const char *text = getenv("CLBLAS_HOST_MIN");
  double order = LEAST_ORDER;
  if (text && text[strspn(text, spaces)]) {
    char *end;
    const long long wanted = strtoll(text, &end, 10);
    is_forced = wanted >= 0 && end != text && !end[strspn(end, spaces)];
    if (is_forced) order = (double)wanted;
    else complain("CLBLAS_HOST_MIN = \"%s\" is ignored: it must be a whole number, such as 512", text);
  }
  least_to_send = order * order * order;
  set_least_volume(start_report() ? -INFINITY : least_to_send);
}

/* The room in which to save results is taken before they are spoilt. Only a failure touches its pages. */
static bool reserve_room(const call *c, sequel *s) {
  if (!needs_old_output(c)) return true;
  const matrix out = output_of(c);
  s->saved = reallocarray(NULL, out.lines, out.length * out.element_size);
  return s->saved != NULL;
}

static enum outcome try_devices(const call *c, sequel *s) {
  static int calls_on_devices;
  if (!has_work(c)) return NO_WORK;
  if (volume(c) < least_to_send) return TOO_SMALL;
  if (!has_device(c->routine->precision)) return NO_DEVICE;
  if (!is_forced && !repays_sending(c, __atomic_load_n(&calls_on_devices, __ATOMIC_RELAXED)))
    return has_device(c->routine->precision) ? HOST_IS_FASTER : NO_DEVICE;
  if (!reserve_room(c, s)) return NO_MEMORY;
  __atomic_add_fetch(&calls_on_devices, 1, __ATOMIC_RELAXED);
  const double started = seconds_now();
  const enum outcome outcome = send_call(c, s->finished);
  if (outcome == SENT) note_time(c, DEVICE, seconds_now() - started);
  if (outcome != DEVICE_FAILED) {
    free(s->saved);
    s->saved = NULL;
  }
  __atomic_sub_fetch(&calls_on_devices, 1, __ATOMIC_RELAXED);
  return outcome;
}

enum way { SAVE, RESTORE };

/* After a failure the program's BLAS makes the whole call, and so updates the finished corners of the output a
 * second time. They are saved before it, and put back afterwards. */
static void copy_finished(const call *c, const sequel *s, enum way way) {
  if (!s->saved) return;
  const matrix out = output_of(c);
  const bool by_rows = c->order == clblasRowMajor;
  for (const size_t *corner = s->finished; corner < s->finished + CLBLAS_FINISHED_SIZE; corner += 2) {
    const size_t width = corner[by_rows] * out.element_size, lines = corner[!by_rows];
    for (size_t line = 0; line < lines; line++) {
      char *in_output = out.data + line * out.ld * out.element_size;
      char *in_saved = s->saved + line * out.length * out.element_size;
      if (way == SAVE) memcpy(in_saved, in_output, width);
      else memcpy(in_output, in_saved, width);
    }
  }
}

bool offer(const call *c, sequel *s) {
  static pthread_once_t settings = PTHREAD_ONCE_INIT;
  *s = (sequel){0};
  if (in_own_blas) return false;
  pthread_once(&settings, read_settings);
  const enum outcome outcome = try_devices(c, s);
  count_call(c, outcome);
  if (outcome == SENT) return true;
  copy_finished(c, s, SAVE);
  if (outcome == HOST_IS_FASTER) s->started = seconds_now();
  /* On a bad argument some programs jump out of their BLAS, and then nothing would clear the mark. */
  in_own_blas = s->is_outermost = outcome != NO_WORK;
  return false;
}

void conclude(const call *c, sequel *s) {
  if (s->is_outermost) in_own_blas = false;
  if (s->started) note_time(c, HOST, seconds_now() - s->started);
  copy_finished(c, s, RESTORE);
  free(s->saved);
}
