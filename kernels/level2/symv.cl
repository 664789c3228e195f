// y = alpha * A x + beta * y on a GPU, for a Hermitian or real symmetric A with contiguous columns. Each stored
// element is read once, and counts towards the sum of its row and, mirrored, towards that of its column.
//
// A group takes one square tile of the triangle. Its items form teams of `lanes`. A team holds ITEM_COLS whole
// columns of the tile, as one patch for each item, and the teams move across the tile side by side:
//
//             team 0    team 1    team 0    team 1
//     lane 0  . . . .   . . . .   . . . .   . . . .     An item keeps its rows' sums to the end.
//     lane 1  . . . .   . . . .   . . . .   . . . .     The columns' sums are added up across the lanes
//     lane 0  . . . .   . . . .   . . . .   . . . .     after each step, while the next is being loaded.
//     lane 1  . . . .   . . . .   . . . .   . . . .
//             \--- first step --/ \-- second step --/
//
// With `tiles` tiles to a side, every element of y has tiles + 1 partial sums, which go to the workspace.
// If FUSED, the last group to add to a range of y finishes it. Otherwise `combine` does.

#include "level2/partial_sums.cl"
#include "level2/patch.cl"

// A patch's rows lie RUN apart, so RUN lanes cover RUN * ITEM_ROWS rows. A team is a multiple of that.
#define RUN MIN(GROUP, LEAST_LANES)

INLINE uint first_row_of(uint lane) { return lane / RUN * RUN * ITEM_ROWS + lane % RUN; }

// A tile's place, counted in tiles.
typedef struct { uint row, col; } Tile;

// Diagonals d and tiles - d have `tiles` tiles between them, which lets the groups be dealt out by division.
// The main diagonal comes last, because its tiles are half empty.
INLINE Tile tile_of(uint tiles, bool upper) {
  const uint fromEnd = tiles * (tiles + 1) / 2 - 1 - group_index();
  const uint one = fromEnd % tiles;
  const uint other = (one + fromEnd / tiles) % tiles;
  return upper ? (Tile){min(one, other), max(one, other)} : (Tile){max(one, other), min(one, other)};
}

INLINE Range tile_range(uint index, uint side, long n) { return (Range){(long)index * side, min(n, (long)(index + 1) * side)}; }

// Adds a patch's products to its rows' sums, and leaves its part of each column's sum at intervals of `pitch`.
// The factors are the elements of x that belong to its rows and to its columns.
INLINE void multiply_patch(scalar values[ITEM_ROWS][ITEM_COLS], uint mask, const scalar *rowFactors,
                           local const scalar *columnFactors, scalar *rowSums, local scalar *columnParts, uint pitch) {
  UNROLL for (int c = 0; c < ITEM_COLS; c++) {
    const scalar columnFactor = columnFactors[c];
    scalar part = ZERO;
    UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
      if (has_element(mask, r, c)) {
        rowSums[r] = madd(values[r][c], columnFactor, rowSums[r]);
        part = madd(conjugate_if(true, values[r][c]), rowFactors[r], part);
      }
    }
    columnParts[c * pitch] = part;
  }
}

