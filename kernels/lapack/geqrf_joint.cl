// A = Q R in place, for an m x n panel of up to 32 columns, which several groups hold in their registers.
//
// A warp holds 32 rows, and each of its lanes one column of those. A reflector needs only the products of
// its column with itself and the later ones, and the row of its diagonal element. So the groups meet once
// for each column: each posts its share of the products, and all add up the shares in the same order.

#include "common/wide.cl"
#include "lapack/reflector.cl"
#include "nvidia/mail.cl"
#include "nvidia/roll_call.cl"
#include "nvidia/warp.cl"

#define BOXES (PARTS * WARP)  // of a group
#define AT_ONCE (8 / PARTS)   // the groups whose letters a warp collects together

// A lane's product is value * 2^exponent, or value * 2^(2 exponent) for the column's own square.
typedef struct { scalar value; int exponent; } Product;
typedef struct { scalar value[WARPS][WARP]; int exponent[WARPS]; } Shares;

INLINE scalar rescaled(scalar value, int by, bool square) { return value * power(square ? 2 * by : by); }

// Adds up the products of the group's warps. If `wanted` is false, a warp only hands in its own.
INLINE void add_warps(Product *p, bool square, bool wanted, local Shares *shares) {
  shares->value[warp_index()][lane_index()] = p->value;
  if (lane_index() == 0) shares->exponent[warp_index()] = p->exponent;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!wanted) return;
  UNROLL for (int w = 0; w < WARPS; w++) p->exponent = max(p->exponent, shares->exponent[w]);
  p->value = ZERO;
  UNROLL for (int w = 0; w < WARPS; w++) p->value += rescaled(shares->value[w][lane_index()], shares->exponent[w] - p->exponent, square);
}

// A round's boxes hold the diagonal element's row, and then the products of each group.
INLINE global Letter *box_of(global Letter *mail, int round, int slot) {
  return mail + (round % 2 * (1 + MOST_GROUPS) + slot) * BOXES + lane_index();
}

INLINE void post_scalar(global Letter *box, int round, scalar value, uint note) {
  post(box, round, real_of(value), note);
#if COMPLEX
  post(box + WARP, round, value.y, note);
#endif
}

// Each warp adds up the products of some of the groups. The first also receives the diagonal element's row.
INLINE void add_groups(Product *p, bool square, local scalar *topRow, global Letter *mail, int round, int groups) {
  const int each = (groups + WARPS) / WARPS, end = min((warp_index() + 1) * each, 1 + groups);
  p->value = ZERO;
  p->exponent = -BIAS;
  LOOP for (int first = warp_index() * each; first < end; first += AT_ONCE) {
    Letter letters[AT_ONCE * PARTS];
    collect(letters, AT_ONCE * PARTS, (end - first) * PARTS, box_of(mail, round, first), WARP, round);
    UNROLL for (int e = 0; e < AT_ONCE; e++) {
      if (first + e >= end) break;
#if COMPLEX
      const scalar value = (scalar)(value_in(letters[2 * e]), value_in(letters[2 * e + 1]));
#else
      const scalar value = value_in(letters[e]);
#endif
      if (first + e == 0) {
        topRow[lane_index()] = value;
        continue;
      }
      const int exponent = (int)note_in(letters[e * PARTS]) - BIAS, larger = max(exponent, p->exponent);
      p->value = rescaled(p->value, p->exponent - larger, square) + rescaled(value, exponent - larger, square);
      p->exponent = larger;
    }
  }
}

// Gives every lane the values of all, in a vector that only this warp uses.
INLINE void spread(local wide *to, scalar value) {
  ((local scalar *)to)[lane_index()] = value;
  sync_warp();
}

typedef struct {
  wide column[WARPS][WARP / SPAN], factors[WARPS][WARP / SPAN], v[WARPS][WARP / SPAN];
  Shares shares[2];
  scalar topRows[2][WARP];
} Scratch;

typedef struct {
  int m, n, groups;
  global stored *a, *tau;
  Layout layout;
  global Letter *mail;
  real damping; // a power of two that keeps a whole column's product in range if the column's norm is
} Panel;

// The first of a warp's rows, among those of a group.
INLINE int top_of(int group) { return group * GROUP + warp_index() * WARP; }

INLINE void load_rows(scalar *mine, const Panel *panel, int top) {
  UNROLL for (int r = 0; r < WARP; r++)
    mine[r] = top + r < panel->m && lane_index() < panel->n ? load(panel->a, place(panel->layout, top + r, lane_index())) : ZERO;
}

// Gives each lane one row's element of column j.
INLINE scalar take_column(const scalar *mine, int j, local Scratch *scratch) {
  local wide *column = scratch->column[warp_index()];
  if (lane_index() == j) {
    UNROLL for (int r = 0; r < WARP / SPAN; r++) column[r] = wide_of(mine + r * SPAN);
  }
  sync_warp();
  return ((local const scalar *)column)[lane_index()];
}

