/* Constants from the speeds of solitary waves, and from oblique rebounds. */
#ifndef POWERDEM_FIT_LABORATORY_H
#define POWERDEM_FIT_LABORATORY_H

#include "analysis/oblique.h"
#include "powerdem/fit.h"
#include "powerdem/wave.h"

typedef struct pdem_measured_wave {
  double speed, force; /* The force is the peak above the preload. */
} pdem_measured_wave;

typedef struct pdem_wave_fit {
  pdem_estimate scale; /* the true k or E* over the law's */
  pdem_estimate slope; /* of ln(speed) against ln(force); NaN if the rows do not determine it */
  double scatter;      /* of ln(speed) */
} pdem_wave_fit;

/* Least squares in ln(speed). */
pdem_status pdem_fit_waves(const pdem_law *law, pdem_chain chain, double preload,
                           const pdem_measured_wave *waves, int count, pdem_wave_fit *fit,
                           pdem_error *error);

typedef struct pdem_measured_rebound {
  double degrees, speed;
  double value; /* the tangential restitution, or else the spin */
} pdem_measured_rebound;

/* Least squares in the values. The setup's law must have some friction. */
pdem_status pdem_fit_friction(const pdem_oblique_setup *setup,
                              const pdem_measured_rebound *rebounds, int count, bool are_spins,
                              pdem_estimate *friction, double *scatter, pdem_error *error);

#endif
