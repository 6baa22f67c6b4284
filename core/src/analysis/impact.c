#include "powerdem/impact.h"

#include <math.h>

#include "analysis/integrator.h"
#include "base/number.h"
#include "laws/normal_law.h"
#include "numerics/search.h"

enum { MAX_DOUBLINGS = 80 };

/* Below this, the integration loses its digits. */
static const pdem_range restitutions = {1e-4, 1, false, false};

static pdem_status integrate(const pdem_law *law, pdem_pair pair, double speed,
                             pdem_collision *collision, pdem_error *error) {
  pdem_integrated_impact impact;
  const pdem_status status = pdem_integrate_impact(law, pair, speed, &impact, error);
  if (!status) *collision = impact.collision;
  return status;
}

pdem_status pdem_collide_numerically(const pdem_law *law, pdem_pair pair, double speed,
                                     pdem_collision *collision, pdem_error *error) {
  if (pdem_need_power_law(law, error)) return PDEM_BAD_INPUT;
  return integrate(law, pair, speed, collision, error);
}

static bool is_exact(const pdem_law *law) {
  return !law->normal && (law->damping_kind == PDEM_UNDAMPED || law->damping_kind == PDEM_TSUJI);
}

pdem_status pdem_impact(const pdem_law *law, pdem_pair pair, double speed,
                        pdem_collision *collision, pdem_error *error) {
  if (pdem_check_impact(law, pair, speed, error)) return PDEM_BAD_INPUT;
  return (is_exact(law) ? pdem_collide : integrate)(law, pair, speed, collision, error);
}

pdem_status pdem_impact_trajectory(const pdem_law *law, pdem_pair pair, double speed, int count,
                                   pdem_collision_state *states, pdem_error *error) {
  if (count < 2) return pdem_fail(error, PDEM_BAD_INPUT, "a trajectory needs at least 2 points");
  pdem_integrated_impact whole = {0};
  pdem_status status = is_exact(law) ? pdem_impact(law, pair, speed, &whole.collision, error)
                                     : pdem_integrate_impact(law, pair, speed, &whole, error);
  if (status) return status;
  if (!law->normal && isinf(whole.collision.contact_time))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "the bodies never part, so the trajectory has no end: lower the damping, or "
                     "use limit_damping");
  if (!is_exact(law)) pdem_integrate_trajectory(law, pair, speed, whole.duration, count, states);
  for (int n = 0; is_exact(law) && n < count && !status; n++)
    status = pdem_collision_at(law, pair, speed, n / (count - 1.0), &states[n], error);
  return status;
}

typedef struct damping_search {
  const pdem_law *law;
  pdem_pair pair;
  double speed, restitution;
  pdem_error *error;
} damping_search;

/* NaN if the collision cannot be followed to its end. */
static double excess_restitution(const void *context, double damping) {
  const damping_search *search = context;
  const pdem_law *law = search->law;
  const pdem_law trial = pdem_law_damped(law, law->damping_kind, damping, law->q);
  pdem_collision collision;
  if (integrate(&trial, search->pair, search->speed, &collision, search->error)) return NAN;
  return collision.restitution - search->restitution;
}

/* The first guess matches Tsuji's dashpot at the deepest overlap. It is doubled until it damps too
 * much, which brackets the root. */
pdem_status pdem_damping_for(const pdem_law *law, pdem_pair pair, double speed, double restitution,
                             double *damping, pdem_error *error) {
  if (pdem_need_power_law(law, error) || pdem_check_impact(law, pair, speed, error) ||
      pdem_check_number("restitution", restitution, (pdem_range){0, 1, true, false}, error))
    return PDEM_BAD_INPUT;
  const pdem_law tsuji = pdem_law_rebounding(law, restitution);
  *damping = tsuji.damping;
  if (is_exact(law) || restitution == 1) return PDEM_OK;
  if (pdem_check_number("restitution, for this damping,", restitution, restitutions, error))
    return PDEM_BAD_INPUT;
  const pdem_law unit = pdem_law_damped(law, law->damping_kind, 1, law->q);
  const damping_search search = {law, pair, speed, restitution, error};
  const double deepest = pdem_undamped_overlap(law, pair, speed);
  const pdem_function excess = {excess_restitution, &search};
  pdem_sample low = {0, 1 - restitution};
  pdem_sample high = pdem_sample_at(excess, pdem_law_dashpot(&tsuji, pair, deepest) /
                                                pdem_law_dashpot(&unit, pair, deepest));
  for (int pass = 0; pass < MAX_DOUBLINGS && high.value > 0; pass++) {
    low = high;
    high = pdem_sample_at(excess, 2 * low.x);
  }
  if (high.value > 0)
    return pdem_fail(error, PDEM_NO_CONVERGENCE, "no damping gives a restitution as low as %g",
                     restitution);
  *damping = pdem_find_root(excess, low, high, 1e-10 * high.x).x;
  return isnan(*damping) ? PDEM_NO_CONVERGENCE : PDEM_OK;
}
