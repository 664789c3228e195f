// The loop that level 2 is made of on a CPU. It walks contiguous lines of a matrix, LINES at a time,
// since a core reads several streams from memory faster than one. Along each it may add a multiple of
// the line to a vector of sums, or take its dot product with x, or both. The kernel defines SUMS as the
// address space of those sums.

#include "common/view.cl"
#include "common/wide.cl"

#define LINES 4

// A compiler unrolls this before it knows the count, so the loop's own bound must be constant.
#define EACH_LINE(e, count) UNROLL for (int e = 0; e < LINES; e++) if (e < count)

typedef struct {
  global const stored *p;
  Range range;
  scalar factor, dot;
} Line;

typedef struct {
  SUMS scalar *sums;
  global const stored *x;
  long inc;
  bool conjugateAdded, conjugateDotted;
} Walk;

INLINE void walk_together(Walk w, const bool adding, const bool dotting, const int count, Line *lines, Range r) {
  long i = r.first;
  if (i + SPAN <= r.end) {
    wide dots[LINES] = {0};
    for (; i + SPAN <= r.end; i += SPAN) {
      const wide x = !dotting ? 0 : w.inc == 1 ? load_wide(w.x + i) : gather(w.x + i * w.inc, w.inc, SPAN);
      wide sum = adding ? *(SUMS stored_wide *)(w.sums + i) : 0;
      EACH_LINE(e, count) {
        const wide v = load_wide(lines[e].p + i);
        if (adding) sum = madd_wide(lines[e].factor, conjugate_wide_if(w.conjugateAdded, v), sum);
        if (dotting) dots[e] = madd_lanes(x, conjugate_wide_if(w.conjugateDotted, v), dots[e]);
      }
      if (adding) *(SUMS stored_wide *)(w.sums + i) = sum;
    }
    EACH_LINE(e, count)
      if (dotting) lines[e].dot += sum_lanes(dots[e]);
  }
  LOOP for (; i < r.end; i++)
    EACH_LINE(e, count) {
      const scalar v = load(lines[e].p, i);
      if (adding) w.sums[i] = madd(conjugate_if(w.conjugateAdded, v), lines[e].factor, w.sums[i]);
      if (dotting) lines[e].dot = madd(conjugate_if(w.conjugateDotted, v), load(w.x, i * w.inc), lines[e].dot);
    }
}

// Walks the range that all the lines share together, and the ends of each alone.
INLINE void walk(Walk w, const bool adding, const bool dotting, Line *lines) {
  Range shared = lines[0].range;
  UNROLL for (int e = 1; e < LINES; e++) {
    shared.first = max(shared.first, lines[e].range.first);
    shared.end = min(shared.end, lines[e].range.end);
  }
  shared.end = max(shared.first, shared.end);
  walk_together(w, adding, dotting, LINES, lines, shared);
  LOOP for (int end = 0; end < 2 * LINES; end++) {
    const Range r = lines[end / 2].range;
    walk_together(w, adding, dotting, 1, &lines[end / 2], end % 2 ? overlap(r, shared.end, r.end) : overlap(r, r.first, shared.first));
  }
}

INLINE Line no_line(global const stored *a) { return (Line){a, {0, 0}, ZERO, ZERO}; }
