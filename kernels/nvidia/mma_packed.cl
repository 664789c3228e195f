// The product by the instruction mma, of operands that an earlier kernel has packed in chunks of 16 bytes.
//
// A group takes a tile, and each of its warps WARP_M x WARP_N of that, as DOWN x ACROSS blocks of 16 x 8. Of each
// block, item 4g + t holds columns 2t and 2t + 1 of row g, and then the same of row g + 8.
//
// One instruction takes two chunks of each line, whether those hold bytes or bf16 terms. Such steps pass through
// a ring in local memory, where they lie by operand, term, chunk and line.
//
// The kernel defines Sum, TERMS (of an element), CHUNKS (of a line, in a packed stage), and these two functions.

#include "nvidia/copy_groups.cl"

#define DOWN (WARP_M / 16)
#define ACROSS (WARP_N / 8)
#define STEPS (CHUNKS / 2) // in a packed stage
#define STEP_CHUNKS(lines) (TERMS * 2 * (lines))
#define RING_CHUNKS (STAGES * STEP_CHUNKS(TILE_M + TILE_N))

// Where a chunk lies in a packed stage of a tile's lines.
INLINE int packed_place(const int lines, int term, int chunk, int line);

// Adds the product of one step, given the warp's first lines in the ring.
INLINE void multiply_step(Sum sum[DOWN][ACROSS][4], local const uint4 *a, local const uint4 *b);

// A tile's lines of one operand, whose packed stages lie `pitch` chunks apart.
typedef struct {
  global const uint4 *first;
  long pitch;
} Strip;

INLINE int warp_top(void) { return item_index() / 32 % (TILE_M / WARP_M) * WARP_M; }
INLINE int warp_left(void) { return item_index() / 32 / (TILE_M / WARP_M) * WARP_N; }

// Reads four matrices of 8 lines by one chunk. Items 8i to 8i + 7 point to the lines of matrix i.
INLINE uint4 read_matrices(local const uint4 *line) {
  uint r[4];
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"((uint)(ulong)line));
  return (uint4)(r[0], r[1], r[2], r[3]);
}

// The fragment of A for the warp's blocks in row i.
INLINE uint4 fragment_of_a(local const uint4 *a, const int term, const int i) {
  const uint lane = item_index() % 32;
  return read_matrices(a + (2 * term + lane / 16) * TILE_M + 16 * i + lane % 16);
}

// The fragments of B for all its columns of blocks.
INLINE void read_fragments_of_b(uint2 to[ACROSS], local const uint4 *b, const int term) {
  const uint lane = item_index() % 32;
  UNROLL for (int j = 0; j < ACROSS; j += 2) {
    const uint4 two = read_matrices(b + (2 * term + lane / 8 % 2) * TILE_N + 8 * j + lane / 16 * 8 + lane % 8);
    to[j] = two.lo;
    to[j + 1] = two.hi;
  }
}

INLINE void copy_lines(local uint4 *to, Strip strip, const int lines, uint step) {
  global const uint4 *from = strip.first + step / STEPS * strip.pitch + packed_place(lines, 0, step % STEPS * 2, 0);
  UNROLL for (uint done = 0; done < STEP_CHUNKS(lines); done += GROUP) {
    const uint v = done + item_index();
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                 ::"r"((uint)(ulong)(to + v)), "l"(from + packed_place(lines, v / lines / 2, v / lines % 2, v % lines)));
  }
}

// Starts to copy a step to a place in the ring, unless it lies beyond the last.
INLINE void copy_step(local uint4 *ring, uint place, Strip a, Strip b, uint step, uint steps) {
  if (step < steps) {
    copy_lines(ring + place * STEP_CHUNKS(TILE_M + TILE_N), a, TILE_M, step);
    copy_lines(ring + place * STEP_CHUNKS(TILE_M + TILE_N) + STEP_CHUNKS(TILE_M), b, TILE_N, step);
  }
  commit_stage();
}

INLINE void multiply_strips(Sum sum[DOWN][ACROSS][4], local uint4 *ring, Strip a, Strip b, uint packedStages) {
  const uint steps = packedStages * STEPS;
  UNROLL for (uint step = 0; step < STAGES - 1; step++) copy_step(ring, step, a, b, step, steps);
  LOOP for (uint step = 0, now = 0, spare = STAGES - 1; step < steps; step++, spare = now, now = after(now)) {
    await_next_stage();
    copy_step(ring, spare, a, b, step + STAGES - 1, steps);
    local const uint4 *lines = ring + now * STEP_CHUNKS(TILE_M + TILE_N);
    multiply_step(sum, lines + warp_top(), lines + STEP_CHUNKS(TILE_M) + warp_left());
  }
}
