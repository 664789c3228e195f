/* Runs the crossover on simulated machines, whose clock advances by the time that each call would take. */
#include "../../preload/preload.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef struct {
  const char *name;
  double host_flops, device_flops, bus_bytes, device_latency;
} machine;

static const machine machines[] = {
    {"a server with a large GPU", 650e9, 55e12, 33e9, 100e-6},
    {"a desktop whose GPU is slow in double precision", 650e9, 0.4e12, 12e9, 100e-6},
    {"a laptop with the reference BLAS", 3e9, 0.1e12, 10e9, 500e-6},
};

static const machine *simulated;
static double clock_seconds = 1;
static int device_calls;

const routine routines[ROUTINES] = {[DOUBLE] = {.name = "dgemm", .precision = DOUBLE, .form = PRODUCT}};

int __wrap_clock_gettime(__attribute__((unused)) clockid_t clock, struct timespec *now) {
  *now = (struct timespec){(time_t)clock_seconds, (long)(1e9 * (clock_seconds - (double)(time_t)clock_seconds))};
  return 0;
}

long __wrap_sysconf(__attribute__((unused)) int processors) { return 16; }

static double true_time(const call *c, enum side side) {
  if (side == HOST) return flops(c) / simulated->host_flops;
  return simulated->device_latency + bytes_moved(c) / simulated->bus_bytes + flops(c) / simulated->device_flops;
}

/* The first two calls of each shape wait for the compiler. */
static double device_time(const call *c) {
  static double last_flops;
  static int repeats;
  repeats = flops(c) == last_flops ? repeats + 1 : 0, last_flops = flops(c);
  device_calls++;
  return true_time(c, DEVICE) + (repeats < 2 ? 0.5 : 0);
}

enum outcome send_call(const call *c, __attribute__((unused)) size_t *finished) {
  clock_seconds += device_time(c);
  return SENT;
}

static enum side make_call(const call *c) {
  const enum side side = repays_sending(c, 0) ? DEVICE : HOST;
  note_time(c, side, side == DEVICE ? device_time(c) : true_time(c, HOST));
  return side;
}

static void require(bool holds, const call *c, const char *fault) {
  if (!holds) printf("On %s, at order %ld, %s.\n", simulated->name, (long)c->N, fault), exit(1);
}

static void simulate(void) {
  for (int64_t order = 128; order <= 16384; order += order / 2) {
    const call c = {.routine = &routines[DOUBLE], .M = order, .N = order, .K = order, .alpha = {1}};
    const double gain = true_time(&c, HOST) / true_time(&c, DEVICE);
    const enum side first = make_call(&c);
    require(first == HOST || gain > 1, &c, "the first call was sent at a loss");
    require(first == DEVICE || simulated->host_flops < 100e9 || gain < 8, &c, "the first call was kept, though the gain was clear");
    for (int i = 0; i < 6; i++) make_call(&c);
    const enum side settled = make_call(&c);
    require(settled == HOST ? gain < 2 : gain > 1, &c, "the choice settled on the slower side");
    require(device_calls == 0 || true_time(&c, HOST) > 100e-6, &c, "the library was loaded for a call that no device could speed up");
  }
  exit(0);
}

int main(void) {
  int status = 0;
  for (size_t i = 0; i < sizeof machines / sizeof *machines && status == 0; i++) {
    simulated = &machines[i];
    if (fork() == 0) simulate();
    wait(&status);
  }
  return status != 0;
}
