// Solves L x = b in place on a GPU, by substitution, BLOCK rows at a time.
//
// Alone, one group takes the blocks in turn. CHAINED, each block has a group, which applies earlier
// blocks as soon as they are solved. That needs running groups to make progress side by side, which
// OpenCL does not promise, so it is a vendor path. Blocks are handed out by ticket, so a group only
// ever waits for one that is already running.

#define BLOCK MIN(LARGEST_BLOCK, GROUP)
#define PHASES MIN(GROUP / BLOCK, BLOCK) // items that share a row
#define EACH (BLOCK / PHASES)
#define STEP 4 // unknowns found between barriers

enum { TICKETS, SOLVED };

// Reads past any cache that another group's writes would not reach.
INLINE scalar load_fresh(global const stored *p) {
  volatile global const real *part = (volatile global const real *)p;
#if COMPLEX
  return (scalar)(part[0], part[1]);
#else
  return part[0];
#endif
}

KERNEL trsv(long n, global const stored *a, Matrix am, global stored *x, Vector xv, volatile global uint *counters) {
  local scalar triangle[BLOCK][BLOCK + 1], inverse[BLOCK], known[BLOCK], room[PHASES][BLOCK];
  const uint t = item_index();
  const bool byRows = abs(am.cs) == 1 && !am.colCurve; // neighbouring items read neighbouring elements
  const uint row = (byRows ? t / PHASES : t) % BLOCK, phase = (byRows ? t : t / BLOCK) % PHASES;
  const bool conjugate = am.flags & CONJUGATE, unit = am.flags & UNIT_DIAGONAL;
  const int reach = min(am.below, (long)BLOCK);
  x += xv.off;

#if CHAINED
  local uint ticket;
  if (t == 0) ticket = atomic_inc(&counters[TICKETS]);
  barrier(CLK_LOCAL_MEM_FENCE);
  const long first = (long)ticket * BLOCK, end = first + 1;
  uint solved = 0;
#else
  const long first = 0, end = n;
#endif

  for (long top = first; top < end; top += BLOCK) {
    const long i = top + row;
    for (uint c = phase; c < BLOCK; c += PHASES)
      triangle[c][row] = i < n && c <= row ? element(a, am, i, top + c) : c == row ? ONE : ZERO;
    scalar rest = t < BLOCK && top + t < n ? x[(top + t) * xv.inc] : ZERO;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < BLOCK) inverse[t] = reciprocal(triangle[t][t]);

    scalar sum = ZERO;
    for (long left = max(0L, top - am.below) / BLOCK * BLOCK; left < top; left += BLOCK) {
      const int skipped = i < n ? clamp(i - am.below - left, 0L, (long)BLOCK) : BLOCK; // columns outside the band
      scalar v[EACH], factor[EACH];
      UNROLL for (int e = 0; e < EACH; e++)
        v[e] = (int)phase + e * PHASES >= skipped ? a[offset(am, i, left + phase + e * PHASES)] : ZERO;
#if CHAINED
      if (t == 0 && solved <= left / BLOCK) {
        while ((solved = counters[SOLVED]) <= left / BLOCK) {}
        asm volatile("fence.acq_rel.gpu;" ::: "memory");
      }
      barrier(CLK_GLOBAL_MEM_FENCE);
#endif
      UNROLL for (int e = 0; e < EACH; e++) factor[e] = load_fresh(x + (left + phase + e * PHASES) * xv.inc);
      UNROLL for (int e = 0; e < EACH; e++)
        if ((int)phase + e * PHASES >= skipped) sum = madd(conjugate_if(conjugate, v[e]), factor[e], sum);
    }
    room[phase][row] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < BLOCK) {
      UNROLL for (int p = 0; p < PHASES; p++) rest -= room[p][t];
    }

    // Item t owns row t. Every item solves each STEP x STEP triangle for itself, to save barriers.
    for (uint j = 0; j < BLOCK; j += STEP) {
      if (t - j < STEP) known[t] = rest;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (t >= j && t < BLOCK) {
        scalar found[STEP], pivot[STEP], r[STEP], mine[STEP], inner[STEP][STEP];
        UNROLL for (int e = 0; e < STEP; e++) {
          found[e] = known[j + e], pivot[e] = triangle[j + e][j + e], r[e] = inverse[j + e], mine[e] = triangle[j + e][t];
          UNROLL for (int later = e + 1; later < STEP; later++) inner[e][later] = triangle[j + e][j + later];
        }
        UNROLL for (int e = 0; e < STEP; e++) {
          if (!unit) found[e] = quotient(found[e], pivot[e], r[e]);
          UNROLL for (int later = e + 1; later < STEP; later++)
            if (later - e <= reach) found[later] = madd(-inner[e][later], found[e], found[later]);
          const int distance = t - j - e;
          rest = distance == 0 ? found[e] : distance > 0 && distance <= reach ? madd(-mine[e], found[e], rest) : rest;
        }
      }
    }
    if (t < BLOCK && top + t < n) x[(top + t) * xv.inc] = rest;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#if CHAINED
    if (t == 0) asm volatile("st.release.gpu.global.u32 [%0], %1;" ::"l"(&counters[SOLVED]), "r"(ticket + 1) : "memory");
#endif
  }
}
