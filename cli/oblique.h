/* What the commands collide and fit share of oblique impacts. */
#ifndef POWERDEM_CLI_OBLIQUE_H
#define POWERDEM_CLI_OBLIQUE_H

#include <math.h>

#include "analysis/oblique.h"
#include "contact.h"

/* The bodies of a contact whose sizes are known. With only --mass, they have one density. */
static inline pdem_oblique_setup oblique_setup(const contact *c, double steps) {
  const double own = mass_of(c, 0) / mass_of(c, 1);
  const double ratio = c->wall ? 0 : isfinite(own) ? own : pow(c->radius[0] / c->radius[1], 3);
  const double first = c->pair.mass * (1 + ratio);
  return (pdem_oblique_setup){.law = c->law,
                              .radius = {c->radius[0], c->radius[1]},
                              .mass = {first, c->wall ? INFINITY : first / ratio},
                              .steps = steps};
}

#endif
