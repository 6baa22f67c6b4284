/* F = offset + k (overlap - touch)^p beyond first touch, and the offset before it.
 *
 * The offset is the mean residual. A reflection takes that mean out and leaves one residual fewer,
 * so the errors of the other constants allow for it. The noise may grow with the force: its
 * variance goes as 1 + growth F^2. */
#include <math.h>
#include <stdlib.h>

#include "analysis/fit_laws.h"
#include "numerics/least_squares.h"

/* Residuals are noise if the mean square of their differences, at some lag that is short beside the
 * record, is within four standard errors of what white noise has, and at least this share of it; or
 * if they are below the second share of the force's range. */
static const double least_roughness = 0.5, rounding = 1e-6;

/* The gain in the log likelihood that shows the noise to grow. */
static const double least_evidence = 3;

/* The parameters are ln(k / unit.force), p, and (touch - start) / unit.overlap. */
typedef struct power_model {
  const pdem_point *points;
  int count;
  pdem_freedom freedom;
  pdem_point unit;
  double start;
  double *weights, *work;
  double exponent; /* It is 0 if it is fitted. */
} power_model;

static double touch_of(const power_model *m, const double *x) {
  return m->freedom == PDEM_FROM_ZERO ? 0 : m->start + x[2] * m->unit.overlap;
}

static double law_at(const power_model *m, const double *x, int n) {
  const double overlap = m->points[n].overlap - touch_of(m, x);
  return overlap > 0 ? exp(x[0] + x[1] * log(overlap)) : 0;
}

/* Leaves the weighted residuals in work, and returns the offset, both over the unit of force. */
static double weigh_residuals(const power_model *m, const double *x) {
  double sum = 0, total = 0;
  for (int n = 0; n < m->count; n++) {
    m->work[n] = m->points[n].force / m->unit.force - law_at(m, x, n);
    sum += m->weights[n] * m->weights[n] * m->work[n];
    total += m->weights[n] * m->weights[n];
  }
  const double offset = m->freedom == PDEM_FREE_OFFSET ? sum / total : 0;
  for (int n = 0; n < m->count; n++) m->work[n] = (m->work[n] - offset) * m->weights[n];
  return offset;
}

static void power_residuals(const void *model, const double *x, double *residuals) {
  const power_model *m = model;
  weigh_residuals(m, x);
  const int first = m->freedom == PDEM_FREE_OFFSET;
  double total = 0;
  for (int n = 0; n < m->count; n++) total += m->weights[n] * m->weights[n];
  const double share = first ? m->work[0] / (sqrt(total) + m->weights[0]) : 0;
  for (int n = first; n < m->count; n++) residuals[n - first] = m->work[n] - share * m->weights[n];
}

static void residuals_at_exponent(const void *model, const double *x, double *residuals) {
  power_residuals(model, (double[]){x[0], ((const power_model *)model)->exponent, x[1]}, residuals);
}

static pdem_status solve(const power_model *m, pdem_estimate *x, double *scatter,
                         pdem_error *error) {
  const int rows = m->count - (m->freedom == PDEM_FREE_OFFSET),
            free_ones = m->freedom == PDEM_FROM_ZERO ? 2 : 3;
  if (m->exponent == 0)
    return pdem_least_squares(&(pdem_squares){power_residuals, m, rows, free_ones}, x,
                              m->work + m->count, scatter, error);
  pdem_estimate rest[] = {x[0], x[2]};
  const pdem_status status =
      pdem_least_squares(&(pdem_squares){residuals_at_exponent, m, rows, free_ones - 1}, rest,
                         m->work + m->count, scatter, error);
  x[0] = rest[0];
  x[2] = rest[1];
  return status;
}

/* For a touch and an exponent, the best stiffness is linear. Returns the sum of squares, over rows
 * that lie stride apart. */
