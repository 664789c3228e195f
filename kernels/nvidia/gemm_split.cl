// The single-precision product on Hopper's 16-bit matrix units, from the bf16 terms that pack_split has
// packed. A group takes a tile of TILE_M x TILE_N reals.
//
//        TILE_N
//     +-----------+
//     | 128 items |  64 rows     One more warp is the producer, which feeds the others stages of
//     +-----------+              TILE_K through a ring.
//     | 128 items |  64 rows
//     +-----------+

#define TERMS 3
#define WORKERS (TILE_M * 2)
#define TERM_BYTES(rows) (rows * TILE_K * 2) // of one term of a stage
#define OPERAND_BYTES(rows) (TERMS * TERM_BYTES(rows))
#define STAGE_BYTES (OPERAND_BYTES(TILE_M) + OPERAND_BYTES(TILE_N))
#define WGMMA_N TILE_N
#define WGMMA_TYPES "f32.bf16.bf16"
#define WGMMA_TRANSPOSED_A 0
#define WGMMA_TRANSPOSED_B 0

#include "nvidia/ring.cl"
#include "nvidia/split_store.cl"
#include "nvidia/wgmma.cl"

// Adds term i of A times term j of B, over one stage. If `keep` is false, the sums start from zero.
INLINE void add_terms(float *sum, ulong a, const int i, ulong b, const int j, const bool keep) {
  UNROLL for (int k = 0; k < TILE_K; k += 16)
    wgmma(sum, advanced(a, i * TERM_BYTES(TILE_M) + k * 2 * TILE_M), advanced(b, j * TERM_BYTES(TILE_N) + k * 2 * TILE_N), keep || k > 0);
}

KERNEL gemm_split(GemmProblem problem, global const ulong *flag, scalar alpha, scalar beta, global stored *c, Layout cLayout,
                  global const char *workspace, long startA, long strideA, long startB, long strideB) {
  local char memory[STAGES * STAGE_BYTES] __attribute__((aligned(128)));
  local ulong barriers[2 * STAGES];
  const Tile tile = tile_of(problem, cLayout, TILE_M / PARTS, TILE_N);
  if (is_skipped(tile, problem, flag)) return;
  const Ring ring = open_ring(memory, barriers);
  const uint t = item_index(), stages = (problem.k * PARTS + TILE_K - 1) / TILE_K;

  if (t >= WORKERS) {
    global const char *a = workspace + startA + tile.part * strideA + tile.top * PARTS / TILE_M * stages * OPERAND_BYTES(TILE_M);
    global const char *b = workspace + startB + tile.part * strideB + tile.left / TILE_N * stages * OPERAND_BYTES(TILE_N);
    for (uint turn = 0; t == WORKERS && turn < stages; turn++) {
      const uint full = begin_filling(ring, turn), to = stage_address(ring, turn);
      copy_bulk(to, a + (long)turn * OPERAND_BYTES(TILE_M), OPERAND_BYTES(TILE_M), full);
      copy_bulk(to + OPERAND_BYTES(TILE_M), b + (long)turn * OPERAND_BYTES(TILE_N), OPERAND_BYTES(TILE_N), full);
    }
    return;
  }

  float sum[SUMS] = {0}, fresh[SUMS] = {0};
  for (uint turn = 0; turn < stages; turn++) {
    // Blocks of 8 rows by 16 bytes lie a column apart along K, and follow one another down the rows.
    const ulong a = descriptor(stage_address(ring, turn) + t / 128 * 1024, 16 * TILE_M, 128, false);
    const ulong b = descriptor(stage_address(ring, turn) + OPERAND_BYTES(TILE_M), 16 * TILE_N, 128, false);
    await_full(ring, turn);
    // The matrix unit truncates its sums. So each stage starts from zero, takes the small products
    // first, and joins the total by a rounded addition. The three smallest products are left out.
    begin_batch();
    add_terms(fresh, a, 2, b, 0, false);
    add_terms(fresh, a, 0, b, 2, true);
    add_terms(fresh, a, 1, b, 1, true);
    add_terms(fresh, a, 1, b, 0, true);
    add_terms(fresh, a, 0, b, 1, true);
    add_terms(fresh, a, 0, b, 0, true);
    end_batch();
    await_sums(fresh);
    release_stage(ring, turn);
    UNROLL for (int i = 0; i < SUMS; i++) sum[i] += fresh[i];
  }

  cLayout.rowStride = 1;
  const Epilogue epilogue = epilogue_of(problem, tile, alpha, beta, c, cLayout);
  LOOP for (int first = 0; first < TILE_N; first += 32) {
    if (is_whole(tile, TILE_M / PARTS, TILE_N)) store_columns(epilogue, tile, true, t / 32, first, sum);
    else store_columns(epilogue, tile, false, t / 32, first, sum);
    UNROLL for (int e = 16; e < SUMS; e++) sum[e - 16] = sum[e];
  }
}
