/* A host process that loads the library itself. Each scenario runs in a process of its own. */
#ifndef HOST_H
#define HOST_H

#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <clBLAS-ext.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct { const char *name; void (*run)(void); } scenario;
#define SCENARIO(function) {#function, function}
extern const scenario fork_scenarios[], signal_scenarios[], lifetime_scenarios[], resource_scenarios[],
    environment_scenarios[];

#define REQUIRE(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
_Noreturn void fail(const char *file, int line, const char *condition);

extern const char *library_path;
extern void *library;
#define CALL(function) ((__typeof__(function) *)dlsym(library, #function))
void load(void);

/* Makes a context and a queue. Until then, this process has not used OpenCL. */
extern cl_context context;
extern cl_command_queue queue;
void open_device(void);

/* Runs a Saxpy, and checks its result if it is accepted. */
clblasStatus saxpy(void);
clblasStatus saxpy_on(cl_context context, cl_command_queue queue);

/* Makes calls that are refused before they need OpenCL, and checks each message. */
void make_refused_calls(int count);

/* Enough of those calls for Go to collect garbage several times. */
enum { MANY = 100000 };

/* Runs a function in a forked child, and returns how that ended, as waitpid tells it. */
int in_child(void (*run)(void));

#endif
