/* The precise scheme, which is second order in the whole motion of a contact (docs/theory.md).
 * Included by laws/generate_tile.h.
 *
 * With w the closing speed half a step ago, h the step and m the reduced mass, the force is
 *
 *     T = (f + c w*) / (1 + c h / 2m)
 *
 * f and c are the elastic force and the dashpot, averaged over the overlap that the step sweeps.
 * w* = w + (w - s) / 2 adds what other forces do in half a step, where s is the contact's memory:
 * the closing speed that it would have now if nothing else had acted on its bodies. */
#ifndef POWERDEM_PRECISE_H
#define POWERDEM_PRECISE_H

#include "laws/contact_geometry.h"
#include "laws/damping.h"

typedef struct precise_input {
  contact_bodies of;
  lanes delta, w, inverse_mass;
  elastic_state state;
  dashpot damper;
} precise_input;

typedef struct precise_force {
  lanes force, elastic;
  lanes c;     /* what the springs' dashpots are in proportion to */
  lanes alone; /* how nearly the contact's own force is all that acts on its bodies, from 0 to 1 */
} precise_force;

typedef struct swept {
  lanes force, c;
  lanes mean_force; /* the plain mean, of which force is a correction */
} swept;

/* f and c over delta +- sweep / 2. With A(y) the mean of the force over y +- sweep / 2,
 * f = [26 A(delta) - A(delta + sweep) - A(delta - sweep)] / 24. That is the force at delta to
 * fourth order, but smooth across first touch. Well inside a contact it is not worth computing.
 * A law whose force has a kink or a jump of its own gets only the dashpot of this scheme. */
INLINE swept sweep_means(const pdem_law *law, const precise_input *at, lanes sweep) {
  const lanes delta = at->delta;
  lanes u = 0.5 * sweep / larger(delta, all(TINY));
  if (!declaration.smooth) {
    const lanes force = force_across_jumps(law, at->of, delta, 0.5 * sweep, at->state.force);
    return (swept){force, mean_dashpot(law, at->of, delta, 0.5 * sweep, at->damper, u), all(0)};
  }
  u = if_positive(delta + 1.5 * sweep, u);
  const swept inside = {at->state.force, series_mean(at->damper, u), at->state.force};
  const flags at_edge = less(all(SERIES_LIMIT), u);
  if (!bits(at_edge)) return inside;
  const lanes above = delta + 0.5 * sweep, below = delta - 0.5 * sweep;
  const elastic_state upper = state_at(law, at->of, above), lower = state_at(law, at->of, below);
  const lanes per_sweep = 1.0 / larger(sweep, all(TINY));
  const lanes mean = (upper.energy - lower.energy) * per_sweep;
  const lanes of_three =
      (state_at(law, at->of, above + sweep).energy - state_at(law, at->of, below - sweep).energy) *
      per_sweep;
  const lanes c = (dashpot_of(law, upper, at->of.sqrt_mass, above).integral -
                   dashpot_of(law, lower, at->of.sqrt_mass, below).integral) *
                  per_sweep;
  return (swept){choose(at_edge, (27.0 * mean - of_three) * all(1.0 / 24), inside.force),
                 choose(at_edge, c, inside.c), choose(at_edge, mean, inside.force)};
}

/* At a setup, w is the closing speed of now. A fresh start makes up, in its first half step, for
 * the force that a pair about to touch would have felt in the steps before. */
INLINE precise_force precise_at_setup(const pdem_law *law, const precise_input *at, double h,
                                      bool fresh) {
  const swept mean = sweep_means(law, at, all(h) * magnitude(at->w));
  const lanes force = damped_force(law, mean.force, mean.c, at->w);
  if (!fresh) return (precise_force){force, mean.force, mean.c, all(0)};
  const lanes arriving = if_positive(at->w, force - mean.mean_force * all(1.0 / 12));
  const lanes rounding =
      all(1e-3 * h) * at->w; /* bodies that were placed in touch may overlap by this */
  return (precise_force){force + choose(less(rounding, at->delta), all(0), arriving), mean.force,
                         mean.c, all(0)};
}

