/* Stock codes turn a restitution into a damping ratio as if the contact could pull. To get e with
 * the force cut off, type the restitution that the right damping ratio has without the cut. */
#include "analysis/stock.h"

#include <math.h>

#include "laws/calibration.h"
#include "powerdem/impact.h"

static const double liggghts_least = 0.05; /* it refuses a restitution up to this */

double pdem_stock_restitution(double e, bool limit_damping) {
  const double typed =
      limit_damping ? pdem_restitution_from_zeta(pdem_zeta_from_restitution(e, true), false) : e;
  return typed > 0 ? typed : NAN;
}

double pdem_liggghts_restitution(double e, bool limit_damping) {
  const double typed = pdem_stock_restitution(e, limit_damping);
  return typed > liggghts_least ? typed : NAN;
}

double pdem_stock_stiffness(const pdem_law *law, double radius) {
  return law->spheres || law->power == PDEM_LINEAR ? law->k : law->k / sqrt(radius);
}

double pdem_stock_shear_stiffness(const pdem_law *law, double radius) {
  return law->shear_ratio * law->p * pdem_stock_stiffness(law, radius);
}

double pdem_stock_hooke_damping(const pdem_law *law, pdem_pair pair, double e, bool limit_damping) {
  return 2 * pdem_zeta_from_restitution(e, limit_damping) * sqrt(law->k / pair.mass);
}

double pdem_stock_viscoelastic_damping(const pdem_law *law, pdem_pair pair, double speed, double e,
                                       bool limit_damping) {
  pdem_law stock = pdem_law_damped(law, PDEM_DASHPOT, 1, 0.5);
  stock.limit_damping = limit_damping;
  double gamma = 0;
  if (pdem_damping_for(&stock, pair, speed, e, &gamma, NULL)) return NAN;
  return gamma / (pair.mass * sqrt(pair.radius));
}
