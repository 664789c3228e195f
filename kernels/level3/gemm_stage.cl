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
typedef union { ushort4 all; ushort at[4]; } Fetched;
INLINE void fetch_one(Fetched *to, global const stored *p) {
  if (ALIGNED) to->all = *(global const ushort4 *)p;
  else to->at[0] = *(global const ushort *)p;
}
INLINE void set_one(Fetched *to, scalar value) { vstore_half(value, 0, (half *)to); }
INLINE Lanes value_of(Fetched f) { return (Lanes){ALIGNED ? vloada_half4(0, (const half *)&f) : (wide)vload_half(0, (const half *)&f)}; }
#else
typedef Lanes Fetched;
INLINE void fetch_one(Fetched *to, global const stored *p) {
  if (ALIGNED) to->all = load_wide(p);
  else to->at[0] = load(p, 0);
}
INLINE void set_one(Fetched *to, scalar value) { to->at[0] = value; }
INLINE Lanes value_of(Fetched f) { return f; }
#endif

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
  UNROLL for (int f = 0; f < FETCHES(rows); f++) {
    const Place d = place_of(rows, access, f * GROUP);
    const bool exists = (int)d.row < r->rowsLeft && (full && rows * TILE_K >= RUN * GROUP ? true : (int)(mine.k + d.k) < k);
    global const stored *p = r->p + (access == K_MAJOR ? d.row * r->m.rowStride + d.k : d.row + d.k * r->m.colStride);
    if (!full) to[f].all = 0;
    if (!exists) continue;
    if (access == GENERAL) set_one(&to[f], element(r->p, r->m, r->row + d.row, r->k + d.k));
    else fetch_one(&to[f], p);
  }
  if (access == GENERAL) r->k += k;
  else r->p += access == K_MAJOR ? k : k * r->m.colStride;
}

// Puts what was fetched in its place in local memory.
INLINE void stash(local Lanes *stage, const Fetched *from, long flags, const int rows, const int access) {
  const Place mine = place_of(rows, access, item_index());
  const int pitch = PITCH(rows, access) * SPAN;
  const bool conjugate = access != GENERAL && flags & CONJUGATED;
  if (rows * TILE_K < RUN * GROUP && mine.k >= TILE_K) return;
  UNROLL for (int f = 0; f < FETCHES(rows); f++) {
    const Place d = place_of(rows, access, f * GROUP);
    local scalar *to = (local scalar *)stage + (mine.k * pitch + mine.row) + (d.k * pitch + d.row);
    const Lanes value = value_of(from[f]);
    if (ALIGNED && access == MN_MAJOR) {
      *(local wide *)to = conjugate_wide_if(conjugate, value.all);
    } else {
      UNROLL for (int e = 0; e < RUN; e++) to[e * pitch] = conjugate_if(conjugate, value.at[e]);
    }
  }
}
