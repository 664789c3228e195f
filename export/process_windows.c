/* A Go runtime cannot be unloaded, and its threads are ended before the DLLs of an exiting process
 * are detached. */
#include "shim.h"

#include <windows.h>

static BOOLEAN(NTAPI *shutdown_in_progress)(void);

__attribute__((constructor)) static void stay_loaded(void) {
  HMODULE self;
  GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     (const char *)&shutdown_in_progress, &self);
  shutdown_in_progress = (void *)GetProcAddress(GetModuleHandleA("ntdll.dll"), "RtlDllShutdownInProgress");
}

int go_is_running(void) { return !shutdown_in_progress || !shutdown_in_progress(); }

int start_go(void) { return 0; }

void *ready_stand_in(const char *name) { return NULL; }

void *stand_in(const char *name) {
  refuse(clblasInvalidOperation, name, "the process is exiting");
  return NULL;
}

#ifndef _WIN64
/* In 32 bits Go would replace the host's filter for unhandled exceptions, with one that does nothing
 * in a library. The linker sends its call here. */
LPTOP_LEVEL_EXCEPTION_FILTER WINAPI __wrap_SetUnhandledExceptionFilter(LPTOP_LEVEL_EXCEPTION_FILTER filter) {
  return NULL;
}
#endif
