/* Where new grains may go: within a region and the box, and clear of the walls and of other grains.
 */
#ifndef POWERDEM_BULK_SITE_H
#define POWERDEM_BULK_SITE_H

#include "base/id_table.h"
#include "bulk/grains.h"
#include "surfaces/surface.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_occupant {
  int ball, next;
} pdem_occupant;

/* Start from all zeros. */
typedef struct pdem_site {
  /* The host sets these. */
  const pdem_host *host;
  const pdem_grains *grains;
  pdem_cell cell;
  pdem_vector low, high; /* The region lies within these. */
  void *context;
  bool (*holds)(void *context, pdem_vector x);
  /* If grains must lie wholly within the region, this reports its faces to pdem_site_touch. */
  void (*find_faces)(void *context, pdem_vector x, double reach);
  pdem_surface *const *walls;
  size_t wall_count;
  double wall_gap; /* A new grain keeps this far from them. */

  pdem_touches touches;
  PDEM_ARRAY(pdem_ball) balls; /* that are in the way, with their periodic images */
  size_t firm_balls; /* The first ones of those cannot give way, so nothing may overlap them. */
  pdem_id_table cells;
  PDEM_ARRAY(int) first;               /* by cell */
  PDEM_ARRAY(pdem_occupant) occupants; /* These chains end with -1. */
} pdem_site;

enum { PDEM_MOST_IMAGES = 27 };

/* The shifts, the zero one first, that bring a sphere within reach of the box. x must be in it. */
int pdem_image_shifts(const pdem_cell *cell, pdem_vector x, double reach,
                      pdem_vector shifts[PDEM_MOST_IMAGES]);

/* Whether a sphere, or an image of it, could touch a new grain. */
bool pdem_site_is_near(const pdem_site *site, pdem_ball ball);

void pdem_site_vacate(pdem_site *site);
void pdem_site_occupy(pdem_site *site, pdem_ball ball);
void pdem_site_occupy_grain(pdem_site *site, const pdem_placed_grain *grain);

/* Whether the centre of a sphere may be here. */
bool pdem_site_admits(pdem_site *site, pdem_vector x);

/* Leaves in the touches all that confines a sphere within this reach. */
void pdem_site_find_walls(pdem_site *site, pdem_vector x, double reach);
void pdem_site_touch(pdem_site *site, pdem_vector normal, double distance);

/* That of the points which it admits. */
double pdem_site_volume(pdem_site *site);

/* Tries random places for the grain with this number. Its spheres count with this part of their
 * radii. Each round has other places. Returns false if none is free. */
bool pdem_site_place(pdem_site *site, int64_t number, uint64_t round, int trials, double hardness,
                     pdem_placed_grain *grain);

void pdem_site_free(pdem_site *site);

#ifdef __cplusplus
}
#endif
#endif
