/* An impact at an angle or on a plate, by short steps of the kernel. The normal keeps its
 * direction, as it does while the overlap is small. */
#ifndef POWERDEM_ANALYSIS_OBLIQUE_H
#define POWERDEM_ANALYSIS_OBLIQUE_H

#include "powerdem/collision.h"

/* Two spheres with no spin. A wall has a radius and a mass of INFINITY. */
typedef struct pdem_oblique_setup {
  pdem_law law;
  double radius[2], mass[2];
  double speed, degrees; /* from the normal */
  double steps;          /* in a contact */
} pdem_oblique_setup;

typedef struct pdem_oblique_rebound {
  pdem_collision normal;
  double tangential_restitution; /* the centres' relative sideways speed, after over before */
  double spin;                   /* of the first body */
  double deflection;             /* of a plate */
} pdem_oblique_rebound;

pdem_status pdem_oblique_impact(const pdem_oblique_setup *setup, pdem_oblique_rebound *rebound,
                                pdem_error *error);

#endif
