/* The corrected scheme divides a dashpot c by this, to offset the half step by which velocity
 * Verlet's velocity lags. lag_rate is kappa c / m (docs/theory.md). */
#ifndef POWERDEM_LAG_DIVISOR_H
#define POWERDEM_LAG_DIVISOR_H

#include "simd/lanes.h"

/* From the slopes, d ln / d ln(overlap), of the elastic force and of the dashpot. */
INLINE lanes kappa_of(lanes p, lanes q) { return (p - q) / (2.0 * (p + q + 1.0)); }

/* The floor matters only for q > p, where kappa is negative. */
INLINE lanes lag_divisor(lanes lag_rate, double h) {
  return larger(1.0 + lag_rate * all(h), all(0.5));
}

#endif
