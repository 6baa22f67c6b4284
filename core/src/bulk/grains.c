#include "bulk/grains.h"

#include "model/sphere.h"
#include "numerics/random.h"

static double inverse_cube(double x) { return 1 / (x * x * x); }

/* The mean of 1 / d^3 over a class's mass. */
static double grains_per_mass(const pdem_size_class *of) {
  if (of->high < (1 + 1e-6) * of->low) return inverse_cube(of->low);
  return (inverse_cube(of->low) - inverse_cube(of->high)) / (3 * log(of->high / of->low));
}

void pdem_grains_prepare(pdem_grains *grains) {
  double count = 0, mass = 0;
  grains->smallest = INFINITY;
  grains->largest = 0;
  for (pdem_size_class *of = grains->classes; of < grains->classes + grains->class_count; of++) {
    of->up_to = count += of->share * grains_per_mass(of);
    mass += of->share;
    grains->smallest = fmin(grains->smallest, of->low);
    grains->largest = fmax(grains->largest, of->high);
  }
  for (int n = 0; n < grains->class_count; n++) grains->classes[n].up_to /= count;
  grains->mean_volume = pdem_sphere_mass(0.5, 1) * mass / count;
  grains->reach = grains->balls ? 0 : grains->largest / 2;
  for (int n = 0; grains->balls && n < grains->ball_count; n++)
    grains->reach = fmax(grains->reach, norm(grains->balls[n].centre) + grains->balls[n].radius);
}

/* Steps of the golden ratio cover the grading evenly, so that even a few rare, heavy grains come in
 * their right number. */
double pdem_grain_radius(const pdem_grains *grains, int64_t number) {
  const uint64_t turns = pdem_scramble(grains->seed) + (uint64_t)number * PDEM_GOLDEN;
  const double place = pdem_fraction(turns);
  const pdem_size_class *of = grains->classes;
  double before = 0;
  while (of->up_to <= place && of + 1 < grains->classes + grains->class_count) before = of++->up_to;
  if (of->low == of->high) return of->low / 2;
  const double part = (place - before) / (of->up_to - before);
  return 0.5 / cbrt((1 - part) * inverse_cube(of->low) + part * inverse_cube(of->high));
}

pdem_ball pdem_ball_of_grain(const pdem_grains *grains, const pdem_placed_grain *grain, int n) {
  if (!grains->balls) return (pdem_ball){grain->centre, grain->radius, 1};
  const double *q = grain->quaternion;
  pdem_ball ball = grains->balls[n];
  const pdem_vector axis = {q[1], q[2], q[3]}, swing = scaled(2, cross(axis, ball.centre));
  ball.centre = plus(plus(plus(grain->centre, 1, ball.centre), q[0], swing), 1, cross(axis, swing));
  return ball;
}

void pdem_turn_grain(pdem_placed_grain *grain, pdem_vector turn) {
  double *q = grain->quaternion;
  const pdem_vector before = {q[1], q[2], q[3]};
  const pdem_vector axis = plus(plus(before, q[0] / 2, turn), 0.5, cross(turn, before));
  const double real = q[0] - dot(turn, before) / 2, size = hypot(real, norm(axis));
  q[0] = real / size;
  q[1] = axis.x / size;
  q[2] = axis.y / size;
  q[3] = axis.z / size;
}
