/* The curves in which two faces meet, and the points in which three do. */
#ifndef POWERDEM_EDGE_H
#define POWERDEM_EDGE_H

#include "shapes/face.h"

enum { PDEM_MAX_EDGE_POINTS = 6 };

/* Normals count as parallel if the sine of their angle is below this. */
static const double parallel_sine = 1e-12;

static inline bool are_parallel(pdem_vector a, pdem_vector b) {
  const pdem_vector sine = cross(a, b);
  return dot(sine, sine) <= parallel_sine * parallel_sine;
}

/* A face with its feet for the point x in question, of which there is at least one. */
typedef struct near_face {
  const pdem_face *face;
  int solid, place; /* the index of its solid, and its own index there */
  int count;
  pdem_foot feet[2];
} near_face;

/* Finds the points within reach where the distance from x is least along the edge of two faces,
 * and returns their number. A circle also gives its farthest point, so that it can hold a sphere
 * from both sides. */
int pdem_edge_points(const near_face *a, const near_face *b, pdem_vector x, double reach,
                     pdem_vector points[PDEM_MAX_EDGE_POINTS]);

/* Finds where the edge of the first two faces crosses the third, on either side of a point of that
 * edge and not much beyond reach of it. Returns the number of corners. */
int pdem_corner_points(const pdem_face *const faces[3], pdem_vector on_edge, double reach,
                       pdem_vector corners[2]);

/* The vectors with dual[i] . normal[j] = 1 if i = j, and 0 otherwise, in the span of two or three
 * normals. False if the normals are not independent. */
bool pdem_dual_basis(const pdem_vector *normals, int count, pdem_vector *dual);

#endif
