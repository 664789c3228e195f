// Applies `count` interchanges to the rows of a matrix on a CPU, in order or backwards. A work-item takes
// COLS columns: all at once if its rows are contiguous, and otherwise one at a time, to stay in the cache.

#include "lapack/pivot.cl"

KERNEL interchange_cpu(int m, long cols, int before, int count, int backwards, global stored *a, Layout aLayout,
                       global const int *pivots, VectorLayout pivotsLayout) {
  if (is_idle_group()) return;
  const long across = (cols + COLS - 1) / COLS, member = group_index() / across, left = group_index() % across * COLS;
  const int width = min(cols - left, (long)COLS), together = lies_by_rows(aLayout) ? width : 1;
  a += matrix_start(aLayout, member) + place(aLayout, 0, left);
  pivots += vector_start(pivotsLayout, member) + before;

  for (int first = 0; first < width; first += together)
    for (int done = 0; done < count; done++) {
      const int k = backwards ? count - 1 - done : done, partner = partner_of(k, pivots[k], before, m);
      for (int c = first; c < first + together; c++) swap_elements(a, place(aLayout, k, c), place(aLayout, partner, c));
    }
}
