// Finds the scale of each line of an operand, and what judge_tiles needs to know of it. A group takes LINES
// lines, with LANES items for each. The order of its sums is the same however the operand lies.

#include "residues/read_run.cl"

#define LINES 16
#define LANES (GROUP / LINES)

// A line whose squares sum to something in this range makes nothing overflow or underflow, here or in plain sums.
#define LEAST_SQUARES 0x1p-800
#define MOST_SQUARES 0x1p+800
// The range of a part that is not zero. For floats it is that of pack_split, which may stand by.
#define LEAST_PART (BITS == 64 ? DBL_MIN : 0x1p-56)
#define MOST_PART (BITS == 64 ? TOO_LARGE : 0x1p+56)
#define TOO_LARGE 0x1p+450 // stands for any other part, and so puts its line out of range

typedef struct {
  double squares, sum;
  double grain; // the least bit that is set in any part
  int count;
} Tally;

INLINE void add_element(Tally *tally, scalar element) {
  tally->count += !is_zero(element);
  UNROLL for (int part = 0; part < PARTS; part++) {
    const double size = fabs(part_of(element, part));
    const double x = size == 0 || (size >= LEAST_PART && size <= MOST_PART) ? size : TOO_LARGE;
    const ulong bits = as_ulong(x);
    const double leastBit = bits << 12 ? x - as_double(bits & (bits - 1)) : x;
    tally->squares += x * x;
    tally->sum += x;
    tally->grain = x != 0 && leastBit < tally->grain ? leastBit : tally->grain;
  }
}

// The shift is the largest with which the dot product of any two lines still lies within half of the moduli's product.
INLINE Line line_of(Tally tally) {
  const bool trusted = tally.squares >= LEAST_SQUARES && tally.squares <= MOST_SQUARES;
  Line line;
  line.shift = trusted ? ilogb(ROOM / tally.squares) >> 1 : 0;
  line.count = trusted || tally.count == 0 ? tally.count : UNTRUSTED;
  line.rounding = tally.grain * power_of_two(line.shift) >= 1 ? 0 : 0.5;
  line.weight = tally.sum * power_of_two(line.shift) + line.rounding * PARTS * tally.count;
  return line;
}

// Rounds a magnitude down to a byte. That of a complex number is its smaller part's, which then bounds
// both the real and the imaginary part of a product from below.
INLINE uchar sample_of(scalar element, double factor) {
  return fmin(fmin(fabs(part_of(element, 0)), fabs(part_of(element, PARTS - 1))) * factor, 255.0);
}

KERNEL measure_lines(long rows, long k, int general, global const stored *a, Layout aLayout, global char *workspace, Packed packed) {
  local double squares[LANES][LINES], sums[LANES][LINES], grains[LANES][LINES];
  local int counts[LANES][LINES];
  // Neighbouring items read neighbouring memory.
  const bool along = aLayout.colStride == 1;
  const uint t = item_index(), place = along ? t / LANES : t % LINES, lane = along ? t % LANES : t / LINES;
  const long row = group_index() * LINES + place;

  scalar run[CHUNK];
  Tally tally = {0, 0, TOO_LARGE, 0};
  LOOP for (long first = lane; first < k && row < rows; first += CHUNK * LANES) {
    read_run(run, a, aLayout, general, rows, k, row, first, LANES);
    UNROLL for (int e = 0; e < CHUNK; e++) add_element(&tally, run[e]);
  }
  squares[lane][place] = tally.squares;
  sums[lane][place] = tally.sum;
  grains[lane][place] = tally.grain;
  counts[lane][place] = tally.count;
  barrier(CLK_LOCAL_MEM_FENCE);

  Tally total = {0, 0, TOO_LARGE, 0};
  for (int other = 0; other < LANES; other++) {
    total.squares += squares[other][place];
    total.sum += sums[other][place];
    total.grain = fmin(total.grain, grains[other][place]);
    total.count += counts[other][place];
  }
  const Line line = line_of(total);
  if (lane == 0) lines_of(workspace, packed)[row] = line;

  const double factor = power_of_two(line.shift - sample_exponent(k));
  LOOP for (uint chunk = lane; chunk < sample_stages_of(k) * CHUNKS; chunk += LANES) {
    uchar bytes[CHUNK];
    read_run(run, a, aLayout, general, line.count == UNTRUSTED ? 0 : rows, k, row, (long)chunk * TILE_K, 1);
    UNROLL for (int e = 0; e < CHUNK; e++) bytes[e] = sample_of(run[e], factor);
    *chunk_at(workspace, packed, chunk / CHUNKS, row, chunk % CHUNKS) = as_uint4(vload16(0, bytes));
  }
}
