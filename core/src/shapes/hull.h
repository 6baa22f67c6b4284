/* A simple convex body that holds a solid or a mesh, and tells how far that extends. */
#ifndef POWERDEM_SHAPES_HULL_H
#define POWERDEM_SHAPES_HULL_H

#include "vector.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What stands for no end. */
#define PDEM_UNBOUNDED 1e20

typedef struct pdem_interval {
  double low, high;
} pdem_interval;

/* The points origin + sum of t_n axis[n], with each t_n in its range, and around each of them an
 * ellipsoid with these radii along the axes. Ranges keep a finite end exact beside a huge one. */
typedef struct pdem_hull {
  pdem_vector origin, axis[3];
  pdem_interval range[3];
  double radius[3];
} pdem_hull;

pdem_hull pdem_box_hull(pdem_vector low, pdem_vector high);

/* The values of direction . (x - from) over the hull. */
pdem_interval pdem_hull_extent(const pdem_hull *hull, pdem_vector from, pdem_vector direction);

/* No point of the hull is farther than this from the line through a point along a unit axis. */
double pdem_hull_swing(const pdem_hull *hull, pdem_vector point, pdem_vector axis);

/* A turn about a unit axis. */
typedef struct pdem_rotation {
  pdem_vector axis;
  double sine, cosine;
} pdem_rotation;

pdem_rotation pdem_rotation_about(pdem_vector axis, double angle);
pdem_vector pdem_rotated(pdem_rotation turn, pdem_vector v);

/* Turned about the pivot, and then shifted. */
pdem_hull pdem_hull_moved(const pdem_hull *hull, pdem_vector pivot, pdem_rotation turn,
                          pdem_vector shift);

#ifdef __cplusplus
}
#endif

#endif
