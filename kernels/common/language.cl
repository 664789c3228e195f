// What every kernel needs of the language and the grid. The host defines CPU, GROUP (the work-items
// of a group), POCL, HOST_MEMORY, CAPABILITY and REGISTERS.

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define LOOP _Pragma("nounroll")

// Mesa ignores UNROLL. It unrolls a long body only if the loop runs over a whole array, with an index of this type.
typedef ptrdiff_t array_index;

// NVIDIA's compiler ignores the limit on registers of a kernel that states its group size.
// core/cl/grid.go says why a kernel must not state it on PoCL, and why its groups lie along z there.
#define AXIS (POCL ? 2 : 0)
#if REGISTERS || POCL
#define KERNEL kernel void
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#endif

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

// Mesa's CPU driver may make a load whose condition is false. So there, another buffer stands in for a null one.
INLINE global const void *readable(global const void *buffer, global const void *other) { return HOST_MEMORY && !buffer ? other : buffer; }

INLINE uint item_index(void) { return (uint)get_local_id(0) % GROUP; }

// A grid too large for one launch is sent in rounds of 2^23 groups, numbered by the second offset.
INLINE long launched_index(void) { return get_group_id(AXIS) + ((long)get_global_offset(1) << 23); }

// On a CPU, a launch may space its groups out with idle ones, to deal them evenly to the cores. Then
// only the last of every 2^spacing_bits() does work.
INLINE int spacing_bits(void) { return CPU ? get_global_offset(0) : 0; }
INLINE bool is_idle_group(void) { return (launched_index() + 1) & ((1 << spacing_bits()) - 1); }

INLINE long group_index(void) { return launched_index() >> spacing_bits(); }
