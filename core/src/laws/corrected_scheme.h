/* The dashpot at a finite step h, such that e is second-order accurate (docs/theory.md).
 * With G = c delta / (q+1), whose rate of change is the damping force, c is replaced by
 *
 *     [G(delta + w h/2) - G(delta - w h/2)] / (w h)  /  (1 + kappa c h / m)
 */
#ifndef POWERDEM_CORRECTED_SCHEME_H
#define POWERDEM_CORRECTED_SCHEME_H

#include "laws/normal_law.h"

/* Up to this |u| = |w| h / (2 delta) the series is good to 1e-13, and the difference is not. */
#define SERIES_LIMIT 0.05

typedef struct mean_series {
  double a1, a2, a3;
} mean_series;

INLINE mean_series series_of(const pdem_law *law) {
  const double q = law->q, a1 = q * (q - 1) * (1.0 / 6), a2 = a1 * (q - 2) * (q - 3) * (1.0 / 20);
  return (mean_series){a1, a2, a2 * (q - 4) * (q - 5) * (1.0 / 42)};
}

INLINE lanes dashpot_at(const pdem_law *law, lanes radius, lanes root_mass, lanes delta) {
  return law_dashpot(law, law_root(law, radius, delta), root_mass, delta);
}

/* The mean of c over delta +- half, given c at delta and u = half / max(delta, TINY). */
INLINE lanes mean_dashpot(const pdem_law *law, mean_series series, lanes radius, lanes root_mass,
                          lanes delta, lanes half, lanes c, lanes u) {
  const lanes u2 = u * u;
  const lanes mean = c + c * u2 * (series.a1 + u2 * (series.a2 + u2 * series.a3));
  const flags at_edge = less(all(SERIES_LIMIT * SERIES_LIMIT), u2);
  if (__builtin_expect(!bits(at_edge), 1)) return mean;
  const lanes reach = magnitude(half), deep = delta + reach, shallow = delta - reach;
  const lanes difference = deep * dashpot_at(law, radius, root_mass, deep) -
                           shallow * dashpot_at(law, radius, root_mass, shallow);
  return choose(at_edge, difference / (2 * (law->q + 1) * reach), mean);
}

/* 1 + kappa c h / m. The floor matters only for q > p, where kappa is negative. */
INLINE lanes lag_divisor(lanes kappa_c_over_m, double h) {
  return larger(1.0 + kappa_c_over_m * h, all(0.5));
}

#endif
