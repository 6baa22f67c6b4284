/* A dense packing with no overlap. Grains are strewn over the site, and then pushed apart by
 * springs, whose energy FIRE minimizes (Bitzek and others, 2006). They count as a little larger
 * than they are, so the true overlaps vanish before the energy does. */
#ifndef POWERDEM_BULK_PACKING_H
#define POWERDEM_BULK_PACKING_H

#include "bulk/site.h"
#include "kernel/stages.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_MOST_PACKED = 20000000 }; /* spheres */

typedef struct pdem_packing_motion {
  pdem_vector velocity, spin, force, torque;
  pdem_vector moved; /* since the pairs were listed */
  double turned;     /* likewise, as a length */
  double mass;
} pdem_packing_motion;

/* Of two spheres. The second may be a periodic image, or one that was in the site before. */
typedef struct pdem_packing_pair {
  int i, j;
} pdem_packing_pair;

typedef struct pdem_packing_image {
  int of; /* It is -1 for a sphere that stays where it is. */
  pdem_vector shift;
} pdem_packing_image;

/* Start from all zeros. */
typedef struct pdem_packing {
  PDEM_ARRAY(pdem_placed_grain) grains;
  double fraction; /* of the site that they fill, or else the most that they could */

  PDEM_ARRAY(pdem_packing_motion) motions;
  PDEM_ARRAY(pdem_vector) x, push; /* by sphere */
  PDEM_ARRAY(double) radius;
  PDEM_ARRAY(pdem_packing_image) images;
  PDEM_ARRAY(pdem_ball) fixed;
  PDEM_ARRAY(pdem_packing_pair) pairs;
  PDEM_ARRAY(int) at_walls;
  pdem_pair_search *search;
} pdem_packing;

/* The site must keep grains wholly within its region. What occupies it stays where it is. */
pdem_status pdem_pack(pdem_packing *packing, pdem_site *site, const pdem_stages *stages,
                      double fraction, pdem_error *error);

void pdem_packing_free(pdem_packing *packing);

#ifdef __cplusplus
}
#endif
#endif
