#include "analysis/fit_oblique.h"

#include <math.h>
#include <stdlib.h>

#include "numerics/least_squares.h"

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
  double *residuals = pdem_rows_for_fit(count, 1, error), least = INFINITY;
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