static double fit_stiffness(const power_model *m, int stride, double *x) {
  const double depth = m->points[m->count - 1].overlap - touch_of(m, x);
  x[0] = -x[1] * log(depth);
  double u = 0, f = 0, uu = 0, uf = 0, ff = 0, rows = 0;
  for (int n = m->count - 1; n >= 0; n -= stride) {
    rows++;
    const double shape = law_at(m, x, n), force = m->points[n].force / m->unit.force;
    u += shape;
    f += force;
    uu += shape * shape;
    uf += shape * force;
    ff += force * force;
  }
  const double centring = m->freedom == PDEM_FREE_OFFSET ? 1 / rows : 0;
  const double covariance = uf - centring * u * f, scale = covariance / (uu - centring * u * u);
  x[0] += log(scale);
  return scale > 0 ? ff - centring * f * f - scale * covariance : NAN;
}

/* The touch is sought below the overlap at which the force has risen by a tenth, on its way to
 * the peak. */
static void find_start(power_model *m, pdem_estimate *estimates) {
  static const double exponents[] = {0.7, 1, 1.5, 2.2, 3.5, 6};
  double lowest = INFINITY;
  int peak = 1;
  for (int n = 0; n < m->count; n++) {
    lowest = fmin(lowest, m->points[n].force);
    if (n > 0 && m->points[n].force >= m->points[peak].force) peak = n;
  }
  const double highest = fmax(m->points->force, m->points[peak].force);
  int risen = peak - 1;
  while (risen > 0 && m->points[risen].force > lowest + (highest - lowest) / 10) risen--;
  m->start = m->points[risen].overlap;
  m->unit = (pdem_point){m->points[m->count - 1].overlap - m->start, highest - lowest, 0};
  if (!(m->unit.force > 0)) m->unit.force = fabs(highest);
  double least = INFINITY;
  for (int place = 0; place < (m->freedom == PDEM_FROM_ZERO ? 1 : 10); place++)
    for (size_t e = 0; e < sizeof exponents / sizeof *exponents; e++) {
      double x[] = {0, m->exponent > 0 ? m->exponent : exponents[e], -0.02 * pow(1.8, place)};
      const double squares = fit_stiffness(m, 1 + (m->count - risen) / 100, x);
      if (!(squares < least)) continue;
      least = squares;
      for (int k = 0; k < MAX_PARAMETERS; k++) estimates[k].value = x[k];
    }
}

/* Sets the weights that make the residuals likeliest; false if equal ones serve as well. */
static bool reweigh(const power_model *m, const double *x) {
  double best = 0, most = 0, even = 0;
  for (int n = 0; n < m->count; n++) m->work[n] /= m->weights[n];
  for (int n = 0; n < m->count; n++) m->weights[n] = pow(law_at(m, x, n), 2);
  for (int step = 0; step <= 10; step++) {
    const double growth = step ? pow(3, step - 1) : 0;
    double squares = 0, spread = 0;
    for (int n = 0; n < m->count; n++) {
      squares += m->work[n] * m->work[n] / (1 + growth * m->weights[n]);
      spread += log1p(growth * m->weights[n]);
    }
    const double likelihood = -(m->count * log(squares) + spread) / 2;
    if (step == 0) even = likelihood;
    if (!(likelihood - even > fmax(most, least_evidence))) continue;
    most = likelihood - even;
    best = growth;
  }
  for (int n = 0; n < m->count; n++) m->weights[n] = 1 / sqrt(1 + best * m->weights[n]);
  return best > 0;
}

/* Half the mean square of the differences between residuals that lie lag apart, over their own mean
 * square, from the row 'first' on. It is 1 less their correlation. */
static double roughness(const power_model *m, int first, int lag) {
  double squares = 0, differences = 0;
  for (int n = first; n < m->count; n++) {
    squares += m->work[n] * m->work[n] / (m->count - first);
    if (n >= lag) differences += pow(m->work[n] - m->work[n - lag], 2) / (2 * (m->count - first));
  }
  return differences / squares;
}

