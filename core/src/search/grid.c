#include "search/grid.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A grid holds spheres whose diameters, with the margin, differ by at most this factor. */
static const double class_ratio = 2.5;

enum { SLOTS_A_SPHERE = 8, FEWEST_SLOTS = 512, MOST_CELLS = 1 << 30 };

pdem_pair_search *pdem_pair_search_create(void) { return calloc(1, sizeof(pdem_pair_search)); }

void pdem_pair_search_destroy(pdem_pair_search *search) {
  if (!search) return;
  free(search->x);
  free(search->starts);
  free(search->batch.i);
  free(search->batch.j);
  free(search);
}

static bool resize(int **values, size_t count) {
  int *moved = realloc(*values, count * sizeof **values);
  if (moved) *values = moved;
  return moved != NULL;
}

bool pdem_pair_search_reserve(pdem_pair_search *search, size_t pairs) {
  if (pairs <= search->pair_room) return true;
  if (!resize(&search->batch.i, 2 * pairs) || !resize(&search->batch.j, 2 * pairs)) return false;
  search->pair_room = 2 * pairs;
  return true;
}

/* All the arrays by place and by sphere are one block, which starts with x. */
static bool reserve_spheres(pdem_pair_search *search, size_t count) {
  if (count + PDEM_SEARCH_PADDING <= search->sphere_room) return true;
  const size_t room = count + count / 8 + PDEM_SEARCH_PADDING;
  free(search->x);
  search->x = calloc(room, 4 * sizeof(float) + 2 * sizeof(int) + 1);
  search->sphere_room = search->x ? room : 0;
  if (!search->x) return false;
  search->y = search->x + room;
  search->z = search->y + room;
  search->radius = search->z + room;
  search->index = (int *)(search->radius + room);
  search->place = search->index + room;
  search->grid_of = (unsigned char *)(search->place + room);
  return true;
}

static double lower(double a, double b) { return a < b ? a : b; }
static double higher(double a, double b) { return a > b ? a : b; }

/* Returns false if a coordinate or a radius is not finite. */
static bool bound(pdem_grid *grid, const pdem_pair_search *search, int which, double *smallest) {
  const double *x = search->input.x, *radius = search->input.radius;
  double low[] = {INFINITY, INFINITY, INFINITY}, high[] = {-INFINITY, -INFINITY, -INFINITY};
  double least = INFINITY, most = 0, sum = 0;
  int count = 0;
  for (ptrdiff_t i = 0; i < search->input.owned; i++) {
    if (which >= 0 && search->grid_of[i] != which) continue;
    for (int axis = 0; axis < 3; axis++) {
      low[axis] = lower(low[axis], x[3 * i + axis]);
      high[axis] = higher(high[axis], x[3 * i + axis]);
    }
    least = lower(least, radius[i]);
    most = higher(most, radius[i]);
    sum += x[3 * i] + x[3 * i + 1] + (x[3 * i + 2] + radius[i]);
    count++;
  }
  *grid = (pdem_grid){.low = {low[0], low[1], low[2]},
                      .high = {high[0], high[1], high[2]},
                      .largest = most,
                      .count = count};
  *smallest = least;
  return isfinite(sum);
}

static void classify(pdem_pair_search *search, const pdem_grid *all, double smallest) {
  const double half_margin = search->margin / 2;
  double floors[PDEM_MAX_GRIDS], size = all->largest + half_margin;
  int count = 0;
  do {
    size /= class_ratio;
    floors[count++] = size - half_margin;
  } while (count < PDEM_MAX_GRIDS && floors[count - 1] > smallest);
  search->grid_count = count;
  search->grids[0] = *all;
  memset(search->grid_of, 0, (size_t)search->input.owned);
  if (count == 1) return;
  for (int i = 0; i < search->input.owned; i++)
    for (int n = 0; n < count - 1; n++) search->grid_of[i] += search->input.radius[i] < floors[n];
  for (int n = 0; n < count; n++) bound(&search->grids[n], search, n, &smallest);
}

