// Solves L x = b in place on a GPU, by substitution, BLOCK rows at a time.
//
// Alone, one group takes the blocks in turn. CHAINED, each block has a group, which applies earlier
// blocks as soon as they are solved. That needs running groups to make progress side by side, which
// OpenCL does not promise, so it is a vendor path. Blocks are handed out by ticket, so a group only
// ever waits for one that is already running.

#include "common/divide.cl"
#include "common/view.cl"

#define BLOCK MIN(LARGEST_BLOCK, GROUP)
#define PHASES MIN(GROUP / BLOCK, BLOCK) // items that share a row
#define ITEM_COLS (BLOCK / PHASES)
#define STEP MIN(BLOCK, COMPLEX ? 4 : 8) // unknowns found between barriers

#if CHAINED
// Unknowns pass between groups through `exchange`, which starts with every bit set, and whose first word
// counts the tickets. A value is its own signal, so one trip through the cache delivers it.
typedef union { scalar value; real_bits part[PARTS]; } Bits;
#define UNSOLVED (~(real_bits)0)

INLINE void send(global void *exchange, long i, scalar value) {
  const Bits bits = {value};
  volatile global real_bits *slot = (global real_bits *)exchange + (i + 1) * PARTS;
  UNROLL for (int e = 0; e < PARTS; e++) slot[e] = min(bits.part[e], UNSOLVED - 1); // This turns one NaN into another.
}

INLINE scalar receive(global void *exchange, long i) {
  volatile global real_bits *slot = (global real_bits *)exchange + (i + 1) * PARTS;
  Bits bits;
  do {
    UNROLL for (int e = 0; e < PARTS; e++) bits.part[e] = slot[e];
  } while (bits.part[0] == UNSOLVED || bits.part[PARTS - 1] == UNSOLVED);
  return bits.value;
}
#endif

// Fetches an item's part of row i in the block from column `left`, as far as the diagonal. It returns
// the first column of the block that is in the band.
INLINE int fetch_row(scalar *to, global const stored *a, Layout m, long n, long i, long left, int phase) {
  const int first = clamp(i - m.below - left, 0L, (long)BLOCK), end = i < n ? min(i - left, (long)BLOCK) : 0;
  UNROLL for (int e = 0, c = phase; e < ITEM_COLS; e++, c += PHASES) to[e] = c >= first && c < end ? load(a, index_of(m, i, left + c)) : ZERO;
  return first;
}

KERNEL trsv(long n, global const stored *a, Layout aLayout, global stored *x, VectorLayout xLayout, global uint *exchange) {
  local scalar negated[BLOCK][BLOCK + 1], pivots[BLOCK], reciprocals[BLOCK], known[2][BLOCK], scratch[PHASES][BLOCK];
  const uint t = item_index();
  const bool byRows = abs(aLayout.colStride) == 1 && !aLayout.colCurve; // neighbouring items read neighbouring elements
  const int row = (byRows ? t / PHASES : t) % BLOCK, phase = (byRows ? t : t / BLOCK) % PHASES;
  const bool conjugate = aLayout.flags & CONJUGATED;
  const int reach = min(aLayout.below, (long)BLOCK);
  x += xLayout.offset;

#if CHAINED
  local uint ticket;
  if (t == 0) ticket = atomic_inc(exchange) + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  const long first = (long)ticket * BLOCK, end = first + 1;
#else
  const long first = 0, end = n;
#endif

  for (long top = first; top < end; top += BLOCK) {
    const long i = top + row;
    const bool owner = t < BLOCK && top + t < n; // of row t
    scalar v[ITEM_COLS], rest = owner ? load(x, (top + t) * xLayout.inc) : ZERO;
    fetch_row(v, a, aLayout, n, i, top, phase);
    if (t < BLOCK) {
      pivots[t] = owner ? element(a, aLayout, top + t, top + t) : ONE;
      reciprocals[t] = reciprocal(pivots[t]);
    }
    UNROLL for (int e = 0; e < ITEM_COLS; e++) negated[phase + e * PHASES][row] = -conjugate_if(conjugate, v[e]);

    scalar sum = ZERO;
    for (long left = max(0L, top - aLayout.below) / BLOCK * BLOCK; left < top; left += BLOCK) {
      local scalar *factors = known[left / BLOCK % 2];
      const int from = fetch_row(v, a, aLayout, n, i, left, phase);
#if CHAINED
      if (t < BLOCK) factors[t] = receive(exchange, left + t);
#else
      if (t < BLOCK) factors[t] = load(x, (left + t) * xLayout.inc);
#endif
      barrier(CLK_LOCAL_MEM_FENCE);
      scalar sums[2] = {sum, ZERO};
      UNROLL for (int e = 0, c = phase; e < ITEM_COLS; e++, c += PHASES)
        sums[e % 2] = madd(conjugate_if(conjugate, v[e]), c >= from ? factors[c] : ZERO, sums[e % 2]);
      sum = sums[0] + sums[1];
    }
    scratch[phase][row] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (owner) {
      UNROLL for (int p = 0; p < PHASES; p++) rest -= scratch[p][t];
    }

    // Every item solves each STEP x STEP triangle for itself, which saves barriers.
    LOOP for (uint j = 0; j < BLOCK; j += STEP) {
      if (t - j < STEP) known[0][t] = rest;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (t >= j && t < BLOCK) {
        scalar found[STEP], mine[STEP];
        UNROLL for (int e = 0; e < STEP; e++) {
          found[e] = known[0][j + e];
          mine[e] = negated[j + e][t];
        }
        substitute(STEP, found, &negated[j][j], BLOCK + 1, reach, pivots + j, reciprocals + j);
        scalar solved = found[0];
        UNROLL for (int e = 0; e < STEP; e++) {
          const int distance = t - j - e;
          if (distance == 0) solved = found[e];
          if (distance <= reach) rest = madd(mine[e], found[e], rest);
        }
        if (t - j < STEP) rest = solved;
      }
    }
    if (owner) {
#if CHAINED
      send(exchange, top + t, rest);
#endif
      store(x, (top + t) * xLayout.inc, rest);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}
