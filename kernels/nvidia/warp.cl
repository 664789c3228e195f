// What the 32 work-items of a warp, its lanes, can do together without a barrier. All of them must make each call.

#include "common/scalar.cl"

#define WARP 32
#define WARPS (GROUP / WARP)

INLINE int lane_index(void) { return item_index() % WARP; }
INLINE int warp_index(void) { return item_index() / WARP; }

// Lets the lanes see what the others have written.
INLINE void sync_warp(void) { asm volatile("bar.warp.sync 0xffffffff;" ::: "memory"); }

INLINE uint word_in_lane(uint word, int lane) {
  asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(word) : "r"(lane));
  return word;
}

INLINE uint largest_in_warp(uint word) {
#if CAPABILITY >= 80
  asm volatile("redux.sync.max.u32 %0, %0, 0xffffffff;" : "+r"(word));
#else
  UNROLL for (int reach = WARP / 2; reach > 0; reach /= 2) word = max(word, word_in_lane(word, lane_index() ^ reach));
#endif
  return word;
}

INLINE real real_in_lane(real value, int lane) {
#if BITS == 64
  return as_double((uint2)(word_in_lane(as_uint2(value).x, lane), word_in_lane(as_uint2(value).y, lane)));
#else
  return as_float(word_in_lane(as_uint(value), lane));
#endif
}

INLINE scalar scalar_in_lane(scalar value, int lane) {
#if COMPLEX
  return (scalar)(real_in_lane(value.x, lane), real_in_lane(value.y, lane));
#else
  return real_in_lane(value, lane);
#endif
}

// Every lane gets the same bits.
INLINE real sum_in_warp(real value) {
  UNROLL for (int reach = WARP / 2; reach > 0; reach /= 2) value += real_in_lane(value, lane_index() ^ reach);
  return value;
}
