/* Go cannot call a function pointer, so each function of the library has a thunk that takes its
 * arguments from an array of slots. The types here are named after the kinds in client.go. */
#ifndef CLBLAS_CLIENT_CALL_H
#define CLBLAS_CLIENT_CALL_H

#include <stddef.h>
#include <stdint.h>

typedef void Void;
typedef int32_t Enum, Int;
typedef uint32_t Uint;
typedef uint64_t Ulong;
typedef uintptr_t Size, Mem, Context, Queue, Pointer, Float2Ptr, Double2Ptr;
typedef float Float;
typedef double Double;
typedef struct { float s[2]; } Float2;
typedef struct { double s[2]; } Double2;
typedef const char *String;

typedef union {
  int32_t asEnum, asInt;
  Uint asUint;
  Ulong asUlong;
  uintptr_t asSize, asMem, asContext, asQueue, asPointer, asFloat2Ptr, asDouble2Ptr;
  Float asFloat;
  Double asDouble;
  Float2 asFloat2;
  Double2 asDouble2;
  String asString;
} slot;

enum { RESULT = 31, SLOTS };

typedef void (*thunk)(void *function, slot *slots);
extern const thunk thunks[];

#endif
