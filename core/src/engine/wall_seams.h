/* The touches of one particle, across facets, images and walls. Those that are on one smooth
 * surface become one, and each finds its record of the last step. */
#ifndef POWERDEM_ENGINE_WALL_SEAMS_H
#define POWERDEM_ENGINE_WALL_SEAMS_H

#include "engine/engine.h"

/* Both take what each of these walls has found of particle i. */

/* The wall that a particle is deepest in keeps a joint touch, with the velocity of them all. */
void pdem_join_touches(pdem_engine *engine, pdem_wall *const *walls, size_t count, int i);

/* Gives each touch its record, if it has one, and a key to keep the next under. */
void pdem_match_touches(pdem_wall *const *walls, size_t count, int i);

static inline bool pdem_have_one_stiffness(const pdem_law *a, const pdem_law *b) {
  return a && b && fabs(a->k - b->k) <= 1e-6 * a->k && a->p == b->p && a->spheres == b->spheres &&
         a->curve == b->curve;
}

#endif
