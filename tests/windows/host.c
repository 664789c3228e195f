/* A host that loads and frees the DLL, has its own exception filter, and makes a last call from
 * another DLL's detach code. Built with -DDETACHER, this file is that other DLL. */
#include <clBLAS-ext.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

#define CALL(function) ((__typeof__(function) *)(void *)GetProcAddress(GetModuleHandleA("clBLAS.dll"), #function))

static void say(const char *text) {
  DWORD written;
  WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), text, strlen(text), &written, NULL);
}

#ifdef DETACHER

BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *exiting) {
  if (self && reason == DLL_PROCESS_DETACH && exiting) {
    CALL(clblasTeardown)();
    if (CALL(clblasSetup)() == clblasInvalidOperation) say(CALL(clblasLastError)());
  }
  return TRUE;
}

#else

static LONG WINAPI filter(EXCEPTION_POINTERS *exception) {
  return exception ? EXCEPTION_CONTINUE_SEARCH : EXCEPTION_EXECUTE_HANDLER;
}

int main(void) {
  SetUnhandledExceptionFilter(filter);
  for (int i = 0; i < 10; i++) {
    HMODULE library = LoadLibraryA("clBLAS.dll");
    if (!library || CALL(clblasSetup)() != clblasSuccess) return say("cannot load and call"), 1;
    FreeLibrary(library);
    if (!GetModuleHandleA("clBLAS.dll")) return say("the DLL was unloaded"), 1;
  }
  if (SetUnhandledExceptionFilter(NULL) != filter) return say("the exception filter was replaced"), 1;
  return !LoadLibraryA("detacher.dll");
}

#endif
