/* What every exported function is built from. */
#ifndef CLBLAS_EXPORT_SHIM_H
#define CLBLAS_EXPORT_SHIM_H

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

/* Compilers agree on how to pass a plain struct, but not OpenCL's unions, which have a vector
 * member. Most pass the union as they do the struct, so the by-value symbols take that. */
#ifdef CLBLAS_GCC10_ABI
/* gcc 10 and older put cl_float2 on the stack on x86-64. A misaligned field has the same effect. */
typedef union {
  float s[2];
  struct __attribute__((packed)) { char c; int i; } misaligned;
} plain_float2;
#else
typedef struct { float s[2]; } plain_float2;
#endif
typedef struct { double s[2]; } plain_double2;
#define cl_float2 plain_float2
#define cl_double2 plain_double2

#define CLBLAS_PLAIN_PROTOTYPES
#include "clBLAS-ext.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "_cgo_export.h"
#include "error.h"

/* Says whether this library's Go runtime has been started, and still has its threads. */
int go_is_running(void);

/* Starts the runtime if that can be done, and says whether it is now running. */
int start_go(void);

/* go_is_gone says whether a call must do without Go, which cannot start or has lost its threads.
 * Then stand_in returns the function to call instead, or records why there is none. */
static inline int go_is_gone(void) { return __builtin_expect(!go_is_running(), 0) && !start_go(); }
void *stand_in(const char *name);

/* The stand-in for name if one is at hand. It records no failure. */
void *ready_stand_in(const char *name);

/* Calls the stand-in for function, or gives `refused`. */
#define DETOUR(function, refused, ...)                    \
  ({                                                      \
    __typeof__(function) *other = stand_in(#function);    \
    other ? other(__VA_ARGS__) : (refused);               \
  })

/* Gives the result of a call into Go, which runs on the host's thread and expects no floating-point
 * trap there. A host that has enabled none pays only for the test. */
#ifdef __SSE__
#define UNTRAPPED(call)                                                                \
  ({                                                                                   \
    const unsigned control = _mm_getcsr(), masked = control | _MM_MASK_MASK;           \
    if (masked != control) _mm_setcsr(masked);                                         \
    const __auto_type outcome = (call);                                                \
    if (masked != control) _mm_setcsr(control);                                        \
    outcome;                                                                           \
  })
#else
#define UNTRAPPED(call) (call)
#endif

/* Ends a function that returns a buffer, and its status through err. */
static inline cl_mem hand_over(uintptr_t buffer, cl_int status, cl_int *err) {
  if (err) *err = status;
  return (cl_mem)buffer;
}

/* The mode last given to clblasSetMathMode, or -1. A stand-in starts with it. */
extern int chosen_math_mode;

#endif
