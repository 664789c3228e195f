// Copies the lines of two batches of matrices of halves, so that each line begins at a multiple of 16 bytes.
// An item makes PIECES pieces of 16 bytes, each from the two aligned ones that cover it.

#include "common/language.cl"

// Places are counted in halves. The copy's lines follow one another, each rounded up to whole pieces.
typedef struct {
  long offset, lineStep, memberStep;
  uint length, lines; // of one member
  uint pieces;        // in the whole copy
  uint groups;        // that make it
} Lines;

INLINE uint4 shifted_piece(uint4 low, uint4 high, uint halves) {
  uint w[8] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
  UNROLL for (int i = 0; i < 6; i++) w[i] = halves & 4 ? w[i + 2] : w[i];
  UNROLL for (int i = 0; i < 5; i++) w[i] = halves & 2 ? w[i + 1] : w[i];
  UNROLL for (int i = 0; i < 4; i++) w[i] = halves & 1 ? w[i] >> 16 | w[i + 1] << 16 : w[i];
  return (uint4)(w[0], w[1], w[2], w[3]);
}

INLINE void copy_pieces(global const ushort *from, Lines m, global uint4 *to, uint group) {
  const uint perLine = (m.length + 7) / 8, first = group * PIECES * GROUP + item_index();
  uint4 low[PIECES], high[PIECES];
  uint shift[PIECES];
  UNROLL for (int i = 0; i < PIECES; i++) {
    const uint piece = min(first + i * GROUP, m.pieces - 1), line = piece / perLine, along = (piece - line * perLine) * 8;
    const uint member = m.memberStep ? line / m.lines : 0;
    global const ushort *p = from + m.offset + member * m.memberStep + (line - member * m.lines) * m.lineStep + along;
    shift[i] = (ulong)p / 2 % 8;
    low[i] = *(global const uint4 *)(p - shift[i]);
    high[i] = shift[i] && along + 8 - shift[i] < m.length ? *(global const uint4 *)(p - shift[i] + 8) : 0;
  }
  UNROLL for (int i = 0; i < PIECES; i++)
    if (first + i * GROUP < m.pieces) to[first + i * GROUP] = shifted_piece(low[i], high[i], shift[i]);
}

KERNEL align_lines(global const ushort *a, Lines aLines, global uint4 *aCopy, global const ushort *b, Lines bLines, global uint4 *bCopy) {
  if (group_index() < aLines.groups) copy_pieces(a, aLines, aCopy, group_index());
  else copy_pieces(b, bLines, bCopy, group_index() - aLines.groups);
}
