#include "timestep/tolerance.h"

#include <math.h>
#include <string.h>

#include "contact/normal_law.h"
#include "powerdem/collision.h"

enum { PHASES = 32 };

/* The error is not monotonic in the number of steps, and a slower collision gets more of them. So a
 * number counts only if each rung of a ladder above it passes too, up to this many times itself. */
static const double ladder = 1.6;

/* The error swings once for each step more, so the lowest rungs are a fraction of a step apart. */
static double rung_above(double steps) { return steps + fmax(0.1, 0.02 * steps); }

/* Of the tolerance, for phases and numbers of steps between those that are tried. */
static const double usable = 0.9;

/* A collision that has not ended by this many resolved times is creeping at its final speed. */
static const double longest = 12;

/* The precise scheme with this many steps stands in for the exact collision. */
static const double reference_steps = 4000;

typedef struct trial {
  const pdem_stages *stages;
  pdem_contact_tile *tile;
  pdem_law law;
  pdem_scheme scheme;
  pdem_pair pair;
  double speed;
} trial;

/* One collision for each phase, side by side in the tile. */
static void collide(const trial *of, double steps, double restitution[PHASES]) {
  pdem_contact_tile *tile = of->tile;
  const double h = pdem_resolved_time(&of->law, of->pair, of->speed) / steps;
  const pdem_step step = {h, of->scheme, true, 0, INFINITY, INFINITY};
  const double range = pdem_law_range(&of->law, of->pair.radius), stride = of->speed * h;
  memset(tile->history, 0, sizeof tile->history);
  tile->count = PHASES;
  for (int n = 0; n < PHASES; n++) {
    tile->overlap[n] = -stride * (3 + (n + 0.5) / PHASES);
    tile->closing[n] = of->speed;
    tile->radius[n] = of->pair.radius;
    tile->inverse_mass[n] = 1 / of->pair.mass;
    tile->root_mass[n] = sqrt(of->pair.mass);
  }
  int parted = 0;
  for (long left = lround(longest * steps + fmin(4 * range / stride, longest * longest * steps));
       left > 0 && parted < PHASES; left--) {
    of->stages->forces(&of->law, &step, tile);
    parted = 0;
    for (int n = 0; n < PHASES; n++) {
      tile->closing[n] -= h * tile->inverse_mass[n] * tile->normal_force[n];
      tile->overlap[n] += h * tile->closing[n];
      parted += tile->closing[n] < 0 && tile->overlap[n] + range < 3 * h * tile->closing[n];
    }
  }
  for (int n = 0; n < PHASES; n++) restitution[n] = -tile->closing[n] / of->speed;
}

static double worst_error(const trial *of, double steps, double exact) {
  double restitution[PHASES], worst = 0;
  collide(of, steps, restitution);
  for (int n = 0; n < PHASES; n++) {
    const double error = fabs(restitution[n] - exact);
    if (!(error <= worst)) worst = isfinite(error) ? error : 1;
  }
  return worst;
}

static double exact_restitution(trial of) {
  of.law.precise = true;
  of.scheme = PDEM_CORRECTED;
  double restitution[PHASES], sum = 0;
  collide(&of, reference_steps, restitution);
  for (int n = 0; n < PHASES; n++) sum += restitution[n];
  return sum / PHASES;
}

bool pdem_law_is_scale_free(const pdem_law *law) {
  return law->normal == 0 &&
         (law->damping_kind == PDEM_UNDAMPED || law->damping_kind == PDEM_TSUJI);
}

double pdem_steps_for_tolerance(const pdem_stages *stages, pdem_contact_tile *tile,
                                const pdem_law *law, pdem_scheme scheme, pdem_pair pair,
                                double speed, double tolerance) {
  const trial of = {stages, tile, pdem_law_without_springs(law), scheme, pair, speed};
  const double exact = exact_restitution(of);
  double enough = PDEM_FEWEST_STEPS, steps = enough;
  while (steps < ladder * enough) {
    if (enough > PDEM_MOST_STEPS) return INFINITY;
    const double excess = worst_error(&of, steps, exact) / (usable * tolerance);
    /* No error falls faster than the fifth power of the steps, which allows longer strides. */
    steps = fmax(rung_above(steps), steps * pow(excess, 0.2));
    if (excess > 1) enough = steps;
  }
  return enough;
}