// Finds a warp's share of the products with column j, below the diagonal. If there are several groups, it
// posts this group's.
INLINE void multiply(Product *p, const scalar *mine, scalar element, const Panel *panel, int group, int j, int round, local Scratch *scratch) {
  const int lane = lane_index();
  const scalar x = top_of(group) + lane > j ? element : ZERO;
  local wide *factors = scratch->factors[warp_index()];
  p->exponent = (int)largest_in_warp(magnitude(largest_part(x)) + BIAS) - BIAS;
  const scalar moderate = x * power(-p->exponent);
  spread(factors, conjugate_if(true, moderate * panel->damping));
  const real squares = sum_in_warp(squared_size(moderate));
  scalar sums[2] = {ZERO, ZERO};
  UNROLL for (int r = 0; r < WARP; r++) sums[r % 2] = madd(lane_of(factors[r / SPAN], r % SPAN), mine[r], sums[r % 2]);
  p->value = lane == j ? from_real(squares) : sums[0] + sums[1];

  if (top_of(group) == 0) {
    scalar inRow = mine[0];
    UNROLL for (int r = 1; r < WARP; r++) {
      const scalar other = mine[r]; // A compiler would otherwise choose the address, and keep the array in memory.
      inRow = r == j ? other : inRow;
    }
    if (panel->groups > 1) post_scalar(box_of(panel->mail, round, 0), round, inRow, 0);
    else scratch->topRows[j % 2][lane] = inRow;
  }
  if (panel->groups == 1) return;
  const bool posts = warp_index() == WARPS - 1;
  add_warps(p, lane == j, posts, scratch->shares);
  if (posts) post_scalar(box_of(panel->mail, round, 1 + group), round, p->value, p->exponent + BIAS);
}

// Adds up all the shares, and makes the reflector. H^H takes from a lane's column v times the weight that this returns.
INLINE scalar find_reflector(Reflector *h, Product *p, const Panel *panel, int j, int round, local Scratch *scratch) {
  const int lane = lane_index();
  local scalar *topRow = scratch->topRows[j % 2];
  if (panel->groups > 1) add_groups(p, lane == j, topRow, panel->mail, round, panel->groups);
  add_warps(p, lane == j, true, scratch->shares + (panel->groups > 1 ? 1 : j % 2));
  *h = reflector_of(topRow[j], real_in_lane(real_of(p->value), j), p->exponent);
  const scalar factor = conjugate_if(true, h->inverse) * (power(p->exponent - h->exponent) * (1 / panel->damping));
  return lane > j ? mul(conjugate_if(true, h->tau), madd(factor, p->value, topRow[lane])) : ZERO;
}

// Reflects a warp's rows, and stores their finished column j.
INLINE void reflect_rows(scalar *mine, scalar element, const Reflector *h, scalar weight, const Panel *panel, int top, int j,
                         local Scratch *scratch) {
  const int i = top + lane_index();
  local wide *v = scratch->v[warp_index()];
  const scalar below = mul((i > j ? element : ZERO) * power(-h->exponent), h->inverse);
  spread(v, i == j ? ONE : below);
  UNROLL for (int r = 0; r < WARP; r++) mine[r] = madd(-lane_of(v[r / SPAN], r % SPAN), weight, mine[r]);
  if (i < panel->m) store(panel->a, place(panel->layout, i, j), i < j ? element : i == j ? h->beta : below);
  if (i == 0) store(panel->tau, j, h->tau);
}

// One group takes the part of each in turn, with the panel in memory. That gives the same bits.
INLINE void factor_alone(const Panel *panel, int firstRound, local Scratch *scratch) {
  scalar mine[WARP];
  Product p;
  Reflector h;
  LOOP for (int j = 0; j < panel->n; j++) {
    LOOP for (int group = 0; group < panel->groups; group++) {
      load_rows(mine, panel, top_of(group));
      multiply(&p, mine, take_column(mine, j, scratch), panel, group, j, firstRound + j, scratch);
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    const scalar weight = find_reflector(&h, &p, panel, j, firstRound + j, scratch);
    LOOP for (int top = top_of(0); top < panel->m; top += GROUP) {
      load_rows(mine, panel, top);
      reflect_rows(mine, take_column(mine, j, scratch), &h, weight, panel, top, j, scratch);
      UNROLL for (int r = 0; r < WARP; r++)
        if (top + r < panel->m && lane_index() > j && lane_index() < panel->n) store(panel->a, place(panel->layout, top + r, lane_index()), mine[r]);
      sync_warp();
    }
  }
}

KERNEL geqrf_joint(long m, int n, global stored *a, Layout aLayout, global stored *tau, VectorLayout tauLayout,
                   int groups, int firstRound, int patience, global Letter *mail, real damping) {
  local Scratch scratch;
  local Attendance outcome;
  const Panel panel = {m, n, groups, a + aLayout.offset, tau + tauLayout.offset, aLayout, mail, damping};
  const int group = group_index();
  scalar mine[WARP];
  load_rows(mine, &panel, top_of(group));

  const Attendance attendance = groups > 1 ? call_roll(roll_in(mail, BOXES, firstRound), groups, patience, &outcome) : TOGETHER;
  if (attendance == ALONE) factor_alone(&panel, firstRound, &scratch);
  if (attendance != TOGETHER) return;

  LOOP for (int j = 0; j < n; j++) {
    Product p;
    Reflector h;
    const scalar element = take_column(mine, j, &scratch);
    multiply(&p, mine, element, &panel, group, j, firstRound + j, &scratch);
    const scalar weight = find_reflector(&h, &p, &panel, j, firstRound + j, &scratch);
    reflect_rows(mine, element, &h, weight, &panel, top_of(group), j, &scratch);
  }
}
