/* Which parts of a region's faces are walls. */
#ifndef POWERDEM_EXPOSURE_H
#define POWERDEM_EXPOSURE_H

#include "shapes/edge.h"
#include "shapes/region.h"

/* Faces that are closer together than this fraction of the reach coincide. */
static const double coincident = 1e-7;

/* The faces within reach of x. */
typedef struct neighborhood {
  pdem_region *region;
  pdem_vector x;
  double reach;
  int count;
  near_face faces[PDEM_MAX_NEAR_FACES];
} neighborhood;

/* A point that may be a contact: a foot on one face, or a point where two or three meet. */
typedef struct candidate {
  pdem_vector point;
  int count;
  const near_face *faces[3];
  pdem_vector normals[3]; /* outward */
} candidate;

/* The faces that are walls at a point. */
typedef struct walls_at_point {
  int count;
  const near_face *faces[PDEM_MAX_NEAR_FACES];
} walls_at_point;

/* Whether a particle may be at the point that each solid's `beyond` describes. */
bool pdem_region_admits(const pdem_region *region);

/* Whether a candidate lies on a wall, and no wall leads from it towards x. Overwrites `beyond`
 * for the faces of the neighborhood. */
bool pdem_is_nearest_wall(const neighborhood *near, const candidate *c, walls_at_point *walls);

#endif
