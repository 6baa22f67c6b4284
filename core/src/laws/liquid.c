/* A power law with a liquid bridge, which forms at touch. Its pull is Willett's fit, and it breaks
 * at Lian's distance. With the surface tension sigma, the contact angle theta, the volume V, the
 * gap s and r = 2 R*:
 *
 *     pull = 2 pi r sigma cos(theta) / (1 + 1.05 x + 2.5 x^2)        x = s sqrt(r / V)
 *
 * It is constant in overlap, and it breaks at s = (1 + theta / 2) V^(1/3). */
#include "laws/power.h"

#define LAW liquid

enum { TENSION, DEGREES, VOLUME };
enum { COSINE, RUPTURE }; /* derived */

#define LINEAR_TERM 1.05
#define SQUARE_TERM 2.5

static void derive(pdem_law *law) {
  const double angle = law->normal_values[DEGREES] * M_PI / 180;
  law->derived[COSINE] = cos(angle);
  law->derived[RUPTURE] = (1 + angle / 2) * cbrt(law->normal_values[VOLUME]);
}

static const char *doubt(const pdem_law *law, double radius) {
  return law->normal_values[VOLUME] > 0.1 * pow(2 * radius, 3)
             ? "the volume of its bridge is over a tenth of the radius cubed, too large for "
               "Willett's fit"
             : NULL;
}

static const pdem_normal_declaration declaration = {
    .keyword = "liquid",
    .value = {{"liquid TENSION", {0, INFINITY, false, true}, .scales = true},
              {"liquid DEGREES", {0, 90, false, true}, .scales = false},
              {"liquid VOLUME", {0, INFINITY, true, true}, .scales = false}},
    .mixing = PDEM_MIX_EQUAL,
    .jumps = true,
    .derive = derive,
    .doubt = doubt,
    .history = {{.name = "bridge", .size = 1, .odd = false}}};

INLINE lanes pull_of(const pdem_law *law, lanes radius) {
  return all(4 * M_PI * law->normal_values[TENSION] * law->derived[COSINE]) * radius;
}

/* The integral of the fit from 0 to x. */
INLINE lanes stretch_work(lanes x) {
  const double root = sqrt(4 * SQUARE_TERM - LINEAR_TERM * LINEAR_TERM);
  return all(2 / root) * arctangent(all(root) * x / (2.0 + all(LINEAR_TERM) * x));
}

INLINE lanes law_precompute(const pdem_law *law, lanes radius, lanes delta) {
  return power_sqrt_secant(law, radius, delta);
}

INLINE lanes law_range(const pdem_law *law, UNUSED lanes radius) {
  return all(law->derived[RUPTURE]);
}

INLINE elastic_state law_state(const pdem_law *law, lanes radius, lanes delta, lanes precomputed,
                               lanes *history) {
  const lanes pull = pull_of(law, radius), range = law_range(law, radius), before = history[0];
  const lanes held = history[0] =
      if_positive(delta + range, larger(before, if_positive(delta, all(1))));
  elastic_state state = pulled_state(law, radius, delta, precomputed, pull);
  const lanes per_gap = square_root(all(2 / law->normal_values[VOLUME]) * radius);
  const lanes x = per_gap * positive_part(-delta);
  state.force -= choose(less(all(0), delta), all(0),
                        held * pull / (1.0 + x * (all(LINEAR_TERM) + SQUARE_TERM * x)));
  state.energy += held * pull * stretch_work(x) / per_gap;
  if (bits(less(held, before)))
    state.lost = positive_part(before - held) * pull * stretch_work(per_gap * range) / per_gap;
  return state;
}

INLINE stiffest_state law_stiffest(const pdem_law *law, lanes radius, lanes inverse_mass,
                                   lanes energy, UNUSED const lanes *history) {
  return pulled_stiffest(law, radius, inverse_mass, energy, pull_of(law, radius));
}

#include "laws/generate.h"
