// Adds up the splits of K within the launch that computes them, and with no group ever waiting for another.
//
//     splits   0 1 2   3 4 5   6 7      Each split leaves its sums in the workspace. The last of each team of
//               \|/     \|/    \/       `fan` to arrive adds up the team's sums, in the order of the splits,
//                0       3     6        and goes on to the next level in the name of the first. So the
//                 \      |    /         result does not depend on which was last.
//                        0
//
// The kernel defines WORKERS, the items that hold sums, and RESULTS, how many each holds.

#define FUSED 1
#include "common/wide.cl"
#include "level3/product.cl"
#include "nvidia/counter.cl"

#define VECTORS (RESULTS / SPAN)
// Some vectors of each of some splits are loaded before the first is used, as far as registers allow.
#define VECTORS_AHEAD MIN(VECTORS, 8)
#define SPLITS_AHEAD MAX(12 / VECTORS, 1)

INLINE void meet_workers(void) { asm volatile("bar.sync 1, %0;" ::"n"(WORKERS) : "memory"); }

// As arrives_last, for the workers alone.
INLINE bool workers_arrive_last(global uint *counter, uint expected) {
  meet_workers();
  uint last = item_index() == 0 && count_in(counter, expected);
  asm volatile("{.reg .pred p; setp.ne.u32 p, %0, 0; bar.red.or.pred p, 1, %1, p; selp.u32 %0, 1, 0, p;}"
               : "+r"(last) : "n"(WORKERS) : "memory");
  return last;
}

INLINE void write_sums(global wide *to, const scalar *sum) {
  UNROLL for (int v = 0; v < VECTORS; v++) {
    Lanes lanes;
    UNROLL for (int e = 0; e < SPAN; e++) lanes.at[e] = sum[v * SPAN + e];
    to[v * WORKERS] = lanes.all;
  }
}

// Replaces the sums by the total of those of some splits, which lie `step` vectors apart.
INLINE void read_total(scalar *sum, global const wide *from, int splits, long step) {
  UNROLL for (int e = 0; e < RESULTS; e++) sum[e] = ZERO;
  LOOP for (; splits > 0; splits -= SPLITS_AHEAD, from += SPLITS_AHEAD * step) {
    UNROLL for (int first = 0; first < VECTORS; first += VECTORS_AHEAD) {
      Lanes terms[SPLITS_AHEAD][VECTORS_AHEAD];
      UNROLL for (int s = 0; s < SPLITS_AHEAD; s++)
        UNROLL for (int v = 0; v < VECTORS_AHEAD; v++) terms[s][v].all = s == 0 || s < splits ? from[s * step + (first + v) * WORKERS] : 0;
      UNROLL for (int s = 0; s < SPLITS_AHEAD; s++)
        UNROLL for (int e = 0; e < VECTORS_AHEAD * SPAN; e++) sum[first * SPAN + e] += terms[s][e / SPAN].at[e % SPAN];
    }
  }
}

// Says whether the workers now hold the tile's whole sums, and must store them. An item whose sums all
// lie outside C is not `needed`.
INLINE bool merge_splits(scalar *sum, bool needed, Tile tile, GemmProblem problem, global wide *partials, global uint *counters) {
  const uint splits = problem.parts, fan = problem.fan;
  partials += (long)tile.number * splits * (VECTORS * WORKERS) + item_index();
  counters += tile.number * splits;
  uint mine = tile.part;
  LOOP for (uint apart = 1; apart < splits; apart *= fan) {
    const uint first = mine - mine % (apart * fan), team = min(fan, (splits - first + apart - 1) / apart);
    if (team == 1) continue;
    if (needed) write_sums(partials + mine * (VECTORS * WORKERS), sum);
    // No other team, at any level, has this counter.
    if (!workers_arrive_last(counters + first + apart, team)) return false;
    if (needed) read_total(sum, partials + first * (VECTORS * WORKERS), team, apart * (VECTORS * WORKERS));
    mine = first;
  }
  return true;
}
