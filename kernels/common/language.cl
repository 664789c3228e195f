// What every kernel needs of the language and the grid. The host defines CPU, GROUP (the work-items
// of a group), SPACING and REGISTERS.

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define LOOP _Pragma("nounroll")

#if REGISTERS // NVIDIA's compiler ignores the limit on a kernel that states its group size.
#define KERNEL kernel void
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#endif

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

INLINE uint item_index(void) { return (uint)get_local_id(0) % GROUP; }

// A grid too large for one launch is sent in rounds of 2^23 groups, numbered by the second offset.
INLINE long group_index(void) { return (get_group_id(0) + ((long)get_global_offset(1) << 23)) / SPACING; }

// CPU drivers deal out groups in long runs, which balances a few large groups badly. So those
// kernels are launched with SPACING - 1 idle groups before each real one.
INLINE bool is_idle_group(void) { return get_group_id(0) % SPACING != SPACING - 1; }
