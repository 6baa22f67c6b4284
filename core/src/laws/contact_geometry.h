/* Rules of geometry that pairs and walls share. */
#ifndef POWERDEM_CONTACT_GEOMETRY_H
#define POWERDEM_CONTACT_GEOMETRY_H

#include "laws/tile.h"
#include "simd/lanes.h"

/* The precise scheme's force starts one and a half steps before the touch, and ends as long after.
 */
#define PRECISE_WINDOW 2.0

/* A contact is near if it is within range at any time from t_back ago to t_on from now. Both are
 * half a step, or PRECISE_WINDOW steps with the precise scheme, and t_on is at least the step's
 * look_ahead. A squared distance changes by 2 t (dx . dv), so
 *   behind = 2 t_back, ahead = -2 t_on. */
typedef struct time_window {
  double behind, ahead;
} time_window;

INLINE time_window window_of(const pdem_law *law, const pdem_step *step) {
  const double span = law->precise ? 2 * PRECISE_WINDOW * step->h : step->h;
  return (time_window){span, span > 2 * step->look_ahead ? -span : -2 * step->look_ahead};
}

/* Given the speed at which two bodies part: twice how much closer they are at the nearer end of
 * the window. Given that speed times their distance: how much less its square is, to first order.
 */
INLINE lanes approach_within(time_window window, lanes parting) {
  return larger(all(window.behind) * parting, all(window.ahead) * parting);
}

/* The contact point lies midway through the overlap, for slip and for torque alike. */
INLINE lanes arm_of(lanes radius, lanes overlap) { return radius - 0.5 * overlap; }

/* A contact between two prescribed bodies has no mass to calibrate against, and is undamped. */
INLINE lanes sqrt_mass_of(lanes inverse_mass) {
  return if_positive(inverse_mass, inverse_root(larger(inverse_mass, all(TINY))));
}

#endif
