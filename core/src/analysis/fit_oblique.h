/* The friction from oblique rebounds. */
#ifndef POWERDEM_FIT_OBLIQUE_H
#define POWERDEM_FIT_OBLIQUE_H

#include "analysis/oblique.h"
#include "powerdem/fit.h"

typedef struct pdem_measured_rebound {
  double degrees, speed;
  double value; /* the tangential restitution, or else the spin */
} pdem_measured_rebound;

/* Least squares in the values. The setup's law must have some friction. */
pdem_status pdem_fit_friction(const pdem_oblique_setup *setup,
                              const pdem_measured_rebound *rebounds, int count, bool are_spins,
                              pdem_estimate *friction, double *scatter, pdem_error *error);

#endif
