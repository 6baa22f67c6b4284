/* The point of a triangle that is nearest to another point. */
#ifndef POWERDEM_SHAPES_TRIANGLE_H
#define POWERDEM_SHAPES_TRIANGLE_H

#include <stdbool.h>

#include "shapes/vector.h"

typedef struct triangle {
  pdem_vector corner[3];
  pdem_vector normal;    /* zero if it has no area */
  pdem_vector inward[3]; /* across the edge that starts at each corner */
  int number;            /* in its file, from 0 */
} triangle;

typedef struct triangle_foot {
  const triangle *of;
  pdem_vector offset; /* from the nearest point to the other point */
  double square;      /* of its length */
  bool on_face;       /* rather than on an edge or a corner */
} triangle_foot;

static inline pdem_vector unit_or_zero(pdem_vector v) {
  const double size = norm(v);
  return size > 0 ? (pdem_vector){v.x / size, v.y / size, v.z / size} : v;
}

static inline triangle triangle_of(pdem_vector a, pdem_vector b, pdem_vector c) {
  const pdem_vector normal = unit_or_zero(cross(minus(b, a), minus(c, a)));
  return (triangle){{a, b, c},
                    normal,
                    {unit_or_zero(cross(normal, minus(b, a))),
                     unit_or_zero(cross(normal, minus(c, b))),
                     unit_or_zero(cross(normal, minus(a, c)))},
                    0};
}

static inline double height_over(const triangle *face, pdem_vector x) {
  return dot(minus(x, face->corner[0]), face->normal);
}

/* At most the square of the distance from x, and quicker to find since it takes no branch. */
static inline double least_square(const triangle *face, pdem_vector x) {
  const pdem_vector from = minus(x, face->corner[0]);
  const double a = dot(from, face->inward[0]), b = dot(minus(x, face->corner[1]), face->inward[1]),
               c = dot(from, face->inward[2]), height = dot(from, face->normal);
  const double of_two = a < b ? a : b, lowest = of_two < c ? of_two : c;
  const double outside = (lowest - fabs(lowest)) / 2;
  return height * height + outside * outside;
}

/* The nearest point is on an edge that x lies outside of, or else straight below x. */
static inline triangle_foot foot_on(const triangle *face, pdem_vector x) {
  triangle_foot foot = {face, {0, 0, 0}, INFINITY, true};
  for (int n = 0; n < 3; n++) {
    const pdem_vector from = minus(x, face->corner[n]);
    if (dot(from, face->inward[n]) > 0) continue;
    const pdem_vector edge = minus(face->corner[n == 2 ? 0 : n + 1], face->corner[n]);
    const double along = dot(from, edge), whole = dot(edge, edge);
    const pdem_vector offset =
        along <= 0 ? from : plus(from, along < whole ? -along / whole : -1, edge);
    const double square = dot(offset, offset);
    if (square < foot.square) foot = (triangle_foot){face, offset, square, false};
  }
  if (!foot.on_face) return foot;
  const double height = height_over(face, x);
  return (triangle_foot){face, scaled(height, face->normal), height * height, true};
}

#endif
