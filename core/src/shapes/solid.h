/* Convex solids. Each is what lies inside all its faces. */
#ifndef POWERDEM_SOLID_H
#define POWERDEM_SOLID_H

#include "face.h"
#include "hull.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_MAX_FACES = 6 };

typedef struct pdem_solid {
  int count;
  bool sheet;  /* it has no inside, and its faces are walls from both sides */
  bool square; /* any two faces that meet do so at a right angle */
  /* The faces that the point in question is outside of, one bit each. It is work space for the
   * search for contacts. */
  unsigned beyond;
  pdem_face faces[PDEM_MAX_FACES]; /* only the first can be curved */
  pdem_hull hull;
} pdem_solid;

/* What lies on the side that the normal points to. */
pdem_solid pdem_half_space(pdem_vector point, pdem_vector normal);

/* A box with the edges (Lx, 0, 0), (xy, Ly, 0) and (xz, yz, Lz) from its corner low, where
 * L = high - low. Its faces are numbered low x, high x, low y and so on. */
pdem_solid pdem_prism(pdem_vector low, pdem_vector high, double xy, double xz, double yz);

/* A truncated cone or a cylinder. Its ends are at base + ends[n] axis, with a unit axis, and have
 * radii[n]. They are faces 0 and 1, and its side is face 2. */
pdem_solid pdem_cone(pdem_vector base, pdem_vector axis, const double ends[2],
                     const double radii[2]);

/* An ellipsoid along x, y and z, or a sphere. */
pdem_solid pdem_ellipsoid(pdem_vector center, pdem_vector semi_axes);

/* Turns a solid about a unit axis through the pivot, and then shifts it. */
void pdem_solid_move(pdem_solid *solid, pdem_vector pivot, pdem_vector axis, double angle,
                     pdem_vector shift);

void pdem_solid_shift(pdem_solid *solid, pdem_vector shift);

/* No face of the solid that is a wall is nearer to x than this. */
double pdem_solid_clearance(const pdem_solid *solid, pdem_vector x);

bool pdem_solid_is_finite(const pdem_solid *solid);

#ifdef __cplusplus
}
#endif

#endif
