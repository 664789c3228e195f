/* The controls of the layer that fails OpenCL calls and counts OpenCL objects. */
#ifndef FAULT_LAYER_H
#define FAULT_LAYER_H

#include <stdbool.h>

struct fault {
  const char *function; /* the only one that fails, or NULL for any */
  long spared;          /* how many calls succeed first */
  bool lasting;         /* every later call fails too, as on a device that is lost */
  bool spoils_source;   /* no call is refused, but the compiler meets an error that says SPOILED */
  void (*instead)(void); /* if set, it runs where a call would fail, and the call then succeeds */
};

void begin_fault(struct fault f);

/* Returns the first function that failed, or NULL if too few were called. */
const char *end_fault(void);

enum kind { CONTEXTS, QUEUES, BUFFERS, PROGRAMS, KERNELS, EVENTS, KINDS };

struct census {
  long references[KINDS]; /* that the program and the library hold between them */
  long bytes;             /* of the buffers that the driver has not yet destroyed */
  long compilations;      /* programs that were ever made from source and given a kernel */
  long sent, fetched;     /* bytes that were ever written to a buffer from the host, and read from one */
  long refusals;          /* calls that were ever made to fail */
};

struct census take_census(void);

#endif
