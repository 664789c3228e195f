// Passes numbers between the running groups of a launch, in rounds.
//
// A letter holds a real and a note of 16 bits. Each of its words also bears the stamp of its round, so it
// needs no flag and no fence, and one trip through the cache delivers it. The boxes begin as zeros, which
// no stamp is. Rounds use two sets of boxes in turn. That is enough if every group hears from all the
// others in every round, since none can then be two rounds ahead.

#include "common/scalar.cl"

#define MOST_GROUPS 128

#if BITS == 64
typedef ulong2 Letter;
#else
typedef ulong Letter;
#endif

// After two sets of boxes, with room for one group more than there are, each round has a word for a roll call.
INLINE global uint *roll_in(global Letter *mail, int boxesOfGroup, int round) {
  return (global uint *)(mail + 2 * (MOST_GROUPS + 1) * boxesOfGroup) + round;
}

INLINE uint stamp_of(int round) { return round % 0x8000 + 1; }

INLINE void post(global Letter *box, int round, real value, uint note) {
  const uint label = stamp_of(round) << 16 | note;
#if BITS == 64
  const ulong low = upsample(label, as_uint2(value).x), high = upsample(label, as_uint2(value).y);
  asm volatile("st.relaxed.gpu.global.v2.u64 [%0], {%1, %2};" : : "l"(box), "l"(low), "l"(high) : "memory");
#else
  const ulong word = upsample(label, as_uint(value));
  asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" : : "l"(box), "l"(word) : "memory");
#endif
}

// Returns what is in a box now, without waiting.
INLINE Letter look_in(global const Letter *box) {
  ulong low;
#if BITS == 64
  ulong high;
  asm volatile("ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2];" : "=l"(low), "=l"(high) : "l"(box) : "memory");
  return (Letter)(low, high);
#else
  asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(low) : "l"(box) : "memory");
  return low;
#endif
}

#if BITS == 64
INLINE bool is_of_round(Letter l, int round) { return (l.x >> 48 == stamp_of(round)) & (l.y >> 48 == stamp_of(round)); }
INLINE real value_in(Letter l) { return as_double((uint2)((uint)l.x, (uint)l.y)); }
INLINE uint note_in(Letter l) { return l.x >> 32 & 0xFFFF; }
#else
INLINE bool is_of_round(Letter l, int round) { return l >> 48 == stamp_of(round); }
INLINE real value_in(Letter l) { return as_float((uint)l); }
INLINE uint note_in(Letter l) { return l >> 32 & 0xFFFF; }
#endif

// Waits for the first `count` of up to `most` letters that lie `step` apart. All are asked for at once.
INLINE void collect(Letter *letters, const int most, int count, global const Letter *boxes, int step, int round) {
  int missing;
  do {
    UNROLL for (int e = 0; e < most; e++) letters[e] = e < count ? look_in(boxes + e * step) : 0;
    missing = 0;
    UNROLL for (int e = 0; e < most; e++) missing += (e < count) & !is_of_round(letters[e], round);
  } while (missing);
}
