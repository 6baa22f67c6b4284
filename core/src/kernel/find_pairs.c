/* The inner loops of the pair search (search/pair_search.h). */
#include "kernel/stage.h"
#include "search/grid.h"

enum { FLOATS = 2 * WIDTH, BATCH = 4096 };

typedef struct searcher {
  const double *at;
  double reach;           /* its radius and the margin */
  floats x, y, z, scaled; /* its position and reach, in the floats' units */
} searcher;

INLINE floats load_floats(const float *from) {
  floats values;
  memcpy(&values, from, sizeof values);
  return values;
}

INLINE floats all_floats(double value) { return (float)value - (floats){0}; }

INLINE searcher searcher_of(const pdem_pair_search *search, ptrdiff_t sphere) {
  const double *at = search->input.x + 3 * sphere, *origin = search->origin, scale = search->scale;
  const double reach = search->input.radius[sphere] * (1 + PDEM_FLOAT_SLACK) + search->margin;
  return (searcher){at,
                    reach,
                    all_floats((at[0] - origin[0]) * scale),
                    all_floats((at[1] - origin[1]) * scale),
                    all_floats((at[2] - origin[2]) * scale),
                    all_floats(reach * scale)};
}

typedef struct columns {
  const float *x, *y, *z, *radius;
  const int *index;
} columns;

/* Appends the near spheres among some places, and returns the new end of the output. */
INLINE int *test_places(columns of, const searcher *by, int first, int end, int *to) {
  do {
    const floats dx = load_floats(of.x + first) - by->x, dy = load_floats(of.y + first) - by->y;
    const floats dz = load_floats(of.z + first) - by->z;
    const floats reach = load_floats(of.radius + first) + by->scaled;
    const int left = end - first;
    const unsigned near = float_bits_below(dx * dx + dy * dy + dz * dz, reach * reach) &
                          ((1U << (left < FLOATS ? left : FLOATS)) - 1);
    to = store_near_indices(to, near, of.index + first);
    first += FLOATS;
  } while (first < end);
  return to;
}

/* Searches its own grid, on one side only, so that each pair is found once. */
INLINE int *search_ahead(const pdem_pair_search *search, columns of, const pdem_grid *grid,
                         const searcher *by, int place, int *to) {
  const int x = pdem_cell_of(grid, 0, by->at[0]), y = pdem_cell_of(grid, 1, by->at[1]),
            z = pdem_cell_of(grid, 2, by->at[2]);
  const int *from = search->starts + (x > 0 ? x - 1 : 0);
  const int *end = search->starts + (x + 1 < grid->cells[0] ? x + 2 : x + 1);
  const bool has_next_y = y + 1 < grid->cells[1];
  to = test_places(of, by, place + 1, end[pdem_row_of(grid, y, z)], to);
  if (has_next_y) {
    const size_t row = pdem_row_of(grid, y + 1, z);
    to = test_places(of, by, from[row], end[row], to);
  }
  for (int n = y > 0 ? y - 1 : 0; z + 1 < grid->cells[2] && n <= y + has_next_y; n++) {
    const size_t row = pdem_row_of(grid, n, z + 1);
    to = test_places(of, by, from[row], end[row], to);
  }
  return to;
}

INLINE int *search_around(const pdem_pair_search *search, columns of, const pdem_grid *grid,
                          const searcher *by, int *to) {
  if (grid->count == 0) return to;
  const double reach = by->reach + grid->largest;
  int low[3], high[3];
  for (int axis = 0; axis < 3; axis++) {
    if (!(by->at[axis] + reach >= grid->low[axis] && by->at[axis] - reach <= grid->high[axis]))
      return to;
    low[axis] = pdem_cell_of(grid, axis, by->at[axis] - reach);
    high[axis] = pdem_cell_of(grid, axis, by->at[axis] + reach);
    /* Rows that share their storage are searched once. */
    if (high[axis] - low[axis] >= grid->slots[axis]) high[axis] = low[axis] + grid->slots[axis] - 1;
  }
  for (int z = low[2]; z <= high[2]; z++)
    for (int y = low[1]; y <= high[1]; y++) {
      const int *row = search->starts + pdem_row_of(grid, y, z);
      to = test_places(of, by, row[low[0]], row[high[0] + 1], to);
    }
  return to;
}

/* An owned sphere searches its own grid and those of smaller spheres; a ghost searches all. */
pdem_status STAGE(find_pairs)(pdem_pair_search *search, pdem_pair_batch *batch) {
  const int owned = search->input.owned, known = search->input.known;
  const columns of = {search->x, search->y, search->z, search->radius, search->index};
  /* A sphere can be near all the others. Pages that are never written take no memory. */
  if (!pdem_pair_search_reserve(search, (size_t)owned + BATCH + PDEM_SEARCH_PADDING))
    return PDEM_NO_MEMORY;
  int *const searchers = search->batch.i, *const found = search->batch.j;
  int count = 0, next = search->next;
  bool by_ghosts = false;
  for (; next < known && count < BATCH && (next != owned || count == 0); next++) {
    const searcher by = searcher_of(search, next);
    int *to = found + count, grid = 0;
    by_ghosts = next >= owned;
    if (!by_ghosts) {
      grid = search->grid_of[next];
      to = search_ahead(search, of, &search->grids[grid++], &by, search->place[next], to);
    }
    for (; grid < search->grid_count; grid++)
      to = search_around(search, of, &search->grids[grid], &by, to);
    const int end = (int)(to - found);
    do {
      for (int n = 0; n < PDEM_SEARCH_PADDING; n++) searchers[count + n] = next;
      count += PDEM_SEARCH_PADDING;
    } while (count < end);
    count = end;
  }
  search->next = next;
  *batch = by_ghosts ? (pdem_pair_batch){count, found, searchers}
                     : (pdem_pair_batch){count, searchers, found};
  return PDEM_OK;
}
