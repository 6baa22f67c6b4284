/* A measured force against overlap: tidying it into a curve, and the power law nearest to it. */
#include <math.h>
#include <stdlib.h>

#include "analysis/fit_laws.h"
#include "numerics/least_squares.h"

/* Rows count as a record in time if fewer than this share of them go backward. */
static const double most_backward = 0.3;

/* Smoothing leaves at least this many points, and aims at this noise in each, over the highest
 * force. */
enum { FEWEST_POINTS = 12, MOST_POINTS = 400 };
static const double wanted_noise = 3e-4;

static int by_overlap(const void *a, const void *b) {
  const double x = ((const pdem_point *)a)->overlap, y = ((const pdem_point *)b)->overlap;
  return (x > y) - (x < y);
}

void pdem_points_sort(pdem_points *points) {
  pdem_point *point = points->point;
  int deepest = 0, backward = 0, kept = 0;
  for (int n = 0; n < points->count; n++)
    if (point[n].overlap >= point[deepest].overlap) deepest = n;
  for (int n = 1; n <= deepest; n++) backward += point[n].overlap < point[n - 1].overlap;
  /* What follows the deepest row of such a record is the unloading. */
  const bool in_time = deepest > points->count / 4 && backward < most_backward * deepest;
  for (int n = 0; n < (in_time ? deepest + 1 : points->count); n++)
    if (point[n].overlap > 0) point[kept++] = point[n];
  points->count = kept;
  qsort(point, (size_t)kept, sizeof *point, by_overlap);
}

/* From how far each point lies off the line through its neighbors. */
static double force_noise(const pdem_point *point, int count) {
  double sum = 0;
  for (int n = 1; n + 1 < count; n++) {
    const double width = point[n + 1].overlap - point[n - 1].overlap;
    const double t = width > 0 ? (point[n].overlap - point[n - 1].overlap) / width : 0.5;
    sum += pow(point[n].force - (1 - t) * point[n - 1].force - t * point[n + 1].force, 2) /
           (1 + t * t + (1 - t) * (1 - t));
  }
  return count > 2 ? sqrt(sum / (count - 2)) : 0;
}

double pdem_points_smooth(pdem_points *points) {
  pdem_point *point = points->point;
  const int count = points->count;
  const double noise = force_noise(point, count);
  double highest = 0;
  for (int n = 0; n < count; n++) highest = fmax(highest, point[n].force);
  /* Wide groups would round off the curve's own bends, so their number grows with the data. */
  const double widest = count / fmax(FEWEST_POINTS, 1.5 * sqrt(count));
  const double group =
      fmax(fmin(pow(noise / (wanted_noise * highest), 2), widest), (double)count / MOST_POINTS);
  points->count = 0;
  pdem_point sum = {0};
  for (int n = 0, members = 0; n < count; n++) {
    sum = (pdem_point){sum.overlap + point[n].overlap, sum.force + point[n].force, point[n].row};
    const bool is_last = n + 1 == count;
    if (++members < group && !is_last) continue;
    if (!(sum.force > 0) || (!is_last && point[n + 1].overlap <= point[n].overlap * (1 + 1e-6)))
      continue;
    point[points->count++] = (pdem_point){sum.overlap / members, sum.force / members, sum.row};
    sum = (pdem_point){0};
    members = 0;
  }
  return noise;
}

typedef struct power_model {
  const pdem_points *points;
  pdem_point unit;
} power_model;

/* The parameters are ln(F / unit.force) at unit.overlap, and the exponent. */
static void power_residuals(const void *model, const double *x, double *residuals) {
  const power_model *m = model;
  for (int n = 0; n < m->points->count; n++) {
    const pdem_point point = m->points->point[n];
    residuals[n] =
        point.force / m->unit.force - exp(x[0]) * pow(point.overlap / m->unit.overlap, x[1]);
  }
}

pdem_status pdem_fit_power_law(const pdem_points *points, pdem_power_fit *fit, pdem_error *error) {
  if (points->count < 3)
    return pdem_fail(error, PDEM_BAD_INPUT, "a fit needs at least 3 rows with an overlap, not %d",
                     points->count);
  power_model m = {points, {0, 0, 0}};
  for (const pdem_point *point = points->point; point < points->point + points->count; point++)
    m.unit =
        (pdem_point){fmax(m.unit.overlap, point->overlap), fmax(m.unit.force, point->force), 0};
  double *residuals = calloc((size_t)points->count, sizeof *residuals);
  if (!residuals) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  const pdem_squares problem = {power_residuals, &m, points->count, 2};
  pdem_estimate x[2] = {{.value = 0}, {.value = 1.5}};
  const pdem_status status = pdem_least_squares(&problem, x, residuals, &fit->scatter, error);
  free(residuals);
  /* The stiffness's error is that at the fitted exponent. */
  fit->stiffness =
      pdem_exponential_estimate(x[0], m.unit.force / pow(m.unit.overlap, x[1].value), 1);
  fit->exponent = x[1];
  fit->scatter *= m.unit.force;
  return status;
}
