/* A normal law on a tile. Included by laws/generate.h. */
#include "laws/power.h"
#include "laws/precise.h"
#include "laws/slider.h"
#include "laws/tile_loops.h"

INLINE bool is_stiffening_power_law(const pdem_law *law) {
  return !declaration.keyword && law->p >= 1;
}

INLINE contact_bodies load_bodies(const pdem_contact_tile *tile, int n, lanes *history) {
  for (int m = 0; m < history_size(); m++)
    history[m] = load(tile->history[PDEM_NORMAL_HISTORY + m] + n);
  return (contact_bodies){load(tile->radius + n), load(tile->sqrt_mass + n), history};
}

INLINE void take_roots(const pdem_law *law, const pdem_step *step,
                       pdem_contact_tile *restrict tile) {
  const double strain = step->watch_strain;
  lanes excess = all(0), deepest = all(0);
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    const lanes radius = load(tile->radius + n), delta = load(tile->overlap + n);
    store(tile->precomputed + n, law_precompute(law, radius, delta));
    excess = larger(delta - all(strain) * radius, excess);
    deepest = larger(delta, deepest);
  }
  tile->flagged = bits(less(all(0), excess)) | bits(less(all(step->watch_overlap), deepest));
}

/* The state at contact n's overlap. The tile's history advances to it, but that of the bodies stays
 * as it was, for whatever looks at the rest of the step. */
INLINE elastic_state advance_contact(const pdem_law *law, bool advance, contact_bodies of, int n,
                                     pdem_contact_tile *restrict tile) {
  lanes history[PDEM_NORMAL_COLUMNS];
  for (int m = 0; m < history_size(); m++) history[m] = of.history[m];
  const elastic_state state =
      advance_state(law, of.radius, load(tile->overlap + n), load(tile->precomputed + n), history);
  for (int m = 0; advance && m < history_size(); m++)
    store(tile->history[PDEM_NORMAL_HISTORY + m] + n, history[m]);
  if (history_size() > 0) store(tile->lost + n, state.lost);
  return state;
}

/* c is the normal dashpot as it acts, and u is as in slider_lag. */
INLINE void store_force(double sqrt_shear_ratio, bool springs, elastic_state state, lanes force,
                        lanes c, lanes u, int n, pdem_contact_tile *restrict tile) {
  store(tile->normal_force + n, force);
  if (springs) {
    store(tile->sqrt_shear + n, all(sqrt_shear_ratio) * state.sqrt_tangent);
    /* Only a neck holds a spring across a gap, and its stiffness is no power of that gap. */
    if (declaration.jumps) u = if_positive(load(tile->overlap + n), u);
    store(tile->shear_lag + n, slider_lag(0.5 * state.tangent_slope, u));
    store(tile->dashpot + n, c);
    store(tile->friction_load + n, friction_load_of(state, force));
  } else {
    store3(tile->force, n, scaled(force, load3(tile->normal, n)));
  }
}

/* After store_force. */
INLINE void store_step_behind(const pdem_law *law, const precise_input *at, double h, lanes alone,
                              int n, pdem_contact_tile *restrict tile) {
  const step_behind mean =
      means_behind(law, at, h, alone,
                   (step_behind){load(tile->shear_lag + n), load(tile->dashpot + n),
                                 load(tile->friction_load + n)});
  store(tile->alone + n, alone);
  store(tile->shear_lag + n, mean.lag);
  store(tile->dashpot_behind + n, mean.c);
  store(tile->load_behind + n, mean.load);
}

INLINE void add_precise_damping(const pdem_law *law, const pdem_step *step, bool springs,
                                pdem_contact_tile *restrict tile) {
  const double h = step->h, sqrt_shear_ratio = sqrt(law->shear_ratio);
  const bool advance = step->advance, fresh = step->scheme == PDEM_FRESH;
  const bool keeps = history_size() > 0 && pdem_keeps_normal_history(law, step);
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    lanes history[PDEM_NORMAL_COLUMNS];
    precise_input at = {.of = load_bodies(tile, n, history),
                        .delta = load(tile->overlap + n),
                        .w = load(tile->closing + n),
                        .inverse_mass = load(tile->inverse_mass + n)};
    at.state = advance_contact(law, keeps, at.of, n, tile);
    at.damper = dashpot_of(law, at.state, at.of.sqrt_mass, at.delta);
    lanes memory = load(tile->history[PDEM_CLOSING_MEMORY] + n);
    const precise_force found =
        advance ? precise_in_step(law, &at, h, &memory) : precise_at_setup(law, &at, h, fresh);
    store(tile->history[PDEM_CLOSING_MEMORY] + n, memory);
    if (declaration.jumps) store(tile->elastic_force + n, found.elastic);
    store_force(sqrt_shear_ratio, springs, at.state, found.force, found.c,
                all(h / 2) * at.w / larger(at.delta, all(TINY)), n, tile);
    if (pdem_law_slides(law)) store_step_behind(law, &at, h, found.alone, n, tile);
  }
}