pdem_estimate pdem_widened(pdem_estimate x, double factor) {
  return (pdem_estimate){x.value, factor * x.standard_error, x.value + factor * (x.low - x.value),
                         x.value + factor * (x.high - x.value)};
}

static void describe(const power_model *m, const pdem_estimate *white, int freedom,
                     pdem_power_fit *fit) {
  const double x[] = {white[0].value, white[1].value, white[2].value};
  fit->offset = weigh_residuals(m, x) * m->unit.force;
  double squares = 0;
  for (int n = 0; n < m->count; n++) squares += pow(m->work[n] / m->weights[n], 2);
  const double scatter = sqrt(squares / freedom), unit = m->unit.overlap;
  fit->scatter = scatter * m->unit.force;
  /* A long approach would hide a trend, so only the rows in contact are judged. */
  int first = 1;
  while (first < m->count && !(m->points[first].overlap > touch_of(m, x))) first++;
  const int rows = m->count - first;
  const double chance = 1 / sqrt(rows + 1);
  fit->is_noise = scatter < rounding;
  for (int lag = 1; !fit->is_noise && (lag == 1 || lag <= rows / 20); lag += 1 + lag / 4)
    fit->is_noise = roughness(m, first, lag) > fmax(least_roughness, 1 - 4 * chance);
  /* Rows that are correlated by rho tell as much as (1 - rho) / (1 + rho) as many that are not. */
  const double rho = fmin(1 - roughness(m, first, 1), 1 - 8.0 / (rows + 8));
  const double factor = scatter >= rounding && rho > 2 * chance ? sqrt((1 + rho) / (1 - rho)) : 1;
  pdem_estimate estimates[MAX_PARAMETERS];
  for (int k = 0; k < MAX_PARAMETERS; k++) estimates[k] = pdem_widened(white[k], factor);
  fit->stiffness = pdem_exponential_estimate(estimates[0], m->unit.force, 1);
  fit->exponent = estimates[1];
  const pdem_estimate shift = estimates[2];
  if (m->freedom != PDEM_FROM_ZERO)
    fit->touch = (pdem_estimate){touch_of(m, x), unit * shift.standard_error,
                                 m->start + unit * shift.low, m->start + unit * shift.high};
}

pdem_status pdem_fit_power_law(const pdem_point *points, int count, pdem_freedom freedom,
                               pdem_power_fit *fit, pdem_error *error) {
  return pdem_fit_at_exponent(points, count, freedom, 0, fit, error);
}

pdem_status pdem_fit_at_exponent(const pdem_point *points, int count, pdem_freedom freedom,
                                 double exponent, pdem_power_fit *fit, pdem_error *error) {
  *fit = (pdem_power_fit){.exponent.value = NAN};
  const int constants = 1 + (exponent == 0) + (int)freedom;
  if (count <= constants)
    return pdem_fail(error, PDEM_BAD_INPUT, "a fit needs at least %d rows with an overlap, not %d",
                     constants + 1, count);
  double *memory = calloc(3 * (size_t)count, sizeof *memory);
  if (!memory) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  power_model m = {
      points, count, freedom, .weights = memory, .work = memory + count, .exponent = exponent};
  for (int n = 0; n < count; n++) m.weights[n] = 1;
  pdem_estimate x[MAX_PARAMETERS] = {{.value = NAN}};
  find_start(&m, x);

  double scatter = 0;
  pdem_status status = isfinite(x[0].value) ? PDEM_OK
                                            : pdem_fail(error, PDEM_NO_CONVERGENCE,
                                                        "the force does not rise with the overlap");
  for (int pass = 0; pass < 3 && !status; pass++) {
    status = solve(&m, x, &scatter, error);
    if (status && pass > 0) {
      status = PDEM_OK; /* the last fit stands */
      break;
    }
    if (status) break;
    describe(&m, x, count - constants, fit);
    if (!fit->is_noise || scatter < rounding ||
        !reweigh(&m, (double[]){x[0].value, x[1].value, x[2].value}))
      break;
  }
  free(memory);
  return status;
}
