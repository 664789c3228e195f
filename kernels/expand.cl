// Writes a structured matrix out in full, column by column. A group takes a square patch, so that
// both the stored and the mirrored triangle are read in runs.

#define SIDE 32
#define RUN MIN(GROUP, 16)

KERNEL expand(long rows, long cols, global const stored *a, Matrix am, global stored *to, Matrix tom) {
  const long down = (rows + SIDE - 1) / SIDE, top = group_index() % down * SIDE, left = group_index() / down * SIDE;
  for (long j = left + item_index() / RUN; j < min(cols, left + SIDE); j += GROUP / RUN)
    for (long i = top + item_index() % RUN; i < min(rows, top + SIDE); i += RUN)
      store(to, offset(tom, i, j), element(a, am, i, j));
}
