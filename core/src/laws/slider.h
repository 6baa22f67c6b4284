/* A spring and a dashpot side by side, in series with a Coulomb slider. It serves sliding,
 * rolling and twisting alike.
 *
 * The spring's stiffness s^2 follows the overlap. Its state is z = s xi rather than the stretch
 * xi, so that its energy z.z/2 does not change when s does:
 *
 *     dz/dt = s v        force = s z + c v        |force| <= limit
 *
 * While the slider slips, the spring moves at whatever rate keeps the force at the limit. */
#ifndef POWERDEM_SLIDER_H
#define POWERDEM_SLIDER_H

#include <float.h>

#include "simd/lanes.h"

typedef struct slider {
  lanes s, c;
  lanes stretch; /* the change of z over this step, per unit of v */
  lanes dither;
} slider;

/* lag is the mean of s over the step, relative to s. A step of h = 0 only reads the spring. */
INLINE slider slider_of(lanes s, lanes c, lanes lag, double h, double dither) {
  return (slider){s, c, s * lag * all(h), all(dither * FLT_EPSILON)};
}

/* z after it has moved at v for the step. A float would lose a change below half of its last place,
 * and a bed at rest would creep. So that place is added in times the step's dither, which rounds
 * the sum up or down in the right proportion. */
INLINE triple wound(slider of, triple z, triple v) {
#ifdef PDEM_SINGLE
  const triple places = {binade(z.x), binade(z.y), binade(z.z)};
  const triple change = plus_scaled(scaled(of.dither, places), of.stretch, v);
  return (triple){z.x + change.x, z.y + change.y, z.z + change.z};
#else
  return plus_scaled(z, of.stretch, v);
#endif
}

/* The mean of s ~ delta^n over the step behind, relative to its present value, with
 * u = w h / (2 delta). In the step of first touch only the part after the touch counts. */
INLINE lanes slider_lag(lanes n, lanes u) {
  const lanes lag = positive_part(1.0 - n * smaller(larger(u, all(-1)), all(0.5)));
  if (__builtin_expect(!bits(less(all(0.5), u)), 1)) return lag;
  return lag / larger(2.0 * u, all(1));
}

/* The part of a force that a limit lets through. */
INLINE lanes share_within(lanes limit, triple force) {
  const lanes square = dot(force, force);
  return choose(less(limit * limit, square), limit * inverse_root(square + TINY), all(1));
}

/* z falls by this for each unit of force that the slider sheds. */
INLINE lanes slider_compliance(slider of) {
  return of.stretch / larger(of.s * of.stretch + of.c, all(TINY));
}

/* Cuts the force that the wound spring and the dashpot want down to the limit, and returns it. */
INLINE triple slip_to(lanes limit, lanes compliance, triple wanted, triple *z) {
  const lanes kept = share_within(limit, wanted);
  *z = plus_scaled(*z, (kept - 1.0) * compliance, wanted);
  return scaled(kept, wanted);
}

/* Advances z by the velocity v, and returns the force that resists v. */
INLINE triple slider_force(slider of, triple v, lanes limit, triple *z) {
  const triple trial = wound(of, *z, v);
  const triple wanted = plus_scaled(scaled(of.s, trial), of.c, v);
  *z = (triple){if_positive(of.s, trial.x), if_positive(of.s, trial.y), if_positive(of.s, trial.z)};
  if (!bits(less(limit * limit, dot(wanted, wanted)))) return scaled(all(-1), wanted);
  return scaled(all(-1), slip_to(limit, slider_compliance(of), wanted, z));
}

/* The part of v that has not wound the spring, as it went from one state to the other. */
INLINE lanes slipping_speed(slider of, triple v, triple before, triple after) {
  const triple slip = plus_scaled(v, all(-1) / larger(of.stretch, all(TINY)), minus(after, before));
  /* Less than this is the rounding of the spring's state. */
  const lanes noise = all(LEAST_STRIDE * LEAST_STRIDE) * square_root(dot(after, after) + TINY);
  const lanes speed = square_root(dot(slip, slip) + TINY);
  return if_positive(speed * of.stretch - noise, speed);
}

/* What a slider has at one time. */
typedef struct slider_state {
  lanes s, c, limit;
} slider_state;

/* slider_force to second order, for bodies that this contact alone acts on. With alone = 0 the two
 * are the same. behind has the means over the step, and half_kick is what a unit of force takes
 * from v in half a step.
 *
 * The slip is that of a time within the step: its middle if the dashpot is strong, and its end if
 * the spring relaxes at once. The dashpot's force then takes the velocity of the end. */
INLINE triple impact_slider_force(slider of, triple v, lanes limit, slider_state behind,
                                  lanes alone, lanes half_kick, triple *z) {
  const lanes weight = alone * of.c / larger(of.c + 0.5 * of.s * of.stretch, all(TINY));
  const slider_state then = {of.s + weight * (behind.s - of.s), of.c + weight * (behind.c - of.c),
                             limit + weight * (behind.limit - limit)};
  const lanes resistance = then.c + (1.0 - 0.5 * weight) * then.s * of.stretch;
  const triple wanted = plus_scaled(scaled(then.s, *z), resistance, v);
  const lanes shed = (1.0 - share_within(then.limit, wanted)) / larger(resistance, all(TINY));
  *z = scaled(if_positive(of.s, all(1)), wound(of, *z, plus_scaled(v, -shed, wanted)));
  const triple force =
      scaled(1.0 / (1.0 + alone * of.c * half_kick), plus_scaled(scaled(of.s, *z), of.c, v));
  return scaled(-share_within(limit, force), force);
}

#endif
