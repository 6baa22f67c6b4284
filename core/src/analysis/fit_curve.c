/* A measured force against overlap: sorting and smoothing it into a curve. */
#include <math.h>
#include <stdlib.h>

#include "analysis/fit_laws.h"

/* Smoothing leaves at least this many points, and aims at this noise in each, over the highest
 * force. */
enum { FEWEST_POINTS = 12, MOST_POINTS = 400 };
static const double wanted_noise = 3e-4;

static int by_overlap(const void *a, const void *b) {
  const pdem_point *x = a, *y = b;
  return x->overlap == y->overlap ? x->row - y->row : x->overlap > y->overlap ? 1 : -1;
}

void pdem_points_sort(pdem_point *points, int count) {
  qsort(points, (size_t)count, sizeof *points, by_overlap);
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
