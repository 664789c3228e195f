// Does nothing. It gives an event to a call that has no work.

#include "common/language.cl"

KERNEL nothing(void) {}
