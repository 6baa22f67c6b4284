/* The contact law on a tile. */
#include "kernel/stages.h"
#include "laws/corrected_scheme.h"
#include "laws/friction_law.h"

INLINE void elasticity(const pdem_law *law, const pdem_step *step, pdem_tile *restrict tile) {
  const double strain = step->watch_strain;
  lanes excess = all(0), deepest = all(0);
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    const lanes radius = load(tile->radius + n), delta = load(tile->overlap + n);
    store(tile->root + n, law_root(law, radius, delta));
    excess = larger(delta - strain * radius, excess);
    deepest = larger(delta, deepest);
  }
  tile->flagged = bits(less(all(0), excess)) | bits(less(all(step->watch_overlap), deepest));
}

INLINE void normal_forces(const pdem_law *law, pdem_scheme scheme, double h, bool frictional,
                          pdem_tile *restrict tile) {
  const mean_series series = series_of(law);
  const bool damped = law->damping_kind != PDEM_UNDAMPED;
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    const lanes delta = load(tile->overlap + n), w = load(tile->closing + n);
    const lanes root = load(tile->root + n), root_mass = load(tile->root_mass + n);
    const lanes radius = load(tile->radius + n);
    const lanes half = h / 2 * w, depth = larger(delta, all(TINY));
    lanes c = law_dashpot(law, root, root_mass, delta), u = all(0);
    if (damped && scheme == PDEM_CORRECTED) {
      /* One division serves both quotients. */
      const lanes divisor = lag_divisor(law->kappa * c * load(tile->inverse_mass + n), h);
      const lanes inverse = 1.0 / (depth * divisor);
      u = half * divisor * inverse;
      c = mean_dashpot(law, series, radius, root_mass, delta, half, c, u) * (depth * inverse);
    } else if (damped && scheme == PDEM_FRESH) {
      const lanes middle = delta + 0.5 * half;
      c = mean_dashpot(law, series, radius, root_mass, middle, 0.5 * half,
                       dashpot_at(law, radius, root_mass, middle),
                       0.5 * half / larger(middle, all(TINY)));
    } else if (frictional) {
      u = half / depth;
    }
    const lanes force = law_force(law, root, delta, c, w);
    store(tile->normal_force + n, force);
    if (frictional) {
      store(tile->dashpot + n, c);
      store(tile->lag + n, slider_lag((law->p - 1) / 2, u));
    } else {
      store3(tile->force, n, scaled(force, load3(tile->normal, n)));
    }
  }
}

INLINE slider load_slider(const pdem_law *law, double h, const pdem_tile *tile, int n) {
  return slider_of(sqrt(law->shear_ratio * law->p) * load(tile->root + n),
                   law->shear_damping * load(tile->dashpot + n), load(tile->lag + n), h);
}

static void sliding_forces(pdem_law law, double h, pdem_tile *restrict tile) {
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    const triple normal = load3(tile->normal, n);
    const lanes load_n = load(tile->normal_force + n);
    const triple slip =
        minus(plus_scaled(load3(tile->velocity, n), load(tile->closing + n), normal),
              cross(load3(tile->spin, n), normal));
    triple z = load3(tile->shear, n);
    const triple friction = slider_force(load_slider(&law, h, tile, n), normal, slip,
                                         law.friction * positive_part(load_n), &z);
    if (h > 0) store3(tile->shear, n, z);
    store3(tile->friction, n, friction);
    store3(tile->force, n, plus_scaled(friction, load_n, normal));
    store3(tile->twist, n, cross(friction, normal));
  }
}

/* The rolling speed is R* times the part of the relative spin that lies across the normal. */
static void rolling_moments(pdem_law law, double h, pdem_tile *restrict tile) {
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    const triple normal = load3(tile->normal, n);
    const lanes radius = load(tile->radius + n), load_n = load(tile->normal_force + n);
    triple z = load3(tile->roll, n);
    const triple resistance = slider_force(load_slider(&law, h, tile, n), normal,
                                           scaled(radius, across(load3(tile->turn, n), normal)),
                                           law.rolling_friction * positive_part(load_n), &z);
    if (h > 0) store3(tile->roll, n, z);
    store3(tile->moment, n, scaled(radius, resistance));
    if (!(law.friction > 0)) store3(tile->force, n, scaled(load_n, normal));
  }
}

void STAGE(forces)(const pdem_law *given, const pdem_step *step, pdem_tile *tile) {
  const pdem_law law = *given;
  const bool frictional = law.friction > 0 || law.rolling_friction > 0;
  /* Calls that look alike: in each branch the compiler drops the tests that it has decided. */
  // NOLINTBEGIN(bugprone-branch-clone)
  if (law.power == PDEM_HERTZ)
    elasticity(&law, step, tile);
  else
    elasticity(&law, step, tile);
  if (law.power == PDEM_HERTZ && law.damping_kind == PDEM_TSUJI && step->scheme == PDEM_CORRECTED)
    normal_forces(&law, PDEM_CORRECTED, step->h, frictional, tile);
  else
    normal_forces(&law, step->scheme, step->h, frictional, tile);
  // NOLINTEND(bugprone-branch-clone)
  const double h = step->advance ? step->h : 0;
  if (law.friction > 0) sliding_forces(law, h, tile);
  if (law.rolling_friction > 0) rolling_moments(law, h, tile);
}
