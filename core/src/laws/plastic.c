/* Thornton's elastic, perfectly plastic spheres, with a limiting pressure p_y.
 *
 * Beyond the yield overlap the force rises linearly. From the deepest overlap so far, delta_m, it
 * unloads and reloads as a Hertz contact of a larger radius, which ends at a permanent overlap. The
 * dashpot and the friction springs are those of Hertz's contact with the same patch. */
#include "laws/power.h"

#define LAW plastic

enum { PRESSURE };

static const pdem_normal_declaration declaration = {
    .keyword = "plastic",
    .value = {{"plastic PRESSURE", {0, INFINITY, true, true}, .scales = true}},
    .mixing = PDEM_MIX_LOWER,
    .needs_spheres = true,
    .yields = true,
    .history = {{.name = "deepest_overlap", .size = 1, .odd = false}}}; /* 0 until it has yielded */

typedef struct yield_point {
  lanes overlap, force;
  lanes slope; /* of the force beyond it */
} yield_point;

INLINE yield_point yield_of(const pdem_law *law, lanes radius) {
  const double sqrt_strain = 2 * M_PI / 3 * law->normal_values[PRESSURE] / law->k;
  const lanes overlap = all(sqrt_strain * sqrt_strain) * radius;
  return (yield_point){overlap, all(law->k * sqrt_strain) * radius * overlap,
                       all(M_PI * law->normal_values[PRESSURE]) * radius};
}

/* A contact at its deepest overlap. */
typedef struct dent {
  lanes sqrt_secant, force;
  lanes recoverable; /* overlap */
  lanes work;        /* that it will not give back */
} dent;

INLINE dent dent_of(const pdem_law *law, lanes radius, yield_point yield, lanes deepest) {
  const lanes sqrt_secant = power_sqrt_secant(law, radius, larger(deepest, all(TINY)));
  const lanes beyond = deepest - yield.overlap;
  const flags yielded = less(all(0), beyond);
  const lanes force =
      choose(yielded, yield.force + yield.slope * beyond, sqrt_secant * sqrt_secant * deepest);
  const lanes recoverable = choose(yielded, force / (sqrt_secant * sqrt_secant), deepest);
  const lanes work = all(0.4) * (yield.force * yield.overlap - force * recoverable) +
                     0.5 * (yield.force + force) * beyond;
  return (dent){sqrt_secant, force, recoverable, if_positive(beyond, work)};
}

INLINE lanes law_precompute(const pdem_law *law, lanes radius, lanes delta) {
  return power_sqrt_secant(law, radius, delta);
}

INLINE elastic_state law_state(const pdem_law *law, lanes radius, lanes delta, lanes sqrt_secant,
                               lanes *history) {
  const yield_point yield = yield_of(law, radius);
  const lanes before = history[0], deepest = larger(before, delta);
  if (!bits(less(yield.overlap, deepest))) return power_state(law, radius, delta, sqrt_secant);
  history[0] = if_positive(deepest - yield.overlap, deepest);
  const dent now = dent_of(law, radius, yield, deepest);
  const lanes permanent = deepest - now.recoverable, elastic = delta - permanent;
  const lanes share = larger(elastic, all(TINY)) / larger(now.recoverable, all(TINY));
  elastic_state state =
      power_state(law, radius, elastic, if_positive(elastic, now.sqrt_secant * fourth_root(share)));
  /* Along the loading line, these integrals are Hertz's. */
  state.impedance_integral += all(0.8) * now.sqrt_secant * permanent;
  state.tangent_integral += now.sqrt_secant * now.sqrt_secant * permanent;
  if (bits(less(before, history[0])))
    state.lost = now.work - dent_of(law, radius, yield, before).work;
  return state;
}

INLINE lanes law_range(UNUSED const pdem_law *law, UNUSED lanes radius) { return all(0); }

/* It is stiffest as it starts to unload, and then as stiff as Hertz's contact at that overlap. With
 * too little energy to deepen its dent, it stays on the curve of unloading. */
INLINE stiffest_state law_stiffest(const pdem_law *law, lanes radius, lanes inverse_mass,
                                   lanes energy, const lanes *history) {
  const yield_point yield = yield_of(law, radius);
  const dent past = dent_of(law, radius, yield, history[0]);
  const lanes excess = energy + past.work - all(0.4) * yield.force * yield.overlap;
  const lanes force =
      square_root(yield.force * yield.force + 2.0 * yield.slope * positive_part(excess) + TINY);
  const lanes deepest =
      choose(less(all(0), excess), yield.overlap + (force - yield.force) / yield.slope,
             power_overlap(law, radius, energy));
  const lanes filled = (energy + TINY) / (all(0.4) * past.force * past.recoverable + TINY);
  const lanes share = power(smaller(filled, all(1)), 0.4); /* of the recoverable overlap */
  const lanes reached = larger(deepest, history[0]);
  stiffest_state worst =
      power_stiffest_at(law, radius, inverse_mass, if_positive(energy, share * reached));
  worst.overlap = reached - (1.0 - share) * past.recoverable;
  return worst;
}

#include "laws/generate.h"
