// P A = L U in place, for an m x n panel of up to COLS columns, which several groups hold in their registers.
// Unless JOINT, one group is enough, and each takes a member.
//
// An item holds one row. The rows stay where they are, and each only notes its position in P A. After every
// column the rows are rotated, so that the current column is always the first.
//
// For each column, every group nominates its best row, and posts that row's size and then its elements.
// Each group reads all the sizes, and then the elements of the winner. The sizes of the next column are
// posted before the rest of the update, which is done while they travel.

#include "common/wide.cl"
#include "lapack/pivot.cl"
#include "nvidia/mail.cl"
#include "nvidia/roll_call.cl"
#include "nvidia/warp.cl"

#define REALS (COLS * PARTS)       // in a row
#define BOXES (1 + REALS)          // of a group, for its size and its row
#define NOWHERE 0xFFFF             // the position of a group's nominee, if it has no rows left

// A candidate's position carries in its low bits the warp or group that holds the row.
INLINE int held_by(int position, int holder) { return position * MOST_GROUPS + holder; }
INLINE int position_of(const Candidate *c) { return (uint)c->position / MOST_GROUPS; }
INLINE int holder_of(const Candidate *c) { return (uint)c->position % MOST_GROUPS; }

INLINE void take_best_of_warp(Candidate *best) {
#if BITS == 64
  const uint high = largest_in_warp(best->size >> 32);
  const ulong size = upsample(high, largest_in_warp(best->size >> 32 == high ? (uint)best->size : 0));
#else
  const uint size = largest_in_warp(best->size);
#endif
  best->position = ~largest_in_warp(best->size == size ? ~best->position : 0);
  best->size = size;
}

INLINE void take_best_of_warps(Candidate *best, local Candidate *ofWarps) {
  take_best_of_warp(best);
  if (WARPS == 1) return;
  if (lane_index() == 0) ofWarps[warp_index()] = *best;
  barrier(CLK_LOCAL_MEM_FENCE);
  *best = ofWarps[lane_index() % WARPS];
  take_best_of_warp(best);
}

// Finds the best row of the group for column j, given each row's element there.
INLINE void nominate(Candidate *best, scalar element, int position, int j, local Candidate *ofWarps) {
  best->size = position >= j ? pivot_size(element) : 0;
  best->position = held_by(position >= j ? position : NOWHERE, warp_index());
  take_best_of_warps(best, ofWarps);
}

// A round's boxes hold the sizes of all groups, and then the row of each.
INLINE global Letter *size_box(global Letter *mail, int round, int group) { return mail + round % 2 * MOST_GROUPS * BOXES + group; }
INLINE global Letter *row_boxes(global Letter *mail, int round, int group) { return size_box(mail, round, MOST_GROUPS + group * REALS); }

INLINE void post_size(global Letter *mail, int round, const Candidate *best) {
  if (item_index() == 0) post(size_box(mail, round, group_index()), round, JOIN(as_, REAL)(best->size), position_of(best));
}

// One warp finds the best of all the nominees, and copies the first `count` elements of its row.
INLINE void elect(local Candidate *winner, local real *row, int count, global Letter *mail, int round, int groups) {
  const int lane = lane_index();
  Letter sizes[MOST_GROUPS / WARP], elements[REALS / WARP];
  collect(sizes, MOST_GROUPS / WARP, (groups - lane + WARP - 1) / WARP, size_box(mail, round, lane), WARP, round);
  Candidate best;
  clear_candidate(&best);
  UNROLL for (int e = 0; e < MOST_GROUPS / WARP; e++)
    if (e * WARP + lane < groups) consider(&best, bits_of(value_in(sizes[e])), held_by(note_in(sizes[e]), e * WARP + lane));
  take_best_of_warp(&best);
  collect(elements, REALS / WARP, REALS / WARP, row_boxes(mail, round, holder_of(&best)) + lane, WARP, round);
  UNROLL for (int e = 0; e < REALS / WARP; e++) row[e * WARP + lane] = e * WARP + lane < count * PARTS ? value_in(elements[e]) : 0;
  if (lane == 0) *winner = best;
}

