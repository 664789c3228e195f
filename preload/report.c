/* Messages, and the counts for `clblas run --report`. Each process appends its own to the file that
 * CLBLAS_HOST_REPORT names, as lines of fields between tabs: routine, outcome, calls and flops. */
#include "preload.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../core/settings/host.h"

void complain(const char *format, ...) {
  char text[700], line[sizeof text + 20];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  snprintf(line, sizeof line, "clblas: %s\n", text);
  settings_write_log(line);
}

static const char *const outcome_names[OUTCOMES] = {
    [SENT] = "sent", [TOO_SMALL] = "too small", [HOST_IS_FASTER] = "host is faster", [NO_WORK] = "no work",
    [NO_DEVICE] = "no device", [NO_MEMORY] = "no host memory", [DEVICE_FAILED] = "device failed",
};

static char *path;
static pid_t reporter;
static pthread_mutex_t counting = PTHREAD_MUTEX_INITIALIZER;
static struct { double calls, flops; } counts[ROUTINES][OUTCOMES];

bool start_report(void) {
  const char *wanted = getenv("CLBLAS_HOST_REPORT");
  path = wanted && *wanted ? strdup(wanted) : NULL;
  reporter = getpid();
  return path != NULL;
}

void count_call(const call *c, enum outcome outcome) {
  if (!path) return;
  pthread_mutex_lock(&counting);
  counts[c->routine - routines][outcome].calls++;
  counts[c->routine - routines][outcome].flops += outcome == NO_WORK ? 0 : flops(c);
  pthread_mutex_unlock(&counting);
}

/* Each line is one write, so the lines of several processes do not mix. A forked child has only its parent's counts. */
__attribute__((destructor)) static void write_report(void) {
  const int file = path && getpid() == reporter ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600) : -1;
  if (file < 0) return;
  for (int r = 0; r < ROUTINES; r++)
    for (int outcome = 0; outcome < OUTCOMES; outcome++)
      if (counts[r][outcome].calls > 0)
        dprintf(file, "%s\t%s\t%.0f\t%.0f\n", routines[r].name, outcome_names[outcome], counts[r][outcome].calls, counts[r][outcome].flops);
  const char *trouble = last_trouble();
  if (*trouble) dprintf(file, "trouble\t%.*s\n", (int)strcspn(trouble, "\t\n"), trouble);
  close(file);
}
