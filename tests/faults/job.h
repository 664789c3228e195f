/* A call that can be made and checked over and over. */
#ifndef JOB_H
#define JOB_H

#include "../../ctest/problem.h"
#include "fault_layer.h"

struct job {
  struct problem problem;      /* its host data is the reference's result */
  void *before[SLOTS];         /* the bytes of each operand */
  void *right[SLOTS];          /* the latest bytes that were found to be right */
  bool is_output[SLOTS];
};

/* Sizes at which the routine takes workspace or several kernels, if it ever does. */
struct call busy_call(const struct routine *r);

struct job new_job(const struct routine *r, struct call call, struct rig *s);
struct job busy_job(const char *routine, struct rig *s);
void free_job(struct job *j);

/* Gives the outputs their first contents again. */
void reset_job(struct job *j);
void check_inputs(struct job *j);
void check_result(struct job *j);

/* Resets the job, runs it, waits for its event alone, and checks it. */
void check_job(struct job *j);

cl_command_queue new_unordered_queue(const struct rig *s);

/* Checks that no reference has come or gone since the census was taken. */
void check_references(struct census before);

#endif