/* Returns its number of slots. A cell is at least as wide as any two of its spheres reach. */
static size_t lay_out(pdem_grid *grid, double margin) {
  if (grid->count == 0) return 0;
  const double width = higher(2 * grid->largest + margin, DBL_MIN);
  for (int axis = 0; axis < 3; axis++) {
    const double extent = grid->high[axis] - grid->low[axis];
    grid->per_length[axis] = 1 / higher(width, extent / MOST_CELLS);
    grid->slots[axis] = grid->cells[axis] = 1 + (int)(extent * grid->per_length[axis]);
    grid->slot_mask[axis] = -1;
  }
  int *slots = grid->slots;
  const double most = FEWEST_SLOTS + (double)SLOTS_A_SPHERE * grid->count;
  while ((double)slots[0] * slots[1] * slots[2] > most) {
    const int across = slots[1] > slots[2] ? 1 : 2;
    /* Longer cells cost little, until one vector no longer covers three of them. */
    const bool short_cells = grid->per_length[0] * width > 0.75 && slots[0] > 1;
    if (short_cells || slots[0] >= slots[across]) {
      grid->per_length[0] /= 2;
      grid->cells[0] = slots[0] = (slots[0] + 1) / 2;
    } else {
      int power_of_two = 4;
      while (2 * power_of_two < slots[across]) power_of_two *= 2;
      slots[across] = power_of_two;
      grid->slot_mask[across] = power_of_two - 1;
    }
  }
  return (size_t)slots[0] * (size_t)slots[1] * (size_t)slots[2];
}

/* A counting sort, which keeps the order of the spheres within a slot. */
static void sort(pdem_pair_search *search, size_t slots) {
  const double *x = search->input.x, *origin = search->origin;
  const int owned = search->input.owned;
  int *starts = search->starts, *place = search->place;
  memset(starts, 0, (slots + 1) * sizeof *starts);
  for (ptrdiff_t i = 0; i < owned; i++) {
    const pdem_grid *grid = &search->grids[search->grid_of[i]];
    const double *at = x + 3 * i;
    place[i] = (int)pdem_row_of(grid, pdem_cell_of(grid, 1, at[1]), pdem_cell_of(grid, 2, at[2])) +
               pdem_cell_of(grid, 0, at[0]);
    starts[place[i]]++;
  }
  int total = 0;
  for (size_t slot = 0; slot <= slots; slot++) starts[slot] = total += starts[slot];
  for (ptrdiff_t i = owned - 1; i >= 0; i--) {
    const int n = place[i] = --starts[place[i]];
    search->x[n] = (float)((x[3 * i] - origin[0]) * search->scale);
    search->y[n] = (float)((x[3 * i + 1] - origin[1]) * search->scale);
    search->z[n] = (float)((x[3 * i + 2] - origin[2]) * search->scale);
    search->radius[n] = (float)(search->input.radius[i] * search->scale);
    search->index[n] = (int)i;
  }
}

pdem_status pdem_pair_search_start(pdem_pair_search *search, const pdem_search_input *input,
                                   pdem_error *error) {
  search->input = *input;
  search->grid_count = 0;
  search->next = input->known;
  if (input->owned == 0) return PDEM_OK;
  if (!reserve_spheres(search, (size_t)input->owned))
    return pdem_fail(error, PDEM_NO_MEMORY, "there is no memory for the pair search");
  pdem_grid all;
  double smallest = 0, extent = 0;
  if (!bound(&all, search, -1, &smallest))
    return pdem_fail(error, PDEM_BAD_INPUT, "a position or a radius is not a finite number");
  for (int axis = 0; axis < 3; axis++) {
    search->origin[axis] = (all.low[axis] + all.high[axis]) / 2;
    extent = higher(extent, (all.high[axis] - all.low[axis]) / 2);
  }
  /* A coordinate's float is off by half an epsilon of the extent, and a distance by twice the root
   * of three times that. Each searcher adds the error of its own size. */
  search->margin =
      input->margin + 2 * FLT_EPSILON * extent + PDEM_FLOAT_SLACK * (all.largest + input->margin);
  search->scale = 1 / higher(extent + all.largest + input->margin, DBL_MIN);
  classify(search, &all, smallest);
  size_t slots = 0;
  for (pdem_grid *grid = search->grids; grid < search->grids + search->grid_count; grid++) {
    grid->first_slot = slots;
    slots += lay_out(grid, search->margin);
  }
  if (slots >= search->slot_room) {
    if (slots >= MOST_CELLS || !resize(&search->starts, slots + slots / 8 + 1))
      return pdem_fail(error, PDEM_NO_MEMORY, "there is no memory for the pair search");
    search->slot_room = slots + slots / 8 + 1;
  }
  sort(search, slots);
  search->next = 0;
  return PDEM_OK;
}
