// Hopper's instruction wgmma, by which 128 items add 64 x 16 times 16 x WGMMA_N to their sums, with both
// operands in local memory. Warp w holds rows 16w to 16w + 15. Of each 8 columns, its item 4g + t holds
// columns 2t and 2t + 1 of row g, and then the same of row g + 8.
//
// It needs the target sm_90a, which the OpenCL compiler does not emit. So such lines are marked RETARGETED,
// which comments them out; the host retargets the PTX, uncovers them and builds it again.
//
// The kernel defines WGMMA_N. For 16-bit numbers it also defines WGMMA_TYPES, and whether each operand is
// WGMMA_TRANSPOSED_A and _B. Otherwise the operands are bytes, of which the instruction takes 32 in place of 16.

#include "common/language.cl"

#define RETARGETED "//RETARGETED "
#define SUMS (WGMMA_N / 2)

#ifdef WGMMA_TYPES
typedef float Sum;
#define BIND(i) "+f"(sum[i])
#define WGMMA_FORM "k16." WGMMA_TYPES
#define WGMMA_OPTIONS ", 1, 1, " TEXT(WGMMA_TRANSPOSED_A) ", " TEXT(WGMMA_TRANSPOSED_B)
#else
typedef uint Sum;
#define BIND(i) "+r"(sum[i])
#define WGMMA_FORM "k32.s32.u8.u8"
#define WGMMA_OPTIONS ""
#endif

// An asm statement must name each register. Operands 0 to 2 are the descriptors and `keep`; the sums follow.
#define BIND_4(i) BIND(i), BIND(i + 1), BIND(i + 2), BIND(i + 3)
#define BIND_32(i) BIND_4(i), BIND_4(i + 4), BIND_4(i + 8), BIND_4(i + 12), BIND_4(i + 16), BIND_4(i + 20), BIND_4(i + 24), BIND_4(i + 28)
#define BOUND_64 BIND_32(0)
#define BOUND_128 BOUND_64, BIND_32(32)
#define BOUND_192 BOUND_128, BIND_32(64)
#define BOUND_256 BOUND_192, BIND_32(96)
#define TEN(d) ",%" #d "0,%" #d "1,%" #d "2,%" #d "3,%" #d "4,%" #d "5,%" #d "6,%" #d "7,%" #d "8,%" #d "9"
#define NAMED_64 "%3,%4,%5,%6,%7,%8,%9" TEN(1) TEN(2) ",%30,%31,%32,%33,%34"
#define NAMED_128 NAMED_64 ",%35,%36,%37,%38,%39" TEN(4) TEN(5) ",%60,%61,%62,%63,%64,%65,%66"
#define NAMED_192 NAMED_128 ",%67,%68,%69" TEN(7) TEN(8) ",%90,%91,%92,%93,%94,%95,%96,%97,%98"
#define NAMED_256 NAMED_192 ",%99" TEN(10) TEN(11) TEN(12) ",%130"
#define QUOTE(text) #text
#define TEXT(macro) QUOTE(macro)

// Starts a multiplication. If `keep` is 0, the sums start from zero.
INLINE void wgmma(Sum *sum, ulong a, ulong b, uint keep) {
  asm volatile(RETARGETED "{.reg .pred keep; setp.ne.u32 keep, %2, 0; wgmma.mma_async.sync.aligned.m64n" TEXT(WGMMA_N) WGMMA_FORM
               " {" JOIN(NAMED_, WGMMA_N) "}, %0, %1, keep" WGMMA_OPTIONS ";}"
               : "+l"(a), "+l"(b), "+r"(keep), JOIN(BOUND_, WGMMA_N));
}

// Multiplications are started in batches, between these two.
INLINE void begin_batch(void) { asm volatile(RETARGETED "wgmma.fence.sync.aligned;" ::: "memory"); }
INLINE void end_batch(void) { asm volatile(RETARGETED "wgmma.commit_group.sync.aligned;" ::: "memory"); }

INLINE void await_earlier_batches(void) { asm volatile(RETARGETED "wgmma.wait_group.sync.aligned 1;" ::: "memory"); }
INLINE void await_sums(Sum *sum) { asm volatile(RETARGETED "wgmma.wait_group.sync.aligned 0;" : JOIN(BOUND_, WGMMA_N)::"memory"); }

// A matrix descriptor. Its two strides are between blocks of the layout, and PTX's manual says which.
INLINE ulong descriptor(uint address, const ulong leadingBytes, const ulong strideBytes, const bool swizzled) {
  return (address & 0x3ffff) >> 4 | leadingBytes / 16 << 16 | strideBytes / 16 << 32 | (ulong)swizzled << 62;
}

// The descriptor of what lies some bytes further on.
INLINE ulong advanced(ulong described, const uint bytes) { return described + bytes / 16; }
