/* Levenberg-Marquardt, by MINPACK. The covariance is s^2 (J^T J)^-1, and intervals are Student's.
 */
#include "numerics/least_squares.h"

#include <cminpack.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "numerics/search.h"

/* P(|t| < sqrt(freedom) tan(angle)), a finite series for whole degrees of freedom. */
static double student_probability(double angle, int freedom) {
  const int odd = freedom % 2;
  const double c = cos(angle);
  double term = odd ? c : 1, sum = 0;
  for (int n = odd; n < freedom - 1; n += 2) {
    sum += term;
    term *= c * c * (n + 1) / (n + 2);
  }
  return odd ? M_2_PI * (angle + sin(angle) * sum) : sin(angle) * sum;
}

static double excess_over_95(const void *freedom, double angle) {
  return student_probability(angle, *(const int *)freedom) - 0.95;
}

static double student_95(int freedom) {
  const pdem_function excess = {excess_over_95, &freedom};
  const pdem_sample angle =
      pdem_find_root(excess, pdem_sample_at(excess, 0), pdem_sample_at(excess, M_PI / 2), 0);
  return sqrt(freedom) * tan(angle.x);
}

typedef struct fitting {
  const pdem_squares *problem;
  double *behind;                     /* work space for a column of residuals */
  double column_norm[MAX_PARAMETERS]; /* of the last Jacobian */
} fitting;

/* A model may read every parameter that any problem has. */
static void evaluate(const pdem_squares *problem, const double *x, double *residuals) {
  double all[MAX_PARAMETERS] = {0};
  memcpy(all, x, problem->parameters * sizeof *x);
  problem->residuals(problem->model, all, residuals);
}

/* MINPACK asks for the residuals with a flag of 1, and otherwise for the Jacobian. Its own forward
 * differences would be too coarse for models that are integrated. */
static int model(void *context, int count, int size, const double *x, double *residuals,
                 double *jacobian, int stride, int flag) {
  fitting *fit = context;
  const double nudge = 1e-4, vast = 1e100;
  if (flag == 1) { /* MINPACK backs away from a vast residual, but NaN misleads it. */
    evaluate(fit->problem, x, residuals);
    for (int n = 0; n < count; n++) residuals[n] = isfinite(residuals[n]) ? residuals[n] : vast;
    return 0;
  }
  for (int k = 0; k < size; k++) {
    double moved[MAX_PARAMETERS], *column = jacobian + (ptrdiff_t)k * stride;
    memcpy(moved, x, size * sizeof *x);
    moved[k] = x[k] + nudge;
    evaluate(fit->problem, moved, column);
    moved[k] = x[k] - nudge;
    evaluate(fit->problem, moved, fit->behind);
    for (int n = 0; n < count; n++) column[n] = (column[n] - fit->behind[n]) / (2 * nudge);
    fit->column_norm[k] = enorm(count, column);
    if (!isnormal(fit->column_norm[k])) return -1;
  }
  return 0;
}

pdem_status pdem_least_squares(const pdem_squares *problem, pdem_estimate *estimates,
                               double *residuals, double *scatter, pdem_error *error) {
  const int count = problem->count, size = problem->parameters;
  double *jacobian = calloc((size_t)count * (size + 2), sizeof *jacobian);
  if (!jacobian) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  fitting fit = {problem, jacobian + (ptrdiff_t)count * size, {0}};
  double x[MAX_PARAMETERS] = {0}, scales[MAX_PARAMETERS], work[4][MAX_PARAMETERS];
  for (int k = 0; k < size; k++) {
    x[k] = estimates[k].value;
    scales[k] = 1;
  }
  /* The first step is at most 2 long. MINPACK reckons it in lengths of x. */
  const double first_step = 2 / (enorm(size, x) > 0 ? enorm(size, x) : 1);
  int evaluations = 0, jacobians = 0, pivots[MAX_PARAMETERS];
  const int outcome = lmder(model, &fit, count, size, x, residuals, jacobian, count, 1e-15, 1e-10,
                            0, 400, scales, 2, first_step, 0, &evaluations, &jacobians, pivots,
                            work[0], work[1], work[2], work[3], fit.behind + count);
  bool determined = outcome > 0 && outcome != 5; /* That one says that the evaluations ran out. */
  if (determined) covar(size, jacobian, count, pivots, 0, work[0]);
  *scatter = enorm(count, residuals) / sqrt(count - size);
  const double t = student_95(count - size);
  for (int k = 0; k < size && determined; k++) {
    const double unit_error = sqrt(jacobian[k + (ptrdiff_t)k * count]),
                 spread = *scatter * unit_error;
    /* Otherwise the parameter's effect is that of the others, but for rounding. */
    determined = unit_error > 0 && unit_error * fit.column_norm[k] < 1e6;
    estimates[k] = (pdem_estimate){x[k], spread, x[k] - t * spread, x[k] + t * spread};
  }
  free(jacobian);
  if (determined) return PDEM_OK;
  return pdem_fail(error, PDEM_NO_CONVERGENCE,
                   "the measurements do not determine the constants: check their units, and "
                   "measure over a wider range of speeds");
}

pdem_status pdem_check_measurements(const pdem_measurement *data, int count, int parameters,
                                    pdem_error *error) {
  if (count <= parameters)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "too few data points: this fit and its errors need at least %d, not %d",
                     parameters + 1, count);
  for (int n = 0; n < count; n++)
    if (pdem_check_number("an impact speed", data[n].speed, pdem_positive, error))
      return PDEM_BAD_INPUT;
  return PDEM_OK;
}

pdem_estimate pdem_exponential_estimate(pdem_estimate x, double factor, double power) {
  const double value = factor * exp(power * x.value);
  const double one = factor * exp(power * x.low), other = factor * exp(power * x.high);
  return (pdem_estimate){value, value * fabs(power) * x.standard_error, fmin(one, other),
                         fmax(one, other)};
}

double *pdem_rows_for_fit(int count, int numbers, pdem_error *error) {
  double *memory = count < 2 ? NULL : calloc((size_t)count * numbers, sizeof *memory);
  if (!memory)
    pdem_fail(error, PDEM_BAD_INPUT,
              "too few data points: this fit and its errors need at least 2, not %d", count);
  return memory;
}
