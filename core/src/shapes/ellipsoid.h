/* What face.h offers, for an ellipsoid. Its longest semi-axis may be huge: an elliptic cylinder. */
#ifndef POWERDEM_ELLIPSOID_H
#define POWERDEM_ELLIPSOID_H

#include "shapes/face.h"

pdem_level pdem_ellipsoid_level(const pdem_face *face, pdem_vector x);
double pdem_ellipsoid_clearance(const pdem_face *face, pdem_vector x);
int pdem_ellipsoid_feet(const pdem_face *face, pdem_vector x, double reach, pdem_foot feet[2]);
double pdem_ellipsoid_curvature(const pdem_face *face, pdem_vector point, pdem_vector tangent);

#endif
