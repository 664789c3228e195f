/* Runs the crossover on simulated machines, whose clock advances by the time that each call would take. */
#include "../../preload/preload.h"

#include <math.h>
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
static double slowdown[2] = {1, 1}; /* of each side, by other work on the machine */

const routine routines[ROUTINES] = {[DOUBLE] = {.name = "dgemm", .precision = DOUBLE, .form = PRODUCT}};

int __wrap_clock_gettime(__attribute__((unused)) clockid_t clock, struct timespec *now) {
  *now = (struct timespec){(time_t)clock_seconds, (long)(1e9 * (clock_seconds - (double)(time_t)clock_seconds))};
  return 0;
}

long __wrap_sysconf(__attribute__((unused)) int processors) { return 16; }

static double true_time(const call *c, enum side side) {
  if (side == HOST) return slowdown[HOST] * flops(c) / simulated->host_flops;
  return slowdown[DEVICE] * (simulated->device_latency + bytes_moved(c) / simulated->bus_bytes + flops(c) / simulated->device_flops);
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

static call of_order(int64_t order) { return (call){.routine = &routines[DOUBLE], .M = order, .N = order, .K = order, .alpha = {1}}; }

static void try_each_order(void) {
  for (int64_t order = 128; order <= 16384; order += order / 2) {
    const call c = of_order(order);
    const double gain = true_time(&c, HOST) / true_time(&c, DEVICE);
    const enum side first = make_call(&c), second = make_call(&c);
    require(first == HOST || gain > 1, &c, "the first call was sent at a loss");
    require(first == DEVICE || simulated->host_flops < 100e9 || gain < 8, &c, "the first call was kept, though the gain was clear");
    require(second == DEVICE || order < 2048 || gain < 2, &c, "a long call was kept twice");
    for (int i = 0; i < 5; i++) make_call(&c);
    const enum side settled = make_call(&c);
    require(settled == HOST ? gain < 2 : gain > 1, &c, "the choice settled on the slower side");
    require(device_calls == 0 || true_time(&c, HOST) > 100e-6, &c, "the library was loaded for a call that no device could speed up");
  }
}

/* Returns the time of some calls, as a multiple of the faster side's. */
static double relative_time(const call *c, int calls) {
  double seconds = 0;
  for (int i = 0; i < calls; i++) seconds += true_time(c, make_call(c));
  return seconds / calls / fmin(true_time(c, HOST), true_time(c, DEVICE));
}

/* On the server, the device is nearly twice as fast at this order while the machine is quiet. */
static void change_the_load(void) {
  const call c = of_order(600);
  relative_time(&c, 10);
  slowdown[DEVICE] = 3;
  require(relative_time(&c, 200) < 1.05, &c, "the calls stayed on a device that had become slow");
  require(relative_time(&c, 5000) < 1.02, &c, "too much was spent on trying the slower side");
  slowdown[DEVICE] = 1;
  relative_time(&c, 500);
  require(relative_time(&c, 5000) < 1.02, &c, "the calls did not go back to the device");
  slowdown[HOST] = 0.4;
  relative_time(&c, 500);
  require(relative_time(&c, 5000) < 1.02, &c, "the calls did not go back to the host");
}

/* The device's best time would win, and its typical time loses. */
static void be_erratic(void) {
  const call c = of_order(600);
  int sent = 0;
  relative_time(&c, 10);
  for (int i = 0; i < 200; i++) {
    slowdown[DEVICE] = i % 4 ? 3 : 1;
    sent += make_call(&c) == DEVICE;
  }
  require(sent < 10, &c, "the calls stayed on a device that was only now and then fast");
}

/* The host's first call may have to start threads, and to read the BLAS from the disk. */
static void stall_at_first(void) {
  const call c = of_order(200);
  slowdown[HOST] = 1e4;
  make_call(&c);
  slowdown[HOST] = 1;
  relative_time(&c, 10);
  require(device_calls == 0, &c, "the library was loaded because of one slow call");
}

/* The machine is busy while the devices are first measured, and quiet ever after. */
static void disturb_the_probes(void) {
  const call small = of_order(600), large = of_order(4096);
  slowdown[DEVICE] = 30;
  relative_time(&small, 10);
  require(device_calls > 0, &small, "the devices were never measured");
  slowdown[DEVICE] = 1;
  relative_time(&large, 10);
  require(relative_time(&large, 10) < 1.02, &large, "the calls stayed on the host because of one bad measurement");
}

/* On the desktop, the host is the faster at any order. */
static void lose_for_ever(void) {
  const call c = of_order(2048);
  relative_time(&c, 10000);
  require(device_calls < 100, &c, "devices that always lose were measured again and again");
}

/* Each simulation has a process of its own, and so begins with nothing learnt. */
static bool passes(void (*simulation)(void), const machine *m) {
  int status;
  simulated = m;
  if (fork() == 0) simulation(), exit(0);
  return wait(&status) > 0 && status == 0;
}

int main(void) {
  for (size_t i = 0; i < sizeof machines / sizeof *machines; i++)
    if (!passes(try_each_order, &machines[i])) return 1;
  const machine *server = &machines[0], *desktop = &machines[1];
  return !(passes(change_the_load, server) && passes(be_erratic, server) && passes(stall_at_first, server) &&
           passes(disturb_the_probes, server) && passes(lose_for_ever, desktop));
}
