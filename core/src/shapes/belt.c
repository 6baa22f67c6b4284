#include "shapes/belt.h"

/* A face that is across the direction but for the rounding of a file has no way to run. */
static const double least_sine = 1e-3;

pdem_vector pdem_belt_velocity(const pdem_belt *belt, pdem_vector normal) {
  const pdem_vector way =
      belt->around ? cross(belt->direction, normal) : across(belt->direction, normal);
  const double sine = norm(way);
  return scaled(sine > least_sine ? belt->speed / sine : 0, way);
}
