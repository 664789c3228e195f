/* With TRAPS set, the tests run as a program does that stops at its first overflow, invalid operation
 * or division by zero. A CPU driver's threads inherit that, if it is enabled before they start. */
#define _GNU_SOURCE
#include <fenv.h>
#include <stdlib.h>

__attribute__((constructor)) static void enable_traps(void) {
  if (getenv("TRAPS")) feenableexcept(FE_OVERFLOW | FE_INVALID | FE_DIVBYZERO);
}
