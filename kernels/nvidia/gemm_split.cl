// The single- and half-precision product on Hopper's matrix units, from operands that pack_split has
// packed. A group takes a tile of TILE_M x TILE_N reals: each 128 items multiply 64 rows of it, and
// one more warp feeds them slabs through a ring of STAGES.
//
// wgmma needs the target sm_90a, which the OpenCL compiler does not emit. So those lines are marked
// RETARGETED, which comments them out; the host retargets the PTX, uncovers them and builds it again.

#include "level3/product.cl"

#define RETARGETED "//RETARGETED "
#define TERMS (BITS == 16 ? 1 : 3)
#define WORKERS (TILE_M * 2)
#define SUMS (TILE_N / 2)
#define PLANE(lines) (lines * TILE_K * 2) // bytes of one term of a slab
#define SLAB(lines) (TERMS * PLANE(lines))
#define STAGE (SLAB(TILE_M) + SLAB(TILE_N))

INLINE void await(uint gate, uint phase) {
  for (uint open = 0; !open;)
    asm volatile("{.reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p;}"
                 : "=r"(open) : "r"(gate), "r"(phase) : "memory");
}

INLINE void leave(uint gate) {
  if (item_index() % 32 == 0) asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(gate) : "memory");
}

INLINE void fetch(uint to, global const char *from, uint bytes, uint gate) {
  asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
               ::"r"(to), "l"(from), "r"(bytes), "r"(gate) : "memory");
}

// A matrix descriptor: blocks of 8 lines x 16 bytes lie a column apart along the depth, and 128 bytes along the lines.
INLINE ulong describe(uint address, const ulong lines) { return (address & 0x3ffff) >> 4 | lines << 16 | 8ul << 32; }

#define R4(v, i) "+f"(v[i]), "+f"(v[i + 1]), "+f"(v[i + 2]), "+f"(v[i + 3])
#define R16(v, i) R4(v, i), R4(v, i + 4), R4(v, i + 8), R4(v, i + 12)
#define R64(v, i) R16(v, i), R16(v, i + 16), R16(v, i + 32), R16(v, i + 48)
#define FIRST_64 "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31," \
  "%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63"
#define SECOND_64 "%64,%65,%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,%80,%81,%82,%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95," \
  "%96,%97,%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111,%112,%113,%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127"

#if BITS == 16
#define ALL(v) R64(v, 0), R64(v, 64)
#define WGMMA "m64n256k16.f32.f16.f16 {" FIRST_64 "," SECOND_64 "}, %128, %129, %130"
#else
#define ALL(v) R64(v, 0)
#define WGMMA "m64n128k16.f32.bf16.bf16 {" FIRST_64 "}, %64, %65, %66"
#endif

// Adds term i of A times term j of B to `to`, over 16 of the depth; `keep` = 0 starts from zero.
#define MULTIPLY(to, i, j, k, keep)                                                  \
  asm volatile(RETARGETED "wgmma.mma_async.sync.aligned." WGMMA ", 1, 1, 0, 0;" : ALL(to)  \
               : "l"(slabA + (i * PLANE(TILE_M) + (k) * 2 * TILE_M) / 16), "l"(slabB + (j * PLANE(TILE_N) + (k) * 2 * TILE_N) / 16), "n"(keep))
#define ADD_TERMS(to, i, j, from) UNROLL for (int k = from; k < TILE_K; k += 16) MULTIPLY(to, i, j, k, 1)

// An item holds rows r and r + 8, or for complex numbers the two parts of one row, of every fourth pair of columns.
// This stores its 16 sums in the 32 columns from `first`.
INLINE void store_columns(Epilogue o, Tile tile, const bool whole, int first, const float *sum) {
  const int t = item_index(), top = t / 32 * (16 / PARTS) + t % 32 / 4, left = first + t % 4 * 2;
  int row[16 / PARTS], col[16 / PARTS];
  scalar value[16 / PARTS];
  UNROLL for (int e = 0; e < 16 / PARTS; e++) {
#if COMPLEX
    row[e] = top, col[e] = left + e / 2 * 8 + e % 2, value[e] = (scalar)(sum[e / 2 * 4 + e % 2], sum[e / 2 * 4 + e % 2 + 2]);
#else
    row[e] = top + e / 2 % 2 * 8, col[e] = left + e / 4 * 8 + e % 2, value[e] = sum[e];
#endif
  }
  store_results(o, tile, whole, 16 / PARTS, row, col, value);
}

