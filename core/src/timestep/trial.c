#include "timestep/trial.h"

#include <math.h>

#include "powerdem/collision.h"

/* The error is not monotonic in the number of steps, and a slower collision gets more of them. So a
 * number counts only if each rung of a ladder above it passes too, up to this many times itself. */
static const double ladder = 1.6;

/* The error swings once for each step more, so the lowest rungs are a fraction of a step apart.
 * The highest are few, because each is a long collision. */
static double rung_above(double steps) {
  return steps + fmax(0.1, (steps < 1000 ? 0.02 : 0.1) * steps);
}

pdem_trial pdem_reference_trial(pdem_trial of) {
  of.law.precise = true;
  of.scheme = PDEM_CORRECTED;
  return of;
}

pdem_step pdem_trial_step(const pdem_trial *of, double steps) {
  const double h = pdem_resolved_time(&of->law, of->pair, of->speed) / steps;
  return (pdem_step){h, of->scheme, true, 0, INFINITY, INFINITY, PDEM_NO_START, 0, false};
}

double pdem_fewest_steps(pdem_function error, double bound) {
  double enough = PDEM_FEWEST_STEPS, steps = enough;
  while (steps < ladder * enough) {
    if (enough > PDEM_MOST_STEPS) return INFINITY;
    const double excess = pdem_sample_at(error, steps).value / bound;
    /* No error falls faster than the fifth power of the steps, which allows longer strides. */
    steps = fmax(rung_above(steps), steps * pow(excess, 0.2));
    if (excess > 1) enough = steps;
  }
  return enough;
}