// Adds up the lanes' parts of the sums of `count` columns, with one item for each. The whole group must call this.
INLINE void store_column_sums(local const scalar *parts, uint lanes, int count, bool conjugate, global scalar *sums) {
  barrier(CLK_LOCAL_MEM_FENCE);
  LOOP for (int c = item_index(); c < count; c += GROUP) {
    scalar sum[4] = {ZERO, ZERO, ZERO, ZERO}; // These do not wait for one another.
    LOOP for (uint first = 0; first < lanes; first += RUN) {
      UNROLL for (int e = 0; e < RUN; e++) sum[e % 4] += parts[c * (lanes + 1) + first + e];
    }
    sums[c] = conjugate_if(conjugate, (sum[0] + sum[1]) + (sum[2] + sum[3]));
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// Adds up the teams' parts of the sums of a tile's `count` rows. The whole group must call this.
INLINE void store_row_sums(local scalar *parts, const scalar *rowSums, uint lanes, int count, bool conjugate, global scalar *sums) {
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) parts[first_row_of(item_index()) + r * RUN] = rowSums[r];
  barrier(CLK_LOCAL_MEM_FENCE);
  LOOP for (int r = item_index(); r < count; r += GROUP) {
    scalar sum = ZERO;
    _Pragma("unroll 4") for (uint part = r; part < GROUP * ITEM_ROWS; part += lanes * ITEM_ROWS) sum += parts[part];
    sums[r] = conjugate_if(conjugate, sum);
  }
}

KERNEL symv(long n, uint lanes, scalar alpha, global const stored *a, Layout aLayout, global const stored *x,
            VectorLayout xLayout, scalar beta, global stored *y, VectorLayout yLayout, global scalar *partials,
            global uint *counters) {
  // Each column's parts are followed by a gap, so that the items that add them up use different banks.
  local scalar parts[MAX(ITEM_COLS * (GROUP + GROUP / RUN), ITEM_ROWS * GROUP)];
  local scalar columnFactors[MAX(MOST_LANES * ITEM_ROWS, GROUP / RUN * ITEM_COLS)];
  const uint lane = item_index() & (lanes - 1);
  const int myColumn = shift_down(item_index(), lanes) * ITEM_COLS; // of those of a step
  const int stepWidth = shift_down(GROUP, lanes) * ITEM_COLS;
  const uint side = lanes * ITEM_ROWS;
  const uint tiles = shift_down(n + side - 1, side);
  const bool upper = aLayout.above > 0;
  const Tile tile = tile_of(tiles, upper);
  const Range rows = tile_range(tile.row, side, n);
  const Range cols = tile_range(tile.col, side, n);
  const int width = cols.end - cols.first;
  const long top = rows.first + first_row_of(lane);
  x += xLayout.offset;

  // conj(A) x is conj(A conj(x)). Rows past the last repeat it, and their sums are not stored.
  const bool conjugate = aLayout.flags & CONJUGATED;
  scalar rowFactors[ITEM_ROWS], rowSums[ITEM_ROWS];
  UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
    rowFactors[r] = conjugate_if(conjugate, load(x, min(top + r * RUN, n - 1) * xLayout.inc));
    rowSums[r] = ZERO;
  }
  LOOP for (int c = item_index(); c < width; c += GROUP) columnFactors[c] = conjugate_if(conjugate, load(x, (cols.first + c) * xLayout.inc));

  // The diagonal has no mirror image, so the first team takes it now, and it is then left out.
  if (tile.row == tile.col && myColumn == 0) {
    UNROLL for (int r = 0; r < ITEM_ROWS; r++) {
      const long i = min(top + r * RUN, n - 1);
      rowSums[r] = real_of(load(a, column_start(aLayout, i) + i)) * rowFactors[r];
    }
  }
  if (upper) aLayout.below = -1;
  else aLayout.above = -1;
  aLayout.rowStride = 1; // It is so in any case, and the compiler gains by knowing it.
  const bool wholeTile = is_stored(aLayout, rows, cols) && rows.end - rows.first == side && width == side && stepWidth <= side;

  // The tiles of a row, and those of the column with the same number, fill one vector of partial sums each.
  const long pitch = partials_pitch(n);
  global scalar *rowPartials = partials + (tile.col + upper) * pitch + rows.first;
  global scalar *columnPartials = partials + (tile.row + !upper) * pitch + cols.first;

  local scalar *myParts = parts + myColumn * (lanes + 1) + lane;
  int done = 0; // the columns whose sums are stored
  LOOP for (int left = 0; left < width; left += stepWidth) {
    const Patch patch = {top, cols.first + left + myColumn, RUN};
    const uint mask = wholeTile ? WHOLE_PATCH : stored_mask(aLayout, patch, n, cols.end);
    scalar values[ITEM_ROWS][ITEM_COLS];
    load_patch(values, a, aLayout, patch, mask);
    store_column_sums(parts, lanes, left - done, conjugate, columnPartials + done);
    done = left;
    local const scalar *factors = columnFactors + left + myColumn;
    if (mask == WHOLE_PATCH) multiply_patch(values, WHOLE_PATCH, rowFactors, factors, rowSums, myParts, lanes + 1);
    else multiply_patch(values, mask, rowFactors, factors, rowSums, myParts, lanes + 1);
  }
  store_column_sums(parts, lanes, width - done, conjugate, columnPartials + done);
  store_row_sums(parts, rowSums, lanes, rows.end - rows.first, conjugate, rowPartials);

#if FUSED
  local wide scratch[GROUP];
  local int last[2];
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (item_index() < 2) last[item_index()] = count_in(counters + (item_index() ? tile.col : tile.row), tiles + 1);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  LOOP for (int e = 0; e < 2; e++) {
    const Range finished = tile_range(e ? tile.col : tile.row, side, n);
    if (last[e]) finish_rows(scratch, finished, partials, pitch, tiles + 1, alpha, beta, y + yLayout.offset, yLayout.inc);
  }
#endif
}
