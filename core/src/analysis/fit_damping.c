/* The restitution is smooth in ln v, so a few collisions at Chebyshev's points give it at every
 * measured speed, however many there are. */
#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "numerics/least_squares.h"
#include "powerdem/impact.h"

enum { NODES = 9 };

/* The one parameter is the restitution for Tsuji's law, and otherwise ln(damping / law.damping). */
typedef struct damping_model {
  pdem_law law;
  pdem_pair pair;
  const pdem_measurement *data;
  int count;
  double middle, reach; /* of ln v */
} damping_model;

static void constant_residuals(const void *model, const double *x, double *residuals) {
  const damping_model *m = model;
  for (int n = 0; n < m->count; n++) residuals[n] = m->data[n].restitution - x[0];
}

static void dashpot_residuals(const void *model, const double *x, double *residuals) {
  const damping_model *m = model;
  pdem_law law = m->law;
  law.damping *= exp(x[0]);
  double series[NODES] = {0};
  for (int node = 0; node < NODES; node++) {
    const double angle = M_PI * (node + 0.5) / NODES;
    pdem_collision collision = {.restitution = NAN};
    pdem_impact(&law, m->pair, exp(m->middle + m->reach * cos(angle)), &collision, NULL);
    for (int k = 0; k < NODES; k++)
      series[k] += (k ? 2.0 : 1.0) / NODES * collision.restitution * cos(k * angle);
  }
  for (int n = 0; n < m->count; n++) {
    const double angle = acos((log(m->data[n].speed) - m->middle) / m->reach);
    residuals[n] = m->data[n].restitution;
    for (int k = 0; k < NODES; k++) residuals[n] -= series[k] * cos(k * angle);
  }
}

pdem_status pdem_fit_damping(const pdem_law *law, pdem_pair pair, const pdem_measurement *data,
                             int count, pdem_damping_fit *fit, double *fitted, pdem_error *error) {
  if (pdem_check_measurements(data, count, 1, error)) return PDEM_BAD_INPUT;
  double slowest = INFINITY, fastest = 0, mean = 0;
  for (int n = 0; n < count; n++) {
    if (pdem_check_number("a restitution", data[n].restitution, pdem_non_negative, error))
      return PDEM_BAD_INPUT;
    slowest = fmin(slowest, data[n].speed);
    fastest = fmax(fastest, data[n].speed);
    mean += data[n].restitution;
  }
  mean /= count;
  const bool constant = law->damping_kind == PDEM_TSUJI || law->damping_kind == PDEM_UNDAMPED;
  if (mean == 0 || (mean >= 1 && !constant))
    return pdem_fail(error, PDEM_BAD_INPUT, "no damping gives a mean restitution of %g", mean);
  damping_model m = {*law,
                     pair,
                     data,
                     count,
                     (log(fastest) + log(slowest)) / 2,
                     (log(fastest) - log(slowest)) / 2 + 1e-3};
  pdem_status status =
      constant ? PDEM_OK : pdem_damping_for(law, pair, exp(m.middle), mean, &m.law.damping, error);
  if (status) return status;

  double *residuals = calloc(count, sizeof *residuals);
  if (!residuals) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  const pdem_squares problem = {constant ? constant_residuals : dashpot_residuals, &m, count, 1};
  pdem_estimate x = {.value = constant ? mean : 0};
  status = pdem_least_squares(&problem, &x, residuals, &fit->scatter, error);
  fit->constant = constant ? x : pdem_exponential_estimate(x, m.law.damping, 1);
  for (int n = 0; fitted && n < count; n++) fitted[n] = data[n].restitution - residuals[n];
  free(residuals);
  return status;
}
