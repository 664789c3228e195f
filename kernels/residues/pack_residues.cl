// Scales an operand's lines, rounds them to integers, and writes the residues of those as planes of bytes.
// A group takes one stage of LINES lines, and an item one chunk of each plane.
//
// A chunk holds every CHUNKS-th element of its stage, so that neighbouring items read neighbouring memory
// however the operand lies. The order along K does not matter, as the sums are exact and both operands agree.

#include "residues/read_run.cl"

#define LINES (GROUP / CHUNKS)
#define WORDS (CHUNK / 4)
#define LIMB_BITS 20

// The integers of four elements, as some limbs of each part. Only the last limb has a sign.
typedef struct { int4 limbs[PARTS][LIMBS]; } Integers;

INLINE void round_four(Integers *to, const scalar *four, double factor) {
  UNROLL for (int part = 0; part < PARTS; part++) {
    const double4 parts = (double4)(part_of(four[0], part), part_of(four[1], part), part_of(four[2], part), part_of(four[3], part));
    const long4 whole = convert_long4(rint(parts * factor));
    UNROLL for (int limb = 0; limb < LIMBS; limb++)
      to->limbs[part][limb] = convert_int4(whole >> limb * LIMB_BITS) & (limb < LIMBS - 1 ? (1 << LIMB_BITS) - 1 : -1);
  }
}

// A residue over its modulus is the fractional part of the integer over the modulus. That is found in units
// of 2^-32, where the whole part overflows. The roundings of the limbs' fractions move it by at most 3 * 2^20,
// and neighbouring residues are at least 2^24 apart. So the sum starts from 2^23, and is rounded down.
INLINE uint word_in_plane(const Integers *four, constant Plane *plane) {
  uint4 fraction = 1 << 23;
  UNROLL for (int part = 0; part < PARTS; part++)
    UNROLL for (int limb = 0; limb < LIMBS; limb++) fraction += as_uint4(four->limbs[part][limb]) * plane->fractions[part][limb];
  return word_of((fraction >> 8) * plane->modulus.value >> 24);
}

KERNEL pack_residues(long rows, long k, int general, global const stored *a, Layout aLayout, global char *workspace, Packed packed, long list) {
  if (*(global const uint *)(workspace + list) == 0) return;
  // Neighbouring groups read neighbouring memory too.
  const bool along = aLayout.colStride == 1;
  const uint t = item_index(), id = group_index(), stages = stages_of(k), blocks = (rows + TILE_N - 1) / TILE_N * (TILE_N / LINES);
  const uint block = along ? id / stages : id % blocks, stage = along ? id % stages : id / blocks, chunk = t / 8 % CHUNKS;
  const long row = (long)block * LINES + t / (8 * CHUNKS) * 8 + t % 8;
  const Line line = lines_of(workspace, packed)[row];

  scalar run[CHUNK];
  read_run(run, a, aLayout, general, line.count == UNTRUSTED ? 0 : rows, k, row, (long)stage * TILE_K + chunk, CHUNKS);
  Integers integers[WORDS];
  UNROLL for (int word = 0; word < WORDS; word++) round_four(&integers[word], run + 4 * word, power_of_two(line.shift));

  LOOP for (uint p = 0; p < PLANES; p++) {
    uint words[WORDS];
    UNROLL for (int word = 0; word < WORDS; word++) words[word] = word_in_plane(&integers[word], &planes[p]);
    *chunk_at(workspace, packed, p * stages + stage, row, chunk) = (uint4)(words[0], words[1], words[2], words[3]);
  }
}
