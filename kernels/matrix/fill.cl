// Sets a block of a buffer to a repeating pattern or, if fromPitch is not 0, to another block of
// the same buffer. All is counted in units of UNIT bytes. A group takes a patch of PATCH units,
// 2^lengthBits of them along each line.

#include "common/language.cl"

#if UNIT == 4
typedef uint unit;
#else
typedef uchar unit;
#endif

#define PERIOD (16 / UNIT)

KERNEL fill(long length, long lines, int lengthBits, global unit *buffer, long to, long toPitch, long from,
            long fromPitch, uint4 pattern) {
  const union { uint4 whole; unit units[PERIOD]; } repeated = {pattern};
  const long height = 1 << lengthBits, down = (length + height - 1) >> lengthBits;
  const long top = group_index() % down << lengthBits, left = group_index() / down * (PATCH >> lengthBits);
  for (int t = item_index(); t < PATCH; t += GROUP) {
    const long i = top + (t & (height - 1)), j = left + (t >> lengthBits);
    if (i < length && j < lines)
      buffer[to + j * toPitch + i] = fromPitch ? buffer[from + j * fromPitch + i] : repeated.units[i % PERIOD];
  }
}