INLINE void add_damping(const pdem_law *law, pdem_scheme scheme, const pdem_step *step,
                        bool springs, pdem_contact_tile *restrict tile) {
  const bool damped = law->damping_kind != PDEM_UNDAMPED;
  const bool keeps = history_size() > 0 && pdem_keeps_normal_history(law, step);
  const double h = step->h, sqrt_shear_ratio = sqrt(law->shear_ratio);
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    lanes history[PDEM_NORMAL_COLUMNS];
    const contact_bodies of = load_bodies(tile, n, history);
    const lanes delta = load(tile->overlap + n), w = load(tile->closing + n);
    const elastic_state state = advance_contact(law, keeps, of, n, tile);
    const dashpot damper = dashpot_of(law, state, of.sqrt_mass, delta);
    const lanes half = all(h / 2) * w, depth = larger(delta, all(TINY));
    lanes c = damper.c, u = all(0);
    lanes elastic = state.force;
    if (scheme == PDEM_CORRECTED) elastic = force_across_jumps(law, of, delta, half, elastic);
    if (scheme == PDEM_FRESH)
      elastic = force_across_jumps(law, of, delta + 0.5 * half, 0.5 * half, elastic);
    if (declaration.jumps) store(tile->elastic_force + n, elastic);
    if (damped && scheme == PDEM_CORRECTED && !is_stiffening_power_law(law)) {
      /* At first touch these dashpots jump or have no bound, so the divisor takes the mean too. */
      u = half / depth;
      dashpot mean = damper;
      mean.c = mean_dashpot(law, of, delta, half, damper, u);
      c = mean.c / lag_divisor(lag_rate_of(state, mean, load(tile->inverse_mass + n)), h);
    } else if (damped && scheme == PDEM_CORRECTED) {
      /* One division serves both quotients. */
      const lanes divisor =
          lag_divisor(lag_rate_of(state, damper, load(tile->inverse_mass + n)), h);
      const lanes inverse = 1.0 / (depth * divisor);
      u = half * divisor * inverse;
      c = mean_dashpot(law, of, delta, half, damper, u) * (depth * inverse);
    } else if (damped && scheme == PDEM_FRESH) {
      const lanes middle = delta + 0.5 * half;
      c = mean_dashpot(law, of, middle, 0.5 * half, dashpot_at(law, of, middle),
                       0.5 * half / larger(middle, all(TINY)));
    } else if (springs) {
      u = half / depth;
    }
    store_force(sqrt_shear_ratio, springs, state, damped_force(law, elastic, c, w), c, u, n, tile);
  }
}

/* With p < 1 the tangent has no bound at first touch, so the springs take it no shallower than one
 * step's travel. */
static void soften_springs(const pdem_law *law, double h, pdem_contact_tile *restrict tile) {
  for (int n = 0; n < tile->count; n += WIDTH) {
    const lanes delta = larger(load(tile->overlap + n), all(TINY));
    const lanes share = delta / larger(delta, all(h) * magnitude(load(tile->closing + n)));
    store(tile->sqrt_shear + n, load(tile->sqrt_shear + n) * power(share, (1 - law->p) / 2));
  }
}

static void take_patch_radii(const pdem_law *law, pdem_contact_tile *restrict tile) {
  for (int n = 0; n < tile->count; n += WIDTH) {
    lanes history[PDEM_NORMAL_COLUMNS];
    store(tile->patch_radius + n, peek_state(law, load_bodies(tile, n, history),
                                             load(tile->overlap + n), load(tile->precomputed + n))
                                      .patch_radius);
  }
}

static void forces(const pdem_law *given, const pdem_step *step, pdem_contact_tile *tile) {
  pdem_law law = *given;
  const bool springs = pdem_law_has_springs(&law);
  /* The common laws get loops of their own, in which the compiler knows these constants. */
  // NOLINTBEGIN(bugprone-branch-clone)
  if (law.power == PDEM_HERTZ)
    take_roots(&law, step, tile);
  else
    take_roots(&law, step, tile);
  // NOLINTEND(bugprone-branch-clone)
  const bool corrected = step->scheme == PDEM_CORRECTED;
  const bool precise = pdem_is_precise(&law, step);
  if (precise && law.power == PDEM_HERTZ && law.damping_kind == PDEM_TSUJI) {
    law.p = 1.5;
    add_precise_damping(&law, step, springs, tile);
  } else if (precise) {
    add_precise_damping(&law, step, springs, tile);
  } else if (corrected && law.power == PDEM_HERTZ && law.damping_kind == PDEM_TSUJI) {
    law.p = 1.5;
    add_damping(&law, PDEM_CORRECTED, step, springs, tile);
  } else if (corrected && law.power == PDEM_LINEAR && law.damping_kind == PDEM_TSUJI) {
    law.p = 1;
    add_damping(&law, PDEM_CORRECTED, step, springs, tile);
  } else {
    add_damping(&law, step->scheme, step, springs, tile);
  }
  if (springs && given->p < 1) soften_springs(given, step->h, tile);
  if (given->twisting_friction > 0) take_patch_radii(given, tile);
}

#define TILE_ROW(name) STAGE(name)

#ifdef PDEM_SINGLE
const normal_stages TILE_ROW(LAW) = {.forces = forces};
#else
#include "laws/generate_reports.h"
const normal_stages TILE_ROW(LAW) = {forces, audit, forecast, fastest, weights};
#endif
