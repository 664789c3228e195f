// Numbers, in the precision that the host chooses with BITS (16, 32 or 64) and COMPLEX.
//
// A `stored` is what lies in a buffer, a `scalar` is what is computed with, and a `real` is one
// part of a scalar. Products are written a * b + c, not fma(), which is slow where it is emulated.

#include "common/language.cl"

#if BITS == 64
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#else
#pragma OPENCL EXTENSION cl_amd_fp64 : enable
#endif
#define REAL double
#define REAL_BITS ulong
#define AS_BITS as_ulong
#define REAL_MIN DBL_MIN
#define REAL_MAX DBL_MAX
#else
#define REAL float
#define REAL_BITS uint
#define AS_BITS as_uint
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX
#endif

typedef REAL real;
typedef REAL_BITS real_bits;
#if COMPLEX
typedef JOIN(REAL, 2) scalar;
#define ONE ((scalar)(1, 0))
#else
typedef REAL scalar;
#define ONE ((scalar)1)
#endif
#define ZERO ((scalar)0)
// For lanes whose results are thrown away. Unlike a zero, it raises no exception whatever it meets.
#define PADDING ((scalar)NAN)
#define PARTS (1 + COMPLEX)

INLINE real_bits bits_of(real a) { return AS_BITS(a); }
#define DOUBLING (bits_of(2) - bits_of(1)) // what a factor of two adds to those bits

// A buffer is read and written only through load and store, or as whole vectors.
#if BITS == 16
typedef half stored;
INLINE scalar load(global const stored *p, long i) { return vload_half(0, p + i); }
INLINE void store(global stored *p, long i, scalar v) { vstore_half(v, 0, p + i); }
#elif COMPLEX && HOST_MEMORY
// The buffer may be the caller's own array, which C aligns only as a real. It takes a struct to say
// so of a kernel's parameter, where a compiler ignores the alignment of a typedef.
typedef struct { real parts[2]; } stored;
typedef scalar unaligned_scalar __attribute__((aligned(sizeof(real))));
INLINE scalar load(global const stored *p, long i) { return *(global const unaligned_scalar *)(p + i); }
INLINE void store(global stored *p, long i, scalar v) { *(global unaligned_scalar *)(p + i) = v; }
#else
typedef scalar stored;
INLINE scalar load(global const stored *p, long i) { return p[i]; }
INLINE void store(global stored *p, long i, scalar v) { p[i] = v; }
#endif

#if COMPLEX
INLINE bool is_zero(scalar a) { return a.x == 0 && a.y == 0; }
INLINE real norm1(scalar a) { return fabs(a.x) + fabs(a.y); }
INLINE real largest_part(scalar a) { return MAX(fabs(a.x), fabs(a.y)); }
INLINE real real_of(scalar a) { return a.x; }
INLINE scalar real_part(scalar a) { return (scalar)(a.x, 0); }
INLINE scalar conjugate_if(bool wanted, scalar a) { return (scalar)(a.x, wanted ? -a.y : a.y); }
INLINE scalar mul(scalar a, scalar b) { return (scalar)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
INLINE scalar madd(scalar a, scalar b, scalar c) {
  return (scalar)(-a.y * b.y + (a.x * b.x + c.x), a.y * b.x + (a.x * b.y + c.y));
}
// A real factor scales each part alone, so that an infinite part does not make the other NaN.
INLINE scalar scale(scalar factor, scalar a) {
  return factor.x * a + (factor.y == 0 ? (scalar)(-0.0f) : factor.y * (scalar)(-a.y, a.x));
}
#else
INLINE bool is_zero(scalar a) { return a == 0; }
INLINE real norm1(scalar a) { return fabs(a); }
INLINE real largest_part(scalar a) { return fabs(a); }
INLINE real real_of(scalar a) { return a; }
INLINE scalar real_part(scalar a) { return a; }
INLINE scalar conjugate_if(bool wanted, scalar a) { return a; }
INLINE scalar mul(scalar a, scalar b) { return a * b; }
INLINE scalar madd(scalar a, scalar b, scalar c) { return a * b + c; }
INLINE scalar scale(scalar factor, scalar a) { return factor * a; }
#endif

// y[i] = alpha * sum + beta * y[i]. A zero beta does not read y.
INLINE void accumulate(global stored *y, long i, scalar alpha, scalar sum, scalar beta) {
  store(y, i, scale(alpha, sum) + (is_zero(beta) ? ZERO : scale(beta, load(y, i))));
}

// Moves an array's elements towards its front. A loop that works on the front and then shifts keeps
// its code short, and its array in registers, as one that indexed the array would not.
INLINE void shift(scalar *array, const int count, const int by) {
  UNROLL for (int i = by; i < count; i++) array[i - by] = array[i];
}

// Adds up, in a fixed order, the values of `count` items that lie `spacing` apart; both are powers
// of two. The first item of each such set gets its total. The whole group must call this.
INLINE scalar sum_across(local scalar *scratch, scalar value, uint count, uint spacing) {
#if GROUP > 1
  const uint t = item_index();
  for (uint reach = count / 2 * spacing; reach >= spacing; reach /= 2) {
    scratch[t] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!(t & reach)) value += scratch[t + reach];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#endif
  return value;
}
