/* The normal dashpot c of any law, whose force is c w at the closing speed w.
 *
 * At a finite step h, the restitution is second-order accurate (docs/theory.md) if c is replaced by
 *
 *     [G(delta + w h/2) - G(delta - w h/2)] / (w h)  /  (1 + kappa c h / m)
 *
 * where G is the integral of c over the overlap delta. Included after a law's functions. */
#ifndef POWERDEM_DAMPING_H
#define POWERDEM_DAMPING_H

#include "laws/lag_divisor.h"
#include "laws/law.h"

/* Up to this |u| = |w| h / (2 delta) the series is good to 1e-13, and the difference is not. */
#define SERIES_LIMIT 0.05

/* What stays the same while a contact's overlap is varied. */
typedef struct contact_bodies {
  lanes radius, sqrt_mass;
  const lanes *history;
} contact_bodies;

typedef struct dashpot {
  lanes c, integral, slope;
} dashpot;

/* How many numbers of history the law declares. The compiler knows it. */
INLINE int history_size(void) {
  int size = 0;
  for (int n = 0; n < PDEM_NORMAL_COLUMNS; n++) size += declaration.history[n].size;
  return size;
}

/* The state, leaving the history as it is. */
INLINE elastic_state peek_state(const pdem_law *law, contact_bodies of, lanes delta,
                                lanes precomputed) {
  lanes history[PDEM_NORMAL_COLUMNS];
  for (int n = 0; n < history_size(); n++) history[n] = of.history[n];
  return law_state(law, of.radius, delta, precomputed, history);
}

INLINE dashpot dashpot_of(const pdem_law *law, elastic_state state, lanes sqrt_mass, lanes delta) {
  switch (law->damping_kind) {
  case PDEM_TSUJI: {
    const lanes scale = all(law->damping) * sqrt_mass;
    return (dashpot){scale * state.impedance, scale * state.impedance_integral,
                     state.impedance_slope};
  }
  case PDEM_VISCOELASTIC:
    return (dashpot){all(law->damping) * state.tangent, all(law->damping) * state.tangent_integral,
                     state.tangent_slope};
  case PDEM_DASHPOT: {
    const lanes c = if_positive(delta, all(law->damping) * power(larger(delta, all(TINY)), law->q));
    return (dashpot){c, c * delta * all(1 / (law->q + 1)), all(law->q)};
  }
  default:
    return (dashpot){all(0), all(0), all(0)};
  }
}

INLINE elastic_state state_at(const pdem_law *law, contact_bodies of, lanes delta) {
  return peek_state(law, of, delta, law_precompute(law, of.radius, delta));
}

INLINE dashpot dashpot_at(const pdem_law *law, contact_bodies of, lanes delta) {
  return dashpot_of(law, state_at(law, of, delta), of.sqrt_mass, delta);
}

/* The stretch, or 0 if differences over it would lose their digits. That can happen only where a
 * law's integrals are large: at the end of its range, and for one that snaps at first touch too. */
INLINE lanes resolved(lanes stretch, lanes range) {
  return if_positive(stretch - all(LEAST_STRIDE / 10) * range, stretch);
}

INLINE lanes resolved_at_touch(lanes stretch, lanes range) {
  return declaration.snaps ? resolved(stretch, range) : stretch;
}

/* The elastic force over delta +- half. Where it jumps in there, at first touch or at the end of
 * its range, this is its mean, so that each part acts for its share of the step. */
INLINE lanes force_across_jumps(const pdem_law *law, contact_bodies of, lanes delta, lanes half,
                                lanes force) {
  if (!declaration.jumps) return force;
  const lanes reach = magnitude(half), range = law_range(law, of.radius);
  const flags jumps = less(all(0), larger(resolved_at_touch(reach, range) - magnitude(delta),
                                          resolved(reach, range) - magnitude(delta + range)));
  if (__builtin_expect(!bits(jumps), 1)) return force;
  const elastic_state upper = state_at(law, of, delta + reach),
                      lower = state_at(law, of, delta - reach);
  return choose(jumps, (upper.energy + upper.lost - lower.energy - lower.lost) / (2.0 * reach),
                force);
}

INLINE lanes lag_rate_of(elastic_state state, dashpot damper, lanes inverse_mass) {
  return kappa_of(state.tangent_slope + 1.0, damper.slope) * damper.c * inverse_mass;
}

/* The mean of c over delta (1 +- u), for a small u. */
INLINE lanes series_mean(dashpot damper, lanes u) {
  const lanes q = damper.slope, u2 = u * u;
  const lanes a1 = q * (q - 1.0) * all(1.0 / 6), a2 = a1 * (q - 2.0) * (q - 3.0) * all(1.0 / 20),
              a3 = a2 * (q - 4.0) * (q - 5.0) * all(1.0 / 42);
  return damper.c + damper.c * u2 * (a1 + u2 * (a2 + u2 * a3));
}

/* The mean of c over delta +- half, given the dashpot at delta and u = half / max(delta, TINY). */
INLINE lanes mean_dashpot(const pdem_law *law, contact_bodies of, lanes delta, lanes half,
                          dashpot damper, lanes u) {
  const lanes reach = magnitude(half), range = law_range(law, of.radius);
  u = if_positive(smaller(resolved_at_touch(reach, range), delta + reach + range), u);
  const lanes mean = series_mean(damper, u);
  const flags at_edge = less(all(SERIES_LIMIT * SERIES_LIMIT), u * u);
  if (__builtin_expect(!bits(at_edge), 1)) return mean;
  const lanes difference =
      dashpot_at(law, of, delta + reach).integral - dashpot_at(law, of, delta - reach).integral;
  return choose(at_edge, difference / (2.0 * reach), mean);
}

/* With limit_damping the dashpot may cancel the repulsion, and adds nothing to an attraction. */
INLINE lanes damped_force(const pdem_law *law, lanes elastic, lanes c, lanes w) {
  const lanes force = elastic + c * w;
  return law->limit_damping ? larger(force, smaller(elastic, all(0))) : force;
}

/* The load that limits the sliders, under this normal force. */
INLINE lanes friction_load_of(elastic_state state, lanes force) {
  return positive_part(force + state.adhesion);
}

#endif
