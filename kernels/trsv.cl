// Solves L x = b in place on a GPU, by substitution, BLOCK rows at a time.
//
// Alone, one group takes the blocks in turn. CHAINED, each block has a group, which applies earlier
// blocks as soon as they are solved. That needs running groups to make progress side by side, which
// OpenCL does not promise, so it is a vendor path. Blocks are handed out by ticket, so a group only
// ever waits for one that is already running.

#define BLOCK MIN(LARGEST_BLOCK, GROUP)
#define PHASES MIN(GROUP / BLOCK, BLOCK) // items that share a row
#define EACH (BLOCK / PHASES)
#define STEP MIN(BLOCK, COMPLEX ? 4 : 8) // unknowns found between barriers

#if CHAINED
// Unknowns pass between groups through `mail`, which starts with every bit set, and whose first word
// counts the tickets. A value is its own signal, so one trip through the cache delivers it.
#if BITS == 64
typedef ulong word;
#else
typedef uint word;
#endif
typedef union { scalar value; word part[PARTS]; } Letter;
#define BLANK (~(word)0)

INLINE void send(global void *mail, long i, scalar value) {
  const Letter letter = {value};
  volatile global word *box = (global word *)mail + (i + 1) * PARTS;
  UNROLL for (int e = 0; e < PARTS; e++) box[e] = min(letter.part[e], BLANK - 1); // one NaN for another
}

INLINE scalar receive(global void *mail, long i) {
  volatile global word *box = (global word *)mail + (i + 1) * PARTS;
  Letter letter;
  do {
    UNROLL for (int e = 0; e < PARTS; e++) letter.part[e] = box[e];
  } while (letter.part[0] == BLANK || letter.part[PARTS - 1] == BLANK);
  return letter.value;
}
#endif

KERNEL trsv(long n, global const stored *a, Matrix am, global stored *x, Vector xv, global uint *mail) {
  local scalar negated[BLOCK][BLOCK + 1], pivots[BLOCK], reciprocals[BLOCK], known[2][BLOCK], room[PHASES][BLOCK];
  const uint t = item_index();
  const bool byRows = abs(am.cs) == 1 && !am.colCurve; // neighbouring items read neighbouring elements
  const int row = (byRows ? t / PHASES : t) % BLOCK, phase = (byRows ? t : t / BLOCK) % PHASES;
  const bool conjugate = am.flags & CONJUGATE;
  const int reach = min(am.below, (long)BLOCK);
  x += xv.off;

#if CHAINED
  local uint ticket;
  if (t == 0) ticket = atomic_inc(mail) + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  const long first = (long)ticket * BLOCK, end = first + 1;
#else
  const long first = 0, end = n;
#endif

  for (long top = first; top < end; top += BLOCK) {
    const long i = top + row;
    const bool owner = t < BLOCK && top + t < n; // of row t
    scalar v[EACH], rest = owner ? x[(top + t) * xv.inc] : ZERO;
    // Fetches the item's part of the block from column `left`, and says which of it is in the band.
#define FETCH(left)                                                                                     \
    const int from = clamp(i - am.below - (left), 0L, (long)BLOCK), to = i < n ? min(i - (left), (long)BLOCK) : 0; \
    UNROLL for (int e = 0, c = phase; e < EACH; e++, c += PHASES) v[e] = c >= from && c < to ? a[offset(am, i, (left) + c)] : ZERO
    FETCH(top);
    if (t < BLOCK) {
      pivots[t] = owner ? element(a, am, top + t, top + t) : ONE;
      reciprocals[t] = reciprocal(pivots[t]);
    }
    UNROLL for (int e = 0; e < EACH; e++) negated[phase + e * PHASES][row] = -conjugate_if(conjugate, v[e]);

    scalar sum = ZERO;
    for (long left = max(0L, top - am.below) / BLOCK * BLOCK; left < top; left += BLOCK) {
      local scalar *factors = known[left / BLOCK % 2];
      FETCH(left);
#if CHAINED
      if (t < BLOCK) factors[t] = receive(mail, left + t);
#else
      if (t < BLOCK) factors[t] = x[(left + t) * xv.inc];
#endif
      barrier(CLK_LOCAL_MEM_FENCE);
      scalar sums[2] = {sum, ZERO};
      UNROLL for (int e = 0, c = phase; e < EACH; e++, c += PHASES)
        sums[e % 2] = madd(conjugate_if(conjugate, v[e]), c >= from ? factors[c] : ZERO, sums[e % 2]);
      sum = sums[0] + sums[1];
    }
    room[phase][row] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (owner) {
      UNROLL for (int p = 0; p < PHASES; p++) rest -= room[p][t];
    }

    // Every item solves each STEP x STEP triangle for itself, which saves barriers.
    LOOP for (uint j = 0; j < BLOCK; j += STEP) {
      if (t - j < STEP) known[0][t] = rest;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (t >= j && t < BLOCK) {
        scalar found[STEP], mine[STEP];
        UNROLL for (int e = 0; e < STEP; e++) found[e] = known[0][j + e], mine[e] = negated[j + e][t];
        substitute(STEP, found, &negated[j][j], BLOCK + 1, reach, pivots + j, reciprocals + j);
        UNROLL for (int e = 0; e < STEP; e++) {
          const int distance = t - j - e;
          const scalar updated = madd(mine[e], found[e], rest);
          rest = distance == 0 ? found[e] : distance > 0 && distance <= reach ? updated : rest;
        }
      }
    }
    if (owner) {
#if CHAINED
      send(mail, top + t, rest);
#endif
      x[(top + t) * xv.inc] = rest;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}
