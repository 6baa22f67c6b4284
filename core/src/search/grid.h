/* The grids of a pair search, which search/grid.c builds and kernel/find_pairs.c reads. */
#ifndef POWERDEM_GRID_H
#define POWERDEM_GRID_H

#include <stdbool.h>
#include <stddef.h>

#include "search/pair_search.h"

enum {
  PDEM_MAX_GRIDS = 8,
  PDEM_SEARCH_PADDING = 16 /* the widest vector of floats */
};

/* A test in floats is off by less than this share of the lengths in it. */
#define PDEM_FLOAT_SLACK 2e-6

/* Rows of cells run along x. Where that would make too many cells, those along x are longer, and
 * distant rows share their storage: so a few far spheres slow the search of the rest but little. */
typedef struct pdem_grid {
  double low[3], high[3]; /* of its spheres' centres */
  double largest;         /* radius */
  double per_length[3];   /* cells */
  int cells[3];
  int slots[3], slot_mask[3]; /* cell n is stored in slot n & slot_mask */
  int count;                  /* of spheres */
  size_t first_slot;          /* in the search's starts */
} pdem_grid;

struct pdem_pair_search {
  pdem_search_input input;
  double origin[3], scale; /* a float is (x - origin) scale, which suits any units */
  double margin;           /* the input's, and the rounding error of the floats */
  int grid_count;
  pdem_grid grids[PDEM_MAX_GRIDS]; /* from the largest spheres to the smallest */
  int *starts;                     /* the place of the first sphere of each slot, and one more */
  /* By place. */
  float *x, *y, *z, *radius;
  int *index;
  /* By owned sphere. */
  int *place;
  unsigned char *grid_of;
  int next; /* the sphere that searches next */
  pdem_pair_batch batch;
  size_t sphere_room, slot_room, pair_room;
};

/* The cell along an axis of a coordinate, or the nearest one. */
static inline int pdem_cell_of(const pdem_grid *grid, int axis, double coordinate) {
  const double cell = (coordinate - grid->low[axis]) * grid->per_length[axis];
  const double last = grid->cells[axis] - 1;
  return (int)(cell > 0 ? (cell < last ? cell : last) : 0);
}

/* The first slot of the row of these cells along y and z. */
static inline size_t pdem_row_of(const pdem_grid *grid, int y, int z) {
  const size_t row =
      (size_t)(z & grid->slot_mask[2]) * (size_t)grid->slots[1] + (size_t)(y & grid->slot_mask[1]);
  return grid->first_slot + row * (size_t)grid->slots[0];
}

/* Makes the batch hold this many pairs, and keeps those in it. False if there is no memory. */
bool pdem_pair_search_reserve(pdem_pair_search *search, size_t pairs);

#endif
