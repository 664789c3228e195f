// Packs an operand for gemm_split: each float as three bf16 terms that sum to it exactly.
// Packing erases layout, structure, conjugation and ragged edges, and complex arithmetic too: for a
// complex A, each 16 packed rows are 8 rows of (re, -im) and then the same 8 as (im, re).
//
// The result is stages of TILE_ROWS x TILE_K, ordered by member, tile and K. A stage holds its terms one
// after another, each as columns of 16-byte chunks: the layout that wgmma reads without swizzling.

#include "common/view.cl"
#include "common/wide.cl"

#define TERMS 3
#define CHUNKS (TILE_K / 8)
#define EACH (8 / PARTS) // scalars in a chunk

// Within these bounds no term, and no product of two terms that matters, overflows or underflows.
INLINE bool is_safe(float v) { return v == 0 || (fabs(v) >= 0x1p-56f && fabs(v) <= 0x1p+56f); }

KERNEL pack_split(long rows, long k, int doubled, int general, global const stored *a, Layout aLayout,
                  global ulong *workspace, long start, ulong signal, global const ulong *flag, ulong wanted) {
  if (wanted && *flag != wanted) return;
  const uint packedRows = rows << doubled, tiles = (packedRows + TILE_ROWS - 1) / TILE_ROWS;
  const uint stages = (k * PARTS + TILE_K - 1) / TILE_K;
  const bool along = aLayout.colStride == 1;
  // Neighbouring groups, like neighbouring items, read neighbouring memory.
  const uint id = group_index(), part = id / (tiles * stages), rest = id - part * tiles * stages;
  const uint tile = along ? rest / stages : rest % tiles, stage = along ? rest % stages : rest / tiles;
  global uint4 *to = (global uint4 *)workspace + start / 16 + (((long)part * tiles + tile) * stages + stage) * (TERMS * CHUNKS * TILE_ROWS);
  a += part * aLayout.batchStride;

  UNROLL for (uint done = 0; done < CHUNKS * TILE_ROWS; done += GROUP) {
    const uint v = done + item_index();
    const uint place = along ? v / CHUNKS : v % TILE_ROWS, chunk = along ? v % CHUNKS : v / TILE_ROWS, packed = tile * TILE_ROWS + place;
    const long row = doubled ? packed / 16 * 8 + packed % 8 : packed, first = (long)(stage * CHUNKS + chunk) * EACH;
    global const stored *p = a + aLayout.offset + row * aLayout.rowStride + first * aLayout.colStride;
    const bool plain = !general && row < rows && first + EACH <= k;

    union { scalar at[EACH]; float part[8]; wide vectors[8 / WIDTH]; } x;
    if (plain && along && is_aligned(p)) {
      UNROLL for (int e = 0; e < 8 / WIDTH; e++) x.vectors[e] = conjugate_wide_if(aLayout.flags & CONJUGATED, load_wide(p + e * SPAN));
    } else if (plain) {
      UNROLL for (int e = 0; e < EACH; e++) x.at[e] = conjugate_if(aLayout.flags & CONJUGATED, load(p, e * aLayout.colStride));
    } else {
      LOOP for (int e = 0; e < EACH; e++) {
        shift(x.at, EACH, 1);
        x.at[EACH - 1] = row < rows && first + e < k ? element(a, aLayout, row, first + e) : ZERO;
      }
    }
#if COMPLEX
    UNROLL for (int e = 0; e < EACH; e++)
      if (doubled) x.at[e] = packed & 8 ? x.at[e].yx : conjugate_if(true, x.at[e]);
#endif

    bool safe = true;
    UNROLL for (int e = 0; e < 8; e++) safe &= is_safe(x.part[e]);
    if (!safe) *workspace = signal;

    UNROLL for (int term = 0; term < TERMS; term++) {
      uint pairs[4];
      UNROLL for (int e = 0; e < 4; e++) {
        asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pairs[e]) : "f"(x.part[2 * e + 1]), "f"(x.part[2 * e]));
        x.part[2 * e] -= as_float(pairs[e] << 16);
        x.part[2 * e + 1] -= as_float(pairs[e] & 0xffff0000);
      }
      to[(term * CHUNKS + chunk) * TILE_ROWS + place] = (uint4)(pairs[0], pairs[1], pairs[2], pairs[3]);
    }
  }
}
