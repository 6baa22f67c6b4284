/* The unbounded surfaces that the faces of solids lie in. Each has a convex inside. */
#ifndef POWERDEM_FACE_H
#define POWERDEM_FACE_H

#include <stdbool.h>

#include "vector.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A cylinder is a cone with no slope. */
typedef enum pdem_face_kind {
  PDEM_FACE_PLANE,
  PDEM_FACE_CONE,
  PDEM_FACE_SPHERE,
  PDEM_FACE_ELLIPSOID
} pdem_face_kind;

typedef struct pdem_face {
  pdem_face_kind kind;
  int number;          /* within its solid, from 0 to 5 */
  bool open;           /* it bounds its solid, but is no wall */
  double offset;       /* of a plane, whose points have axis[0] . x = offset */
  pdem_vector axis[3]; /* a plane's outward normal, a cone's axis, or an ellipsoid's three axes */
  pdem_vector center;
  double radius[3]; /* a sphere's, a cone's at its center, or an ellipsoid's semi-axes, rising */
  double sine,
      cosine; /* of a cone's half-angle; the sine is positive if it widens along its axis */
} pdem_face;

/* A point of a face whose normal passes through x. It lies at x - height normal. */
typedef struct pdem_foot {
  pdem_vector normal; /* outward */
  double height;      /* negative if x is inside */
  double curvature;   /* the mean curvature, as seen from outside */
} pdem_foot;

/* The height of x over a face, and the outward normal. Both are exact close to the face. */
typedef struct pdem_level {
  double height;
  pdem_vector normal;
} pdem_level;

pdem_level pdem_face_level(const pdem_face *face, pdem_vector x);

/* The curvature at a point of the face, along a unit tangent. */
double pdem_face_curvature(const pdem_face *face, pdem_vector point, pdem_vector tangent);

/* The mean curvature at a point of the face, for a sphere whose center is this far away. */
double pdem_face_mean_curvature(const pdem_face *face, pdem_vector point, double distance);

/* The unit vector from a cone's axis towards x. On the axis, it is any that is at right angles. */
pdem_vector pdem_away_from_axis(const pdem_face *cone, pdem_vector x);

/* Use face_clearance and face_feet, which also take planes. */
double pdem_curved_clearance(const pdem_face *face, pdem_vector x);
int pdem_curved_feet(const pdem_face *face, pdem_vector x, double reach, pdem_foot feet[2]);

#ifdef __cplusplus
}
#else

/* These are inline, since most faces are planes and a wall asks about each for every particle. */

static inline double plane_height(const pdem_face *plane, pdem_vector x) {
  return dot(plane->axis[0], x) - plane->offset;
}

/* Has the sign of the height of x, and is no larger than its distance from the face. */
static inline double face_clearance(const pdem_face *face, pdem_vector x) {
  return face->kind == PDEM_FACE_PLANE ? plane_height(face, x) : pdem_curved_clearance(face, x);
}

/* Finds the feet within reach of x, the nearest first, and returns their number. The second lies
 * opposite the first, where a cone or an ellipsoid is narrow enough to grip a sphere. If there is
 * none, feet[0].height still has the right sign. */
static inline int face_feet(const pdem_face *face, pdem_vector x, double reach, pdem_foot feet[2]) {
  if (face->kind != PDEM_FACE_PLANE) return pdem_curved_feet(face, x, reach, feet);
  feet[0] = (pdem_foot){face->axis[0], plane_height(face, x), 0};
  return fabs(feet[0].height) < reach;
}

#endif

#endif
