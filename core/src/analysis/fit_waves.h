/* A stiffness from the speeds of solitary waves. */
#ifndef POWERDEM_FIT_WAVES_H
#define POWERDEM_FIT_WAVES_H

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

#endif
