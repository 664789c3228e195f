// What the kernels of the product by residues share. docs/numerics.md has the mathematics.
//
//   A, B --measure_lines--> samples --gemm_bytes--> bounds --judge_tiles--> flags --list_tiles--> list
//   A, B --pack_residues--> planes  --gemm_bytes--> sums   --join_residues--> C
//
// The first row decides which tiles of C can be trusted to residues, and the second computes those.
// A line is a row of A or a column of B. A plane is a matrix of bytes, the residues for one modulus.
// All of it lies in one buffer of workspace, which begins with the flags. The passes compute in double, whatever
// the precision of the operands.

#include "level3/product.cl"
#include "residues/planes.cl"

#define TILE_M FLAG_M
#define TILE_N FLAG_N
#define TILE_K 128              // bytes of a line in one stage
#define CHUNK 16                // bytes that lie together
#define CHUNKS (TILE_K / CHUNK) // in one stage of a line
#define SLABS (TILE_N / 8)      // A slab is 8 columns of a tile.
#define SLAB_WORDS (TILE_M * 2)

typedef struct {
  long stages;        // of a line, through all the planes
  long lines, planes; // where they begin, in bytes
} Packed;

typedef struct {
  Packed a, b;
  long list, sums; // where they begin, in bytes
  long conjugateB; // 1 if B's planes are those of its conjugate, whose pairs lie the other way round
} Places;

// What is known of a line, once it has been scaled by 2^shift.
typedef struct {
  double weight;   // no less than the sum of its parts' magnitudes, before or after they are rounded to integers
  double rounding; // the most by which that moves one: 1/2, or 0 if all are integers already
  int shift;
  int count; // of its elements that are not zero, or UNTRUSTED
} Line;

#define UNTRUSTED (-1)

// The guard's verdicts on a tile, from the best to the worst. One outside the triangle has none.
#define ACCEPTED 1
#define INACCURATE 2
#define OUT_OF_RANGE 3

INLINE global Line *lines_of(global char *workspace, Packed p) { return (global Line *)(workspace + p.lines); }

INLINE double power_of_two(int exponent) { return as_double((long)(1023 + exponent) << 52); }

INLINE uint stages_of(long k) { return (k + TILE_K - 1) / TILE_K; }

// A line's sample is the first chunk of each of its stages.
INLINE uint sample_stages_of(long k) { return (stages_of(k) + CHUNKS - 1) / CHUNKS; }

// A sample counts in units of this power of two, which is about a 40th of a scaled line's usual element.
INLINE int sample_exponent(long k) { return NORM_EXPONENT - 6 - (63 - (int)clz(k * PARTS)) / 2; }

// An operand is strips of TILE_N lines, and a strip is its stages, so a task reads one run of memory. A stage is
// blocks of 8 lines, a block is CHUNKS chunks of each, and the same chunk of 8 lines lies together. NVIDIA's matrix
// units read a tile's stage just as it lies.
INLINE global uint4 *chunk_at(global char *workspace, Packed p, uint stage, long line, uint chunk) {
  const ulong strip = (ulong)line / TILE_N, place = (ulong)line % TILE_N;
  return (global uint4 *)(workspace + p.planes) + ((strip * p.stages + stage) * TILE_N + place / 8 * 8) * CHUNKS + chunk * 8 + place % 8;
}

INLINE uint tile_count(GemmProblem p) { return (p.m + TILE_M - 1) / TILE_M * ((p.n + TILE_N - 1) / TILE_N); }

// The word after the list counts the tasks that the byte product has begun.
INLINE volatile global uint *tasks_begun(GemmProblem p, global char *workspace, Places places) {
  return (global uint *)(workspace + places.list) + 1 + tile_count(p);
}

// Tiles are numbered down bands of rows, so that neighbours share B, which is the larger part of what they read.
// In bands of this height, the tiles that run together form a square, which reads the least.
#define BAND 16
INLINE Tile tile_numbered(uint number, GemmProblem p, Layout c) {
  const uint down = (p.m + TILE_M - 1) / TILE_M, across = (p.n + TILE_N - 1) / TILE_N;
  const uint first = number / (BAND * across) * BAND, place = number - first * across, rows = min((uint)BAND, down - first);
  Tile t = tile_at(p, c, 0, (long)(first + place % rows) * TILE_M, (long)(place / rows) * TILE_N, TILE_M, TILE_N);
  t.number = number;
  return t;
}

// A slab of bounds or sums has a word of four bytes for each of SLAB_WORDS items. They are the sums that the item
// holds on a matrix unit: two neighbouring columns of one row, and then the same of the row 8 below.
INLINE global uint *slab_at(global char *workspace, Places places, GemmProblem p, uint plane, uint tile, uint slab) {
  return (global uint *)(workspace + places.sums) + (((long)plane * tile_count(p) + tile) * SLABS + slab) * SLAB_WORDS;
}
INLINE int row_of(int byte) { return item_index() / 32 * 16 + item_index() % 32 / 4 + byte / 2 * 8; }
INLINE int column_of(int slab, int byte) { return slab * 8 + item_index() % 4 * 2 + byte % 2; }

INLINE uint word_of(uint4 bytes) { return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24; }
INLINE uint byte_of(uint word, const int byte) { return word >> 8 * byte & 255; }

// Packs the residues of four numbers below 2^31 into a word.
INLINE uint residues_of(uint4 v, Modulus m) { return word_of(v - (mul_hi(v, (uint4)m.reciprocal) >> m.shift) * m.value); }
