/* Plasticity and adhesion from rebounds. Under each, the restitution depends on the speed only
 * through its ratio to one speed of the pair, and that is what is fitted. */
#include <math.h>
#include <stdlib.h>

#include "analysis/fit_laws.h"
#include "analysis/integrator.h"
#include "laws/normal_law.h"
#include "numerics/least_squares.h"

/* JKR's collisions are tabulated in ln(speed / sticking speed), from 0 on. */
enum { NODES = 48, SCAN = 200 };
static const double node_spacing = 0.15, restitution_nudge = 0.01;

typedef struct rebounds {
  const pdem_measurement *data;
  int count;
  double unit_speed; /* the first parameter is ln(the pair's speed over this) */
  /* For JKR: the share of the impact's energy that is left for the neck, and its change with the
   * restitution that was asked for. */
  double restitution, left[NODES], left_slope[NODES];
} rebounds;

/* Thornton's closed form, with y the yield speed over the impact's. */
static double plastic_restitution(double y) {
  if (y >= 1) return 1;
  return sqrt(6 * sqrt(3) / 5 * (1 - y * y / 6)) * pow(y / (y + 2 * sqrt(1.2 - y * y / 5)), 0.25);
}

static void plastic_residuals(const void *model, const double *x, double *residuals) {
  const rebounds *m = model;
  for (int n = 0; n < m->count; n++)
    residuals[n] =
        m->data[n].restitution - plastic_restitution(m->unit_speed * exp(x[0]) / m->data[n].speed);
}

static void jkr_residuals(const void *model, const double *x, double *residuals) {
  const rebounds *m = model;
  for (int n = 0; n < m->count; n++) {
    const double ratio = m->data[n].speed / (m->unit_speed * exp(x[0]));
    const double place = fmin(fmax(log(ratio) / node_spacing, 0), NODES - 1.001);
    double left = 0;
    for (int node = (int)place; node <= (int)place + 1; node++)
      left += (1 - fabs(place - node)) *
              (m->left[node] + m->left_slope[node] * (x[1] - m->restitution));
    residuals[n] = m->data[n].restitution - sqrt(fmax(left - 1 / (ratio * ratio), 0));
  }
}

/* The restitution is level where nothing yields or everything sticks, so the start must be near. */
static double best_start(const pdem_squares *problem, double second, double *residuals) {
  double best = 0, least = INFINITY;
  for (int n = 0; n < SCAN; n++) {
    const double x[] = {-12.0 * n / SCAN, second};
    problem->residuals(problem->model, x, residuals);
    double sum = 0;
    for (int m = 0; m < problem->count; m++) sum += residuals[m] * residuals[m];
    if (sum < least) best = x[0];
    least = fmin(least, sum);
  }
  return best;
}

static pdem_status start(const pdem_law *law, const pdem_measurement *data, int count,
                         int parameters, rebounds *m, pdem_error *error) {
  if (!law->spheres)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "plastic and adhesion are fitted for spheres with a modulus, not for a "
                     "stiffness or another shape");
  if (pdem_check_measurements(data, count, parameters, error)) return PDEM_BAD_INPUT;
  *m = (rebounds){.data = data, .count = count};
  for (int n = 0; n < count; n++) m->unit_speed = fmax(m->unit_speed, data[n].speed);
  return PDEM_OK;
}

static void residuals_to_fitted(const pdem_measurement *data, int count, double *values) {
  for (int n = 0; n < count; n++) values[n] = data[n].restitution - values[n];
}

pdem_status pdem_fit_plastic(const pdem_law *law, pdem_pair pair, const pdem_measurement *data,
                             int count, pdem_rebound_fit *fit, double *fitted, pdem_error *error) {
  rebounds m;
  if (start(law, data, count, 1, &m, error)) return PDEM_BAD_INPUT;
  const pdem_squares problem = {plastic_residuals, &m, count, 1};
  pdem_estimate x = {.value = best_start(&problem, 0, fitted)};
  if (x.value == 0) return pdem_fail(error, PDEM_BAD_INPUT, "no impact is fast enough to yield");
  *fit = (pdem_rebound_fit){0};
  const pdem_status status = pdem_least_squares(&problem, &x, fitted, &fit->scatter, error);
  /* It yields when Hertz's peak pressure reaches the limit, and that goes as the speed^(2/5). */
  const double strain = pdem_undamped_overlap(law, pair, m.unit_speed) / pair.radius;
  fit->constant =
      pdem_exponential_estimate(x, 2 / M_PI * law->effective_modulus * sqrt(strain), 0.4);
  fit->speed = m.unit_speed * exp(x.value);
  residuals_to_fitted(data, count, fitted);
  return status;
}

