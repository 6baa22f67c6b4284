#include "shapes/hull.h"

pdem_hull pdem_box_hull(pdem_vector low, pdem_vector high) {
  return (pdem_hull){.axis = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                     .range = {{low.x, high.x}, {low.y, high.y}, {low.z, high.z}}};
}

pdem_interval pdem_hull_extent(const pdem_hull *hull, pdem_vector from, pdem_vector direction) {
  const double start = dot(minus(hull->origin, from), direction);
  double low = start, high = start, square = 0;
  for (int n = 0; n < 3; n++) {
    const double slope = dot(hull->axis[n], direction);
    low += slope * (slope > 0 ? hull->range[n].low : hull->range[n].high);
    high += slope * (slope > 0 ? hull->range[n].high : hull->range[n].low);
    square += slope * hull->radius[n] * slope * hull->radius[n];
  }
  return (pdem_interval){low - sqrt(square), high + sqrt(square)};
}

double pdem_hull_swing(const pdem_hull *hull, pdem_vector point, pdem_vector axis) {
  double farthest = 0, longest = 0, square = 0;
  for (unsigned corner = 0; corner < 8; corner++) {
    pdem_vector arm = across(minus(hull->origin, point), axis);
    for (int n = 0; n < 3; n++)
      arm = plus(arm, corner >> n & 1 ? hull->range[n].high : hull->range[n].low,
                 across(hull->axis[n], axis));
    farthest = fmax(farthest, norm(arm));
  }
  /* The ellipsoid's outline is within its longest radius that is not along the axis. */
  for (int n = 0; n < 3; n++) {
    const double seen = hull->radius[n] * norm(across(hull->axis[n], axis));
    if (seen > 0) longest = fmax(longest, hull->radius[n]);
    square += seen * seen;
  }
  return farthest + fmin(longest, sqrt(square));
}

pdem_rotation pdem_rotation_about(pdem_vector axis, double angle) {
  return (pdem_rotation){axis, sin(angle), cos(angle)};
}

/* Rodrigues's formula. */
pdem_vector pdem_rotated(pdem_rotation turn, pdem_vector v) {
  return plus(plus(v, turn.cosine - 1, across(v, turn.axis)), turn.sine, cross(turn.axis, v));
}

pdem_hull pdem_hull_moved(const pdem_hull *hull, pdem_vector pivot, pdem_rotation turn,
                          pdem_vector shift) {
  pdem_hull moved = *hull;
  moved.origin = plus(plus(pivot, 1, shift), 1, pdem_rotated(turn, minus(hull->origin, pivot)));
  for (int n = 0; n < 3; n++) moved.axis[n] = pdem_rotated(turn, hull->axis[n]);
  return moved;
}
