// The choice of a pivot, and division by it.

#include "lapack/panel.cl"

// Sizes are compared by their bits, which are in the same order, with NaN above all numbers.
typedef struct { real_bits size; int position; } Candidate;

INLINE real_bits pivot_size(scalar value) { return bits_of(norm1(value)); }

// A candidate is changed in place and never copied whole, which Mesa 25.0 would miscompile.
INLINE void clear_candidate(Candidate *best) {
  best->size = 0;
  best->position = INT_MAX;
}

// Keeps the larger size, and of two equal ones the earlier position.
INLINE void consider(Candidate *best, real_bits size, int position) {
  const bool wins = size > best->size || (size == best->size && position < best->position);
  best->size = wins ? size : best->size;
  best->position = wins ? position : best->position;
}

#define FINALISTS MIN(GROUP, GROUP < 256 ? 4 : 16)
typedef struct { real_bits size[GROUP + FINALISTS]; int position[GROUP + FINALISTS]; } Contest;

INLINE void enter(local Contest *contest, int slot, const Candidate *c) {
  contest->size[slot] = c->size;
  contest->position[slot] = c->position;
}

INLINE void take_best_of_slots(Candidate *best, local const Contest *contest, int first, const int step, const int count) {
  best->size = contest->size[first];
  best->position = contest->position[first];
  UNROLL for (int e = 1; e < count; e++) consider(best, contest->size[first + e * step], contest->position[first + e * step]);
}

// Replaces every item's candidate by the best of the group, in two rounds.
INLINE void take_best_of_group(Candidate *best, local Contest *contest) {
  const int t = item_index();
  enter(contest, t, best);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (t < FINALISTS) {
    take_best_of_slots(best, contest, t, FINALISTS, GROUP / FINALISTS);
    enter(contest, GROUP + t, best);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  take_best_of_slots(best, contest, GROUP, 1, FINALISTS);
}

// Where a row goes when rows i and j are interchanged.
INLINE int interchanged(int position, int i, int j) { return position == i ? j : position == j ? i : position; }

// A pivot that has been brought near 1, so that its inverse exists however large or small it was.
typedef struct { scalar pivot, inverse; real factor; } Divisor;

// Below a pivot that is zero or infinite, the multipliers are zero.
INLINE Divisor divisor_of(scalar pivot) {
  const bool usable = !is_zero(pivot) && !isinf(largest_part(pivot));
  const real factor = power(-magnitude(largest_part(pivot)));
  const scalar moderate = usable ? pivot * factor : ONE;
  return (Divisor){moderate, moderate_inverse(moderate), usable ? factor : 0};
}

// A step of refinement makes up for the rounding of the inverse, so that a copy of the pivot's row cancels it exactly.
INLINE scalar multiplier(scalar a, Divisor d) {
  const scalar moderate = a * d.factor, quotient = mul(moderate, d.inverse);
  return madd(madd(-quotient, d.pivot, moderate), d.inverse, quotient);
}

INLINE void swap_elements(global stored *a, long i, long j) {
  const scalar first = load(a, i), second = load(a, j);
  store(a, i, second);
  store(a, j, first);
}

// The row that is interchanged with row k of m, given its pivot as LAPACK keeps it. The caller may have
// made the pivot, so one that is outside the matrix interchanges nothing.
INLINE int partner_of(int k, int pivot, int before, int m) { return pivot > before && pivot - before <= m ? pivot - before - 1 : k; }