static void tabulate(pdem_law law, pdem_pair pair, double sticking, double restitution,
                     double *left) {
  law = pdem_law_rebounding(&law, restitution);
  for (int node = 0; node < NODES; node++) {
    const double speed = sticking * exp(node * node_spacing);
    pdem_integrated_impact impact = {.energy_left = NAN};
    pdem_integrate_impact(&law, pair, speed, &impact, NULL);
    left[node] = impact.energy_left / (pair.mass * speed * speed / 2);
  }
}

pdem_status pdem_fit_jkr(const pdem_law *law, pdem_pair pair, const pdem_measurement *data,
                         int count, pdem_rebound_fit *fit, double *fitted, pdem_error *error) {
  rebounds m;
  if (start(law, data, count, 2, &m, error)) return PDEM_BAD_INPUT;
  /* Any work of adhesion serves for the table. The sticking speed goes as its power 5/6. */
  pdem_law jkr = *law;
  jkr.normal = pdem_normal_law_named("adhesion", "jkr");
  const double work = jkr.normal_values[0] = 1e-6 * law->k * pair.radius;
  double neck[PDEM_NORMAL_COLUMNS] = {1};
  const double lost =
      pdem_normal_law_at(jkr.normal)->evaluate(&jkr, pair, -pair.radius, 0, neck).lost;
  const double sticking = sqrt(2 * lost / pair.mass);

  const pdem_squares problem = {jkr_residuals, &m, count, 2};
  pdem_estimate x[2] = {{.value = 0}, {.value = 0}};
  for (int n = 0; n < count; n++) x[1].value = fmax(x[1].value, data[n].restitution);
  *fit = (pdem_rebound_fit){0};
  pdem_status status = PDEM_OK;
  for (int pass = 0; pass < 4 && !status; pass++) {
    m.restitution = x[1].value = fmin(fmax(x[1].value, 0.05), 1);
    tabulate(jkr, pair, sticking, m.restitution, m.left);
    tabulate(jkr, pair, sticking, m.restitution - restitution_nudge, m.left_slope);
    for (int node = 0; node < NODES; node++)
      m.left_slope[node] = (m.left[node] - m.left_slope[node]) / restitution_nudge;
    if (pass == 0) x[0].value = best_start(&problem, x[1].value, fitted);
    status = pdem_least_squares(&problem, x, fitted, &fit->scatter, error);
  }
  fit->constant = pdem_exponential_estimate(x[0], work * pow(m.unit_speed / sticking, 1.2), 1.2);
  fit->restitution = x[1];
  fit->speed = m.unit_speed * exp(x[0].value);
  residuals_to_fitted(data, count, fitted);
  return status;
}

typedef struct residual {
  double speed, value;
} residual;

static int by_speed(const void *a, const void *b) {
  const double x = ((const residual *)a)->speed, y = ((const residual *)b)->speed;
  return (x > y) - (x < y);
}

double pdem_rebound_noise(const pdem_measurement *data, int count, const double *fitted) {
  residual *sorted = calloc((size_t)count, sizeof *sorted);
  if (!sorted) return NAN;
  for (int n = 0; n < count; n++)
    sorted[n] = (residual){data[n].speed, data[n].restitution - fitted[n]};
  qsort(sorted, (size_t)count, sizeof *sorted, by_speed);
  double sum = 0;
  for (int n = 2; n < count; n++)
    sum += pow(sorted[n].value - 2 * sorted[n - 1].value + sorted[n - 2].value, 2);
  free(sorted);
  return sqrt(sum / (6 * (count - 2)));
}
