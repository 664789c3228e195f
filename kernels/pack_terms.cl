// Packs an operand for gemm_wgmma: as halves, or each float as three bf16 terms that sum to it exactly.
// Packing erases layout, structure, conjugation and ragged edges, and complex arithmetic too: for a
// complex A, each 16 packed lines are 8 lines of (re, -im) and then the same 8 as (im, re).
//
// The result is slabs of LINES x TILE_K, ordered by part, tile and depth. A slab holds its terms one
// after another, each as columns of 16-byte chunks: the layout that wgmma reads without swizzling.

#define TERMS (BITS == 16 ? 1 : 3)
#define CHUNKS (TILE_K / 8)
#define EACH (8 / PARTS) // scalars in a chunk

// Within these bounds no term, and no product of two terms that matters, overflows or underflows.
INLINE bool is_safe(float v) { return v == 0 || (fabs(v) >= 0x1p-56f && fabs(v) <= 0x1p+56f); }

KERNEL pack_terms(Problem problem, long lines, int doubled, global const stored *a, Matrix am,
                  global ulong *workspace, long start) {
  const uint packedLines = lines << doubled, tiles = (packedLines + LINES - 1) / LINES;
  const uint slabs = (problem.depth * PARTS + TILE_K - 1) / TILE_K;
  const bool along = am.cs == 1;
  // Neighbouring groups, like neighbouring items, read neighbouring memory.
  const uint id = group_index(), part = id / (tiles * slabs), rest = id - part * tiles * slabs;
  const uint tile = along ? rest / slabs : rest % tiles, slab = along ? rest % slabs : rest / tiles;
  const long depth = part == problem.parts - 1 ? problem.lastDepth : problem.depth;
  global uint4 *to = (global uint4 *)workspace + start + (((long)part * tiles + tile) * slabs + slab) * (TERMS * CHUNKS * LINES);
  a += part * am.stride;

  UNROLL for (uint done = 0; done < CHUNKS * LINES; done += GROUP) {
    const uint v = done + item_index();
    const uint place = along ? v / CHUNKS : v % LINES, chunk = along ? v % CHUNKS : v / LINES, packed = tile * LINES + place;
    const long line = doubled ? packed / 16 * 8 + packed % 8 : packed, k = (long)(slab * CHUNKS + chunk) * EACH;
    global const stored *p = a + am.off + line * am.rs + k * am.cs;
    const bool plain = !(am.flags & MIRRORED) && line < lines && k + EACH <= depth;

    union { scalar at[EACH]; float part[8]; wide vectors[8 / WIDTH]; } x;
    if (plain && along && is_aligned(p)) {
      UNROLL for (int e = 0; e < 8 / WIDTH; e++) x.vectors[e] = conjugate_wide_if(am.flags & CONJUGATE, load_wide(p + e * SPAN));
    } else if (plain) {
      UNROLL for (int e = 0; e < EACH; e++) x.at[e] = conjugate_if(am.flags & CONJUGATE, load(p, e * am.cs));
    } else {
      LOOP for (int e = 0; e < EACH; e++) {
        SHIFT(x.at, EACH, 1);
        x.at[EACH - 1] = line < lines && k + e < depth ? element(a, am, line, k + e) : ZERO;
      }
    }
#if COMPLEX
    UNROLL for (int e = 0; e < EACH; e++)
      if (doubled) x.at[e] = packed & 8 ? x.at[e].yx : conjugate_if(true, x.at[e]);
#endif

    bool safe = true;
    UNROLL for (int e = 0; e < 8; e++) safe &= is_safe(x.part[e]);
    if (TERMS > 1 && !safe) *workspace = problem.stamp;

    UNROLL for (int term = 0; term < TERMS; term++) {
      uint pairs[4];
      UNROLL for (int e = 0; e < 4; e++) {
#if BITS == 16
        asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pairs[e]) : "f"(x.part[2 * e + 1]), "f"(x.part[2 * e]));
#else
        asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pairs[e]) : "f"(x.part[2 * e + 1]), "f"(x.part[2 * e]));
        x.part[2 * e] -= as_float(pairs[e] << 16), x.part[2 * e + 1] -= as_float(pairs[e] & 0xffff0000);
#endif
      }
      to[(term * CHUNKS + chunk) * LINES + place] = (uint4)(pairs[0], pairs[1], pairs[2], pairs[3]);
    }
  }
}
