#include "analysis/fit_laboratory.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/modes.h"
#include "numerics/least_squares.h"

/* Returns room for this many numbers a row, or NULL and the cause. */
static double *rows_for(int count, int numbers, pdem_error *error) {
  double *memory = count < 2 ? NULL : calloc((size_t)count * numbers, sizeof *memory);
  if (!memory)
    pdem_fail(error, PDEM_BAD_INPUT,
              "too few data points: this fit and its errors need at least 2, not %d", count);
  return memory;
}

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
  double *excess = rows_for(count, 4, error);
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

typedef struct rebound_model {
  const pdem_oblique_setup *setup;
  const pdem_measured_rebound *rebounds;
  int count;
  bool are_spins;
} rebound_model;

/* The parameter is ln(friction). */
static void rebound_residuals(const void *model, const double *x, double *residuals) {
  const rebound_model *of = model;
  pdem_oblique_setup setup = *of->setup;
  setup.law.friction = exp(x[0]);
  for (int n = 0; n < of->count; n++) {
    setup.degrees = of->rebounds[n].degrees;
    setup.speed = of->rebounds[n].speed;
    pdem_oblique_rebound found;
    residuals[n] =
        pdem_oblique_impact(&setup, &found, NULL)
            ? NAN
            : of->rebounds[n].value - (of->are_spins ? found.spin : found.tangential_restitution);
  }
}

/* The rebound is not monotonic in the friction, so the search starts from the best of a ladder. */
pdem_status pdem_fit_friction(const pdem_oblique_setup *setup,
                              const pdem_measured_rebound *rebounds, int count, bool are_spins,
                              pdem_estimate *friction, double *scatter, pdem_error *error) {
  double *residuals = rows_for(count, 1, error), least = INFINITY;
  if (!residuals) return PDEM_BAD_INPUT;
  const rebound_model model = {setup, rebounds, count, are_spins};
  pdem_estimate x = {0};
  for (int rung = 0; rung < 18; rung++) {
    const double trial = log(0.005) + 0.37 * rung;
    rebound_residuals(&model, &trial, residuals);
    double squares = 0;
    for (int n = 0; n < count; n++) squares += residuals[n] * residuals[n];
    if (squares < least) x.value = trial;
    least = fmin(least, squares);
  }
  const pdem_status status = pdem_least_squares(
      &(pdem_squares){rebound_residuals, &model, count, 1}, &x, residuals, scatter, NULL);
  free(residuals);
  if (status || !(x.high - x.low < 10))
    return pdem_fail(error, PDEM_NO_CONVERGENCE,
                     "these rebounds do not determine the friction. Count the angles from the "
                     "normal, and add glancing impacts, which slide throughout");
  *friction = pdem_exponential_estimate(x, 1, 1);
  return PDEM_OK;
}
