#include "timestep/tolerance.h"

#include <math.h>

#include "laws/normal_law.h"

enum { PHASES = 32, REFERENCE_PHASES = 8 };

/* Of the tolerance, for phases and numbers of steps between those that are tried. */
static const double usable = 0.9;

/* A gap that takes more steps than this to cross adds no error, and is crossed by its energy. */
static const double wide_gap = 50;

/* The slowest impact that is tried has this many times the speed of sticking, and at least this
 * share of the speed that cohesion alone gives the bodies. */
static const double above_sticking = 1.1, share_of_pull = 0.5;

bool pdem_law_can_stick(const pdem_law *law) {
  return pdem_normal_law_at(law->normal)->declared->jumps;
}

/* The speed at which the bodies of lane n will leave their gap, or NAN if a dashpot acts in it. */
static double speed_after_gap(const pdem_trial *of, int n, double h, double range) {
  const pdem_normal_law *normal = pdem_normal_law_at(of->law.normal);
  const double closing = of->tile->closing[n], midway = of->tile->overlap[n] - h / 2 * closing;
  double history[PDEM_NORMAL_COLUMNS];
  for (int m = 0; m < PDEM_NORMAL_COLUMNS; m++)
    history[m] = of->tile->history[PDEM_NORMAL_HISTORY + m][n];
  const pdem_normal_values now = normal->evaluate(&of->law, of->pair, midway, closing, history);
  if (now.dashpot != 0) return NAN;
  const double work =
      normal->evaluate(&of->law, of->pair, -2 * range, 0, history).lost - now.energy;
  return sqrt(fmax(closing * closing - 2 * work / of->pair.mass, 0));
}

/* One collision for each phase, side by side in the tile. Bodies that stick get 0. */
static void collide(const pdem_trial *of, double steps, int phases, double restitution[PHASES]) {
  pdem_contact_tile *tile = of->tile;
  const pdem_step step = pdem_trial_step(of, steps);
  const double h = step.h, longest = PDEM_LONGEST_TRIAL;
  const double range = pdem_law_range(&of->law, of->pair.radius), stride = of->speed * h;
  const bool can_stick = pdem_law_can_stick(&of->law);
  tile->count = phases;
  for (int n = 0; n < phases; n++) {
    for (int column = 0; column < PDEM_HISTORY_COLUMNS; column++) tile->history[column][n] = 0;
    tile->overlap[n] = -stride * (PDEM_TRIAL_LEAD + (n + 0.5) / phases);
    tile->closing[n] = of->speed;
    tile->radius[n] = of->pair.radius;
    tile->inverse_mass[n] = 1 / of->pair.mass;
    tile->sqrt_mass[n] = sqrt(of->pair.mass);
  }
  bool ended[PHASES] = {false}, coasts = range > 0;
  long left = lround(longest * steps + (range > 0 ? 4 * wide_gap : 0) +
                     fmin(4 * range / stride, longest * longest * steps));
  for (int open = phases; left > 0 && open > 0; left--) {
    of->stages->doubles->forces(&of->law, &step, tile);
    for (int n = 0; n < phases; n++) {
      const bool was_parting = tile->closing[n] < 0;
      tile->closing[n] -= h * tile->inverse_mass[n] * tile->normal_force[n];
      tile->overlap[n] += h * tile->closing[n];
      if (ended[n]) continue;
      double parting = -tile->closing[n];
      const double gap = -tile->overlap[n] - 3 * h * parting; /* as it was three steps ago */
      if (parting > 0 && gap > range) {
        ended[n] = true;
      } else if (can_stick && was_parting && parting <= 0) {
        ended[n] = true;
        parting = 0;
      } else if (coasts && parting > 0 && gap > 0 && range > wide_gap * h * parting) {
        const double last = speed_after_gap(of, n, h, range);
        ended[n] = coasts = !isnan(last);
        if (coasts) parting = last;
      }
      restitution[n] = parting / of->speed;
      open -= ended[n];
    }
  }
}

typedef struct comparison {
  pdem_trial of;
  double exact;
} comparison;

static double worst_error(const void *context, double steps) {
  const comparison *with = context;
  double restitution[PHASES], worst = 0;
  collide(&with->of, steps, PHASES, restitution);
  for (int n = 0; n < PHASES; n++) {
    const double error = fabs(restitution[n] - with->exact);
    if (!(error <= worst)) worst = isfinite(error) ? error : 1;
  }
  return worst;
}

/* Its error is far below the one given. */
static double exact_restitution(pdem_trial of, double error) {
  of = pdem_reference_trial(of);
  double restitution[PHASES], sum = 0;
  collide(&of, 20 / sqrt(error), REFERENCE_PHASES, restitution);
  for (int n = 0; n < REFERENCE_PHASES; n++) sum += restitution[n];
  return sum / REFERENCE_PHASES;
}

bool pdem_law_is_mass_free(const pdem_law *law) {
  return law->damping_kind == PDEM_UNDAMPED || law->damping_kind == PDEM_TSUJI;
}

bool pdem_law_is_scale_free(const pdem_law *law) {
  return law->normal == 0 && pdem_law_is_mass_free(law);
}

static bool rebounds(pdem_trial of, double speed) {
  of.speed = speed;
  return exact_restitution(of, 0.1) > 1e-3;
}

double pdem_slowest_rebound(const pdem_stages *stages, pdem_contact_tile *tile, const pdem_law *law,
                            pdem_pair pair) {
  const pdem_trial of = {stages, tile, pdem_law_without_springs(law), PDEM_CORRECTED, pair, 0};
  const double at_rest = fmax(pdem_law_overlap(law, pair.radius, 0), 1e-9 * pair.radius);
  const double well = fabs(pdem_first_loading(law, pair, at_rest, 0).energy);
  double sticks = share_of_pull / above_sticking * sqrt(2 * well / pair.mass), factor = 4;
  if (rebounds(of, sticks)) return above_sticking * sticks;
  for (int tries = 0; !rebounds(of, factor * sticks); tries++) {
    if (tries == 15) return INFINITY;
    sticks *= factor;
  }
  while (factor > 1.01) {
    factor = sqrt(factor);
    if (!rebounds(of, factor * sticks)) sticks *= factor;
  }
  return above_sticking * sticks;
}

double pdem_restitution_steps(pdem_trial of, double tolerance) {
  of.law = pdem_law_without_springs(&of.law);
  const comparison with = {of, exact_restitution(of, tolerance)};
  return pdem_fewest_steps((pdem_function){worst_error, &with}, usable * tolerance);
}
