// How the portable gemm brings a stage of an operand into local memory: first into registers, while
// the stage before is multiplied, and then into its place. A stage is `rows` by TILE_K, and is kept
// with its columns contiguous whichever way the operand lies.

#include "common/wide.cl"
#include "level3/product.cl"

#define RUN (ALIGNED ? SPAN : 1)      // the elements in one fetch
#define STRETCH MIN(4 * SPAN, TILE_K) // the elements that a K-major row gives at a time: 64 bytes
#define FETCHES(rows) ((rows * TILE_K + RUN * GROUP - 1) / (RUN * GROUP))
#define PITCH(rows, access) (rows / SPAN + (access == K_MAJOR)) // in vectors, padded against bank conflicts

// What has been fetched. Halves stay as they are until they are stashed, since converting them would
// wait for the load.
#if BITS == 16
INLINE float from_half(ushort bits) { return vload_half(0, (const half *)&bits); }
#endif
#if BITS == 16 && ALIGNED
typedef ushort4 Fetched;
INLINE Fetched fetch_one(global const stored *p) { return *(global const ushort4 *)p; }
INLINE wide value_of(Fetched f) { return (wide)(from_half(f.s0), from_half(f.s1), from_half(f.s2), from_half(f.s3)); }
#elif BITS == 16
typedef ushort Fetched;
INLINE Fetched fetch_one(global const stored *p) { return *(global const ushort *)p; }
INLINE wide value_of(Fetched f) { return widened(from_half(f)); }
#elif ALIGNED
typedef wide Fetched;
INLINE Fetched fetch_one(global const stored *p) { return load_wide(p); }
INLINE wide value_of(Fetched f) { return f; }
#else
typedef scalar Fetched;
INLINE Fetched fetch_one(global const stored *p) { return load(p, 0); }
INLINE wide value_of(Fetched f) { return widened(f); }
#endif

// Only unaligned variants read an operand element by element.
INLINE Fetched fetched_as(scalar value) {
#if ALIGNED
  return 0;
#elif BITS == 16
  ushort bits;
  vstore_half(value, 0, (half *)&bits);
  return bits;
#else
  return value;
#endif
}

typedef struct { uint row, k; } Place;

// Where fetch number v of a stage begins. When w is a multiple of GROUP above v, the place of v + w is
// the sum of their places, so an item's own place is worked out only once.
INLINE Place place_of(const int rows, const int access, uint v) {
  if (access != K_MAJOR) return (Place){v % (rows / RUN) * RUN, v / (rows / RUN)};
  return (Place){v / (STRETCH / RUN) % rows, v % (STRETCH / RUN) * RUN + v / (STRETCH / RUN * rows) * STRETCH};
}

typedef struct {
  global const stored *p; // at the item's first element of the next stage
  Layout m;
  long row, k;           // of that element, for a general operand
  int rowsLeft;
} Reader;

INLINE Reader reader_of(global const stored *p, Layout m, long part, long first, int count, const int rows, const int access) {
  const Place mine = place_of(rows, access, item_index());
  const long row = first + mine.row;
  p += part * m.batchStride;
  if (access != GENERAL) p += m.offset + (access == K_MAJOR ? row * m.rowStride + mine.k : row + mine.k * m.colStride);
  return (Reader){p, m, row, mine.k, count - (int)mine.row};
}

// Fetches the next k columns. Rows that do not exist keep stale values, whose sums are not stored.
INLINE void fetch(Reader *r, Fetched *to, const int rows, const int access, const bool full, int k) {
  const Place mine = place_of(rows, access, item_index());
  UNROLL for (array_index f = 0; f < FETCHES(rows); f++) {
    const Place d = place_of(rows, access, f * GROUP);
    const bool exists = (int)d.row < r->rowsLeft && (full && rows * TILE_K >= RUN * GROUP ? true : (int)(mine.k + d.k) < k);
    global const stored *p = r->p + (access == K_MAJOR ? d.row * r->m.rowStride + d.k : d.row + d.k * r->m.colStride);
    if (!full) to[f] = 0;
    if (exists) to[f] = access == GENERAL ? fetched_as(element(r->p, r->m, r->row + d.row, r->k + d.k)) : fetch_one(p);
  }
  if (access == GENERAL) r->k += k;
  else r->p += access == K_MAJOR ? k : k * r->m.colStride;
}

// Puts what was fetched in its place in local memory.
INLINE void stash(local wide *stage, const Fetched *from, long flags, const int rows, const int access) {
  const Place mine = place_of(rows, access, item_index());
  const int pitch = PITCH(rows, access) * SPAN;
  const bool conjugate = access != GENERAL && flags & CONJUGATED;
  if (rows * TILE_K < RUN * GROUP && mine.k >= TILE_K) return;
  UNROLL for (int f = 0; f < FETCHES(rows); f++) {
    const Place d = place_of(rows, access, f * GROUP);
    local scalar *to = (local scalar *)stage + (mine.k * pitch + mine.row) + (d.k * pitch + d.row);
    const wide value = value_of(from[f]);
    if (ALIGNED && access == MN_MAJOR) {
      *(local wide *)to = conjugate_wide_if(conjugate, value);
    } else {
      UNROLL for (int e = 0; e < RUN; e++) to[e * pitch] = conjugate_if(conjugate, lane_of(value, e));
    }
  }
}
