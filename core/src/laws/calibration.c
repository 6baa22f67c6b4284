/* Feng's map (arXiv:2603.27764) turns a Tsuji-damped power-law contact into a linear spring and
 * dashpot of damping ratio
 *
 *     zeta = alpha / sqrt(2 (p+1))
 *
 * so that e = exp(-pi zeta / sqrt(1 - zeta^2)). A contact that cannot pull lets go at twice the
 * phase theta of its deepest overlap, and e = exp(-2 zeta theta). */
#include "laws/calibration.h"

#include <math.h>

#include "numerics/search.h"

double pdem_peak_phase(double zeta) {
  if (zeta < 1) return acos(zeta) / sqrt((1 - zeta) * (1 + zeta));
  if (zeta == 1) return 1;
  return acosh(zeta) / (sqrt(zeta - 1) * sqrt(zeta + 1));
}

double pdem_restitution_from_zeta(double zeta, bool limit_damping) {
  if (!(zeta >= 0)) return NAN;
  if (limit_damping) return exp(-2 * zeta * pdem_peak_phase(zeta));
  return zeta < 1 ? exp(-M_PI * zeta / sqrt((1 - zeta) * (1 + zeta))) : 0;
}

static double excess_decay(const void *decay, double log_zeta) {
  const double zeta = exp(log_zeta);
  return 2 * zeta * pdem_peak_phase(zeta) - *(const double *)decay;
}

/* Solves 2 zeta theta = decay. The left side rises with zeta, stays below pi zeta, and exceeds
 * 2 ln zeta. The bracket is wider than that, so that round-off cannot put the root outside it. */
static double zeta_without_pull(double decay) {
  const pdem_function excess = {excess_decay, &decay};
  const pdem_sample low = pdem_sample_at(excess, log(decay / 4));
  return exp(pdem_find_root(excess, low, pdem_sample_at(excess, decay / 2 + 1), 1e-16).x);
}

double pdem_zeta_from_restitution(double e, bool limit_damping) {
  if (!(e > 0 && e <= 1)) return NAN;
  if (e == 1) return 0;
  const double decay = -log(e);
  return limit_damping ? zeta_without_pull(decay) : decay / hypot(M_PI, decay);
}

double pdem_alpha_from_zeta(double zeta, double p) {
  return p >= 0.5 ? zeta * sqrt(2 * (p + 1)) : NAN;
}

double pdem_zeta_from_alpha(double alpha, double p) { return alpha / pdem_alpha_from_zeta(1, p); }
