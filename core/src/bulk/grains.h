/* The grains of a feed or a packing: spheres of some grading, or copies of one clump. Each grain is
 * a function of the seed and its number. */
#ifndef POWERDEM_BULK_GRAINS_H
#define POWERDEM_BULK_GRAINS_H

#include "shapes/ball_union.h"
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Within a class, the mass is spread evenly over the logarithm of the diameter. */
typedef struct pdem_size_class {
  double low, high; /* diameters, which may be equal */
  double share;     /* of the mass, in any unit */
  double up_to;     /* the part of all grains that is in this class and those before it */
} pdem_size_class;

typedef struct pdem_grains {
  /* The host sets these. A clump has one class, whose size is that of a sphere of its volume. */
  pdem_size_class *classes;
  int class_count;
  const pdem_ball *balls; /* of a clump, about the point that places it; otherwise NULL */
  int ball_count;
  uint64_t seed;
  bool is_flat; /* in two dimensions */

  double mean_volume, smallest, largest; /* The last two are diameters. */
  double reach;                          /* No part of a grain is farther from its centre. */
} pdem_grains;

typedef struct pdem_placed_grain {
  pdem_vector centre;
  double radius;        /* of a sphere of its volume */
  double quaternion[4]; /* that turns a clump */
} pdem_placed_grain;

/* Fills in the rest. Every class must have a positive share. */
void pdem_grains_prepare(pdem_grains *grains);

double pdem_grain_radius(const pdem_grains *grains, int64_t number);

static inline int pdem_balls_in_grain(const pdem_grains *grains) {
  return grains->balls ? grains->ball_count : 1;
}

pdem_ball pdem_ball_of_grain(const pdem_grains *grains, const pdem_placed_grain *grain, int n);

/* Turns a grain by a small rotation vector. */
void pdem_turn_grain(pdem_placed_grain *grain, pdem_vector turn);

#ifdef __cplusplus
}
#endif
#endif
