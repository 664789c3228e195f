/* What the files that fit Go into a Linux process need of each other. */
#ifndef CLBLAS_EXPORT_PROCESS_LINUX_H
#define CLBLAS_EXPORT_PROCESS_LINUX_H

/* threads_linux.c */

enum { MOST_RESERVED_THREADS = 24 };

/* Tries to have count threads ready for Go, and returns how many there are. */
int reserve_threads(int count);

/* Ends all but count of them. Go must not have started. */
void dismiss_threads_beyond(int count);

/* start_linux.c */

/* Tells the child of a fork that the parent's threads are gone. */
void forget_go_threads(void);

/* Says whether Go was started in a process from which this one was forked. It cannot start twice. */
int go_was_lost(void);

/* Says why start_go last failed, if fork is not the reason. */
const char *start_failure(void);

/* fork_linux.c */

/* Says whether this process was forked from one that had loaded an OpenCL driver. */
int parent_had_driver(void);

#endif
