// Pairs of halves in a register, which convert to and from floats faster than single ones.

#include "common/language.cl"

INLINE uint pack_halves(float low, float high) {
  uint pair;
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
  return pair;
}

INLINE float2 unpack_halves(uint pair) {
  float low, high;
  asm("{.reg .f16 low, high; mov.b32 {low, high}, %2; cvt.f32.f16 %0, low; cvt.f32.f16 %1, high;}" : "=f"(low), "=f"(high) : "r"(pair));
  return (float2)(low, high);
}
