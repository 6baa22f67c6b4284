/* A region in a periodic box. Each solid has a tiling of its own, since an obstacle can travel
 * along a channel that has no end. A search puts one image of each solid in its place. */
#ifndef POWERDEM_SHAPES_TILED_REGION_H
#define POWERDEM_SHAPES_TILED_REGION_H

#include "shapes/region.h"
#include "shapes/tiling.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Every array has an element for each solid. */
typedef struct pdem_tiled_region {
  pdem_region *region;
  const pdem_cell *cell;
  const pdem_tiling *tilings;
  /* Work space. */
  pdem_near_images *near;
  pdem_image *searched; /* the images that the last contacts are on */
  pdem_solid *shifted;
} pdem_tiled_region;

pdem_tiling pdem_solid_tiling(const pdem_cell *cell, const pdem_hull *drawn,
                              const pdem_solid *placed);

/* Prepares the searches from x. Returns a bit for the number of each image that needs one. */
unsigned pdem_survey_images(pdem_tiled_region *tiled, pdem_vector x, double reach);

/* As pdem_region_contacts, for the images with this number. */
int pdem_image_contacts(pdem_tiled_region *tiled, int number, pdem_vector x, double reach,
                        pdem_region_contact contacts[PDEM_MAX_CONTACTS]);

/* No wall of any image is nearer to x than this. It need not look farther than enough. */
double pdem_tiled_clearance(const pdem_tiled_region *tiled, pdem_vector x, double enough);

#ifdef __cplusplus
}
#endif

#endif
