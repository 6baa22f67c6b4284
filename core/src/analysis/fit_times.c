/* A contact lasts t = A v^s - 2 threshold / v, with s = -(p-1)/(p+1) and A proportional to
 * k^(-1/(p+1)). One fit leaves s free, for the exponent; a second holds it, for the stiffness. */
#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "laws/normal_law.h"
#include "numerics/least_squares.h"
#include "powerdem/impact.h"

/* The parameters are ln A, then the threshold if it is fitted, then s if it is free. */
typedef struct time_model {
  const pdem_measurement *data;
  int count;
  const double *expected; /* by the law as it was given */
  pdem_threshold threshold;
  bool free_slope;
  double middle_speed, unit_overlap;
} time_model;

static void time_residuals(const void *model, const double *x, double *residuals) {
  const time_model *m = model;
  const double threshold = m->threshold.fitted ? x[1] * m->unit_overlap : m->threshold.overlap;
  const double tilt = m->free_slope ? x[1 + m->threshold.fitted] : 0;
  for (int n = 0; n < m->count; n++) {
    const double v = m->data[n].speed;
    const double whole = m->expected[n] * exp(x[0]) * pow(v / m->middle_speed, tilt);
    residuals[n] = log(m->data[n].contact_time / (whole - 2 * threshold / v));
  }
}

static pdem_status expected_time(const pdem_law *law, pdem_pair pair, pdem_measurement point,
                                 double *time, pdem_error *error) {
  if (pdem_check_number("a contact time", point.contact_time, pdem_positive, error))
    return PDEM_BAD_INPUT;
  const pdem_law damped =
      point.restitution > 0 ? pdem_law_rebounding(law, fmin(point.restitution, 1)) : *law;
  pdem_collision collision = {.contact_time = pdem_undamped_duration(law, pair, point.speed)};
  if (damped.damping > 0 && pdem_collide(&damped, pair, point.speed, &collision, error))
    return PDEM_BAD_INPUT;
  *time = collision.contact_time;
  return pdem_check_number("the law's contact time", *time, pdem_positive, error);
}

static double exponent_of(double slope) { return slope > -1 ? (1 - slope) / (1 + slope) : NAN; }

static pdem_estimate exponent_estimate(pdem_estimate tilt, double p) {
  const double slope = (1 - p) / (1 + p), rise = 1 + slope + tilt.value;
  return (pdem_estimate){exponent_of(slope + tilt.value), 2 * tilt.standard_error / (rise * rise),
                         exponent_of(slope + tilt.high), exponent_of(slope + tilt.low)};
}

static pdem_status solve(time_model *m, double p, double *residuals, pdem_time_fit *fit,
                         pdem_error *error) {
  double log_speed = 0, log_time = 0, start = -INFINITY;
  for (int n = 0; n < m->count; n++) {
    const pdem_measurement point = m->data[n];
    if (2 * m->threshold.overlap / point.speed > point.contact_time)
      return pdem_fail(
          error, PDEM_BAD_INPUT,
          "a threshold of %g would hide most of the contact at speed %g: check its unit",
          m->threshold.overlap, point.speed);
    log_speed += log(point.speed) / m->count;
    log_time += log(point.contact_time) / m->count;
    const double whole = point.contact_time + 2 * m->threshold.overlap / point.speed;
    start = fmax(start, log(whole / m->expected[n]));
  }
  m->middle_speed = exp(log_speed);
  m->unit_overlap = exp(log_speed + log_time) / 20;

  pdem_estimate x[MAX_PARAMETERS] = {{.value = start}};
  pdem_squares problem = {time_residuals, m, m->count, 1 + m->threshold.fitted};
  pdem_status status = pdem_least_squares(&problem, x, residuals, &fit->scatter, error);
  if (status) return status;
  fit->scale = pdem_exponential_estimate(x[0], 1, -(p + 1));
  const double unit = m->unit_overlap, given = m->threshold.overlap;
  fit->threshold = m->threshold.fitted
                       ? (pdem_estimate){unit * x[1].value, unit * x[1].standard_error,
                                         unit * x[1].low, unit * x[1].high}
                       : (pdem_estimate){given, 0, given, given};

  m->free_slope = true;
  problem.parameters++;
  double scatter = 0;
  status = pdem_least_squares(&problem, x, residuals + m->count, &scatter, error);
  fit->exponent = exponent_estimate(x[problem.parameters - 1], p);
  return status;
}

pdem_status pdem_fit_contact_times(const pdem_law *law, pdem_pair pair,
                                   const pdem_measurement *data, int count,
                                   pdem_threshold threshold, pdem_time_fit *fit, double *fitted,
                                   pdem_error *error) {
  if (threshold.fitted) threshold.overlap = 0;
  if (pdem_check_measurements(data, count, 2 + threshold.fitted, error) ||
      pdem_check_number("threshold", threshold.overlap, pdem_non_negative, error))
    return PDEM_BAD_INPUT;
  bool one_speed = true;
  for (int n = 1; n < count; n++) one_speed = one_speed && data[n].speed == data[0].speed;
  if (one_speed)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "every impact has the same speed, and the exponent needs at least two");
  double *expected = calloc(count, 3 * sizeof *expected);
  if (!expected) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  double *residuals = expected + count;
  pdem_status status = PDEM_OK;
  for (int n = 0; n < count && !status; n++)
    status = expected_time(law, pair, data[n], &expected[n], error);
  time_model model = {.data = data, .count = count, .expected = expected, .threshold = threshold};
  if (!status) status = solve(&model, law->p, residuals, fit, error);
  for (int n = 0; fitted && n < count && !status; n++)
    fitted[n] = data[n].contact_time * exp(-residuals[n]);
  free(expected);
  return status;
}
