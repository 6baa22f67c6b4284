/* Cutting a polygon into triangles. */
#ifndef POWERDEM_SHAPES_POLYGON_H
#define POWERDEM_SHAPES_POLYGON_H

#include "powerdem/status.h"
#include "shapes/vector.h"

/* The polygon's corners are size indices of vertices, at least three. It may be concave or warped,
 * touch itself, and have corners that repeat or lie in line. Writes nine coordinates for each of
 * count triangles, which are at most size - 2. PDEM_BAD_INPUT means that it crosses itself, and
 * PDEM_NO_CONVERGENCE that it would take far longer than its size warrants. */
pdem_status pdem_polygon_triangles(const pdem_vector *vertices, const int *indices, int size,
                                   double *coordinates, int *count);

#endif
