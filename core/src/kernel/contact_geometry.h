/* Rules of geometry that pairs and walls share. */
#ifndef POWERDEM_CONTACT_GEOMETRY_H
#define POWERDEM_CONTACT_GEOMETRY_H

#include "kernel/lanes.h"
#include "powerdem/kernel.h"

/* A contact is near if it is within range at some time from half a step back to half a step, or
 * the step's look_ahead, on. These are twice those two times, the second negated. */
typedef struct time_window {
  double behind, ahead;
} time_window;

INLINE time_window window_of(const pdem_step *step) {
  return (time_window){step->h, step->h > 2 * step->look_ahead ? -step->h : -2 * step->look_ahead};
}

/* Given the speed at which two bodies part: twice how much closer they are at the nearer end of
 * the window. Given that speed times their distance: how much less its square is, to first order.
 */
INLINE lanes approach_within(time_window window, lanes parting) {
  return larger(window.behind * parting, window.ahead * parting);
}

/* The contact point lies midway through the overlap, for slip and for torque alike. */
INLINE lanes arm_of(lanes radius, lanes overlap) { return radius - 0.5 * overlap; }

/* A contact between two prescribed bodies has no mass to calibrate against, and is undamped. */
INLINE lanes root_mass_of(lanes inverse_mass) {
  return if_positive(inverse_mass, inverse_root(larger(inverse_mass, all(TINY))));
}

#endif
