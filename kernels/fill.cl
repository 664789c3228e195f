// Sets a block of a buffer to a repeating pattern or, if from_pitch is not 0, to another block of
// the same buffer. All is counted in units of UNIT bytes. A group takes a patch of PATCH units,
// 2^shift of them along each line.

#if UNIT == 4
typedef uint unit;
#else
typedef uchar unit;
#endif

#define PERIOD (16 / UNIT)

KERNEL fill(long length, long lines, int shift, global unit *buffer, long to, long to_pitch, long from,
            long from_pitch, uint4 pattern) {
  const union { uint4 whole; unit units[PERIOD]; } repeated = {pattern};
  const long height = 1 << shift, down = (length + height - 1) >> shift;
  const long top = group_index() % down << shift, left = group_index() / down * (PATCH >> shift);
  for (int t = item_index(); t < PATCH; t += GROUP) {
    const long i = top + (t & (height - 1)), j = left + (t >> shift);
    if (i < length && j < lines)
      buffer[to + j * to_pitch + i] = from_pitch ? buffer[from + j * from_pitch + i] : repeated.units[i % PERIOD];
  }
}
