/* The walls of a region that is made of solids, each of which is one part of the surface. */
#ifndef POWERDEM_SURFACES_REGION_SURFACE_H
#define POWERDEM_SURFACES_REGION_SURFACE_H

#include "shapes/tiled_region.h"
#include "surfaces/surface.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_region_surface {
  pdem_surface surface;
  const char *name; /* for messages; the host sets it */
  pdem_region region;
  pdem_tiled_region tiled;
  /* These are by solid. */
  PDEM_ARRAY(pdem_solid) solids, shifted;
  PDEM_ARRAY(pdem_hull) drawn;  /* before its motion */
  PDEM_ARRAY(pdem_vector) axes; /* of its rotation, or zero */
  PDEM_ARRAY(pdem_near_images) near;
  PDEM_ARRAY(pdem_image) searched;
  pdem_region_contact contacts[PDEM_MAX_CONTACTS];
} pdem_region_surface;

void pdem_region_surface_start(pdem_region_surface *region, const pdem_host *host,
                               const pdem_cell *cell);
void pdem_region_surface_free(pdem_region_surface *region);

/* The host keeps the nodes. It then places each solid, and calls pdem_region_surface_placed. */
void pdem_region_surface_compose(pdem_region_surface *region, const pdem_node *nodes,
                                 size_t solids);

/* Turns a solid about the axis through the origin, and shifts it, as far as its part says. The axis
 * is zero if it does not rotate. Returns false if the result is not finite. */
bool pdem_region_surface_place(pdem_region_surface *region, size_t n, const pdem_solid *drawn,
                               bool moves, pdem_vector origin, pdem_vector axis);
void pdem_region_surface_placed(pdem_region_surface *region);

#ifdef __cplusplus
}
#endif

#endif
