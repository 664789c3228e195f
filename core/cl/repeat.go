package cl

/*
#include "api.h"

static int32_t ocl_repeat(handle queue, handle kernel, const ocl_launch *launch, int64_t times) {
  int32_t status = 0;
  ocl_launch held = {0};
  while (times-- > 0 && !status) status = ocl_enqueue(queue, kernel, &held, launch, 0, NULL, 0).status;
  return status;
}
*/
import "C"

// Repeat sets the arguments and enqueues the kernel several times, as a loop in a C program would.
func (q Queue) Repeat(kernel Kernel, l *Launch, times int) error {
	return check(C.ocl_repeat(C.handle(q), C.handle(kernel), &l.c, C.int64_t(times)))
}
