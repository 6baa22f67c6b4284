/* The elastic power law, F = k delta^p. It has no history and no range. */
#include "laws/power.h"

#define LAW power_law

static const pdem_normal_declaration declaration = {.keyword = NULL, .smooth = true};

INLINE lanes law_precompute(const pdem_law *law, lanes radius, lanes delta) {
  return power_sqrt_secant(law, radius, delta);
}

INLINE elastic_state law_state(const pdem_law *law, lanes radius, lanes delta, lanes precomputed,
                               UNUSED lanes *history) {
  return power_state(law, radius, delta, precomputed);
}

INLINE lanes law_range(UNUSED const pdem_law *law, UNUSED lanes radius) { return all(0); }

INLINE stiffest_state law_stiffest(const pdem_law *law, lanes radius, lanes inverse_mass,
                                   lanes energy, UNUSED const lanes *history) {
  return power_stiffest(law, radius, inverse_mass, energy);
}

#include "laws/generate.h"
