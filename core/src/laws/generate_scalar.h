/* A normal law for one contact. Included by laws/generate.h. */

static double range(const pdem_law *law, double radius) { return law_range(law, radius); }

static pdem_normal_values evaluate(const pdem_law *law, pdem_pair pair, double overlap,
                                   double closing, double *history) {
  const elastic_state state =
      advance_state(law, pair.radius, overlap, law_precompute(law, pair.radius, overlap), history);
  const double c = dashpot_of(law, state, sqrt(pair.mass), overlap).c;
  return (pdem_normal_values){damped_force(law, state.force, c, closing), state.energy,
                              state.tangent, c, state.lost};
}

static pdem_stiffest stiffest(const pdem_law *law, pdem_pair pair, double energy) {
  const double history[PDEM_NORMAL_COLUMNS] = {0};
  const stiffest_lanes worst = stiffest_of(
      law, (contact_bodies){pair.radius, sqrt(pair.mass), history}, 1 / pair.mass, energy);
  return (pdem_stiffest){worst.rate,    worst.overlap,  worst.tangent,
                         worst.dashpot, worst.lag_rate, worst.patch_radius};
}

#define PASTE(prefix, name) prefix##name
#define SCALAR_ROW(name) PASTE(pdem_scalar_, name)

const pdem_normal_law SCALAR_ROW(LAW) = {&declaration, range, evaluate, stiffest};