// One group does the same arithmetic with the panel in memory. It returns the first column that failed, or n.
INLINE int factor_alone(int m, int n, int before, global stored *a, Layout aLayout, global int *pivots, local Candidate *ofWarps) {
  const int t = item_index();
  int failed = n;
  LOOP for (int j = 0; j < n; j++) {
    Candidate best;
    clear_candidate(&best);
    LOOP for (int i = j + t; i < m; i += GROUP) consider(&best, pivot_size(load(a, place(aLayout, i, j))), i);
    take_best_of_warps(&best, ofWarps);
    if (best.size == 0) failed = min(failed, j);
    if (t == 0) pivots[j] = before + best.position + 1;
    if (t < n) swap_elements(a, place(aLayout, j, t), place(aLayout, best.position, t));
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    LOOP for (int i = j + 1 + t; i < m; i += GROUP) {
      const scalar quotient = multiplier(load(a, place(aLayout, i, j)), divisor_of(load(a, place(aLayout, j, j))));
      store(a, place(aLayout, i, j), quotient);
      LOOP for (int c = j + 1; c < n; c++)
        store(a, place(aLayout, i, c), madd(-quotient, load(a, place(aLayout, j, c)), load(a, place(aLayout, i, c))));
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
  return failed;
}

KERNEL getrf_joint(int m, int n, int before, global stored *a, Layout aLayout, global int *pivots, VectorLayout pivotsLayout,
                   global int *info, VectorLayout infoLayout, int groups, int firstRound, int patience, global Letter *mail) {
  local wide nominee[COLS / SPAN], pivotRows[2][COLS / SPAN]; // A pivot's row has zeros in the finished columns.
  local Candidate ofWarps[WARPS], winner;
  local Attendance outcome;
  const int t = item_index(), lane = lane_index(), i = JOINT ? group_index() * GROUP + t : t;
  const long member = JOINT ? 0 : group_index();
  a += matrix_start(aLayout, member);
  pivots += vector_start(pivotsLayout, member) + before;
  info += vector_start(infoLayout, member);

  scalar mine[COLS];
  int position = i < m ? i : -1, failed = n;
  UNROLL for (int c = 0; c < COLS; c++) mine[c] = i < m && c < n ? load(a, place(aLayout, i, c)) : ZERO;

  const Attendance attendance = JOINT ? call_roll(roll_in(mail, BOXES, firstRound), groups, patience, &outcome) : TOGETHER;
  if (attendance == ALONE) {
    failed = factor_alone(m, n, before, a, aLayout, pivots, ofWarps);
    if (t == 0) report_panel(info, before, n, failed);
  }
  if (attendance != TOGETHER) return;

  Candidate best;
  nominate(&best, mine[0], position, 0, ofWarps);
  if (JOINT) post_size(mail, firstRound, &best);

  LOOP for (int j = 0; j < n; j++) {
    const int round = firstRound + j;
    local wide *pivotRow = pivotRows[j % 2], *row = JOINT ? nominee : pivotRow;
    if (warp_index() == holder_of(&best)) {
      if (position == position_of(&best)) {
        UNROLL for (int v = 0; v < COLS / SPAN; v++) row[v] = wide_of(mine + v * SPAN);
      }
      sync_warp();
      UNROLL for (int e = 0; e < REALS / WARP; e++) {
        const int part = e * WARP + lane;
        if (JOINT) post(row_boxes(mail, round, group_index()) + part, round, ((local real *)row)[part], 0);
        else if (part >= (n - j) * PARTS) ((local real *)row)[part] = 0;
      }
    } else if (JOINT && warp_index() == (holder_of(&best) ^ 1)) {
      elect(&winner, (local real *)pivotRow, n - j, mail, round, groups);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (JOINT) best = winner;

    if (best.size == 0) failed = min(failed, j);
    if (i == 0) pivots[j] = before + position_of(&best) + 1;
    position = interchanged(position, j, position_of(&best));

    // Finished rows and columns are updated with zeros, which is quicker than leaving them out.
    local const scalar *u = (local const scalar *)pivotRow;
    const scalar quotient = multiplier(position > j ? mine[0] : ZERO, divisor_of(u[0]));
    const scalar first = position > j ? quotient : mine[0], factor = position > j ? -quotient : ZERO;
    mine[0] = madd(factor, u[1], mine[1]);
    if (j + 1 < n) {
      nominate(&best, mine[0], position, j + 1, ofWarps);
      if (JOINT) post_size(mail, round + 1, &best);
    }
    UNROLL for (int v = 2 / SPAN; v < COLS / SPAN; v++) {
      const wide some = pivotRow[v];
      UNROLL for (int e = 0; e < SPAN; e++)
        if (v * SPAN + e >= 2) mine[v * SPAN + e - 1] = madd(factor, lane_of(some, e), mine[v * SPAN + e]);
    }
    mine[COLS - 1] = first;
  }

  UNROLL for (int c = 0; c < COLS; c++)
    if (position >= 0 && c >= COLS - n) store(a, place(aLayout, position, c - (COLS - n)), mine[c]);
  if (i == 0) report_panel(info, before, n, failed);
}