KERNEL gemm_split(GemmProblem problem, global const ulong *flag, scalar alpha, scalar beta, global stored *c, Layout cLayout,
                  global const char *workspace, long startA, long strideA, long startB, long strideB) {
  local char ring[STAGES * STAGE] __attribute__((aligned(128)));
  local ulong gates[2 * STAGES];
  const Tile tile = tile_of(problem, cLayout, TILE_M / PARTS, TILE_N);
  if (is_skipped(tile, problem, flag)) return;
  cLayout.rowStride = 1;
  const uint t = item_index(), start = (ulong)ring, full = (ulong)gates, empty = full + 8 * STAGES;
  const uint slabs = (problem.k * PARTS + TILE_K - 1) / TILE_K;

  if (t < 2 * STAGES) asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(full + 8 * t), "r"(t < STAGES ? 1 : WORKERS / 32));
  asm volatile("fence.proxy.async.shared::cta;");
  barrier(CLK_LOCAL_MEM_FENCE);

  if (t >= WORKERS) {
    global const char *fromA = workspace + startA + tile.part * strideA + tile.top * PARTS / TILE_M * slabs * SLAB(TILE_M);
    global const char *fromB = workspace + startB + tile.part * strideB + tile.left / TILE_N * slabs * SLAB(TILE_N);
    for (uint slab = 0; t == WORKERS && slab < slabs; slab++, fromA += SLAB(TILE_M), fromB += SLAB(TILE_N)) {
      const uint s = slab % STAGES;
      await(empty + 8 * s, slab / STAGES % 2 ^ 1);
      asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(full + 8 * s), "n"(STAGE));
      fetch(start + s * STAGE, fromA, SLAB(TILE_M), full + 8 * s);
      fetch(start + s * STAGE + SLAB(TILE_M), fromB, SLAB(TILE_N), full + 8 * s);
    }
    return;
  }

  float sum[SUMS] = {0}, fresh[SUMS] = {0};
  for (uint slab = 0; slab < slabs; slab++) {
    const uint s = slab % STAGES;
    const ulong slabA = describe(start + s * STAGE + t / 128 * 1024, TILE_M), slabB = describe(start + s * STAGE + SLAB(TILE_M), TILE_N);
    await(full + 8 * s, slab / STAGES % 2);
    asm volatile(RETARGETED "wgmma.fence.sync.aligned;" ::: "memory");
#if BITS == 16
    ADD_TERMS(sum, 0, 0, 0);
    asm volatile(RETARGETED "wgmma.commit_group.sync.aligned;");
    asm volatile(RETARGETED "wgmma.wait_group.sync.aligned 1;" ::: "memory");
    if (slab > 0) leave(empty + 8 * ((slab - 1) % STAGES));
#else
    // The matrix unit truncates its sums. So each slab starts from zero, takes the small products
    // first, and joins the total by a rounded addition. The three smallest products are left out.
    MULTIPLY(fresh, 2, 0, 0, 0);
    ADD_TERMS(fresh, 2, 0, 16);
    ADD_TERMS(fresh, 0, 2, 0);
    ADD_TERMS(fresh, 1, 1, 0);
    ADD_TERMS(fresh, 1, 0, 0);
    ADD_TERMS(fresh, 0, 1, 0);
    ADD_TERMS(fresh, 0, 0, 0);
    asm volatile(RETARGETED "wgmma.commit_group.sync.aligned;");
    asm volatile(RETARGETED "wgmma.wait_group.sync.aligned 0;" : ALL(fresh)::"memory");
    leave(empty + 8 * s);
    UNROLL for (int i = 0; i < SUMS; i++) sum[i] += fresh[i];
#endif
  }
#if BITS == 16
  asm volatile(RETARGETED "wgmma.wait_group.sync.aligned 0;" : ALL(sum)::"memory");
#endif

  const Epilogue out = epilogue_of(problem, tile, alpha, beta, c, cLayout);
  LOOP for (int first = 0; first < TILE_N; first += 32) {
    if (is_whole(tile, TILE_M / PARTS, TILE_N)) store_columns(out, tile, true, first, sum);
    else store_columns(out, tile, false, first, sum);
    UNROLL for (int e = 16; e < SUMS; e++) sum[e - 16] = sum[e];
  }
}
