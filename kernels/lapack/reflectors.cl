// Writes out columns that follow from stored reflectors. Column j of the source, with zeros above the
// diagonal and a one on it, is v_j. A group takes a patch of ROWS x COLS elements.

#include "lapack/panel.cl"

// The tasks.
#define EXPAND 0   // V gets v_j, and U gets v_j times tau_j, or times its conjugate.
#define IDENTITY 1 // V gets the columns of the identity.
#define REFLECT 2  // V gets those columns, each reflected by its own H_j. It may be the source.

// The diagonal begins at row `diagonal`.
KERNEL reflectors(long m, long n, long diagonal, int task, int conjugate, global const stored *a, Layout aLayout,
                  global const stored *tau, VectorLayout tauLayout, global stored *v, Layout vLayout, global stored *u, Layout uLayout) {
  const long down = (m + ROWS - 1) / ROWS, top = group_index() % down * ROWS, left = group_index() / down * COLS;
  for (long j = left; j < min(n, left + COLS); j++) {
    const scalar factor = task == IDENTITY ? ZERO : conjugate_if(conjugate, load(tau, tauLayout.offset + j));
    for (long i = top + item_index(); i < min(m, top + ROWS); i += GROUP) {
      const long depth = i - j - diagonal;
      const scalar unit = depth == 0 ? ONE : ZERO;
      const scalar element = depth > 0 && task != IDENTITY ? load(a, aLayout.offset + place(aLayout, i, j)) : unit;
      store(v, vLayout.offset + place(vLayout, i, j), task == REFLECT ? madd(-factor, element, unit) : element);
      if (task == EXPAND) store(u, uLayout.offset + place(uLayout, i, j), mul(factor, element));
    }
  }
}
