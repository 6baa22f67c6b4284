/* Derjaguin, Muller and Toporov's adhesive spheres: Hertz's force, less 2 pi w R* while they touch.
 * w is the work of adhesion. */
#include "laws/power.h"

#define LAW dmt

enum { WORK };

static const pdem_normal_declaration declaration = {
    .keyword = "adhesion",
    .variant = "dmt",
    .value = {{"adhesion dmt W", {0, INFINITY, false, true}, .scales = true}},
    .mixing = PDEM_MIX_GEOMETRIC,
    .needs_spheres = true,
    .jumps = true};

INLINE lanes pull_of(const pdem_law *law, lanes radius) {
  return all(2 * M_PI * law->normal_values[WORK]) * radius;
}

INLINE lanes law_precompute(const pdem_law *law, lanes radius, lanes delta) {
  return power_sqrt_secant(law, radius, delta);
}

INLINE elastic_state law_state(const pdem_law *law, lanes radius, lanes delta, lanes precomputed,
                               UNUSED lanes *history) {
  return pulled_state(law, radius, delta, precomputed, pull_of(law, radius));
}

INLINE lanes law_range(UNUSED const pdem_law *law, UNUSED lanes radius) { return all(0); }

INLINE stiffest_state law_stiffest(const pdem_law *law, lanes radius, lanes inverse_mass,
                                   lanes energy, UNUSED const lanes *history) {
  return pulled_stiffest(law, radius, inverse_mass, energy, pull_of(law, radius));
}

#include "laws/generate.h"
