/* Gauss-Newton with step halving. The covariance is s^2 (J^T J)^-1; intervals are Student's. */
#include "numerics/least_squares.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "numerics/search.h"
#include "powerdem/number.h"

typedef double matrix[MAX_PARAMETERS][MAX_PARAMETERS];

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

static double inner(const double *a, const double *b, int count) {
  double sum = 0;
  for (int n = 0; n < count; n++) sum += a[n] * b[n];
  return sum;
}

/* Gauss-Jordan in place, for a positive definite matrix. */
static bool invert(matrix a, int size) {
  double diagonal[MAX_PARAMETERS];
  for (int k = 0; k < size; k++) diagonal[k] = a[k][k];
  for (int k = 0; k < size; k++) {
    const double pivot = a[k][k];
    if (!(pivot > 1e-12 * diagonal[k])) return false;
    a[k][k] = 1;
    for (int j = 0; j < size; j++) a[k][j] /= pivot;
    for (int i = 0; i < size; i++) {
      if (i == k) continue;
      const double factor = a[i][k];
      a[i][k] = 0;
      for (int j = 0; j < size; j++) a[i][j] -= factor * a[k][j];
    }
  }
  return true;
}

/* The Gauss-Newton step and (J^T J)^-1 at x. work holds parameters + 1 columns. */
static bool linearise(const pdem_squares *problem, const double *x, const double *residuals,
                      double *work, matrix inverse, double *step) {
  const double nudge = 1e-4;
  const int count = problem->count, size = problem->parameters;
  double gradient[MAX_PARAMETERS] = {0}, *behind = work + (ptrdiff_t)size * count;
  for (int k = 0; k < size; k++) {
    double moved[MAX_PARAMETERS], *column = work + (ptrdiff_t)k * count;
    memcpy(moved, x, sizeof moved);
    moved[k] = x[k] + nudge;
    problem->residuals(problem->model, moved, column);
    moved[k] = x[k] - nudge;
    problem->residuals(problem->model, moved, behind);
    for (int n = 0; n < count; n++) column[n] = (column[n] - behind[n]) / (2 * nudge);
    gradient[k] = inner(column, residuals, count);
    for (int j = 0; j <= k; j++)
      inverse[k][j] = inverse[j][k] = inner(column, work + (ptrdiff_t)j * count, count);
  }
  if (!invert(inverse, size)) return false;
  for (int k = 0; k < size; k++) step[k] = -inner(inverse[k], gradient, size);
  return true;
}

/* Moves x as far along step as lowers the sum of squares; false once that is nowhere. */
static bool descend(const pdem_squares *problem, double *x, const double *step, double *residuals,
                    double *work) {
  const double length = sqrt(inner(step, step, problem->parameters));
  const double squares = inner(residuals, residuals, problem->count);
  for (int halvings = 0; halvings < 30; halvings++) {
    const double share = ldexp(fmin(1, 2 / length), -halvings);
    if (share * length < 1e-8) break;
    double moved[MAX_PARAMETERS] = {0};
    for (int k = 0; k < problem->parameters; k++) moved[k] = x[k] + share * step[k];
    problem->residuals(problem->model, moved, work);
    if (!(inner(work, work, problem->count) < squares)) continue;
    memcpy(x, moved, sizeof moved);
    memcpy(residuals, work, problem->count * sizeof *work);
    return true;
  }
  return false;
}

pdem_status pdem_least_squares(const pdem_squares *problem, pdem_estimate *estimates,
                               double *residuals, double *scatter, pdem_error *error) {
  const int size = problem->parameters, freedom = problem->count - size;
  double *work = calloc((size_t)problem->count * (size + 1), sizeof *work);
  if (!work) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  double x[MAX_PARAMETERS] = {0}, step[MAX_PARAMETERS] = {0};
  for (int k = 0; k < size; k++) x[k] = estimates[k].value;
  problem->residuals(problem->model, x, residuals);
  matrix inverse = {{0}};
  bool settled = false;
  for (int pass = 0; pass < 100 && !settled; pass++) {
    if (!linearise(problem, x, residuals, work, inverse, step)) break;
    settled = !descend(problem, x, step, residuals, work);
  }
  free(work);
  if (!settled)
    return pdem_fail(error, PDEM_NO_CONVERGENCE,
                     "the measurements do not determine the constants: check their units, and "
                     "measure over a wider range of speeds");
  *scatter = sqrt(inner(residuals, residuals, problem->count) / freedom);
  const double t = student_95(freedom);
  for (int k = 0; k < size; k++) {
    const double spread = *scatter * sqrt(inverse[k][k]);
    estimates[k] = (pdem_estimate){x[k], spread, x[k] - t * spread, x[k] + t * spread};
  }
  return PDEM_OK;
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