/* Given what other forces and the contact's own add to the closing speed. It is zero all round a
 * balance of the two, so that it has no part in the vibrations of a lasting contact. */
INLINE lanes how_alone(lanes others, lanes own) {
  const lanes square = own * own;
  return positive_part(square - 4.0 * others * others) / larger(square, all(TINY));
}

/* Also advances the memory, in which zero stands for none. A new impact has s = w. A contact that a
 * run starts with may well be at rest under a load, so its dashpot takes w as it is. */
INLINE precise_force precise_in_step(const pdem_law *law, const precise_input *at, double h,
                                     lanes *memory) {
  const lanes w = at->w, half_kick = all(h / 2) * at->inverse_mass;
  const flags known = less(all(0), magnitude(*memory));
  const lanes ahead = choose(known, w + 0.5 * (w - *memory), w);
  const lanes implicit =
      choose(known, half_kick, if_positive(all(PRECISE_WINDOW * h) * w - at->delta, half_kick));
  lanes estimate = at->state.force;
  if (law->damping_kind != PDEM_UNDAMPED) {
    const lanes half = all(h / 2) * w;
    const lanes c =
        mean_dashpot(law, at->of, at->delta, half, at->damper, half / larger(at->delta, all(TINY)));
    estimate = (estimate + c * ahead) / (1.0 + c * implicit);
  }
  const swept mean = sweep_means(law, at, all(h) * magnitude(ahead - implicit * estimate));
  const lanes implicit_factor = 1.0 / (1.0 + mean.c * implicit);
  const lanes force = damped_force(law, mean.force, mean.c, ahead) * implicit_factor;
  /* Only a pair that the gather stage is sure to find near may keep a memory. */
  const lanes within =
      at->delta + law_range(law, at->of.radius) + all(0.95 * PRECISE_WINDOW * h) * magnitude(w);
  *memory = if_positive(within, w - 2.0 * half_kick * force);
  const lanes alone = pdem_law_slides(law) ? how_alone(ahead - w, implicit * force) : all(0);
  return (precise_force){force, mean.force,
                         mean.c * (implicit_factor + alone * (1.0 - implicit_factor)), alone};
}

typedef struct step_behind {
  lanes lag; /* as in slider_of */
  lanes c, load;
} step_behind;

/* The means over the step behind, given their values now. They are differences of integrals, and so
 * hold wherever first touch falls in that step. The root of the tangent is in proportion to the
 * impedance in every law but a table. */
INLINE step_behind means_behind(const pdem_law *law, const precise_input *at, double h, lanes alone,
                                step_behind now) {
  const lanes stride = all(h) * at->w, before = at->delta - stride;
  /* Below this part of the overlap the differences lose their digits, or are not worth taking. */
  const lanes least_stride = choose(less(all(0), alone), all(LEAST_STRIDE), all(2 * SERIES_LIMIT));
  const flags wanted = less(least_stride * magnitude(at->delta),
                            if_positive(at->state.impedance, magnitude(stride)));
  if (!bits(wanted)) return now;
  const elastic_state end = at->state, start = state_at(law, at->of, before);
  const lanes per_stride = 1.0 / choose(wanted, stride, all(1));
  const lanes force = (end.energy + end.lost - start.energy - start.lost) * per_stride;
  const lanes c =
      (at->damper.integral - dashpot_of(law, start, at->of.sqrt_mass, before).integral) *
      per_stride;
  const lanes lag = (end.impedance_integral - start.impedance_integral) * per_stride /
                    larger(end.impedance, all(TINY));
  return (step_behind){
      declaration.tabulated ? now.lag : choose(wanted, lag, now.lag), choose(wanted, c, now.c),
      choose(wanted, friction_load_of(end, damped_force(law, force, c, at->w)), now.load)};
}

#endif
