/* A call with its data, on the device and on the host. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include <complex.h>

#include "calls.h"

#define EACH_ROUTINE(r) for (const struct routine *r = routines; (subject = r->name); r++)
#define EACH_HOST_ROUTINE(r) for (const struct routine *r = host_routines; (subject = r->name); r++)

struct problem {
  const struct routine *routine;
  struct rig *rig;
  struct call call;
  size_t length[SLOTS];
  double complex *host[SLOTS];
};

const struct routine *find_routine(const char *name);
int level(const struct routine *r);
bool is_complex(const struct routine *r);
bool solves(const struct routine *r);
bool is_batched(const struct routine *r);
bool is_lapack(const struct routine *r);
size_t element_size(const struct routine *r, enum slot slot);
size_t part_size(const struct routine *r, enum slot slot); /* half of that, if the element is complex */

/* Small, with every size, offset and step unlike the others. Over the variants, any two flags
 * differ at least once. */
enum { VARIANTS = 3 };
extern const int variant_flags[VARIANTS];
struct problem distinct_problem(const struct routine *r, int variant);

/* A choice of flags is a number below this. Its bits, from the lowest, are order, side, uplo, transA, transB and diag. */
enum { FLAG_CHOICES = 64 };

/* A problem of a routine on host memory, with its arrays. A line has the given gap after the longest size. */
struct problem host_problem(const char *routine, size_t m, size_t n, size_t k, int flags, size_t gap);

/* As CLBLAS_WORKSPACE_MB, this allows tiles of order 32 for double complex numbers. */
#define LITTLE_MEMORY "256K"
enum { LITTLE_BYTES = 256 << 10 };

/* Checks each family on host memory at sizes of a few such tiles, with every step-th choice of flags. */
void check_host_families(cl_uint queue_count, cl_command_queue *queues, int step);

/* Gives each operand an array that holds its host data. */
void fill_arrays(struct problem *p);

/* Square, column-major and tightly packed, with a unit diagonal. It has no data. */
struct call square_call(size_t size);

/* Gives a problem of the shared rig host data of nonzero integers, with A's times scale. A factorization's
 * A and X are then changed to suit it. */
struct problem new_problem(const struct routine *r, struct call call, size_t length, double scale);

/* Gives an operand a new buffer that holds its host data. */
void send(struct problem *p, enum slot slot, cl_mem_flags flags, void *memory);
void send_all(struct problem *p, cl_mem_flags flags);
clblasStatus run(const struct problem *p);

/* Applies the call to the host's data, with the system's BLAS and LAPACK. */
void apply_reference(struct problem *p);

/* Reads an operand into its host data. */
void fetch(struct problem *p, enum slot slot);

/* Checks that every element of every buffer is what the host holds. */
void check_buffers(struct problem *p);

/* Makes the call, and checks its status and its results. */
void check_solves(struct problem *p);

void free_problem(struct problem *p);

#endif
