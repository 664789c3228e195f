/* Calls Zaxpy and Cscal with no C library and no queue. The debug log shows what arrived. */
#include <clBLAS.h>

__declspec(dllimport) void __stdcall ExitProcess(unsigned code);
int _fltused; /* MSVC's code refers to this wherever it uses floating point */

void start(void) {
  clblasZaxpy(2, doubleComplex(10, -3), NULL, 5, 6, NULL, 7, -8, 0, NULL, 0, NULL, NULL);
  clblasCscal(9, floatComplex(2, -3), NULL, 11, 12, 0, NULL, 0, NULL, NULL);
  clblasSetup();
  ExitProcess(!clblasInitialized);
}
