#include "analysis/fit_waves.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/modes.h"
#include "numerics/least_squares.h"

/* y = x[0] + x[1] u, or x[0] alone if there is no u. */
typedef struct line {
  const double *y, *u;
  int count;
} line;

static void line_residuals(const void *model, const double *x, double *residuals) {
  const line *of = model;
  for (int n = 0; n < of->count; n++)
    residuals[n] = of->y[n] - x[0] - (of->u ? x[1] * of->u[n] : 0);
}

/* At given forces, a wave's speed goes as the stiffness to the power 1 / (2 p), under any preload.
 */
pdem_status pdem_fit_waves(const pdem_law *law, pdem_chain chain, double preload,
                           const pdem_measured_wave *waves, int count, pdem_wave_fit *fit,
                           pdem_error *error) {
  pdem_solitary_wave first;
  if (count > 0 && pdem_solitary_from_force(law, chain, waves->force, &first, error))
    return PDEM_BAD_INPUT;
  double *excess = pdem_rows_for_fit(count, 4, error);
  if (!excess) return PDEM_BAD_INPUT;
  double *speeds = excess + count, *forces = speeds + count, *residuals = forces + count;
  for (int n = 0; n < count; n++) {
    forces[n] = log(waves[n].force / waves->force);
    speeds[n] = log(waves[n].speed / waves->speed);
    const double expected = preload > 0
                                ? pdem_preloaded_speed(law, chain, preload, waves[n].force)
                                : first.speed * exp(forces[n] * (law->p - 1) / (2 * law->p));
    excess[n] = log(waves[n].speed / expected);
  }
  pdem_estimate x[2] = {{.value = excess[0]}};
  const pdem_status status =
      pdem_least_squares(&(pdem_squares){line_residuals, &(line){excess, NULL, count}, count, 1}, x,
                         residuals, &fit->scatter, error);
  fit->scale = pdem_exponential_estimate(x[0], 1, 2 * law->p);
  x[0].value = 0;
  const bool has_slope =
      count > 2 &&
      !pdem_least_squares(&(pdem_squares){line_residuals, &(line){speeds, forces, count}, count, 2},
                          x, residuals, &(double){0}, NULL);
  fit->slope = has_slope ? x[1] : (pdem_estimate){.value = NAN};
  free(excess);
  return status;
}
